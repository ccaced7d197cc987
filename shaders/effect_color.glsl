#include "recolor.glsl"

vec4 effect(vec2 position) {
    return recolored(ge_first(ge_pixel()), ge_numbers);
}
