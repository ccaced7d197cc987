// Writes a premultiplied colour by one of the routes of glengine/gpu/blending.py.

layout(location = 0, index = 0) out vec4 fragment;
#if defined(ROUTE_MIXED) || defined(ROUTE_MULTIPLY) || defined(ROUTE_REPLACE)
layout(location = 0, index = 1) out vec4 kept;  // The share of the target that remains.
#endif
#ifdef ROUTE_MIXED
flat in vec3 weights;  // Of the colour itself, and of its alpha and its parts in hiding the target.
#endif
#ifdef ROUTE_BACKDROP
#include "blend.glsl"
uniform sampler2DArray backdrop;
uniform ivec2 backdrop_shift;
#endif

// `share` is how much of the pixel the colour reaches.
void put(vec4 color, float share) {
    fragment = color * share;
#if defined(ROUTE_MIXED)
    kept = 1.0 - weights.y * fragment.a - weights.z * fragment;
    fragment *= weights.x;
#elif defined(ROUTE_MULTIPLY)
    kept = vec4(fragment.rgb + 1.0 - fragment.a, 1.0);
#elif defined(ROUTE_REPLACE)
    kept = vec4(1.0 - share);
#elif defined(ROUTE_BACKDROP)
    vec4 under = texelFetch(backdrop, ivec3(ivec2(gl_FragCoord.xy) + backdrop_shift, 0), 0);
    fragment = mix(under, composited(under, color), share);
#endif
}
