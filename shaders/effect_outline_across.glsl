// Finds the nearest ink in this row: how many texels away it is, and its alpha.

vec4 effect(vec2 position) {
    vec2 nearest = vec2(255.0, 0.0);
    float width = min(sqrt(ge_radii.x * ge_radii.y) * ge_shrink.x, 250.0);
    vec2 place = gl_FragCoord.xy - ge_cell.xy;
    int reach = int(width) + 3;
    for (int shift = -reach; shift <= reach; shift++) {
        vec2 ink = vec2(abs(shift), ge_texel(place + vec2(shift, 0.0)).a);
        if (ink.y > 0.1 && ink.x - ink.y < nearest.x - nearest.y) nearest = ink;
    }
    return vec4(nearest.x / 255.0, nearest.y, 0.0, 0.0);
}
