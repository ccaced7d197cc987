// What sprite.frag does besides for a quad of a bundle.

#include "rows.glsl"
#include "bundled_node.glsl"
#include "picture.glsl"
#include "clip.glsl"
#include "recolor.glsl"

uniform sampler2DArray bundle_sheet;
uniform vec2 viewport_corner;

flat in int node, effects;
flat in vec4 box_axes, through;
flat in vec4 numbers[PASSED_NUMBERS];

void put_bundled(vec4 texel, vec4 color) {
    vec2 pixel = gl_FragCoord.xy - viewport_corner;
#ifdef BUNDLED_CELLS
    if ((effects & IS_CELL) != 0) texel = ge_read(bundle_sheet, numbers[0], numbers[1].zw, pixel - numbers[1].xy);
#endif
    texel *= color;
#ifdef BUNDLED_COLORS
    if ((effects & IS_RECOLORED) != 0) {
#ifdef REPEATS
        vec4 matrix[6];
        for (int part = 0; part < 6; part++) matrix[part] = node_texel(node, FIRST_NUMBERS + part);
#else
        vec4 matrix[6] = numbers;
#endif
        texel = recolored(texel / color.a, matrix) * color.a;
    }
#endif
    float share = 1.0;
#ifdef BUNDLED_MASKS
    if ((effects & THROUGH_MASK) != 0) share = texelFetch(bundle_sheet, ivec3(pixel + through.zw, 0), 0).a;
#endif
#ifdef BUNDLED_SIDES
    if ((effects & THROUGH_SIDES) != 0) share = box_coverage(mat2(box_axes) * pixel + through.xy, vec4(0.0, 0.0, through.zw));
#endif
    put(texel, (effects & INVERTED) != 0 ? 1.0 - share : share);
}
