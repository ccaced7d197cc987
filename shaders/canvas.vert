#version 330
// Places one corner of one quad of a canvas: a box, a tile of a path, or a run of solid tiles.
// glengine/canvas/job.py lays out the data, all in pixels with the top row first.

#include "rows.glsl"

uniform sampler2DArray data;
uniform ivec3 sections;  // The first texels of the ops, details and edges.
uniform ivec2 run;       // The first quad and the count.
uniform vec2 target_size;
uniform vec2 scale;      // Pixels to a canvas unit.

flat out ivec4 kinds;  // The shape, the paint with its flags, its details and its layer.
flat out vec4 color;
flat out vec4 clip;
flat out vec4 corner_and_size;  // Of the tile, or of the box as measured square to its sides.
flat out mat2 into_box;
flat out ivec3 tile;  // Its first edge, their number, and the winding that the others give it.
flat out mat3x2 into_paint;
flat out vec4 part;  // Of the pages, or the radius and border of a rounded box.
flat out float sigma;  // Of a blurred box.

vec4 fetch(int index) {
    return texelFetch(data, address(index), 0);
}

void main() {
    int quad = gl_InstanceID * QUADS_PER_INSTANCE + (gl_VertexID >> 2);
    vec2 corner = vec2(gl_VertexID & 1, (gl_VertexID >> 1) & 1);
    bool shown = quad < run.y;
    quad = 2 * (run.x + min(quad, run.y - 1));
    vec4 bounds = fetch(quad);
    ivec4 links = ivec4(fetch(quad + 1));
    int op = sections.x + 6 * links.x;
    vec4 sides = fetch(op), place = fetch(op + 1), paint = fetch(op + 2);
    color = fetch(op + 3);
    part = fetch(op + 4);
    clip = fetch(op + 5);
    kinds = ivec4(place.zw, paint.xy) + ivec4(0, 0, sections.y, 0);
    tile = ivec3(sections.z + links.y, links.z, links.w);

    sigma = sqrt(abs(paint.z * paint.w) + 1.0 / 12.0);  // A pixel's own width adds to it.

    mat2 axes = mat2(sides.xy, sides.zw), into_unit = mat2(0.0);
    vec2 point = mix(bounds.xy, bounds.zw, corner);
    corner_and_size = bounds;
    into_box = mat2(0.0);
    bool upright = true;
    if (kinds.x < NONZERO) {
        float area = abs(determinant(axes));
        shown = shown && area > 1e-12;
        vec2 size = area / vec2(length(sides.zw), length(sides.xy));
        into_unit = inverse(axes);
        into_box = mat2(size.x, 0.0, 0.0, size.y) * into_unit;
        corner_and_size = vec4(place.xy, size);
        vec2 fringe = (kinds.x <= ROUNDED ? 0.75 : kinds.x == BLURRED ? 3.0 * sigma : 0.0) / size;
        point = place.xy + axes * (corner + (2.0 * corner - 1.0) * fringe);
        upright = sides.xz * sides.yw == vec2(0.0);
    }
    if (upright) point = clamp(point, floor(clip.xy), ceil(clip.zw));

    int kind = kinds.y & KIND_MASK;
    into_paint = mat3x2(0.0);
    if (kind == IMAGE) {
        mat2 stretch = mat2(part.z - part.x, 0.0, 0.0, part.w - part.y) * into_unit;
        into_paint = mat3x2(stretch[0], stretch[1], part.xy - stretch * place.xy);
    } else if (kind != SOLID) {
        vec4 own = fetch(kinds.z);
        mat2 turn = mat2(own.xy / scale.x, own.zw / scale.y);
        into_paint = mat3x2(turn[0], turn[1], fetch(kinds.z + 1).xy - turn * paint.zw);
    }
    gl_Position = vec4(shown ? 2.0 * point / target_size - 1.0 : vec2(0.0), 0.0, 1.0);
}
