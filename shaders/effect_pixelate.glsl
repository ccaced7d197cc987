uniform float size;

vec4 effect(vec2 position) {
    // The small shift settles a pixel whose centre lies on the edge of a block.
    vec2 block = floor(position / size + 1e-4);
    vec4 sum = vec4(0.0);
    for (int tap = 0; tap < 16; tap++) {
        sum += source((block + (vec2(tap & 3, tap >> 2) + 0.5) / 4.0) * size);
    }
    return sum / 16.0;
}
