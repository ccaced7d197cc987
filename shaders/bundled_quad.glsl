// What sprite.vert does besides for a quad of a bundle. glengine/render/bundle_pass.py writes the
// table: a record for each node, from bundle_lots.py, and then a texel for each quad.

#include "bundled_node.glsl"

uniform int first_quad;

const int OF_SPRITE = 0, OF_MASK = 1, OF_CELL = 2;

flat out int node, effects;
flat out vec4 box_axes, through;  // An origin and a box's size, or a shift to the mask's texel.
flat out vec4 numbers[PASSED_NUMBERS];  // A colour matrix, or a cell's area, corner and shrink.

int kind;
bool is_alone, is_unfaded;
mat3x2 own_pixels;

// Returns the quad's entry, as the order would have it.
int begin_bundled(int quad) {
    ivec4 listed = ivec4(texelFetch(bundle_table, address(first_quad + quad), 0));
    node = listed.z;
    kind = listed.w;
    vec4 head = node_texel(node, 0);
    effects = int(head.z);
    is_alone = kind == OF_MASK && (effects & MASK_ALONE) != 0;
    is_unfaded = kind == OF_SPRITE && (effects & UNFADED) != 0;
    // A node's effects apply to its cell if it has one, and otherwise to its sprite.
    if (kind == OF_CELL) effects |= IS_CELL;
    else if (kind == OF_MASK || (effects & HAS_CELL) != 0) effects = 0;
    box_axes = node_texel(node, 2);
    through = node_texel(node, 3);
    int first = FIRST_NUMBERS + int(kind == OF_CELL);
    for (int part = 0; part < PASSED_NUMBERS; part++) numbers[part] = node_texel(node, first + part);
    own_pixels = into_pixels;
    own_pixels[2] += head.xy;
    if (kind == OF_MASK) own_pixels = mat3x2(box_axes, through.xy);
    return listed.x | listed.y << MODE_SHIFT;
}

void end_bundled(vec2 corner, bool is_listed) {
    vec4 clip = node_texel(node, kind == OF_MASK ? 4 : kind == OF_CELL ? FIRST_NUMBERS : 1);
    if (kind == OF_CELL) {
        color = vec4(node_texel(node, 0).w);
        gl_Position = projection * vec4(mix(clip.xy, clip.zw, bvec2(corner)), 0.0, 1.0);
        clip += vec4(-1.0, -1.0, 1.0, 1.0);
    }
    if (!is_listed) gl_Position = vec4(0.0, 0.0, 0.0, 1.0);
    vec2 past_least = gl_Position.xy - (projection * vec4(clip.xy, 0.0, 1.0)).xy;
    vec2 short_of_most = (projection * vec4(clip.zw, 0.0, 1.0)).xy - gl_Position.xy;
    gl_ClipDistance[0] = past_least.x;
    gl_ClipDistance[1] = past_least.y;
    gl_ClipDistance[2] = short_of_most.x;
    gl_ClipDistance[3] = short_of_most.y;
}

// What is fixed for a whole run of sprites varies from quad to quad here.
bool has_visible() { return HAS_VISIBLE; }
#undef HAS_VISIBLE
#undef HAS_NO_PARENT
#undef HAS_NO_FADE
#define HAS_VISIBLE (has_visible() && !is_alone)
#define HAS_NO_PARENT is_alone
#define HAS_NO_FADE is_unfaded
#define into_pixels own_pixels
