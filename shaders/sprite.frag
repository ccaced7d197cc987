#version 330

#include "repeat.glsl"
#include "output.glsl"
#ifdef RECOLORED
#include "recolor.glsl"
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

void main() {
    // Stopping at the centres of the outermost texels keeps the neighbours on the sheet out.
    vec2 uv = grid_to_page.xy + clamp(floor(grid), vec2(0.0), last_step) * grid_to_page.zw;
    vec4 texel = texture(pages, vec3(uv, layer));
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
#ifdef RECOLORED
    put(recolored(texel * color / color.a) * color.a, 1.0);
#else
    put(texel * color, 1.0);
#endif
}
