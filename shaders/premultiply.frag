#version 330

uniform sampler2DArray straight;

out vec4 fragment;

void main() {
    vec4 texel = texelFetch(straight, ivec3(gl_FragCoord.xy, 0), 0);
    fragment = vec4(texel.rgb * texel.a, texel.a);
}
