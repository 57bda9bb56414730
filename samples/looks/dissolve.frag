// Burns each particle away like paper, behind a front of embers.

vec4 mote_fragment(mote_particle p) {
    vec3 at = vec3(p.uv * 4.0, p.random * 200.0);
    float grain = 0.6 * mote_noise(at) + 0.28 * mote_noise(at * 2.3) + 0.12 * mote_noise(at * 5.1);
    vec2 margin = min(p.uv, 1.0 - p.uv);
    float border = min(margin.x, margin.y);

    // How far this spot is from catching fire. The edges go first.
    float fuel = 0.75 * grain + 0.6 * border - 0.04 - p.age * 0.78;

    vec3 color = p.color.rgb * (0.88 + 0.12 * grain);
    color = mix(vec3(0.45, 0.24, 0.08), color, smoothstep(0.09, 0.26, fuel));
    color = mix(vec3(0.06, 0.03, 0.02), color, smoothstep(0.06, 0.13, fuel));
    color = mix(vec3(1.0, 0.3, 0.02), color, smoothstep(0.03, 0.06, fuel));
    color = mix(vec3(1.0, 0.92, 0.5), color, smoothstep(0.01, 0.035, fuel));

    float cover = smoothstep(0.0, max(fwidth(fuel), 1e-5), fuel) *
                  smoothstep(0.0, max(fwidth(border), 1e-5), border);
    return vec4(color, cover * p.color.a);
}
