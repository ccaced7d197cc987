// The formulas of W3C Compositing and Blending that a blend function cannot do.
// One name is defined, such as COLOR_DODGE.

float luminosity(vec3 color) {
    return dot(color, vec3(0.3, 0.59, 0.11));
}

float lowest(vec3 color) {
    return min(color.r, min(color.g, color.b));
}

float highest(vec3 color) {
    return max(color.r, max(color.g, color.b));
}

vec3 with_luminosity(vec3 color, vec3 model) {
    float level = luminosity(model);
    color += level - luminosity(color);
    float low = lowest(color), high = highest(color);
    if (low < 0.0) color = level + (color - level) * level / max(level - low, 1e-9);
    if (high > 1.0) color = level + (color - level) * (1.0 - level) / max(high - level, 1e-9);
    return color;
}

vec3 with_saturation(vec3 color, vec3 model) {
    float range = highest(color) - lowest(color);
    if (range < 1e-5) return vec3(0.0);
    return (color - lowest(color)) * (highest(model) - lowest(model)) / range;
}

vec3 hard_light(vec3 under, vec3 over) {
    vec3 screened = 1.0 - 2.0 * (1.0 - under) * (1.0 - over);
    return mix(2.0 * under * over, screened, greaterThan(over, vec3(0.5)));
}

// Both are straight colours.
vec3 mixed(vec3 under, vec3 over) {
#if defined(OVERLAY)
    return hard_light(over, under);
#elif defined(DARKEN)
    return min(under, over);
#elif defined(LIGHTEN)
    return max(under, over);
#elif defined(COLOR_DODGE)
    return min(under / max(1.0 - over, 1e-6), 1.0);
#elif defined(COLOR_BURN)
    return 1.0 - min(max(1.0 - under - 1e-6, 0.0) / max(over, 1e-6), 1.0);
#elif defined(HARD_LIGHT)
    return hard_light(under, over);
#elif defined(SOFT_LIGHT)
    vec3 cubic = ((16.0 * under - 12.0) * under + 4.0) * under;
    vec3 lifted = mix(cubic, sqrt(under), greaterThan(under, vec3(0.25)));
    vec3 reach = mix(under * (1.0 - under), lifted - under, greaterThan(over, vec3(0.5)));
    return under + (2.0 * over - 1.0) * reach;
#elif defined(DIFFERENCE)
    return abs(under - over);
#elif defined(SUBTRACT)
    return max(under - over, 0.0);
#elif defined(HUE)
    return with_luminosity(with_saturation(over, under), under);
#elif defined(SATURATION)
    return with_luminosity(with_saturation(under, over), under);
#elif defined(COLOR)
    return with_luminosity(over, under);
#elif defined(LUMINOSITY)
    return with_luminosity(under, over);
#else
    return over;
#endif
}

vec3 straight(vec4 color) {
    return min(color.rgb / max(color.a, 1e-9), 1.0);
}

// All are premultiplied.
vec4 composited(vec4 under, vec4 over) {
#if defined(COPY)
    return over;
#elif defined(SOURCE_IN)
    return over * under.a;
#elif defined(SOURCE_OUT)
    return over * (1.0 - under.a);
#elif defined(DESTINATION_IN)
    return under * over.a;
#elif defined(DESTINATION_ATOP)
    return over * (1.0 - under.a) + under * over.a;
#else
    vec4 both = vec4(mixed(straight(under), straight(over)), 1.0) * (under.a * over.a);
    return over * (1.0 - under.a) + under * (1.0 - over.a) + both;
#endif
}
