// A whirlpool of light with a dark centre and a burning rim. The portal cross-fades two short-lived
// copies, so that it fades out when its emitter stops.
uniform vec4 deep;
uniform vec4 bright;

vec4 mote_fragment(mote_particle p) {
    vec2 q = (p.uv * 2.0 - 1.0) / 0.72; // the rim is at 1, which leaves room for its halo
    float r = length(q);
    float angle = atan(q.y, q.x) - 2.6 * log(r + 0.05) + 6.2832 * mote_cycle(0.25);
    vec3 at = vec3(1.9 * cos(angle), 1.9 * sin(angle), 2.0 * r + 256.0 * mote_cycle(0.7 / 256.0));
    float arms = 0.65 * mote_noise(at) + 0.35 * mote_noise(at * 3.0);

    float energy = pow(arms, 1.5) * 2.0 * smoothstep(0.05, 1.0, r);
    vec3 color = deep.rgb * energy + bright.rgb * pow(energy, 3.0) * 0.55;
    float from_rim = r - 1.0 + 0.1 * (arms - 0.5);
    float inside = 1.0 - smoothstep(-0.02, 0.02, from_rim);
    float halo = exp(-9.0 * abs(from_rim)) * (1.0 - smoothstep(1.15, 1.38, r));
    vec3 rim = (deep.rgb + 0.6 * bright.rgb) * halo + 0.55 * exp(-45.0 * abs(from_rim));
    vec3 light = min(color * inside + rim * (0.4 + arms), 1.0);

    // Alpha acts as a thickness, so copies whose alphas add up to 1 blend to exactly one whole.
    float opacity = clamp(inside, 0.002, 0.998);
    float share = 1.0 - pow(1.0 - opacity, p.color.a);
    return vec4(light, inside) * share / opacity; // premultiplied
}
