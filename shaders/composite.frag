#version 330
// Puts a canvas's layer on the target through a clip.

#include "clip.glsl"
#include "output.glsl"

uniform sampler2DArray layer;
uniform vec4 clip;
uniform vec4 into_layer;  // A scale and a shift.
uniform vec4 layer_box;   // The layer counts as clear outside these edges.

void main() {
    vec2 point = gl_FragCoord.xy * into_layer.xy + into_layer.zw;
    vec2 inside = clamp(point, layer_box.xy + 0.5, layer_box.zw - 0.5);
    vec4 over = textureLod(layer, vec3(inside / vec2(textureSize(layer, 0).xy), 0.0), 0.0);
    if (any(lessThan(point, layer_box.xy)) || any(greaterThan(point, layer_box.zw))) over = vec4(0.0);
    put(over, clip_coverage(clip));
}
