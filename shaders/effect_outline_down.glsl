// Finds the nearest ink of all from that in each row. Alpha is a half on the border's outer edge,
// and changes by a quarter with each texel.

uniform float width;

vec4 effect(vec2 position) {
    float nearest = 255.0;
    int reach = int(width) + 3, last = int(ge_source_view.w) - 1;
    for (int shift = -reach; shift <= reach; shift++) {
        ivec3 texel = ivec3(gl_FragCoord.x, clamp(int(gl_FragCoord.y) + shift, 0, last), 0);
        vec2 ink = texelFetch(ge_source, texel, 0).xy;
        nearest = min(nearest, length(vec2(ink.x * 255.0, shift)) + 0.5 - ink.y);
    }
    return vec4(0.5 + 0.25 * (width - nearest));
}
