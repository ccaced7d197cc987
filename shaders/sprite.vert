#version 330
// Places one corner of one quad. Each instance is QUADS_PER_INSTANCE quads, and all their data is
// fetched from columns. HAS_* and MOVING_* say which columns are in use: they are constants in a
// program made for one crowd, and bits of `switches` in the general one.

#include "frames.glsl"
#include "motion.glsl"

uniform int switches;
uniform vec4 timing;      // The lags of position, rotation and scale in steps; a step in seconds.
uniform ivec4 run;        // The first quad and the count. For a batch, its group and palette size.
uniform vec4 batch_origin;  // As a high and a low part.
uniform vec2 batch_anchor;

uniform sampler2DArray groups, scroll, tiling;
uniform sampler2DArray position, rotation, scale, skew, anchor, alpha, tint, visible, interpolate;
uniform isampler2DArray frame, parent;
// With `frames` and one of these, or a bundle's table, they make the 16 that a stage is sure of.
#if defined(BATCH)
uniform isampler2DArray palette;
#elif !defined(BUNDLED)
uniform isampler2DArray order;
#endif

#ifdef REPEATS
flat out vec4 period_and_corner;
flat out vec4 image;
flat out vec4 limits;  // The box, less half a texel, so that its edges take nothing from beyond.
flat out ivec2 taps_and_turned;  // No taps for a quad that does not repeat.
#endif

#ifdef BUNDLED
#include "bundled_quad.glsl"
#endif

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
#ifdef BUNDLED
    int entry = begin_bundled(quad);
    bool is_listed = shown;
#else
    int entry = texelFetch(order, address(quad), 0).x;
#endif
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

    vec2 stored = stored_corner(corner, box.zw, flags);
    vec2 point = box.xy + stored;
    vec4 texels = HAS_DRAWN ? frame_texel(frame_id, 3) : vec4(box.zw, 1.0, 1.0);  // And to a unit.

    if (HAS_ANCHOR) {
#ifdef BATCH
        vec2 own_anchor = batch_anchor;
#else
        vec2 own_anchor = texelFetch(anchor, row, 0).xy;
#endif
        if (own_anchor.x < 0.5 * USE_PIVOT) point += anchor_shift(frame_id, own_anchor);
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
        limits = vec4(offset, tiles.xy + offset) / tiles.zwzw * texels.zwzw;
        float inset = (flags & SHARP) != 0 ? 0.0 : 0.5;
        limits += vec4(1, 1, -1, -1) * min(0.5 * (limits.zw - limits.xy), inset).xyxy;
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

    show_corner(pixel, stored, texels, source, shown);
#ifdef REPEATS
    if (repeats) grid = in_pattern;
#endif
#ifdef BUNDLED
    end_bundled(corner, is_listed);
#endif
}
