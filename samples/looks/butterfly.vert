// Beats a pair of wings by narrowing the quad across the direction of flight, and adds a bob.

void mote_vertex(inout mote_particle p) {
    float beat = sin(6.2832 * (mote_cycle(3.0 + floor(p.random * 4.0)) + p.random * 17.0));
    float spread = 0.65 + 0.35 * beat;

    vec3 forward = normalize(p.velocity + vec3(0.0, 1e-4, 0.0));
    vec3 offset = p.position - p.center;
    vec3 lengthwise = forward * dot(offset, forward);
    p.position = p.center + lengthwise + (offset - lengthwise) * spread;
    p.position -= mote_up * (beat * 0.06 * p.size.y);
    p.custom.x = spread;
}
