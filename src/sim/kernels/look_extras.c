#include "sim/kernels/look_extras.h"

void mote_look_user(const look *now, int which, wide *out) {
    for (int v = 0; v < now->vectors; v++) {
        out[v] = load_or(now->layout, vector_at(now->chunk, v), MOTE_USER + which, 0);
    }
    for (int v = 0; now->layer->bound && v < now->vectors; v++) {
        out[v] = w_plus(out[v], view_of(now->source, v)->user[which]);
    }
}
