// Where a particle is at an age. The rule and its constants are those of
// glengine/particles/flight.py.

vec2 times(vec2 a, vec2 b) {  // As complex numbers.
    return vec2(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);
}

vec2 heading(float angle) {
    // Whole turns go first: some GPUs lose precision on large angles.
    angle -= radians(360.0) * round(angle / radians(360.0));
    return vec2(cos(angle), sin(angle));
}

// How far a velocity of 1, and an acceleration of 1, carry a particle.
vec2 spans(float drag, float seconds) {
    float x = drag * seconds, large = max(x, LITTLE_DRAG), lost = 1.0 - exp(-large);
    float series = 0.5 - x * (1.0 / 6.0 - x * (1.0 / 24.0 - x / 120.0));
    vec2 shares = vec2(lost, 1.0 - lost / large) / large;
    if (x < LITTLE_DRAG) shares = vec2(1.0 - x * series, series);
    return shares * vec2(seconds, seconds * seconds);
}

// Gravity grows with an emitter, but stays down.
vec2 unturned(vec2 vector, vec4 axes) {
    float area = axes.x * axes.w - axes.y * axes.z;
    vec2 shares = vec2(dot(vector, vec2(axes.w, -axes.z)), dot(vector, vec2(-axes.y, axes.x)));
    return shares * sign(area) * inversesqrt(max(abs(area), 1e-12));
}

// From the place and velocity at birth to those at `age`, in the emitter's coordinates.
vec4 fly(vec4 start, vec2 gravity, vec2 swirl, float drag, float orbit, float life, float age) {
    vec2 place = start.xy, velocity = start.zw;
    float leg = swirl == vec2(0.0) ? age : life / float(LEGS), left = age;
    for (int count = 0; count < LEGS && left > 0.0; count++) {
        vec2 middle = place + velocity * (0.5 * leg);
        vec2 acceleration = gravity + times(swirl, middle) / max(length(middle), 1e-6);
        vec2 span = spans(drag, min(leg, left));
        place += velocity * span.x + acceleration * span.y;
        velocity += (acceleration - velocity * drag) * span.x;
        left -= leg;
    }
    vec2 turn = heading(orbit * age);
    return vec4(times(place, turn), times(velocity + times(place, vec2(0.0, orbit)), turn));
}
