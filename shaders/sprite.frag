#version 330

uniform sampler2DArray pages;

noperspective in vec2 uv;
flat in vec4 uv_limits;
flat in vec4 color;
flat in float layer;
#ifdef PIXEL_ART
flat in vec2 texel_grid;
#endif
#ifdef SOFT_TRIM
noperspective in vec2 from_middle;
flat in vec2 fade_reach;
#endif

out vec4 fragment;

void main() {
    vec2 at = uv;
#ifdef PIXEL_ART
    if (texel_grid.x > 0.0) {
        at = (floor(uv * texel_grid) + 0.5) / texel_grid;
    }
#endif
    fragment = texture(pages, vec3(clamp(at, uv_limits.xy, uv_limits.zw), layer)) * color;
#ifdef SOFT_TRIM
    vec2 coverage = clamp(fade_reach - abs(from_middle), 0.0, 1.0);
    fragment *= coverage.x * coverage.y;
#endif
}
