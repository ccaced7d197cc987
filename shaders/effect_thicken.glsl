// Halves the picture by the most ink in each four texels, so that a thin line is not lost.

vec4 effect(vec2 position) {
    float most = 0.0;
    for (int tap = 0; tap < 4; tap++) {
        vec2 place = 2.0 * (gl_FragCoord.xy - ge_cell.xy) + vec2(tap & 1, tap >> 1) - 0.5;
        most = max(most, ge_texel(place).a);
    }
    return vec4(most);
}
