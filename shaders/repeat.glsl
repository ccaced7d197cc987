// Samples a frame that repeats, blending across its seams. All lengths are texels.

const float TIE = 1.0 / 512.0;  // Settles a sample that falls on the edge of a texel.

// `repeats` is 1 or 0 for each axis. `image` is where the stored pixels lie in a period, and their
// size; `corner` is where they lie on the pages. `taps` is 4 to smooth, or 1.
vec4 repeated(
    sampler2DArray pages, vec2 point, vec2 period, vec2 repeats, vec4 image, vec3 corner,
    bool turned, int taps
) {
    point = taps == 1 ? floor(point - TIE) : point - 0.5;
    vec2 first = floor(point);
    vec4 sum = vec4(0.0);
    for (int tap = 0; tap < taps; tap++) {
        vec2 texel = first + vec2(tap & 1, tap >> 1);
        vec2 weights = 1.0 - abs(point - texel);
        texel -= repeats * period * floor((texel + 0.5) / period) + image.xy;
        vec2 inside = clamp(texel, vec2(0.0), image.zw - 1.0);
        weights *= vec2(equal(inside, texel));
        if (turned) inside = vec2(image.w - 1.0 - inside.y, inside.x);
        sum += texelFetch(pages, ivec3(corner + vec3(inside, 0.0)), 0) * (weights.x * weights.y);
    }
    return sum;
}
