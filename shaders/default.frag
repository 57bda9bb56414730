vec4 mote_fragment(mote_particle p) {
    return mote_image(p.uv) * p.color;
}
