// Cartoon smoke: lumpy puffs in three flat tones, which are eaten away rather than fading.

// 0 below `edge` and 1 above it, with one pixel between.
float crisp(float edge, float x) {
    return clamp((x - edge) / max(fwidth(x), 1e-5) + 0.5, 0.0, 1.0);
}

vec4 mote_fragment(mote_particle p) {
    vec2 at = vec2(p.uv.x, 1.0 - p.uv.y) * 2.0 - 1.0;
    float lumps = mote_noise(vec3(at * 2.2, p.random * 200.0 + p.age * 1.5)) - 0.5;
    float body = 0.86 - length(at) + 0.26 * lumps;

    // A hole opens from below, and leaves a thinning crescent.
    float bite = max(p.age - 0.55, 0.0) / 0.45 * 1.9 - 0.2;
    float left = length(at - vec2(p.random - 0.5, -0.75)) + 0.3 * lumps - bite;

    float lit = 1.0 - length(at - vec2(-0.3, 0.35)) + 0.35 * lumps;
    vec3 color = mix(p.color.rgb * vec3(0.56, 0.54, 0.68), p.color.rgb * 0.84, crisp(0.1, lit));
    color = mix(color, p.color.rgb, crisp(0.5, lit));
    return vec4(color, crisp(0.0, min(body, left)) * p.color.a);
}
