#version 330
// Places one corner of one particle, from its record and its age. The layouts are those of
// glengine/particles/records.py and look.py, and of glengine/render/particle_pass.py.

#include "frames.glsl"
#include "flight.glsl"

uniform ivec4 run;  // The first record, the count, the ring's size, and the emitter or -1 for many.
uniform sampler2DArray records, emitters;
uniform isampler2DArray owners;

vec4 record_texel(int record, int part) {
    return texelFetch(records, address(record * TEXELS_PER_RECORD + part), 0);
}

vec4 emitter_texel(int index) {
    return texelFetch(emitters, address(index), 0);
}

// Four numbers from 0 to 1 that belong to one particle.
vec4 chances(uint seed, uint purpose) {
    uint bits = (seed + (purpose << 24)) * 0x9E3779B1u;
    bits = (bits ^ (bits >> 16)) * 0x85EBCA6Bu;
    bits = (bits ^ (bits >> 13)) * 0xC2B2AE35u;
    bits ^= bits >> 16;
    return (vec4((uvec4(bits) >> uvec4(0, 8, 16, 24)) & 255u) + 0.5) / 256.0;
}

// How many of `count` rising numbers, `stride` texels apart, are at most `value`.
int passed(int first, int count, int stride, float value) {
    int low = 0;
    while (low < count) {
        int middle = (low + count) >> 1;
        if (emitter_texel(first + middle * stride).x <= value) low = middle + 1;
        else count = middle;
    }
    return low;
}

vec4 key_value(int first, int key, uint seed, uint purpose, float most) {
    int at = first + key * TEXELS_PER_KEY;
    vec4 share = chances(seed, purpose + uint(key));
    return clamp(mix(emitter_texel(at + 1), emitter_texel(at + 2), share), 0.0, most);
}

vec4 over_life(int first, int count, float lived, uint seed, uint purpose, float most) {
    int before = passed(first + TEXELS_PER_KEY, count - 2, TEXELS_PER_KEY, lived);
    int after = min(before + 1, count - 1);
    float start = emitter_texel(first + before * TEXELS_PER_KEY).x;
    float end = emitter_texel(first + after * TEXELS_PER_KEY).x;
    return mix(
        key_value(first, before, seed, purpose, most),
        key_value(first, after, seed, purpose, most),
        clamp((lived - start) / max(end - start, 1e-9), 0.0, 1.0)
    );
}

int frame_at(int first, int count, int picking, float age, float life, uint seed) {
    float time = age + TIME_NOISE;
    if (picking == BY_LIFE) time /= life;
    if (picking == AT_RANDOM) time = float(seed) / 16777216.0;
    if (picking == LOOPED) time = mod(time, emitter_texel(first + count - 1).x);
    return int(emitter_texel(first + passed(first, count - 1, 1, time)).y);
}

void main() {
    int quad = gl_InstanceID * QUADS_PER_INSTANCE + (gl_VertexID >> 2);
    vec2 corner = vec2(gl_VertexID & 1, (gl_VertexID >> 1) & 1);
    int record = run.x + min(quad, run.y - 1);
    if (record >= run.z) record -= run.z;
    int emitter = (run.w < 0 ? texelFetch(owners, address(record), 0).x : run.w) * TEXELS_PER_EMITTER;

    vec4 birth = record_texel(record, 0);     // Its life, and its time and place of birth.
    vec4 birth_axes = record_texel(record, 1);
    vec4 forces = record_texel(record, 3);    // Gravity and swirl.
    vec4 rates = record_texel(record, 4);     // Drag, orbit, angle and spin.
    vec4 traits = record_texel(record, 5);    // Size, colour, alpha and seed.
    vec4 space_axes = emitter_texel(emitter);
    vec4 space = emitter_texel(emitter + 1);  // Its origin, the time, and where its look is.

    float life = birth.x, age = space.z - birth.y;
    bool shown = quad < run.y && age < life - TIME_NOISE && (age > -TIME_NOISE || traits.w < 0.0);
    age = shown ? max(age, 0.0) : 0.0;
    life = max(life, TIME_NOISE);
    vec2 gravity = unturned(forces.xy, birth_axes);
    vec4 flight = fly(record_texel(record, 2), gravity, forces.zw, rates.x, rates.y, life, age);

    int look = int(space.w);
    ivec4 counts = ivec4(emitter_texel(look));
    vec4 style = emitter_texel(look + 1);
    int sizes = look + 2, colors = sizes + counts.x * TEXELS_PER_KEY;
    int alphas = colors + counts.y * TEXELS_PER_KEY, pictures = alphas + counts.z * TEXELS_PER_KEY;
    uint seed = uint(abs(traits.w));
    float lived = age / life;
    float size = traits.x * over_life(sizes, counts.x, lived, seed, 0u, 1e30).x;
    vec4 tint = over_life(colors, counts.y, lived, seed, 64u, 1.0);
    tint.rgb *= vec3((ivec3(traits.y) >> ivec3(16, 8, 0)) & 255) / 255.0;
    tint.a *= traits.z * over_life(alphas, counts.z, lived, seed, 128u, 1.0).x;
    color = emitter_texel(emitter + 2) * vec4(tint.rgb, 1.0) * tint.a;
#ifdef ROUTE_MIXED
    weights = WEIGHTS[int(emitter_texel(emitter + 3).x)];
#endif

    int frame_id = frame_at(pictures, counts.w, int(style.z), age, life, seed);
    vec4 box = frame_texel(frame_id, 0), source = frame_texel(frame_id, 1);
    vec2 stored = stored_corner(corner, box.zw, int(source.w)), point = box.xy + stored;
    if ((int(style.w) & HAS_ANCHOR) != 0) point += anchor_shift(frame_id, style.xy);
    point = times(point * size, heading(rates.z + rates.w * age));
    if ((int(style.w) & FACES_MOTION) != 0 && length(flight.zw) > 1e-15) {
        point = times(point, normalize(flight.zw));
    }
    point = mat2(birth_axes.xy, birth_axes.zw) * (point + flight.xy) + birth.zw;
    vec2 pixel = into_pixels * vec3(mat2(space_axes.xy, space_axes.zw) * point + space.xy, 1.0);
    show_corner(pixel, stored, frame_texel(frame_id, 3), source, shown);
}
