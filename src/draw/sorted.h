// Reading a batch that has been sorted by depth. Its packed quads may be in mapped memory, which
// must not be read, so this goes through the records that the sort left behind.
//
// "Nearness" is how far a point lies along the direction toward the eye: low is far.
#ifndef MOTE_DRAW_SORTED_H
#define MOTE_DRAW_SORTED_H

#include "base/maths.h"
#include "draw/kernels.h"

typedef struct mote_sorted {
    mote_records records;
    const uint32_t *order; // the record of each quad, from far to near
    uint32_t count;
    unsigned planes;
    mote_vec3 toward_eye;
    mote_range nearness; // of the quads that are not gaps
    mote_key_scale scale;
} mote_sorted;

float mote_sorted_nearness(const mote_sorted *sorted, uint32_t quad);

// The first quad from `quad` on that is not a gap, or the count.
uint32_t mote_sorted_skip_gaps(const mote_sorted *sorted, uint32_t quad);

// The first quad from `quad` on that is nearer than `limit`, or the count. Unless `past_ties`, one
// that is exactly at the limit also ends the search. It is never a gap.
uint32_t mote_sorted_find(const mote_sorted *sorted, uint32_t quad, float limit, bool past_ties);

#endif
