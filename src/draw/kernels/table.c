// The table of kernels.
#include "draw/kernels/words.h"

static void end_streaming(void) {
    w_end_streaming();
}

const mote_draw_kernels WIDE_NAME(mote_draw_kernels) = {
    .pack_quads = mote_pack_quads,
    .pack_stamps = mote_pack_stamps,
    .pack_ribbons = mote_pack_ribbons,
    .pack_chain = mote_pack_chain,
    .bound_quads = mote_bound_quads,
    .bound_ribbons = mote_bound_ribbons,
    .bound_chain = mote_bound_chain,
    .measure_depths = mote_measure_depths,
    .make_keys = mote_make_keys,
    .scatter = mote_scatter,
    .gather_records = mote_gather_records,
    .end_streaming = end_streaming,
};
