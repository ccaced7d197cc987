#version 330
// Covers one cell of a sheet with each quad. glengine/render/filter_kit.py writes the table.

#include "rows.glsl"

uniform sampler2DArray ge_table;
uniform ivec2 ge_run;  // The first record and the count.
uniform vec2 ge_sheet_size, ge_shrink;

flat out vec4 ge_cell, ge_axes, ge_inverse_axes, ge_bounds;
flat out vec2 ge_origin, ge_radii;
flat out vec4 ge_numbers[6];

void main() {
    int quad = gl_InstanceID * QUADS_PER_INSTANCE + (gl_VertexID >> 2);
    int first = (ge_run.x + min(quad, ge_run.y - 1)) * GE_TEXELS_PER_CELL;
    ge_cell = texelFetch(ge_table, address(first), 0);
    ge_axes = texelFetch(ge_table, address(first + 1), 0);
    vec4 origin_and_radii = texelFetch(ge_table, address(first + 2), 0);
    ge_origin = origin_and_radii.xy;
    ge_radii = origin_and_radii.zw;
    vec4 inner = texelFetch(ge_table, address(first + 3), 0);
    for (int part = 0; part < 6; part++) ge_numbers[part] = texelFetch(ge_table, address(first + 4 + part), 0);

    mat2 back = inverse(mat2(ge_axes));
    ge_inverse_axes = vec4(back);
    vec2 size = mat2(abs(ge_inverse_axes)) * (inner.zw - inner.xy);
    ge_bounds = vec4(back * (0.5 * (inner.xy + inner.zw) - ge_origin) - 0.5 * size, size);

    vec2 corner = vec2(gl_VertexID & 1, (gl_VertexID >> 1) & 1) * float(quad < ge_run.y);
    vec2 texel = ge_cell.xy + corner * ceil(ge_cell.zw * ge_shrink);
    gl_Position = vec4(2.0 * texel / ge_sheet_size - 1.0, 0.0, 1.0);
}
