// What sprite.frag does besides for a quad of a bundle.

#include "bundled_flags.glsl"
#include "picture.glsl"
#include "clip.glsl"
#include "recolor.glsl"

uniform sampler2DArray bundle_sheet;
uniform vec2 viewport_corner;

flat in int effects;
flat in vec4 box_axes, through;
flat in vec4 numbers[6];

void put_bundled(vec4 texel, vec4 color) {
    vec2 pixel = gl_FragCoord.xy - viewport_corner;
#ifdef BUNDLED_CELLS
    if ((effects & IS_CELL) != 0) texel = ge_read(bundle_sheet, numbers[1], numbers[2].zw, pixel - numbers[2].xy);
#endif
    texel *= color;
#ifdef BUNDLED_COLORS
    if ((effects & IS_RECOLORED) != 0) texel = recolored(texel / color.a, numbers) * color.a;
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
