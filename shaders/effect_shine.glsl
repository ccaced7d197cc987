uniform float strength;

vec4 effect(vec2 position) {
    return source(position) + ge_second(position) * strength;
}
