#version 330
// Puts a layer on the target through a clip. With DIRECT, the blend function does the rest.

#include "clip.glsl"
#include "blend.glsl"

uniform sampler2DArray layer, backdrop;
uniform vec4 clip;
uniform vec4 into_layer;  // A scale and a shift.
uniform vec4 layer_box;   // The layer counts as clear outside these edges.

out vec4 fragment;

void main() {
    vec2 point = gl_FragCoord.xy * into_layer.xy + into_layer.zw;
    vec2 inside = clamp(point, layer_box.xy + 0.5, layer_box.zw - 0.5);
    vec4 over = textureLod(layer, vec3(inside / vec2(textureSize(layer, 0).xy), 0.0), 0.0);
    if (any(lessThan(point, layer_box.xy)) || any(greaterThan(point, layer_box.zw))) over = vec4(0.0);
#ifdef DIRECT
    fragment = over * clip_coverage(clip);
#else
    vec4 under = texelFetch(backdrop, ivec3(gl_FragCoord.xy, 0), 0);
    fragment = mix(under, composited(under, over), clip_coverage(clip));
#endif
}
