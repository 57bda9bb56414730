// An angular fragment of four to six sides, lighter on one face.
vec4 mote_fragment(mote_particle p) {
    vec2 q = p.uv * 2.0 - 1.0;
    float sector = 6.2832 / floor(4.0 + 2.99 * p.random);
    float d = length(q * vec2(1.0, 1.6)) * cos(mod(atan(q.y * 1.6, q.x), sector) - 0.5 * sector);
    float cover = clamp((0.65 - d) / max(fwidth(d), 1e-5) + 0.5, 0.0, 1.0);
    return vec4(p.color.rgb * (q.y > 0.3 * q.x ? 0.6 : 1.0), p.color.a * cover);
}
