// Finding the particles that something happened to in a step.
#include "sim/kernels/common.h"

// How many whole intervals have passed by `age`.
WIDE_INLINE wide intervals_by(wide age, float interval) {
    return w_whole(w_div(age, w_set(interval)));
}

WIDE_INLINE int64_t sum_of(wide counts) {
    float lanes[WIDE];
    w_store(lanes, counts);
    int64_t sum = 0;
    for (int lane = 0; lane < WIDE; lane++) {
        sum += (int)lanes[lane];
    }
    return sum;
}

// Whether some child may be due. The scalar code that fires it has the last word.
WIDE_INLINE unsigned passed_ages(const mote_layer_def *def, const mote_layout *layout, float *at,
                                 unsigned counted, int64_t *firings) {
    const wide before = load(layout, at, MOTE_AGE_BEFORE);
    const wide life = load(layout, at, MOTE_LIFE);
    const wide age = w_min(load(layout, at, MOTE_AGE), life);
    unsigned lanes = 0;
    for (int c = 0; c < def->child_count; c++) {
        const mote_child *child = &def->children[c];
        if (child->trigger == MOTE_ON_FRACTION) {
            wide due = w_times(full_life(layout, at), child->at);
            if (def->sustain) {
                const wide given = w_abs(load(layout, at, MOTE_GIVEN_LIFE));
                due = child->at <= def->sustain_at
                          ? w_times(given, child->at)
                          : w_sub(full_life(layout, at), w_times(given, 1 - child->at));
            }
            lanes |= w_bits(w_both(w_at_most(before, due), w_at_most(due, age)));
        } else if (child->trigger == MOTE_ON_INTERVAL) {
            wide passed = w_sub(intervals_by(age, child->at), intervals_by(before, child->at));
            if (counted >> c & 1) {
                firings[c] += sum_of(w_max(passed, w_zero()));
            } else {
                lanes |= w_bits(w_less(w_zero(), passed));
            }
        }
    }
    return lanes;
}

unsigned mote_find_events(const mote_layer *layer, const mote_layout *layout, float *group,
                          unsigned counted, int64_t *firings) {
    unsigned found = 0;
    for (int lane = 0; lane < MOTE_LANES; lane += WIDE) {
        float *at = group + lane;
        wide life = load(layout, at, MOTE_LIFE);
        unsigned lanes =
            w_bits(w_either(w_at_most(life, load(layout, at, MOTE_AGE)),
                            w_at_most(w_zero(), load_or(layout, at, MOTE_IMPACT, -1))));
        if (layer->features & MOTE_WATCHES_AGES) {
            lanes |= passed_ages(&layer->def, layout, at, counted, firings);
        }
        found |= (lanes & w_bits(w_less(w_set(MOTE_GONE), life))) << lane;
    }
    return found;
}
