vec4 effect(vec2 position) {
    return ge_first(ge_pixel());
}
