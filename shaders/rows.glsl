// A column is a texture array 1,024 rows wide. Layer 0 has the values.

ivec3 address(int row) {
    return ivec3(row & 1023, row >> 10, 0);
}
