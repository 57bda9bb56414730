// A wave front: a sharp outer edge with a wake that fades toward the middle.
uniform float wake; // as a share of the radius

vec4 mote_fragment(mote_particle p) {
    float r = length(p.uv * 2.0 - 1.0);
    float outside = 1.0 - smoothstep(0.96 - fwidth(r), 0.98, r);
    float inside = smoothstep(0.96 - wake - fwidth(r), 0.96, r);
    return vec4(p.color.rgb, p.color.a * outside * inside * inside);
}
