// A twinkling star: a white-hot core in a coloured halo, with four rays. Blend it additively.

vec4 mote_fragment(mote_particle p) {
    vec2 at = p.uv * 2.0 - 1.0;
    float radius = length(at);
    float edge = max(1.0 - radius, 0.0);
    float twinkle = 0.65 + 0.35 * sin(6.2832 * (mote_cycle(2.0) + p.random));

    float halo = 0.07 / (radius + 0.04) * edge * edge;
    vec2 thin = exp(-45.0 * abs(at));
    float rays = (thin.x + thin.y) * edge * edge * twinkle;
    float light = halo + rays * 1.2;

    vec3 color = mix(p.color.rgb, vec3(1.0), smoothstep(0.5, 1.5, light));
    return vec4(color, min(light, 1.0) * p.color.a);
}
