// How much of a pixel a clip lets through: its box, and its mask if MASKED.

uniform sampler2DArray mask;

float box_coverage(vec2 centre, vec4 edges) {
    vec2 inside = clamp(min(centre + 0.5, edges.zw) - max(centre - 0.5, edges.xy), 0.0, 1.0);
    return inside.x * inside.y;
}

float clip_coverage(vec4 edges) {
    float share = box_coverage(gl_FragCoord.xy, edges);
#ifdef MASKED
    share *= texelFetch(mask, ivec3(gl_FragCoord.xy, 0), 0).x;
#endif
    return share;
}
