uniform Image map;
uniform float strength, scale;
uniform vec2 scroll;

vec4 effect(vec2 position) {
    vec4 push = image_at(map, position / scale + scroll);
    return source(position + (push.rg * 255.0 - push.a * 128.0) / 127.0 * strength);
}
