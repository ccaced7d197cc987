// Motion between steps. The rule and its constants are those of glengine/timing/motion.py.

uniform ivec3 history_layers;  // The layers for the last three steps, latest first.

vec2 believable_motion(sampler2DArray column, ivec3 row, float kick) {
    vec2 latest = texelFetch(column, ivec3(row.xy, history_layers.x), 0).xy;
    vec2 before = texelFetch(column, ivec3(row.xy, history_layers.y), 0).xy;
    vec2 earlier = texelFetch(column, ivec3(row.xy, history_layers.z), 0).xy;
#ifdef BATCH
    // A batch keeps the value at the start of each step, where a sprite keeps the change.
    earlier = before - earlier;
    before = latest - before;
    latest = texelFetch(column, row, 0).xy - latest;
#endif

    vec2 calm = mix(earlier, before, lessThan(abs(before), abs(earlier)));
    vec2 slack = vec2(greaterThan(abs(before - earlier), STEADY * abs(before))) * kick;
    vec2 motion = mix(calm, latest, lessThanEqual(abs(latest), HEADROOM * abs(calm) + slack));
    motion = mix(motion, latest, lessThanEqual(abs(latest - before), slack));
    // An item that was parked at NaN or infinity has no motion to speak of.
    return mix(vec2(0.0), motion, lessThan(abs(motion), vec2(1e30)));
}
