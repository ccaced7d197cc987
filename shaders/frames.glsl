// What a vertex shader does to show a frame through sprite.frag.

#include "rows.glsl"

uniform mat3x2 into_pixels;  // From stage coordinates, measured from the middle of the view.
uniform mat4 projection;     // From the viewport's pixels, with y up.
uniform vec2 page_size;
uniform sampler2DArray frames;

out vec2 grid;  // The place in the frame, in steps from its first texel's centre.
flat out vec2 last_step;
flat out vec4 grid_to_page;   // Where step 0 is on the page, and the size of a step.
flat out vec4 color;
flat out float layer;
#ifdef SOFT_TRIM
out vec2 from_middle;
flat out vec2 fade_reach;
#endif
#ifdef MIPMAPS
flat out vec2 steps_and_levels;
#endif

#ifdef ROUTE_MIXED
flat out vec3 weights;
// In the order of MIXABLE: normal, add, screen and erase.
const vec3 WEIGHTS[4] = vec3[](vec3(1, 1, 0), vec3(1, 0, 0), vec3(1, 0, 1), vec3(0, 1, 0));
#endif

const float NUDGE = 1.0 / 64.0;  // Pixels.

vec4 frame_texel(int id, int part) {
    return texelFetch(frames, address(id * TEXELS_PER_FRAME + part), 0);
}

// A corner of the quad, measured from the top-left of a frame's stored pixels.
vec2 stored_corner(vec2 corner, vec2 size, int flags) {
    vec2 stored = corner * size;
#ifdef SOFT_TRIM
    // Where clear pixels were trimmed away, smoothing would have faded into them.
    vec4 soft = sign(vec4(ivec4(flags) & SOFT_LEFT * ivec4(1, 2, 4, 8)));
    stored += mix(-soft.xy, soft.zw, corner) * 0.5;
    // A hard side fades far outside, as a shrunken quad's pixel can be a little past its edge.
    vec4 past = mix(vec4(32.0), vec4(0.5), soft);
    vec2 fade_start = -past.xy, fade_end = size + past.zw;
    from_middle = stored - 0.5 * (fade_start + fade_end);
    fade_reach = 0.5 * (fade_end - fade_start);
#endif
    return stored;
}

// What to add to a point that is measured from the frame's pivot, to measure it from `anchor`.
vec2 anchor_shift(int id, vec2 anchor) {
    vec4 size_and_pivot = frame_texel(id, 2);
    return (size_and_pivot.zw - anchor) * size_and_pivot.xy;
}

// `texels` has the frame's size in texels, and those to a unit. `color` must be set already.
void show_corner(vec2 pixel, vec2 stored, vec4 texels, vec4 source, bool shown) {
    int flags = int(source.w);
    vec2 extent = texels.xy;
    stored *= texels.zw;
    if ((flags & TURNED) != 0) {
        stored = vec2(extent.y - stored.y, stored.x);
        extent = extent.yx;
    }
    // Samples are snapped to a grid inside the frame: 256 steps to a texel, which is all that
    // hardware resolves, or 1 for pixel art. The picture is then the same wherever the sheet lies.
    bool sharp = (flags & SHARP) != 0;
    float steps = sharp ? 1.0 : 256.0;
    grid = (stored - 0.5) * steps + 0.5;
    last_step = (extent - 1.0) * steps;
    grid_to_page = vec4(source.xy + 0.5, vec2(1.0 / steps)) / page_size.xyxy;
    layer = source.z;
#ifdef MIPMAPS
    float levels = (flags & MIPMAPPED) != 0 ? floor(log2(max(extent.x, extent.y) + 0.5)) : 0.0;
    steps_and_levels = vec2(steps, levels);
#endif
    // A texel's edge often falls exactly on a pixel's centre. The nudge settles all ties alike.
    pixel += vec2(-NUDGE, NUDGE) * float(sharp && (flags & MIPMAPPED) == 0);
    gl_Position = projection * vec4(shown && color.a > 0.0 ? pixel : vec2(0.0), 0.0, 1.0);
}
