#version 330

#include "repeat.glsl"
#include "output.glsl"
#ifdef RECOLORED
#include "recolor.glsl"
uniform vec4 recoloring[6];
#endif
#ifdef BUNDLED
#include "bundled_paint.glsl"
#endif

uniform sampler2DArray pages;

in vec2 grid;
flat in vec2 last_step;
flat in vec4 grid_to_page;
flat in vec4 color;
flat in float layer;
#ifdef SOFT_TRIM
in vec2 from_middle;
flat in vec2 fade_reach;
#endif
#ifdef REPEATS
flat in vec4 period_and_corner;
flat in vec4 image;
flat in vec4 limits;
flat in ivec2 taps_and_turned;
#endif

#ifdef MIPMAPS
flat in vec2 steps_and_levels;

// `share` runs from 0 to 1 over the frame. glengine/images/pyramid.py lays the levels out.
vec4 at_level(int level, vec2 share, ivec2 full) {
    vec2 size = vec2(max(full >> level, 1));
    int before = max(level - 1, 0);
    ivec2 corner = ivec2(full.x * sign(level), full.y - (full.y >> before) + before);
    vec2 texels = vec2(corner) + clamp(share * size - 0.5, vec2(0.0), size - 1.0);
    vec2 uv = grid_to_page.xy + texels * steps_and_levels.x * grid_to_page.zw;
    return textureLod(pages, vec3(uv, layer), 0.0);
}
#endif

void main() {
    // Stopping at the centres of the outermost texels keeps the neighbours on the sheet out.
    vec2 uv = grid_to_page.xy + clamp(floor(grid), vec2(0.0), last_step) * grid_to_page.zw;
    vec4 texel = texture(pages, vec3(uv, layer));
#ifdef MIPMAPS
    vec2 point = (grid - 0.5) / steps_and_levels.x + 0.5;
    vec2 full = last_step / steps_and_levels.x + 1.0;
    float shrink = max(length(dFdx(point)), length(dFdy(point)));
    float level = min(log2(max(shrink, 1.0)), steps_and_levels.y);
    if (level > 0.01) {
        int finer = min(int(level), int(steps_and_levels.y) - 1);
        vec4 coarse = at_level(finer + 1, point / full, ivec2(full));
        texel = mix(at_level(finer, point / full, ivec2(full)), coarse, level - float(finer));
    }
#endif
#ifdef SOFT_TRIM
    vec2 coverage = clamp(fade_reach - abs(from_middle), 0.0, 1.0);
    texel *= coverage.x * coverage.y;
#endif
#ifdef REPEATS
    if (taps_and_turned.x > 0) {
        texel = repeated(
            pages, clamp(grid, limits.xy, limits.zw), period_and_corner.xy, vec2(1.0), image,
            vec3(period_and_corner.zw, layer), taps_and_turned.y != 0, taps_and_turned.x
        );
    }
#endif
#ifdef ROUTE_BACKDROP
    if (texel.a == 0.0) discard;  // The clear margins of glyphs overlap.
#endif
#if defined(BUNDLED)
    put_bundled(texel, color);
#elif defined(RECOLORED)
    put(recolored(texel * color / color.a, recoloring) * color.a, 1.0);
#else
    put(texel * color, 1.0);
#endif
}
