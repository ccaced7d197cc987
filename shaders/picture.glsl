// Reads a layer, which may be smaller than the pixels that it covers, and than its texture.
// `view` is its texels to a pixel, and the width and height in use.

vec4 ge_read(sampler2DArray picture, vec4 view, vec2 pixel) {
    // In steps that hardware resolves, so that the centre of a texel gives just that texel.
    vec2 point = clamp(round(pixel * view.xy * 256.0) / 256.0, vec2(0.5), view.zw - 0.5);
    return textureLod(picture, vec3(point / vec2(textureSize(picture, 0).xy), 0.0), 0.0);
}
