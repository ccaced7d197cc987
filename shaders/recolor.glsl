// A colour matrix, for premultiplied colours. `numbers` has its five columns, and then the colour
// and the amount of a flash.

vec4 recolored(vec4 color, vec4 numbers[6]) {
    mat4 weights = mat4(numbers[0], numbers[1], numbers[2], numbers[3]);
    color = weights * vec4(color.rgb / max(color.a, 1e-6), color.a) + numbers[4];
    color = clamp(vec4(mix(color.rgb, numbers[5].rgb, numbers[5].a), color.a), 0.0, 1.0);
    return vec4(color.rgb * color.a, color.a);
}
