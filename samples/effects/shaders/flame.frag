// A tongue of flame: a soft blob, torn by rising noise that eats further into it with age.
vec4 mote_fragment(mote_particle p) {
    vec2 q = p.uv * 2.0 - 1.0;
    vec3 at = vec3(q.x * 1.7, q.y * 1.3 + p.age * 2.5, p.random * 200.0 + p.age);
    float sway = mote_noise(at) - 0.5;
    float grain = mote_noise(at * 2.3 + sway * 2.0);
    float taper = 1.25 - 0.75 * q.y; // narrower toward the top
    float body = 1.0 - length(vec2((q.x + sway * 0.9 * (1.0 - q.x * q.x)) * max(taper, 1.0), q.y));
    float fuel = body * (0.45 + grain) - 0.12 - 0.3 * p.age;
    float edge = smoothstep(0.0, mix(0.5, 0.1, min(2.0 * p.age, 1.0)), fuel);
    return vec4(p.color.rgb, p.color.a * edge * (0.55 + 0.6 * fuel));
}
