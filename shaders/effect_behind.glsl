// Colours the second picture's alpha, and puts it behind the source or inside its edge.

uniform vec2 contrast;  // A factor and an addend for that alpha.

vec4 effect(vec2 position) {
    vec4 own = ge_first(ge_pixel()), color = ge_numbers[0];
    vec2 offset = ge_numbers[1].xy;
    float strength = ge_numbers[1].z;
    bool inner = ge_numbers[1].w > 0.0;
    float shape = ge_second(ge_pixel() - mat2(ge_axes) * offset).a * contrast.x + contrast.y;
    vec4 added = color * clamp((inner ? 1.0 - shape : shape) * strength, 0.0, 1.0);
    return inner ? added * own.a + own * (1.0 - added.a) : own + added * (1.0 - own.a);
}
