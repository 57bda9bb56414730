// Coloured paper that turns over as it falls: a scrap on a quad, a twisting streamer on a ribbon.
const vec3 inks[6] = vec3[6](vec3(1.0, 0.25, 0.4), vec3(1.0, 0.8, 0.15), vec3(0.15, 0.8, 1.0),
                             vec3(0.3, 0.9, 0.5), vec3(0.7, 0.4, 1.0), vec3(1.0, 0.55, 0.2));

vec4 mote_fragment(mote_particle p) {
    float flips = 25.0 + 30.0 * fract(p.random * 37.0);
    float turn = cos(p.random * 100.0 + (MOTE_RIBBON == 1 ? p.along * 22.0 : p.age * flips));
    float width = 0.12 + 0.78 * abs(turn);
    float cover = clamp((width - abs(p.across)) / max(fwidth(p.across), 1e-5) + 0.5, 0.0, 1.0);
    cover *= clamp(min(p.along, 1.0 - p.along) / max(fwidth(p.along), 1e-5), 0.0, 1.0);

    vec3 ink = inks[int(p.random * 5.999)];
    float shine = 0.3 * pow(max(turn, 0.0), 12.0);
    return vec4((ink * (0.86 + 0.14 * turn) + shine) * p.color.rgb, cover * p.color.a);
}
