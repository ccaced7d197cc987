// A node's record in the table of a bundle, as glengine/render/bundle_lots.py writes it.

const int HAS_CELL = 1, UNFADED = 2, IS_RECOLORED = 4, THROUGH_MASK = 8, THROUGH_SIDES = 16;
const int INVERTED = 32, MASK_ALONE = 64;
const int IS_CELL = 128;  // Of a quad.
const int TEXELS_PER_NODE = 11, FIRST_NUMBERS = 5;

// OpenGL 3.3 is sure to pass only 60 numbers to a fragment shader. A colour matrix does not fit
// beside those of a tiling, and is then fetched for each pixel.
#if defined(BUNDLED_COLORS) && !defined(REPEATS)
#define PASSED_NUMBERS 6
#else
#define PASSED_NUMBERS 2
#endif

uniform sampler2DArray bundle_table;

vec4 node_texel(int node, int part) {
    return texelFetch(bundle_table, address(node * TEXELS_PER_NODE + part), 0);
}
