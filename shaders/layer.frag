#version 330
// Puts a layer on the target: faded, or through the alpha of another layer or a turned rectangle.

#include "picture.glsl"
#include "clip.glsl"
#include "output.glsl"

uniform sampler2DArray layer;
uniform vec2 layer_size, layer_shrink, layer_shift;
uniform float opacity;
uniform mat3x2 into_box;  // From the layer's pixels, to pixels square to the rectangle's sides.
uniform vec2 box_size;
uniform bool inverted;

void main() {
    vec2 pixel = gl_FragCoord.xy + layer_shift;
    float share = 1.0;
#if defined(THROUGH_LAYER)
    share = texelFetch(mask, ivec3(pixel, 0), 0).a;
#elif defined(THROUGH_BOX)
    share = box_coverage(into_box * vec3(pixel, 1.0), vec4(0.0, 0.0, box_size));
#endif
    put(ge_read(layer, vec4(0.0, 0.0, layer_size), layer_shrink, pixel) * opacity, inverted ? 1.0 - share : share);
}
