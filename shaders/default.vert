void mote_vertex(inout mote_particle p) {
}
