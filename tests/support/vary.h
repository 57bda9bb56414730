// What the makers of random effects share: picking each kind of setting.
#ifndef TESTS_SUPPORT_VARY_H
#define TESTS_SUPPORT_VARY_H

#include "base/memory.h"
#include "support/dice.h"

#include <mote/effect.h>

#include <stdlib.h>

#define TURN 6.2831852F

typedef struct maker {
    dice *d;
    mote_arena *arena;
    int odds; // one setting in this many leaves its default
    const mote_material *materials;
    int material_count;
} maker;

static inline void *make_array(maker *m, int count, size_t item_size) {
    void *items = mote_arena_allocate(m->arena, NULL, (size_t)count * item_size);
    if (!items) {
        abort();
    }
    return items;
}

// ---- Each of these leaves its setting alone, or draws it from min to max ----

static inline bool chosen(maker *m) {
    return dice_one_in(m->d, m->odds);
}

static inline void vary_flag(maker *m, bool *flag) {
    *flag = *flag != chosen(m);
}

static inline int choice(maker *m, int last) {
    return chosen(m) ? dice_int(m->d, 0, last) : 0;
}

static inline void vary_int(maker *m, int *number, int min, int max) {
    if (chosen(m)) {
        *number = dice_int(m->d, min, max);
    }
}

static inline void vary_float(maker *m, float *number, float min, float max) {
    if (chosen(m)) {
        *number = dice_float(m->d, min, max);
    }
}

static inline void vary_vec3(maker *m, mote_vec3 *vector, float min, float max) {
    if (chosen(m)) {
        *vector = dice_vec3(m->d, min, max);
    }
}

static inline void vary_range(maker *m, mote_range *range, float min, float max) {
    if (chosen(m)) {
        *range = dice_range(m->d, min, max);
    }
}

static inline void vary_direction(maker *m, mote_vec3 *direction) {
    vary_vec3(m, direction, -1, 1);
    if (direction->x == 0 && direction->y == 0 && direction->z == 0) {
        direction->x = 1;
    }
}

// Times rise from 0 to 1, and now and then repeat to make a step.
static inline float next_time(maker *m, float previous, int keys_left) {
    return dice_one_in(m->d, 5)
               ? previous
               : dice_float(m->d, previous, previous + (1 - previous) / (float)keys_left);
}

static inline int key_count(maker *m) {
    return dice_int(m->d, 1, dice_one_in(m->d, 8) ? MOTE_MAX_KEYS : 5);
}

static inline void vary_curve(maker *m, mote_curve *curve) {
    if (!chosen(m)) {
        return;
    }
    int count = key_count(m);
    mote_key *keys = make_array(m, count, sizeof *keys);
    for (int i = 0; i < count; i++) {
        keys[i].time = next_time(m, i > 0 ? keys[i - 1].time : 0, count - i);
        keys[i].value = dice_float(m->d, 0, 1);
    }
    *curve = (mote_curve){keys, count};
}

static inline void vary_gradient(maker *m, mote_gradient *gradient) {
    if (!chosen(m)) {
        return;
    }
    int count = key_count(m);
    mote_stop *stops = make_array(m, count, sizeof *stops);
    for (int i = 0; i < count; i++) {
        stops[i].time = next_time(m, i > 0 ? stops[i - 1].time : 0, count - i);
        stops[i].color = dice_color(m->d);
    }
    *gradient = (mote_gradient){stops, count};
}

static inline void vary_value(maker *m, mote_value *value, float min, float max) {
    if (!chosen(m)) {
        return;
    }
    value->from = dice_range(m->d, min, max);
    value->change = (mote_change)dice_int(m->d, MOTE_HOLD, MOTE_CHANGE_BY);
    if (value->change != MOTE_HOLD) {
        value->to = dice_range(m->d, min, max);
        vary_curve(m, &value->curve);
    }
    if (dice_one_in(m->d, 6)) {
        value->limit = dice_range(m->d, min, max);
    }
}

static inline void vary_material(maker *m, mote_material *material) {
    *material = m->materials[dice_int(m->d, 0, m->material_count - 1)];
}

#endif
