// Reads a picture in a cell of a sheet. It may be smaller than the pixels that it covers.
// `cell` is its corner and its full size, and `shrink` its texels to a pixel.

vec4 ge_read(sampler2DArray sheet, vec4 cell, vec2 shrink, vec2 pixel) {
    // In steps that hardware resolves, so that the centre of a texel gives just that texel.
    vec2 point = clamp(round(pixel * shrink * 256.0) / 256.0, vec2(0.5), ceil(cell.zw * shrink) - 0.5);
    return textureLod(sheet, vec3((cell.xy + point) / vec2(textureSize(sheet, 0).xy), 0.0), 0.0);
}
