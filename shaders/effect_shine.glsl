vec4 effect(vec2 position) {
    float strength = ge_numbers[0].y;
    return ge_first(ge_pixel()) + ge_second(ge_pixel()) * strength;
}
