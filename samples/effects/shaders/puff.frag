// A billow of smoke or dust, lit from the upper left however it spins, that thins out with age.
uniform float firmness; // 0 is mist and 1 has a definite edge
uniform float relief;   // how much darker the shaded side is, 0 to 1

// Three octaves, each turned so that the noise's grid does not show.
float billows(vec3 at) {
    const mat2 next = mat2(1.6, 1.3, -1.3, 1.6);
    return 0.58 * mote_noise(at) + 0.28 * mote_noise(vec3(next * at.xy, at.z + 7.0)) +
           0.14 * mote_noise(vec3(next * next * at.xy, at.z + 13.0));
}

vec4 mote_fragment(mote_particle p) {
    vec2 q = p.uv * 2.0 - 1.0;
    float cloud = billows(vec3(q * 2.2, p.random * 200.0 + p.age * 1.5));
    float density = (1.0 - dot(q, q)) * (0.25 + 1.3 * cloud) - 0.22 - 0.2 * p.age;
    float cover = smoothstep(0.0, mix(0.9, 0.2, firmness), density);

    vec3 to_light = 0.8 * mote_up - 0.6 * mote_right;
    float facing = dot(p.position - p.center, to_light) / (0.5 * p.size.x);
    float light = smoothstep(-0.7, 0.8, facing + 1.6 * (cloud - 0.5));
    return vec4(p.color.rgb * mix(1.0 - relief, 1.0 + 0.3 * relief, light), p.color.a * cover);
}
