vec4 effect(vec2 position) {
    float size = ge_numbers[0].x;
    // The small shift settles a pixel whose centre lies on the edge of a block.
    vec2 block = floor(position / size + 1e-4);
    float inset = min(0.5 * length(ge_inverse_axes.xy) / size, 0.5);  // Keeps the next block out.
    vec4 sum = vec4(0.0);
    for (int tap = 0; tap < 16; tap++) {
        vec2 within = clamp((vec2(tap & 3, tap >> 2) + 0.5) / 4.0, inset, 1.0 - inset);
        sum += source((block + within) * size);
    }
    return sum / 16.0;
}
