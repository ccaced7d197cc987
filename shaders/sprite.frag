#version 330

uniform sampler2DArray pages;

noperspective in vec2 grid;
flat in vec2 last_step;
flat in vec4 grid_to_page;
flat in vec4 color;
flat in float layer;
#ifdef SOFT_TRIM
noperspective in vec2 from_middle;
flat in vec2 fade_reach;
#endif

out vec4 fragment;

void main() {
    // Stopping at the centres of the outermost texels keeps the neighbours on the sheet out.
    vec2 uv = grid_to_page.xy + clamp(floor(grid), vec2(0.0), last_step) * grid_to_page.zw;
    fragment = texture(pages, vec3(uv, layer)) * color;
#ifdef SOFT_TRIM
    vec2 coverage = clamp(fade_reach - abs(from_middle), 0.0, 1.0);
    fragment *= coverage.x * coverage.y;
#endif
}
