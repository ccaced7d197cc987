#version 330
// One axis of a canvas's shadow. glengine/render/blur_taps.py gives the weights.

uniform sampler2DArray layer;
uniform vec4 layer_box;  // The edges of the part that may be read.
uniform vec2 axis;
uniform int tap_count;
uniform vec2 taps[64];   // How far to each side, and the weight of each side.

out vec4 fragment;

void main() {
    vec2 texel = 1.0 / vec2(textureSize(layer, 0).xy);
    vec4 edges = (layer_box + vec4(0.5, 0.5, -0.5, -0.5)) * texel.xyxy;
    fragment = vec4(0.0);
    for (int tap = 0; tap < tap_count; tap++) {
        vec4 both = (gl_FragCoord.xyxy + vec4(axis, -axis) * taps[tap].x) * texel.xyxy;
        both = clamp(both, edges.xyxy, edges.zwzw);
        vec4 one = textureLod(layer, vec3(both.xy, 0.0), 0.0);
        fragment += (one + textureLod(layer, vec3(both.zw, 0.0), 0.0)) * taps[tap].y;
    }
}
