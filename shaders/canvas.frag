#version 330
// Coverage times paint. Each WITH_* is defined only if some op of the bake needs it.

#include "rows.glsl"
#include "clip.glsl"
#include "repeat.glsl"
#include "output.glsl"

uniform sampler2DArray data, pages;

flat in ivec4 kinds;
flat in vec4 color;
flat in vec4 clip;
flat in vec4 corner_and_size;
flat in mat2 into_box;
flat in ivec3 tile;
flat in mat3x2 into_paint;
flat in vec4 part;
flat in float sigma;

vec4 fetch(int index) {
    return texelFetch(data, address(index), 0);
}

// What an edge adds to the mean winding of a pixel, on the way there along the line at `top` and
// then straight down.
float winding_from(vec4 edge, vec2 pixel, float top) {
    vec2 is_above = vec2(lessThan(edge.yw, vec2(top)));
    edge -= pixel.xyxy;
    vec2 xs = clamp(edge.xz, 0.0, 1.0);
    float run = edge.z - edge.x;
    vec2 ys = edge.y + (edge.w - edge.y) * clamp((xs - edge.x) / (run == 0.0 ? 1.0 : run), 0.0, 1.0);
    vec2 within = clamp(ys, 0.0, 1.0), before = min(ys, 0.0);
    float below = 1.0 - 0.5 * (within.x + within.y), rise = ys.y - ys.x;
    if (abs(rise) > 1e-3) below = (before.y - before.x + (within.y - within.x) * below) / rise;
    return (xs.x - xs.y) * below + is_above.x * (1.0 - xs.x) - is_above.y * (1.0 - xs.y);
}

// For a box about the origin, with corners that are quarters of an ellipse.
float rounded(vec2 point, vec2 reach, vec2 radius) {
    vec2 past = abs(point) - reach + radius;
    float square = box_coverage(point, vec4(-reach, reach));
    if (min(min(past.x, past.y), min(radius.x, radius.y)) <= 1e-4) return square;
    vec2 unit = past / radius;
    float outside = (length(unit) - 1.0) * length(unit) / length(unit / radius);
    return min(square, clamp(0.5 - outside, 0.0, 1.0));
}

// The share of a Gaussian that lies below this many sigmas, to within 0.0003.
vec3 normal_below(vec3 at) {
    vec3 x = abs(at), sum = 1.0 + x * (0.196854 + x * (0.115194 + x * (0.000344 + x * 0.019527)));
    sum *= sum;
    return 0.5 + sign(at) * (0.5 - 0.5 / (sum * sum));
}

// A rounded box under a blur, with all lengths in sigmas. It is summed in strips, each of which
// is exact along its length, so they are laid across the nearest edge.
float blurred(vec2 point, vec2 reach, vec2 radius) {
    point = abs(point);
    if (point.y - reach.y > point.x - reach.x) {
        point = point.yx;
        reach = reach.yx;
        radius = radius.yx;
    }
    radius = max(radius, 1e-4);
    int strips = kinds.x != BLURRED || min(reach.x, reach.y) <= 0.0 ? 0 : radius.y > 1e-3 ? 10 : 1;
    vec2 ends = clamp(point.y + vec2(-3.2, 3.2), -reach.y, reach.y);
    float pitch = (ends.y - ends.x) / float(max(strips, 1));
    float sum = 0.0, before = normal_below(vec3(ends.x - point.y)).x;
    for (int strip = 0; strip < strips; strip++) {
        float y = ends.x + pitch * (float(strip) + 0.5);
        float past = clamp((abs(y) - reach.y) / radius.y + 1.0, 0.0, 1.0);
        float side = reach.x - radius.x * (1.0 - sqrt(1.0 - past * past));
        vec3 below = normal_below(vec3(side, -side, y + 0.5 * pitch) - point.xxy);
        sum += (below.x - below.y) * (below.z - before);
        before = below.z;
    }
    return sum;
}

float coverage() {
    vec2 from_corner = gl_FragCoord.xy - corner_and_size.xy;
#ifdef WITH_PATHS
    if (kinds.x >= NONZERO) {
        float winding = float(tile.z);
        for (int edge = 0; edge < tile.y; edge++) {
            winding += winding_from(fetch(tile.x + edge), floor(gl_FragCoord.xy), corner_and_size.y);
        }
        if (kinds.x == EVENODD) winding -= 2.0 * round(0.5 * winding);
        return min(abs(winding), 1.0);
    }
#endif
    vec2 size = corner_and_size.zw, point = into_box * from_corner - 0.5 * size;
#ifdef WITH_ROUNDED
    if (kinds.x == ROUNDED) {
        vec2 radius = part.xy * size, border = part.zw * size;
        float hole = rounded(point, 0.5 * size - border, radius - border);
        return max(rounded(point, 0.5 * size, radius) - hole, 0.0);
    }
#endif
#ifdef WITH_BLURRED
    if (kinds.x == BLURRED) {
        vec2 span = size / sigma, radius = part.xy * span, border = part.zw * span;
        float hole = blurred(point / sigma, 0.5 * span - border, radius - border);
        return max(blurred(point / sigma, 0.5 * span, radius) - hole, 0.0);
    }
#endif
    return kinds.x < ROUNDED ? box_coverage(point, vec4(-size, size) * 0.5) : 1.0;
}

// Stops mix before they are premultiplied.
vec4 gradient(float at) {
    int first = kinds.z + 3, low = 0, high = int(fetch(kinds.z + 1).z) - 1;
    while (high - low > 1) {
        int middle = (low + high) >> 1;
        if (fetch(first + 2 * middle + 1).x <= at) low = middle;
        else high = middle;
    }
    float start = fetch(first + 2 * low + 1).x, end = fetch(first + 2 * high + 1).x;
    float share = at >= end ? 1.0 : at <= start ? 0.0 : (at - start) / (end - start);
    vec4 mixed = mix(fetch(first + 2 * low), fetch(first + 2 * high), share);
    return vec4(mixed.rgb * mixed.a, mixed.a);
}

// The last circle with a radius above 0 that passes through the point, and whether there is one.
vec2 radial(vec2 point) {
    vec4 circles = fetch(kinds.z + 2);  // The centre's travel, the first radius and its growth.
    float a = dot(circles.xy, circles.xy) - circles.w * circles.w;
    float b = dot(point, circles.xy) + circles.z * circles.w;
    float c = dot(point, point) - circles.z * circles.z;
    float root = b * b - a * c;
    if (circles.xy == vec2(0.0)) return vec2((length(point) - circles.z) / circles.w, 1.0);
    float q = b + (b < 0.0 ? -1.0 : 1.0) * sqrt(max(root, 0.0));
    if (root < 0.0 || q == 0.0) return vec2(0.0);
    float one = c / q, two = abs(a) < 1e-6 ? one : q / a;
    float at = max(one, two);
    if (circles.z + at * circles.w < 0.0) at = min(one, two);
    return vec2(at, float(circles.z + at * circles.w >= 0.0));
}

vec4 paint() {
    int kind = kinds.y & KIND_MASK;
    bool sharp = (kinds.y & SHARP) != 0;
    vec2 point = into_paint * vec3(gl_FragCoord.xy, 1.0);
#ifdef WITH_IMAGES
    if (kind == IMAGE) {
        if (sharp) point = floor(point - TIE) + 0.5;
        point = clamp(point, floor(part.xy + TIE) + 0.5, ceil(part.zw - TIE) - 0.5);
        return textureLod(pages, vec3(point / vec2(textureSize(pages, 0).xy), kinds.w), 0.0);
    }
#endif
#ifdef WITH_PATTERNS
    if (kind == PATTERN) {
        vec4 size_and_trim = fetch(kinds.z + 2);
        vec2 stored = fetch(kinds.z + 3).xy, repeats = fetch(kinds.z + 1).zw;
        bool turned = (kinds.y & TURNED) != 0;
        vec2 extent = max(round(turned ? part.wz - part.yx : part.zw - part.xy), 1.0);
        vec2 ratio = extent / stored, period = round(size_and_trim.xy * ratio);
        vec4 image = vec4(round(size_and_trim.zw * ratio), extent);
        vec3 corner = vec3(round(part.xy), kinds.w);
        return repeated(pages, point * ratio, period, repeats, image, corner, turned, sharp ? 1 : 4);
    }
#endif
#ifdef WITH_GRADIENTS
    if (kind >= LINEAR && kind <= CONIC) {
        vec2 at = vec2(point.x, 1.0);
#ifdef WITH_RADIALS
        if (kind == RADIAL) at = radial(point);
        if (kind == CONIC) at.x = point == vec2(0.0) ? 0.0 : fract(atan(point.y, point.x) / 6.2831853);
#endif
        return gradient(at.x) * at.y;
    }
#endif
    return vec4(1.0);
}

void main() {
    vec4 painted = paint();
    if ((kinds.y & SILHOUETTE) != 0) painted = painted.aaaa;
    put(painted * color, coverage() * clip_coverage(clip));
}
