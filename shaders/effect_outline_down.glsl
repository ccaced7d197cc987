// Finds the nearest ink of all from that in each row. Alpha is a half on the border's outer edge,
// and changes by a quarter with each texel.

vec4 effect(vec2 position) {
    float nearest = 255.0;
    float width = min(sqrt(ge_radii.x * ge_radii.y) * ge_shrink.x, 250.0);
    vec2 place = gl_FragCoord.xy - ge_cell.xy;
    int reach = int(width) + 3;
    for (int shift = -reach; shift <= reach; shift++) {
        vec2 ink = ge_texel(place + vec2(0.0, shift)).xy;
        nearest = min(nearest, length(vec2(ink.x * 255.0, shift)) + 0.5 - ink.y);
    }
    return vec4(0.5 + 0.25 * (width - nearest));
}
