// The wake of a blade, cut as a crescent out of an even ribbon: a white edge on the outside, and
// streaks that tear apart toward the tail.
vec4 mote_fragment(mote_particle p) {
    float from_edge = 0.5 + 0.5 * p.across - 0.12; // the margin holds the halo
    float thickness = 0.88 * sin(3.1416 * pow(clamp(p.along, 0.0, 1.0), 0.8));
    float depth = from_edge / max(thickness, 0.001);
    float streaks = 0.6 * mote_noise(vec3(p.along * 2.0, from_edge * 12.0, 0.0)) +
                    0.4 * mote_noise(vec3(p.along * 3.0, from_edge * 34.0, 4.0));
    float body = smoothstep(0.0, 0.45, streaks + 0.5 - 0.9 * depth - 0.45 * p.along);
    float inside = smoothstep(-0.012, 0.012, from_edge) * (1.0 - smoothstep(0.7, 1.0, depth));
    float halo = 0.5 * thickness * exp(-30.0 * abs(from_edge));
    float heat = inside * exp(-3.5 * max(depth, 0.0)) * (1.0 - p.along);
    return vec4(p.color.rgb + 1.6 * heat, p.color.a * min(body * inside + halo, 1.0));
}
