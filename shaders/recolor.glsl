// A colour matrix, for premultiplied colours.

uniform mat4 color_weights;
uniform vec4 color_offsets;

vec4 recolored(vec4 color) {
    color = clamp(color_weights * vec4(color.rgb / max(color.a, 1e-6), color.a) + color_offsets, 0.0, 1.0);
    return vec4(color.rgb * color.a, color.a);
}
