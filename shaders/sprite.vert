#version 330
// Places one corner of one quad. Each instance is QUADS_PER_INSTANCE quads, and all their data is
// fetched from columns. HAS_* and MOVING_* say which columns are in use: they are constants in a
// program made for one crowd, and bits of `switches` in the general one.

#include "rows.glsl"
#include "motion.glsl"

uniform int switches;
uniform mat3x2 into_pixels;  // From stage coordinates, measured from the middle of the view.
uniform mat4 projection;     // From the viewport's pixels, with y up.
uniform vec2 page_size;
uniform vec4 timing;      // The lags of position, rotation and scale in steps; a step in seconds.
uniform ivec4 run;        // The first quad and the count. For a batch, its group and palette size.
uniform vec4 batch_origin;  // As a high and a low part.
uniform vec2 batch_anchor;

uniform sampler2DArray frames, groups, scroll, tiling;
uniform sampler2DArray position, rotation, scale, skew, anchor, alpha, tint, visible, interpolate;
uniform isampler2DArray order, palette, frame, parent;

noperspective out vec2 grid;  // The place in the frame, in steps from its first texel's centre.
flat out vec2 last_step;
flat out vec4 grid_to_page;   // Where step 0 is on the page, and the size of a step.
flat out vec4 color;
flat out float layer;
#ifdef SOFT_TRIM
noperspective out vec2 from_middle;
flat out vec2 fade_reach;
#endif
#ifdef REPEATS
flat out vec4 period_and_corner;
flat out vec4 image;
flat out ivec2 taps_and_turned;  // No taps for a quad that does not repeat.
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

vec4 group_texel(int row, int part) {
    return texelFetch(groups, address(row * TEXELS_PER_GROUP + part), 0);
}

vec2 direction(float degrees) {
    // Whole turns go first: some GPUs lose precision on large angles.
    float angle = radians(degrees - 360.0 * round(degrees / 360.0));
    return vec2(cos(angle), sin(angle));
}

void main() {
    int quad = gl_InstanceID * QUADS_PER_INSTANCE + (gl_VertexID >> 2);
    vec2 corner = vec2(gl_VertexID & 1, (gl_VertexID >> 1) & 1);
    bool shown = quad < run.y;
    quad = run.x + min(quad, run.y - 1);

#ifdef BATCH
    ivec3 row = address(quad);
    int group = run.z;
    int pick = 0;
    if (HAS_FRAME) {
        pick = texelFetch(frame, row, 0).x;
        pick = pick < 0 ? run.w - 1 - (~pick) % run.w : pick % run.w;
    }
    int frame_id = texelFetch(palette, address(pick), 0).x;
#else
    int entry = texelFetch(order, address(quad), 0).x;
    ivec3 row = address(entry & ((1 << MODE_SHIFT) - 1));
#ifdef ROUTE_MIXED
    weights = WEIGHTS[entry >> MODE_SHIFT];
#endif
    int group = texelFetch(parent, row, 0).x;
    int frame_id = texelFetch(frame, row, 0).x;
#endif

    vec4 group_axes = group_texel(group, 0);
    vec4 group_place = group_texel(group, 1);  // Its origin, and whether it interpolates.
    vec4 box = frame_texel(frame_id, 0);       // The stored pixels, measured from the pivot.
    vec4 source = frame_texel(frame_id, 1);    // x, y and layer on the pages, and flags.
    int flags = int(source.w);

    vec3 lags = timing.xyz * group_place.z;
    if (HAS_INTERPOLATE) lags *= sign(texelFetch(interpolate, row, 0).x);
    if (HAS_VISIBLE) shown = shown && texelFetch(visible, row, 0).x > 0.0;

    vec2 stored = corner * box.zw;
#ifdef SOFT_TRIM
    // Where clear pixels were trimmed away, smoothing would have faded into them.
    vec4 soft = sign(vec4(ivec4(flags) & SOFT_LEFT * ivec4(1, 2, 4, 8)));
    stored += mix(-soft.xy, soft.zw, corner) * 0.5;
    vec2 fade_start = 0.5 * soft.xy - 1.0, fade_end = box.zw + 1.0 - 0.5 * soft.zw;
    from_middle = stored - 0.5 * (fade_start + fade_end);
    fade_reach = 0.5 * (fade_end - fade_start);
#endif
    vec2 point = box.xy + stored;
    vec4 texels = HAS_DRAWN ? frame_texel(frame_id, 3) : vec4(box.zw, 1.0, 1.0);  // And to a unit.

    if (HAS_ANCHOR) {
#ifdef BATCH
        vec2 own_anchor = batch_anchor;
#else
        vec2 own_anchor = texelFetch(anchor, row, 0).xy;
#endif
        vec4 size_and_pivot = frame_texel(frame_id, 2);
        if (own_anchor.x < 0.5 * USE_PIVOT) {
            point += (size_and_pivot.zw - own_anchor) * size_and_pivot.xy;
        }
    }

#ifdef REPEATS
    vec4 tiles = texelFetch(tiling, row, 0);  // The size of the box, and the scale of its tiles.
    bool repeats = tiles.z != 0.0;
    vec2 in_pattern = vec2(0.0);
    if (repeats) {
        vec4 whole = frame_texel(frame_id, 2);
        vec2 own_anchor = HAS_ANCHOR ? texelFetch(anchor, row, 0).xy : whole.zw;
        point = (corner - (own_anchor.x < 0.5 * USE_PIVOT ? own_anchor : whole.zw)) * tiles.xy;
        vec2 offset = HAS_SCROLL ? texelFetch(scroll, row, 0).xy : vec2(0.0);
        if (MOVING_SCROLL) offset -= lags.x * believable_motion(scroll, row, PIXEL_KICK * timing.w);
        in_pattern = (corner * tiles.xy + offset) / tiles.zw * texels.zw;
        period_and_corner = vec4(round(whole.xy * texels.zw), source.xy);
        image = vec4(round((box.xy + whole.zw * whole.xy) * texels.zw), texels.xy);
        shown = shown && box.z * box.w > 0.0;
    }
    taps_and_turned = ivec2(repeats ? ((flags & SHARP) != 0 ? 1 : 4) : 0, flags & TURNED);
#endif

    if (HAS_SCALE) {
        vec2 own_scale = texelFetch(scale, row, 0).xy;
        if (MOVING_SCALE) own_scale -= lags.z * believable_motion(scale, row, SCALE_KICK * timing.w);
        point *= own_scale;
    }

    if (HAS_ROTATION || HAS_SKEW) {
        float angle = 0.0;
        if (HAS_ROTATION) angle = texelFetch(rotation, row, 0).x;
        if (MOVING_ROTATION) {
            angle -= lags.y * believable_motion(rotation, row, DEGREE_KICK * timing.w).x;
        }
        vec2 own_skew = vec2(0.0);
        if (HAS_SKEW) own_skew = texelFetch(skew, row, 0).xy;
        vec2 across = direction(angle + own_skew.y), down = direction(angle + own_skew.x);
        point = across * point.x + vec2(-down.y, down.x) * point.y;
    }

    vec2 place = vec2(0.0);
    if (HAS_POSITION) place = texelFetch(position, row, 0).xy;
#ifdef BATCH
    place = (place - batch_origin.xy) - batch_origin.zw;
#endif
    if (MOVING_POSITION) place -= lags.x * believable_motion(position, row, PIXEL_KICK * timing.w);
    mat2 axes = mat2(group_axes.xy, group_axes.zw);
    vec2 pixel = into_pixels * vec3(axes * (point + place) + group_place.xy, 1.0);
    if (HAS_DRAWN && (flags & ON_BASELINE) != 0) {
        // A level line of text sits on the edge of a pixel, which keeps its glyphs sharp.
        vec2 along = mat2(into_pixels) * axes[0];
        float baseline = (into_pixels * vec3(axes * place + group_place.xy, 1.0)).y;
        if (abs(along.y) < 1e-5 * abs(along.x)) pixel.y += ceil(baseline - 0.5 - NUDGE) - baseline;
    }

    color = HAS_NO_PARENT ? vec4(1.0) : group_texel(group, 2);
    if (HAS_TINT) {
        vec4 own_tint = texelFetch(tint, row, 0);
        color *= vec4(own_tint.rgb, 1.0) * own_tint.a;
    }
    if (HAS_ALPHA) color *= clamp(texelFetch(alpha, row, 0).x, 0.0, 1.0);
    if (HAS_NO_FADE) color /= max(color.a, 1e-30);  // Its layer is faded instead.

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
    // A texel's edge often falls exactly on a pixel's centre. The nudge settles all such ties alike.
    pixel += vec2(-NUDGE, NUDGE) * float(sharp);
#ifdef REPEATS
    if (repeats) grid = in_pattern;
#endif

    gl_Position = projection * vec4(shown && color.a > 0.0 ? pixel : vec2(0.0), 0.0, 1.0);
}
