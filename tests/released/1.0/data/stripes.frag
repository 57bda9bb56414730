vec4 mote_fragment(mote_particle p) {
    return mote_image(p.uv) * vec4(1.0, 0.5 + 0.5 * sin(p.uv.x * 9.0), p.age, 1.0);
}
