// Keeps the part of each pixel that is brighter than the threshold, in its own hue.

vec4 effect(vec2 position) {
    vec4 color = ge_first(ge_pixel());
    float threshold = ge_numbers[0].x;
    float level = max(color.r, max(color.g, color.b));
    return vec4(color.rgb, level) * max(level - threshold, 0.0) / max(level * (1.0 - threshold), 1e-6);
}
