// Halves the picture by the most ink in each four texels, so that a thin line is not lost.

vec4 effect(vec2 position) {
    float most = 0.0;
    for (int tap = 0; tap < 4; tap++) {
        ivec2 texel = 2 * ivec2(gl_FragCoord.xy) + ivec2(tap & 1, tap >> 1);
        most = max(most, texelFetch(ge_source, ivec3(min(texel, ivec2(ge_source_view.zw) - 1), 0), 0).a);
    }
    return vec4(most);
}
