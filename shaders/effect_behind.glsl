// Colours the second picture's alpha, and puts it behind the source or inside its edge.

uniform vec4 color;
uniform vec2 offset;
uniform float gain, bias;
uniform bool inner;

vec4 effect(vec2 position) {
    vec4 own = source(position);
    float shape = ge_second(position - offset).a;
    vec4 added = color * clamp((inner ? 1.0 - shape : shape) * gain + bias, 0.0, 1.0);
    return inner ? added * own.a + own * (1.0 - added.a) : own + added * (1.0 - own.a);
}
