// Moving particles between groups, and finding the dead. Built for every instruction set.
#include "sim/storage/kernels.h"

#include "base/processor.h"
#include "base/wide_maths.h"

WIDE_INLINE unsigned occupied_lanes(const mote_layout *layout, float *group) {
    unsigned lanes = 0;
    for (int lane = 0; lane < MOTE_LANES; lane += WIDE) {
        wide life = w_load(mote_at(layout, group + lane, MOTE_LIFE));
        lanes |= w_bits(w_less(w_set(MOTE_GONE), life)) << lane;
    }
    return lanes;
}

// Lanes past the last that is written get some particle's values, and so stay finite.
WIDE_INLINE int move_lanes(size_t size, float *groups, int slot, const float *from,
                           unsigned lanes) {
#ifdef MOTE_WIDE_AVX2
    float *to = groups + (size_t)slot / MOTE_LANES * size;
    const int taken = slot & (MOTE_LANES - 1);
    const int count = w_count(lanes);
    const wint numbers = w_truncate(w_lane_numbers());
    const wint order = wi_permute(wi_lanes_named(lanes), wi_add(numbers, wi_set((uint32_t)-taken)));
    const wmask is_taken = w_less(w_lane_numbers(), w_set((float)taken));
    // What does not fit has wrapped round to the first lanes, where the next group wants it.
    float *next = taken + count > MOTE_LANES ? to + size : to;
    for (size_t row = 0; row < size; row += MOTE_LANES) {
        wide moved = w_as_float(wi_permute(wi_load(from + row), order));
        wide merged = w_select(is_taken, w_load(to + row), moved);
        w_store(next + row, moved);
        w_store(to + row, merged);
    }
    return slot + count;
#else
    for (; lanes != 0; lanes &= lanes - 1, slot++) {
        float *to = groups + (size_t)slot / MOTE_LANES * size;
        const float *particle = from + mote_lowest_bit(lanes);
        if (slot % MOTE_LANES == 0 && to != from) {
            memcpy(to, from, size * sizeof *to);
        }
        for (size_t row = 0; row < size; row += MOTE_LANES) {
            memmove(to + slot % MOTE_LANES + row, particle + row, sizeof *to);
        }
    }
    return slot;
#endif
}

WIDE_INLINE void empty_the_rest(const mote_layout *layout, float *groups, int slot) {
    const int taken = slot & (MOTE_LANES - 1);
    float *group = groups + (size_t)slot / MOTE_LANES * (size_t)layout->size;
    for (int lane = 0; taken > 0 && lane < MOTE_LANES; lane += WIDE) {
        float *life = mote_at(layout, group + lane, MOTE_LIFE);
        wmask is_taken = w_less(w_lane_numbers(), w_set((float)(taken - lane)));
        w_store(life, w_select(is_taken, w_load(life), w_set(MOTE_GONE)));
    }
}

static int append(const mote_layout *layout, float *to, int slot, float *from, int group_count) {
    const size_t size = (size_t)layout->size;
    for (; group_count > 0; group_count--, from += size) {
        unsigned lanes = occupied_lanes(layout, from);
        mote_prefetch_all(from + 8 * size, (size_t)4 * MOTE_CACHE_LINE);
        bool stays = lanes == 0xff && from == to + (size_t)slot / MOTE_LANES * size;
        if (stays) {
            slot += MOTE_LANES;
        } else if (lanes != 0) {
            slot = move_lanes(size, to, slot, from, lanes);
        }
    }
    empty_the_rest(layout, to, slot);
    return slot;
}

static int append_lanes(const mote_layout *layout, float *to, int slot, float *from,
                        unsigned lanes) {
    slot = move_lanes((size_t)layout->size, to, slot, from, lanes);
    empty_the_rest(layout, to, slot);
    return slot;
}

// A time that none of the lanes of `alive` dies before. It is early, lest rounding let a death come
// before it is looked for.
WIDE_INLINE wide death_times(wmask alive, wide age, wide life) {
    return w_select(alive, w_times(w_sub(w_times(life, 0.999999F), age), 0.999999F),
                    w_set(INFINITY));
}

static float next_death(const mote_layout *layout, float *group) {
    wide soonest = w_set(INFINITY);
    for (int lane = 0; lane < MOTE_LANES; lane += WIDE) {
        wide life = w_load(mote_at(layout, group + lane, MOTE_LIFE));
        wide age = w_load(mote_at(layout, group + lane, MOTE_AGE));
        soonest = w_min(death_times(w_less(w_set(MOTE_GONE), life), age, life), soonest);
    }
    return w_lowest(soonest);
}

WIDE_INLINE int remove_from_group(const mote_layout *layout, float *group, float time,
                                  float *next) {
    wide soonest = w_set(INFINITY);
    int deaths = 0;
    for (int lane = 0; lane < MOTE_LANES; lane += WIDE) {
        wide age = w_load(mote_at(layout, group + lane, MOTE_AGE));
        wide life = w_load(mote_at(layout, group + lane, MOTE_LIFE));
        wmask alive = w_less(w_plus(age, time), life);
        deaths += w_count(w_bits(w_less(w_set(MOTE_GONE), life)) & ~w_bits(alive));
        w_store(mote_at(layout, group + lane, MOTE_LIFE), w_select(alive, life, w_set(MOTE_GONE)));
        soonest = w_min(death_times(alive, age, life), soonest);
    }
    *next = w_lowest(soonest);
    return deaths;
}

// The last vector of `next_deaths` may run on into the groups, and is masked.
static int remove_dead(const mote_layout *layout, float *groups, int group_count, float time,
                       float *next_deaths, float *least) {
    enum { BATCH = 512 };
    const size_t size = (size_t)layout->size;
    wide others = w_set(INFINITY); // the soonest of the groups that are not due
    float soonest = INFINITY;
    int deaths = 0;
    for (int first = 0; first < group_count; first += BATCH) {
        const int count = mote_min_int(group_count - first, BATCH);
        int due[BATCH];
        int due_count = 0;
        for (int base = 0; base < count; base += 64) {
            uint64_t bits = 0;
            for (int g = base; g < mote_min_int(base + 64, count); g += WIDE) {
                wmask exists = w_less(w_lane_numbers(), w_set((float)(count - g)));
                wide times = w_select(exists, w_load(next_deaths + first + g), w_set(INFINITY));
                wmask is_due = w_at_most(times, w_set(time));
                bits |= (uint64_t)w_bits(is_due) << (g - base);
                others = w_min(w_select(is_due, w_set(INFINITY), times), others);
            }
            for (; bits != 0; bits &= bits - 1) {
                due[due_count] = first + base + mote_lowest_bit(bits);
                mote_prefetch(mote_at(layout, groups + (size_t)due[due_count] * size, MOTE_AGE));
                mote_prefetch(mote_at(layout, groups + (size_t)due[due_count++] * size, MOTE_LIFE));
            }
        }
        for (int i = 0; i < due_count; i++) {
            deaths += remove_from_group(layout, groups + (size_t)due[i] * size, time,
                                        &next_deaths[due[i]]);
            soonest = mote_min(next_deaths[due[i]], soonest);
        }
    }
    *least = mote_min(w_lowest(others), soonest);
    return deaths;
}

const mote_storage_kernels WIDE_NAME(mote_storage_kernels) = {append, append_lanes, next_death,
                                                              remove_dead};
