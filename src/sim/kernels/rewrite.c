// Rewriting streams wholesale: to another time, or to other axes.
#include "sim/kernels/common.h"

WIDE_INLINE float *vector_in(const mote_layout *layout, float *groups, int v) {
    return groups + (size_t)group_of(v) * (size_t)layout->size + first_lane_of(v);
}

WIDE_INLINE wide3 times_double(mote_vec3 v, double factor) {
    return w3_set((mote_vec3){(float)(v.x * factor), (float)(v.y * factor), (float)(v.z * factor)});
}

void mote_apply_motion(const mote_layout *layout, float *groups, int group_count,
                       const mote_closed_form *motion, mote_vec3 gravity) {
    const bool solid = layout->axes == 3;
    const bool aims = mote_has(layout, MOTE_AIM);
    const wide3 fall = times_double(gravity, motion->fall);
    const wide3 gained = times_double(gravity, motion->reach);
    const wide reach = w_set((float)motion->reach);
    const wide decay = w_set(motion->decay > 1e-18 ? (float)motion->decay : 0);
    const wide time = w_set((float)motion->time);
    for (int v = 0; v < group_count * GROUP_VECTORS; v++) {
        float *at = vector_in(layout, groups, v);
        wide3 before = load3(layout, at, MOTE_VELOCITY, solid);
        wide3 velocity = flush_tiny3(w3_along(gained, before, decay));
        wide3 moved =
            w3_add(load3(layout, at, MOTE_POSITION, solid), w3_along(fall, before, reach));
        store3(layout, at, MOTE_POSITION, w3_clamp(moved, FARTHEST), solid);
        store3(layout, at, MOTE_VELOCITY, velocity, solid);
        store(layout, at, MOTE_AGE, w_add(load(layout, at, MOTE_AGE), time));
        if (aims) {
            remember_aim(layout, at, before, velocity, solid);
        }
    }
}

int mote_undo_motion(const mote_layout *layout, float *groups, int group_count,
                     const mote_closed_form *motion, mote_vec3 gravity) {
    const bool solid = layout->axes == 3;
    const wide3 fall = times_double(gravity, motion->fall);
    const wide3 gained = times_double(gravity, motion->reach);
    const wide reach = w_set((float)motion->reach);
    int deaths = 0;
    const wide growth = w_set((float)(1 / motion->decay));
    const wide time = w_set((float)motion->time);
    for (int v = 0; v < group_count * GROUP_VECTORS; v++) {
        float *at = vector_in(layout, groups, v);
        wide3 before = w3_scale(w3_sub(load3(layout, at, MOTE_VELOCITY, solid), gained), growth);
        store3(layout, at, MOTE_POSITION,
               w3_sub(load3(layout, at, MOTE_POSITION, solid), w3_along(fall, before, reach)),
               solid);
        store3(layout, at, MOTE_VELOCITY, before, solid);
        wide age = w_sub(load(layout, at, MOTE_AGE), time);
        wide life = load(layout, at, MOTE_LIFE);
        wmask alive = w_less(w_add(age, time), life);
        deaths += w_count(w_bits(w_less(w_set(MOTE_GONE), life)) & ~w_bits(alive));
        store(layout, at, MOTE_AGE, age);
        store(layout, at, MOTE_LIFE, w_select(alive, life, w_set(MOTE_GONE)));
    }
    return deaths;
}

void mote_transform_rows(const mote_layout *layout, float *groups, int group_count, int offset,
                         int count, const mote_basis *basis, mote_vec3 shift) {
    const bool solid = layout->axes == 3;
    const mote_basis map = *basis;
    for (int v = 0; v < group_count * GROUP_VECTORS; v++) {
        float *rows = vector_in(layout, groups, v) + offset;
        for (int i = 0; i < count; i++, rows += (size_t)layout->axes * MOTE_LANES) {
            wide3 mapped = w3_add(w3_apply(&map, load_rows(rows, solid)), w3_set(shift));
            store_rows(rows, w3_clamp(mapped, FARTHEST), solid);
        }
    }
}
