// The bits of a node's flags, as glengine/render/bundle_lots.py sets them.

const int HAS_CELL = 1, UNFADED = 2, IS_RECOLORED = 4, THROUGH_MASK = 8, THROUGH_SIDES = 16;
const int INVERTED = 32, MASK_ALONE = 64;
const int IS_CELL = 128;  // Of a quad.
