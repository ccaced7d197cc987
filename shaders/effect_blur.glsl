// One axis of a Gaussian. Each sample falls between two texels, and does for both.

uniform vec2 axis;

vec4 effect(vec2 position) {
    // Only a picture that has been halved as often as it may be has a wider sigma than this.
    float shrink = dot(ge_shrink, axis), sigma = min(dot(ge_radii, axis) * shrink, 40.0);
    // Shrinking and enlarging blur it a little too.
    float variance = max(sigma * sigma - 0.25 * (1.0 - shrink * shrink), 0.02);
    int pairs = int(3.0 * sqrt(variance) + 0.5) / 2 + 1;
    vec2 texel = 1.0 / vec2(textureSize(ge_source, 0).xy);
    vec4 edges = vec4(ge_cell.xy + 0.5, ge_cell.xy + ceil(ge_cell.zw * ge_shrink) - 0.5) * texel.xyxy;
    // Each weight is the last times `fall`, and each fall is the last times `quickening`.
    float fall = exp(-0.5 / variance), quickening = fall * fall;
    float near = 0.5, far = fall, total = 0.0;  // Both sides read the middle texel.
    vec4 sum = vec4(0.0);
    for (int pair = 0; pair < pairs; pair++) {
        float weight = near + far, reach = 2.0 * float(pair) + far / weight;
        vec4 both = (gl_FragCoord.xyxy + vec4(axis, -axis) * reach) * texel.xyxy;
        both = clamp(both, edges.xyxy, edges.zwzw);
        vec4 one = textureLod(ge_source, vec3(both.xy, 0.0), 0.0);
        sum += (one + textureLod(ge_source, vec3(both.zw, 0.0), 0.0)) * weight;
        total += weight;
        near = far * (fall *= quickening);
        far = near * (fall *= quickening);
    }
    return sum * (0.5 / total);
}
