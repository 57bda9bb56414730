// Reading packed planes, to make the arrays of an export.
#ifndef MOTE_DRAW_UNPACKER_H
#define MOTE_DRAW_UNPACKER_H

#include "base/maths.h"
#include "draw/list.h"

#include <mote/export.h>

#include <string.h>

typedef struct unpacker {
    const mote_batch *batch;
    mote_draw draw; // the part of the batch to unpack
    const char *packed;
    const mote_camera *camera; // may be NULL
    bool may_be_y_down;        // in which case the host stands images upright
    char *room;                // for the run's arrays
    mote_run run;
} unpacker;

static inline void *claim(unpacker *from, size_t words) {
    void *array = from->room;
    from->room += words * sizeof(uint32_t);
    return array;
}

static inline uint32_t word_at(const unpacker *from, int plane, size_t index) {
    uint32_t word = 0;
    if (from->batch->planes >> plane & 1) {
        memcpy(&word, from->packed + from->batch->offsets[plane] + index * sizeof word,
               sizeof word);
    }
    return word;
}

static inline float as_float(uint32_t word) {
    float value = 0;
    memcpy(&value, &word, sizeof value);
    return value;
}

// The least word is how a size of 0 is told from a gap.
static inline float short_float(uint32_t word) {
    return word <= 1 ? 0 : as_float((word << MOTE_SHORT_FLOAT_SHIFT) + MOTE_SHORT_FLOAT_BIAS);
}

static inline mote_vec3 position_at(const unpacker *from, size_t index) {
    return (mote_vec3){as_float(word_at(from, MOTE_PLANE_X, index)),
                       as_float(word_at(from, MOTE_PLANE_Y, index)),
                       as_float(word_at(from, MOTE_PLANE_Z, index))};
}

static inline mote_vec3 aim_at(const unpacker *from, size_t index) {
    uint32_t word = word_at(from, MOTE_PLANE_AIM, index);
    float parts[3];
    for (int i = 0; i < 3; i++) {
        parts[i] = (float)((int)((word >> 10 * i & 0x3ff) ^ 0x200) - 0x200) / 511;
    }
    return (mote_vec3){parts[0], parts[1], parts[2]};
}

// Factors on the width and the height.
static inline mote_vec3 flips_at(const unpacker *from, size_t index) {
    const uint32_t bits = word_at(from, MOTE_PLANE_FLIP, index);
    const bool stays_upright = bits & MOTE_FLIP_FOR_CAMERA && from->may_be_y_down;
    return (mote_vec3){bits & MOTE_FLIP_U ? -1.0F : 1.0F,
                       ((bits & MOTE_FLIP_V) != 0) != stays_upright ? -1.0F : 1.0F, 1};
}

static inline void enclose(mote_box *box, mote_vec3 centre, mote_vec3 half) {
    mote_vec3 low = mote_subtract(centre, half);
    mote_vec3 high = mote_add(centre, half);
    box->min = (mote_vec3){mote_min(box->min.x, low.x), mote_min(box->min.y, low.y),
                           mote_min(box->min.z, low.z)};
    box->max = (mote_vec3){mote_max(box->max.x, high.x), mote_max(box->max.y, high.y),
                           mote_max(box->max.z, high.z)};
}

// 1 where the batch has no such plane.
static inline float factor_at(const unpacker *from, int plane, size_t index) {
    return as_float(word_at(from, plane, index)) + 1;
}

#endif
