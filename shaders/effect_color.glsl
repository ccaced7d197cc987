#include "recolor.glsl"

vec4 effect(vec2 position) {
    return recolored(source(position));
}
