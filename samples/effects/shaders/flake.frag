// A six-armed snow crystal, with branches that differ from flake to flake.
float distance_to_line(vec2 q, vec2 from, vec2 span) {
    q -= from;
    return length(q - span * clamp(dot(q, span) / dot(span, span), 0.0, 1.0));
}

vec4 mote_fragment(mote_particle p) {
    vec2 q = p.uv * 2.0 - 1.0;
    float pixel = max(length(fwidth(q)), 1e-5);
    float r = length(q);
    float angle = abs(mod(atan(q.y, q.x), 1.0472) - 0.5236);
    q = r * vec2(cos(angle), sin(angle)); // folded into half of one arm

    vec2 branch = vec2(0.5, 0.866);
    float d = distance_to_line(q, vec2(0.0), vec2(0.88, 0.0));
    d = min(d, distance_to_line(q, vec2(0.2 + 0.2 * p.random, 0.0), branch * 0.26));
    d = min(d, distance_to_line(q, vec2(0.62, 0.0), branch * (0.22 - 0.12 * p.random)));
    float crystal = 1.0 - smoothstep(0.035 - 0.4 * pixel, 0.035 + 0.4 * pixel, d);
    return vec4(p.color.rgb, p.color.a * max(crystal, 0.4 * max(1.0 - r, 0.0)));
}
