#include "draw/sorted.h"

#include <string.h>

static const uint32_t *record_of(const mote_sorted *sorted, uint32_t quad) {
    return sorted->records.words + sorted->order[quad] * sorted->records.width;
}

static uint32_t word_of(const mote_sorted *sorted, uint32_t quad, mote_plane plane) {
    const unsigned bit = MOTE_PLANE_BIT(plane);
    const int place = 1 + mote_count_planes(sorted->planes & (bit - 1));
    return sorted->planes & bit ? record_of(sorted, quad)[place] : 0;
}

float mote_sorted_nearness(const mote_sorted *sorted, uint32_t quad) {
    const uint32_t words[] = {word_of(sorted, quad, MOTE_PLANE_X),
                              word_of(sorted, quad, MOTE_PLANE_Y),
                              word_of(sorted, quad, MOTE_PLANE_Z)};
    mote_vec3 position;
    memcpy(&position, words, sizeof position);
    return mote_dot(position, sorted->toward_eye);
}

uint32_t mote_sorted_skip_gaps(const mote_sorted *sorted, uint32_t quad) {
    while (quad < sorted->count && word_of(sorted, quad, MOTE_PLANE_SIZE) == 0) {
        quad++;
    }
    return quad;
}

// Only the keys are in strict order, so it bisects by key and then walks the quads that share the
// limit's. That way the answer does not depend on where the gaps are.
uint32_t mote_sorted_find(const mote_sorted *sorted, uint32_t quad, float limit, bool past_ties) {
    if (past_ties ? limit >= sorted->nearness.max : limit > sorted->nearness.max) {
        return sorted->count;
    }
    const mote_key_scale scale = sorted->scale;
    const float scaled = (limit - scale.farthest) * scale.per_unit;
    const uint32_t key = scaled > 0 ? (uint32_t)mote_min(scaled, scale.largest) : 0;
    // The answer is most often close, and far records are not in the cache.
    uint32_t reach = 1;
    while (reach < sorted->count - quad && record_of(sorted, quad + reach - 1)[0] < key) {
        quad += reach;
        reach *= 4;
    }
    for (uint32_t end = reach < sorted->count - quad ? quad + reach : sorted->count; quad < end;) {
        const uint32_t middle = quad + (end - quad) / 2;
        if (record_of(sorted, middle)[0] < key) {
            quad = middle + 1;
        } else {
            end = middle;
        }
    }
    for (;; quad++) {
        quad = mote_sorted_skip_gaps(sorted, quad);
        if (quad == sorted->count) {
            return quad;
        }
        const float nearness = mote_sorted_nearness(sorted, quad);
        if (past_ties ? nearness > limit : nearness >= limit) {
            return quad;
        }
    }
}
