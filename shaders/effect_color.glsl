uniform mat4 weights;
uniform vec4 offsets;

vec4 effect(vec2 position) {
    vec4 color = source(position);
    if (color.a == 0.0) return color;
    color = clamp(weights * vec4(color.rgb / color.a, color.a) + offsets, 0.0, 1.0);
    return vec4(color.rgb * color.a, color.a);
}
