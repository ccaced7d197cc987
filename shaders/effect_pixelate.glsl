uniform float size;

vec4 effect(vec2 position) {
    // The small shift settles a pixel whose centre lies on the edge of a block.
    return source((floor(position / size + 1e-4) + 0.5) * size);
}
