// Draws a butterfly that heads along +x. butterfly.vert says in `custom` how wide its wings are.

// 1 at the centre of a tilted ellipse and 0 at its edge.
float ellipse(vec2 at, vec2 center, vec2 radii, float tilt) {
    mat2 turn = mat2(cos(tilt), -sin(tilt), sin(tilt), cos(tilt));
    return 1.0 - length(turn * (at - center) / radii);
}

vec4 mote_fragment(mote_particle p) {
    vec2 at = vec2(p.uv.x * 2.0 - 1.0, abs(p.across));
    float wing = max(ellipse(at, vec2(0.27, 0.5), vec2(0.56, 0.3), 0.95),
                     ellipse(at, vec2(-0.25, 0.33), vec2(0.42, 0.28), -0.9));
    float body = ellipse(at, vec2(-0.02, 0.0), vec2(0.45, 0.06), 0.0);
    float spot = ellipse(at, vec2(0.4, 0.68), vec2(0.1), 0.0);

    vec3 hue = 0.6 + 0.4 * cos(6.2832 * (p.random + vec3(0.0, 0.33, 0.67)));
    vec3 color = mix(vec3(1.0, 0.97, 0.85), hue, smoothstep(0.05, 0.5, length(at)));
    color = mix(hue * 0.4, color, smoothstep(0.12, 0.24, wing));
    color = mix(color, vec3(1.0), smoothstep(0.0, 0.4, spot));
    color = mix(color, vec3(0.42, 0.3, 0.24), smoothstep(-0.3, 0.1, body));
    color *= 0.55 + 0.45 * p.custom.x; // folded wings catch less light

    float cover = max(smoothstep(0.0, max(fwidth(wing), 1e-5), wing), smoothstep(0.0, 0.3, body));
    return vec4(color, cover) * p.color;
}
