// Moving quads that are already packed into order of depth.
#include "draw/kernels/words.h"

enum { MOST_WORDS = (1 + MOTE_PLANE_COUNT + MOTE_GROUP - 1) / MOTE_GROUP * MOTE_GROUP };

mote_range mote_measure_depths(const mote_target *quads, size_t count, mote_vec3 toward_eye,
                               float *depths) {
    const uint32_t *x = mote_plane_of(quads, MOTE_PLANE_X);
    const uint32_t *y = mote_plane_of(quads, MOTE_PLANE_Y);
    const uint32_t *z =
        mote_has_plane(quads, MOTE_PLANE_Z) ? mote_plane_of(quads, MOTE_PLANE_Z) : NULL;
    const uint32_t *size = mote_plane_of(quads, MOTE_PLANE_SIZE);
    wide low = w_set(FLT_MAX);
    wide high = w_set(-FLT_MAX);
    for (size_t i = 0; i < count; i += WIDE) {
        wide3 position = {w_as_float(wi_load(x + i)), w_as_float(wi_load(y + i)),
                          z ? w_as_float(wi_load(z + i)) : w_zero()};
        wide depth = w3_dot(position, w3_set(toward_eye));
        wmask drawn = w_less(w_zero(), w_from_int(wi_right(wi_load(size + i), 16)));
        low = w_min(w_select(drawn, depth, low), low);
        high = w_max(w_select(drawn, depth, high), high);
        w_store(depths + i, depth);
    }
    return (mote_range){w_lowest(low), w_highest(high)};
}

void mote_make_keys(uint32_t *words, size_t count, mote_key_scale scale, uint32_t *bucket_counts) {
    for (size_t first = 0; first < count; first += MOTE_CHUNK_LANES) {
        const size_t end = first + MOTE_CHUNK_LANES < count ? first + MOTE_CHUNK_LANES : count;
        for (size_t i = first; i < end; i += WIDE) {
            wide nearer = w_plus(w_as_float(wi_load(words + i)), -scale.farthest);
            wi_store(words + i,
                     w_truncate(w_clamp(w_times(nearer, scale.per_unit), 0, scale.largest)));
        }
        for (size_t i = first; i < end; i++) {
            bucket_counts[words[i] >> scale.bits_in_bucket]++;
        }
    }
}

// Entry n is the plane for word n of a record. The key and the padding have `other`.
static void list_planes(const mote_target *quads, uint32_t *other, uint32_t *planes[MOST_WORDS]) {
    size_t used = 1;
    for (size_t word = 0; word < MOST_WORDS; word++) {
        planes[word] = other;
    }
    for (int plane = 0; plane < MOTE_PLANE_COUNT; plane++) {
        if (mote_has_plane(quads, plane)) {
            planes[used++] = mote_plane_of(quads, plane);
        }
    }
}

WIDE_INLINE void scatter(uint32_t *const *planes, size_t count, int bits_in_bucket,
                         uint32_t *places, uint32_t *words, size_t width) {
    const uint32_t *keys = planes[0];
    for (size_t i = 0; i < count; i += WIDE) {
        wint tiles[MOST_WORDS];
        for (size_t word = 0; word < width; word += WIDE) {
            for (size_t row = word; row < word + WIDE; row++) {
                tiles[row] = wi_load(planes[row] + i);
            }
            wi_transpose(tiles + word);
        }
        for (size_t lane = 0; lane < WIDE; lane++) {
            uint32_t *record = words + places[keys[i + lane] >> bits_in_bucket]++ * width;
            for (size_t word = 0; word < width; word += WIDE) {
                wi_store(record + word, tiles[word + lane]);
            }
            // The hardware cannot follow so many buckets.
            mote_prefetch_all(record + MOTE_RECORDS_AHEAD * width, width * sizeof *record);
        }
    }
}

void mote_scatter(const mote_target *quads, uint32_t *keys, size_t count, int bits_in_bucket,
                  uint32_t *places, mote_records buckets) {
    uint32_t *planes[MOST_WORDS];
    list_planes(quads, keys, planes);
    if (buckets.width == MOTE_GROUP) {
        scatter(planes, count, bits_in_bucket, places, buckets.words, MOTE_GROUP);
    } else {
        scatter(planes, count, bits_in_bucket, places, buckets.words, buckets.width);
    }
}

WIDE_INLINE void gather(const mote_target *quads, size_t count, const uint32_t *words, size_t width,
                        const uint32_t *order, size_t upcoming) {
    uint32_t *planes[MOST_WORDS];
    list_planes(quads, NULL, planes);
    const bool streaming = quads->streaming;
    for (size_t i = 0; i < count; i += WIDE) {
        mote_prefetch_all(words + (upcoming + i) * width, WIDE * width * sizeof *words);
        for (size_t word = 0; word < width; word += WIDE) {
            wint tile[WIDE];
            for (size_t lane = 0; lane < WIDE; lane++) {
                tile[lane] = wi_load(words + order[i + lane] * width + word);
            }
            wi_transpose(tile);
            for (size_t row = 0; row < WIDE; row++) {
                if (planes[word + row]) {
                    put(planes[word + row] + i, tile[row], streaming);
                }
            }
        }
    }
}

void mote_gather_records(const mote_target *quads, size_t count, mote_records records,
                         const uint32_t *order, size_t upcoming) {
    if (records.width == MOTE_GROUP) {
        gather(quads, count, records.words, MOTE_GROUP, order, upcoming);
    } else {
        gather(quads, count, records.words, records.width, order, upcoming);
    }
}
