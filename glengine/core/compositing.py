"""The names of the ways to put one picture on another. shaders/blend.glsl has the formulas."""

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
