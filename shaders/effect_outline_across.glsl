// Finds the nearest ink in this row: how many texels away it is, and its alpha.

uniform float width;

vec4 effect(vec2 position) {
    vec2 nearest = vec2(255.0, 0.0);
    int reach = int(width) + 3, last = int(ge_source_view.z) - 1;
    for (int shift = -reach; shift <= reach; shift++) {
        ivec3 texel = ivec3(clamp(int(gl_FragCoord.x) + shift, 0, last), gl_FragCoord.y, 0);
        vec2 ink = vec2(abs(shift), texelFetch(ge_source, texel, 0).a);
        if (ink.y > 0.1 && ink.x - ink.y < nearest.x - nearest.y) nearest = ink;
    }
    return vec4(nearest.x / 255.0, nearest.y, 0.0, 0.0);
}
