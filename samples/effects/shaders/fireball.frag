// A billow that cools from white through orange to soot, its thick parts last.
vec3 glow(float heat) {
    return vec3(smoothstep(0.0, 0.45, heat), smoothstep(0.15, 0.95, heat), smoothstep(0.6, 1.4, heat));
}

// Three octaves, each turned so that the noise's grid does not show.
float billows(vec3 at) {
    const mat2 next = mat2(1.6, 1.3, -1.3, 1.6);
    return 0.58 * mote_noise(at) + 0.28 * mote_noise(vec3(next * at.xy, at.z + 7.0)) +
           0.14 * mote_noise(vec3(next * next * at.xy, at.z + 13.0));
}

vec4 mote_fragment(mote_particle p) {
    vec2 q = p.uv * 2.0 - 1.0;
    float cloud = billows(vec3(q * 2.4, p.random * 200.0 + p.age * 2.0));
    float density = (1.0 - dot(q, q)) * (0.3 + 1.3 * cloud) - 0.25 - 0.3 * p.age;
    float heat = 0.55 + 0.75 * density + 0.9 * (cloud - 0.5) - 2.3 * p.age;
    vec3 soot = p.color.rgb * (0.4 + 1.2 * cloud);
    return vec4(soot + glow(heat), p.color.a * smoothstep(0.0, 0.18 + 0.6 * p.age, density));
}
