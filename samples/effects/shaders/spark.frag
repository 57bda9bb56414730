// A white-hot core in a halo of the particle's colour, for quads and ribbons alike.
vec4 mote_fragment(mote_particle p) {
    float r = MOTE_RIBBON == 1 ? abs(p.across) : length(p.uv * 2.0 - 1.0);
    float halo = pow(max(1.0 - r, 0.0), 3.0);
    float core = exp(-30.0 * r * r);
    float heat = MOTE_RIBBON == 1 ? 0.35 * (1.0 - p.along) * (1.0 - p.along) : 0.6;
    return vec4(p.color.rgb + core * heat, min(0.6 * halo + core, 1.0) * p.color.a);
}
