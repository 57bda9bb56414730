// Each input of a vertex hook moves the vertex or reaches the fragment hook.
void mote_vertex(inout mote_particle p) {
    p.position += mote_right * (p.uv.y * 8.0) + mote_up * (mote_time * 6.0) + mote_back * p.age;
    p.custom.x = 0.3 * mote_view[0][0] + 20.0 * mote_projection[1][1] + 0.3 * p.uv.x;
    p.color.g *= 0.7;
}
