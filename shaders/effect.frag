#version 330
// Runs one pass of a filter. Its body defines `vec4 effect(vec2 position)`, where the position is
// in units from the node's origin. Names here begin with ge_, to leave the rest to users.

#include "picture.glsl"
#define repeated ge_repeated
#define TIE GE_TIE
#include "repeat.glsl"

uniform sampler2DArray ge_source, ge_extra, ge_pages;
uniform vec4 ge_source_view, ge_extra_view;
uniform mat3x2 ge_into_position, ge_into_pixel;

out vec4 ge_fragment;

struct Image {
    vec4 period_and_corner;
    vec4 image;
    vec4 density_layer_and_flags;
};

vec4 source(vec2 position) {
    return ge_read(ge_source, ge_source_view, ge_into_pixel * vec3(position, 1.0));
}

vec4 ge_second(vec2 position) {
    return ge_read(ge_extra, ge_extra_view, ge_into_pixel * vec3(position, 1.0));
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
    ge_fragment = effect(ge_into_position * vec3(gl_FragCoord.xy, 1.0));
}

#undef repeated
#undef TIE
#line 1
BODY
