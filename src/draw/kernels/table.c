// The table of kernels, and the small ones that reorder what is already packed.
#include "draw/kernels/words.h"

static void measure_depths(const mote_target *quads, size_t count, mote_vec3 toward_eye,
                           float *depths, mote_range *range) {
    const uint32_t *x = plane_of(quads, MOTE_PLANE_X);
    const uint32_t *y = plane_of(quads, MOTE_PLANE_Y);
    const uint32_t *z = has_plane(quads, MOTE_PLANE_Z) ? plane_of(quads, MOTE_PLANE_Z) : NULL;
    const uint32_t *size = plane_of(quads, MOTE_PLANE_SIZE);
    wide low = w_set(range->min);
    wide high = w_set(range->max);
    for (size_t i = 0; i < count; i += WIDE) {
        wide3 position = {w_as_float(wi_load(x + i)), w_as_float(wi_load(y + i)),
                          z ? w_as_float(wi_load(z + i)) : w_zero()};
        wide depth = w3_dot(position, w3_set(toward_eye));
        wmask drawn = w_less(w_zero(), w_from_int(wi_right(wi_load(size + i), 16)));
        low = w_min(w_select(drawn, depth, low), low);
        high = w_max(w_select(drawn, depth, high), high);
        w_store(depths + i, depth);
    }
    *range = (mote_range){w_lowest(low), w_highest(high)};
}

static void gather(uint32_t *to, const uint32_t *from, const uint32_t *order, size_t count,
                   const uint32_t *upcoming, bool streaming) {
    for (size_t i = 0; i < count; i += WIDE) {
        mote_prefetch(upcoming + i);
        put(to + i, wi_gather(from, wi_load(order + i)), streaming);
    }
}

static void end_streaming(void) {
    w_end_streaming();
}

const mote_draw_kernels WIDE_NAME(mote_draw_kernels) = {
    .pack_quads = mote_pack_quads,
    .pack_stamps = mote_pack_stamps,
    .pack_ribbons = mote_pack_ribbons,
    .bound_quads = mote_bound_quads,
    .bound_ribbons = mote_bound_ribbons,
    .measure_depths = measure_depths,
    .gather = gather,
    .end_streaming = end_streaming,
};
