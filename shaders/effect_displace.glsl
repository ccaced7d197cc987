uniform Image map;

vec4 effect(vec2 position) {
    float strength = ge_numbers[0].x, scale = ge_numbers[0].y;
    vec2 scroll = ge_numbers[0].zw;
    vec4 push = image_at(map, position / scale + scroll);
    return source(position + (push.rg * 255.0 - push.a * 128.0) / 127.0 * strength);
}
