#version 330
// One axis of a blur. Unless GAUSSIAN, its bell is that of three box blurs, as in browsers' shadows.
// Each sample falls between two texels, and so does for both.

uniform sampler2DArray layer;
uniform vec4 layer_box;  // The edges of the part that may be read.
uniform vec3 axis;       // The direction, and sigma in texels.

out vec4 fragment;

vec4 sample_at(float steps) {
    vec2 point = clamp(gl_FragCoord.xy + axis.xy * steps, layer_box.xy + 0.5, layer_box.zw - 0.5);
    return textureLod(layer, vec3(point / vec2(textureSize(layer, 0).xy), 0.0), 0.0);
}

vec2 bell(vec2 steps) {
#ifdef GAUSSIAN
    return exp(-0.5 * steps * steps / (axis.z * axis.z));
#else
    vec2 widths = steps / (2.0 * axis.z), outer = max(1.5 - widths, 0.0);
    return mix(0.5 * outer * outer, 0.75 - widths * widths, lessThan(widths, vec2(0.5)));
#endif
}

void main() {
    float total = bell(vec2(0.0)).x;
    vec4 sum = sample_at(0.0) * total;
    for (float near = 1.0; near < 3.0 * axis.z + 0.5; near += 2.0) {
        vec2 weights = bell(vec2(near, near + 1.0));
        float weight = weights.x + weights.y + 1e-20, steps = near + weights.y / weight;
        sum += (sample_at(steps) + sample_at(-steps)) * weight;
        total += 2.0 * weight;
    }
    fragment = sum / total;
}
