// Lightning for ribbons: jagged filaments that crackle along the trail. Blend it additively.

// Noise with straight lines and sharp corners, from -1 to 1.
float zigzag(float x, float seed) {
    float here = mote_noise(vec3(floor(x), seed, 0.0));
    float next = mote_noise(vec3(floor(x) + 1.0, seed, 0.0));
    return mix(here, next, fract(x)) * 2.0 - 1.0;
}

float filament(mote_particle p, float seed, float thickness) {
    float path = 0.5 * zigzag(p.along * 7.0, seed) + 0.2 * zigzag(p.along * 23.0, seed + 1.0);
    float pinned = smoothstep(0.0, 0.1, p.along); // it starts at the particle
    return thickness / (abs(p.across - path * pinned) + thickness);
}

vec4 mote_fragment(mote_particle p) {
    // A new shape 16 times a second.
    float seed = floor(256.0 * mote_cycle(16.0 / 256.0)) * 5.0 + floor(p.random * 256.0);
    float light = 1.3 * filament(p, seed, 0.06) + 0.6 * filament(p, seed + 2.0, 0.025);
    light *= 1.0 - p.across * p.across;
    light *= smoothstep(0.0, 0.04, p.along) * smoothstep(0.0, 0.1, 1.0 - p.along);

    vec3 color = mix(p.color.rgb, vec3(1.0), smoothstep(0.55, 1.1, light));
    return vec4(color, min(light, 1.0) * p.color.a);
}
