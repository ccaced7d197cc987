"""The names of the ways to put one picture on another. shaders/blend.glsl has the formulas."""

import math

PORTER_DUFF = (
    *("source-over", "source-in", "source-out", "source-atop"),
    *("destination-over", "destination-in", "destination-out", "destination-atop"),
    *("lighter", "copy", "xor"),
)
BLENDS = (
    *("multiply", "screen", "overlay", "darken", "lighten", "color-dodge", "color-burn"),
    *("hard-light", "soft-light", "difference", "exclusion"),
    *("hue", "saturation", "color", "luminosity"),
)
OPERATIONS = (*PORTER_DUFF, *BLENDS)

# These change the backdrop outside the shape too.
UNBOUNDED = frozenset({"source-in", "source-out", "destination-in", "destination-atop", "copy"})
# The blend function cannot do these, so the shader reads a copy of the backdrop.
NEEDS_BACKDROP = frozenset(BLENDS) - {"multiply", "screen", "exclusion"} | {"subtract"}
# On a canvas, any number of shapes in a row in one of these are one draw call.
DIRECT = frozenset(OPERATIONS) - UNBOUNDED - NEEDS_BACKDROP

MODES = (*OPERATIONS, "subtract")
_ALIASES = {"normal": "source-over", "add": "lighter", "erase": "destination-out"}
BLEND_NAMES = (*_ALIASES, *MODES)
"""The names that a node's `blend` takes."""
# A node stores 0 to inherit, or 1 more than its place in BLEND_NAMES. This gives that in MODES.
MODE_OF_BLEND = (0, *(MODES.index(_ALIASES.get(name, name)) for name in BLEND_NAMES))
# Sprites in any of these share a draw call, whose mode is then MIXED.
MIXABLE = ("source-over", "lighter", "screen", "destination-out")
MIXED = "mixed"


def shadow_sigma(blur: float) -> float:
    """The spread of a shadow. It is nominally half of `blur`.

    Browsers get it from three box blurs of whole widths, as SVG describes, which is up to a tenth
    less. This is the spread of those boxes.
    """
    if blur < 4:
        return blur / 2 if blur > 0.2 else 0.0
    width = math.floor(blur * 3 * math.sqrt(math.tau) / 8 + 0.5)
    return math.sqrt((2 * width**2 + (width | 1) ** 2 - 3) / 12)
