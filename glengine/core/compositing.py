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

# These need no copy of the backdrop, so any number of shapes in a row are one draw call.
DIRECT = frozenset(
    {"source-over", "source-atop", "destination-over", "destination-out"}
    | {"lighter", "xor", "screen"}
)
# These change the backdrop outside the shape too.
UNBOUNDED = frozenset({"source-in", "source-out", "destination-in", "destination-atop", "copy"})


def shadow_sigma(blur: float) -> float:
    """The spread of a shadow. It is nominally half of `blur`.

    Browsers get it from three box blurs of whole widths, as SVG describes, which is up to a tenth
    less. This is the spread of those boxes.
    """
    if blur < 4:
        return blur / 2 if blur > 0.2 else 0.0
    width = math.floor(blur * 3 * math.sqrt(math.tau) / 8 + 0.5)
    return math.sqrt((2 * width**2 + (width | 1) ** 2 - 3) / 12)
