#version 330
// Runs one pass of a filter over cells of a sheet. Its body defines `vec4 effect(vec2 position)`,
// in units from the node's origin. Names here begin with ge_, to leave the rest to users.

#include "picture.glsl"
#define repeated ge_repeated
#define TIE GE_TIE
#include "repeat.glsl"

uniform sampler2DArray ge_source, ge_extra, ge_pages;
uniform vec2 ge_shrink, ge_source_shrink, ge_extra_shrink;  // Texels to a pixel.

flat in vec4 ge_cell, ge_bounds;
flat in vec4 ge_axes, ge_inverse_axes;  // From units to the cell's pixels, and back.
flat in vec2 ge_origin, ge_radii;       // In pixels.
flat in vec4 ge_numbers[6];             // The settings of this cell's filter.

out vec4 ge_fragment;

struct Image {
    vec4 period_and_corner;
    vec4 image;
    vec4 density_layer_and_flags;
};

// The middle of the texel being drawn, in the cell's pixels.
vec2 ge_pixel() {
    return (gl_FragCoord.xy - ge_cell.xy) / ge_shrink;
}

vec4 ge_first(vec2 pixel) {
    return ge_read(ge_source, ge_cell, ge_source_shrink, pixel);
}

vec4 ge_second(vec2 pixel) {
    return ge_read(ge_extra, ge_cell, ge_extra_shrink, pixel);
}

// A texel of the source, counted from the cell's corner.
vec4 ge_texel(vec2 place) {
    vec2 inside = clamp(place, vec2(0.5), ceil(ge_cell.zw * ge_source_shrink) - 0.5);
    return texelFetch(ge_source, ivec3(ge_cell.xy + inside, 0), 0);
}

vec4 source(vec2 position) {
    return ge_first(mat2(ge_axes) * position + ge_origin);
}

// The colour of an image that repeats, at a point in its own pixels.
vec4 image_at(Image of, vec2 point) {
    vec4 place = of.period_and_corner, more = of.density_layer_and_flags;
    int flags = int(more.w);
    return repeated(
        ge_pages, point * more.xy, place.xy, vec2(1.0), of.image, vec3(place.zw, more.z),
        (flags & GE_TURNED) != 0, (flags & GE_SHARP) != 0 ? 1 : 4
    );
}

vec4 effect(vec2 position);

void main() {
    ge_fragment = effect(mat2(ge_inverse_axes) * (ge_pixel() - ge_origin));
}

#undef repeated
#undef TIE
#line 1
BODY
