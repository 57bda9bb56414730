// Carrying followers along with their parents. A follower is stored like any other particle, beside
// its parent's anchor as it last saw it, and is transformed in place by the change in that.
#include "sim/kernels/axes.h"
#include "sim/kernels/mirror.h"
#include "sim/kernels/motion.h"
#include "sim/state.h"

// ---- Finding parents ----

// The anchors of a chunk's lanes, as offsets in floats. That of a lane with none is 0.
typedef struct parents {
    const float *table;
    uint32_t offsets[MOTE_CHUNK_LANES + WIDE]; // with room for the last vector to overrun
    bool shared[CHUNK_VECTORS];                // all of the vector's lanes have the same
} parents;

static uint32_t find_anchor(const mote_anchors *anchors, uint32_t seed) {
    uint32_t slot = seed & anchors->mask;
    while (anchors->slots[slot] != 0 && anchors->items[anchors->slots[slot]].seed != seed) {
        slot = (slot + 1) & anchors->mask;
    }
    return anchors->slots[slot] * (uint32_t)(sizeof(mote_anchor) / sizeof(float));
}

// Neighbours are often of one burst, and share a parent.
static void find_parents(const mote_chunk *chunk, const mote_anchors *anchors, parents *found) {
    uint32_t last_seed = 0;
    uint32_t last = 0;
    found->table = (const float *)anchors->items;
    for (int v = 0; v < chunk->count * GROUP_VECTORS; v++) {
        const float *row = mote_at(chunk->layout, vector_at(chunk, v), MOTE_PARENT);
        uint32_t *offsets = found->offsets + (size_t)v * WIDE;
        wi_store(offsets, wi_set(last));
        found->shared[v] = true;
        // Only the lanes whose parent is not that of the lane before are looked up.
        uint32_t seeds[WIDE + 1] = {last_seed};
        wi_store(seeds + 1, wi_load(row));
        const wide differs = w_abs(w_from_int(wi_xor(wi_load(seeds), wi_load(row))));
        for (unsigned left = w_bits(w_less(w_zero(), differs)); left != 0; left &= left - 1) {
            const int lane = mote_lowest_bit(left);
            last_seed = seeds[lane + 1];
            last = find_anchor(anchors, last_seed);
            wi_store(offsets + lane, wi_set(last));
            found->shared[v] &= lane == 0;
        }
    }
}

WIDE_INLINE wide number_of(const parents *found, int v, size_t member) {
    const float *table = found->table + member / sizeof(float);
    const uint32_t *offsets = found->offsets + (size_t)v * WIDE;
    return found->shared[v] ? w_set(table[*offsets]) : w_as_float(wi_gather_from(table, offsets));
}

WIDE_INLINE wide3 vector_of(const parents *found, int v, size_t member, bool solid) {
    return (wide3){number_of(found, v, member), number_of(found, v, member + sizeof(float)),
                   solid ? number_of(found, v, member + 2 * sizeof(float)) : w_zero()};
}

WIDE_INLINE wmask is_nonzero(wint bits) {
    return w_less(w_zero(), w_abs(w_from_int(bits)));
}

WIDE_INLINE wmask has_parent(const parents *found, int v) {
    return is_nonzero(wi_load(found->offsets + (size_t)v * WIDE));
}

// ---- Turning and scaling ----

// The parent's axes before and after. In 2D only `after.x` is used, as a cosine and a sine.
typedef struct turn {
    wide_axes before, after;
} turn;

WIDE_INLINE wide3 turned(const turn *by, wmask which, wide3 v, bool solid) {
    const wide3 flat = by->after.x;
    const wide3 all = solid ? out_of(&by->after, into(&by->before, v))
                            : (wide3){w_sub(w_mul(v.x, flat.x), w_mul(v.y, flat.y)),
                                      w_add(w_mul(v.x, flat.y), w_mul(v.y, flat.x)), w_zero()};
    return w3_select(which, all, v);
}

// Replaces a stream with the parents', where there are any. Returns what it held.
WIDE_INLINE wide3 exchange(const mote_layout *layout, float *at, int stream, wmask which, wide3 now,
                           bool solid) {
    const wide3 before = load3(layout, at, stream, solid);
    store3(layout, at, stream, w3_select(which, now, before), solid);
    return before;
}

WIDE_INLINE turn find_turn(const mote_layout *layout, float *at, const parents *found, int v,
                           bool solid) {
    const wmask which = has_parent(found, v);
    const wide3 x = vector_of(found, v, offsetof(mote_anchor, x), solid);
    const wide3 old_x = exchange(layout, at, MOTE_PARENT_X, which, x, solid);
    turn by;
    if (solid) {
        const wide3 y = vector_of(found, v, offsetof(mote_anchor, y), true);
        by.before = right_handed(old_x, exchange(layout, at, MOTE_PARENT_Y, which, y, true));
        by.after = right_handed(x, y);
    } else {
        const wide3 change = {w_mul_add(x.y, old_x.y, w_mul(x.x, old_x.x)),
                              w_sub(w_mul(x.y, old_x.x), w_mul(x.x, old_x.y)), w_zero()};
        by.after.x = w3_normalize(change, w3_set((mote_vec3){1, 0, 0}));
    }
    return by;
}

// Rounding leaves each parent's axes a little long or short, in much the same way at every step.
WIDE_INLINE wide3 turned_exactly(const turn *by, wmask which, wide3 v, bool solid) {
    const wide3 out = turned(by, which, v, solid);
    const wide square = square_of(out, solid);
    const wide lost = w_div(w_sub(square_of(v, solid), square), square);
    return w3_along(out, out, w_times(w_clamp(lost, -0.01F, 0.01F), 0.5F));
}

static void turn_image(const mote_step_chunk *source, const parents *found, int v) {
    const mote_layout *layout = source->chunk.layout;
    float *at = vector_at(&source->chunk, v);
    if (mote_has(layout, MOTE_PARENT_ANGLE)) {
        const wide before = load(layout, at, MOTE_PARENT_ANGLE);
        const wide angle = w_select(has_parent(found, v),
                                    number_of(found, v, offsetof(mote_anchor, angle)), before);
        store(layout, at, MOTE_PARENT_ANGLE, angle);
        store(layout, at, MOTE_OWN_ROTATION,
              w_add(w_sub(load(layout, at, MOTE_OWN_ROTATION), before), angle));
    } else if (mote_is_attached(source->chunk.layer->form)) {
        const wide3 mirror = step_mirror(source, v);
        const wide_axes axes =
            right_handed(w3_scale(load3(layout, at, MOTE_PARENT_X, true), mirror.x),
                         w3_scale(load3(layout, at, MOTE_PARENT_Y, true), mirror.y));
        store_quaternion(mote_at(layout, at, MOTE_ORIENTATION), &axes);
    }
}

// Turns and scales all but the positions. Returns their `offset` from the parents, so changed.
WIDE_INLINE wide3 transform(const mote_step_chunk *source, const parents *found, int v,
                            wide3 offset, bool solid) {
    static const int directed[] = {MOTE_VELOCITY, MOTE_TRAVEL, MOTE_HEADING, MOTE_AIM};
    const mote_layout *layout = source->chunk.layout;
    float *at = vector_at(&source->chunk, v);
    const wmask which = has_parent(found, v);
    const bool scales = mote_has(layout, MOTE_PARENT_SCALE);
    const wide old_scale = load_or(layout, at, MOTE_PARENT_SCALE, 1);
    if (scales) { // What its own motion has added since is not yet scaled.
        const wide3 unscaled = load3(layout, at, MOTE_FROM_PARENT, solid);
        offset = w3_add(unscaled, w3_sub(offset, w3_scale(unscaled, old_scale)));
    }
    if (mote_has(layout, MOTE_PARENT_X)) {
        const turn by = find_turn(layout, at, found, v, solid);
        offset = turned_exactly(&by, which, offset, solid);
        for (int i = 0; i < MOTE_COUNT_OF(directed); i++) {
            if (mote_has(layout, directed[i])) {
                store3(layout, at, directed[i],
                       turned(&by, which, load3(layout, at, directed[i], solid), solid), solid);
            }
        }
        turn_image(source, found, v);
    }
    if (!scales) {
        return offset;
    }
    const wide scale =
        w_select(which, number_of(found, v, offsetof(mote_anchor, scale)), old_scale);
    store3(layout, at, MOTE_FROM_PARENT, w3_clamp(w3_select(which, offset, w3_zero()), FARTHEST),
           solid);
    store(layout, at, MOTE_PARENT_SCALE, scale);
    store(layout, at, MOTE_OWN_SIZE,
          w_clamp(w_mul(load(layout, at, MOTE_OWN_SIZE), w_div(scale, old_scale)), 0, FARTHEST));
    return w3_scale(offset, scale);
}

static wide3 transform_flat(const mote_step_chunk *source, const parents *found, int v,
                            wide3 offset) {
    return transform(source, found, v, offset, false);
}

static wide3 transform_solid(const mote_step_chunk *source, const parents *found, int v,
                             wide3 offset) {
    return transform(source, found, v, offset, true);
}

// Where followers are once their parents have gone from `from` to `to`.
WIDE_INLINE wide3 carried(const mote_step_chunk *source, const parents *found, int v, wide3 from,
                          wide3 to, bool solid) {
    const mote_layout *layout = source->chunk.layout;
    const wide3 position = load3(layout, vector_at(&source->chunk, v), MOTE_POSITION, solid);
    wide3 offset = w3_sub(position, from);
    if (layout->streams & (MOTE_STREAM(MOTE_PARENT_X) | MOTE_STREAM(MOTE_PARENT_SCALE))) {
        offset = (solid ? transform_solid : transform_flat)(source, found, v, offset);
    }
    return w3_select(has_parent(found, v), w3_clamp(w3_add(to, offset), FARTHEST), position);
}

// ---- New followers ----

WIDE_INLINE wide3 load_inputs(const float rows[3][MOTE_CHUNK_LANES + MOTE_LANES], int v) {
    const size_t i = (size_t)v * WIDE;
    return (wide3){w_load(rows[0] + i), w_load(rows[1] + i), w_load(rows[2] + i)};
}

static void add_velocity(const mote_layout *layout, float *at, wide3 velocity) {
    const bool solid = layout->axes == 3;
    const wide3 sum = w3_clamp(w3_add(load3(layout, at, MOTE_VELOCITY, solid), velocity), FARTHEST);
    store3(layout, at, MOTE_VELOCITY, sum, solid);
    store3(layout, at, mote_travel_stream(layout), sum, solid);
}

// They were made in their emitter's axes, which therefore stand for the parent's as last seen.
static void start_anchors(const mote_step_chunk *work, const mote_spawn_inputs *inputs) {
    const mote_layout *layout = work->chunk.layout;
    const bool solid = layout->axes == 3;
    for (int g = 0; g < work->chunk.count; g++) {
        mote_group_start(layout, work->chunk.groups[g],
                         MOTE_STREAM(MOTE_PARENT_ANGLE) | MOTE_STREAM(MOTE_PARENT_SCALE) |
                             MOTE_STREAM(MOTE_FROM_PARENT),
                         work->chunk.layer);
    }
    for (int v = 0; v < work->chunk.count * GROUP_VECTORS; v++) {
        float *at = vector_at(&work->chunk, v);
        const mote_basis *basis = &step_of(work, v)->pose.basis;
        wi_store(mote_at(layout, at, MOTE_PARENT), wi_load(inputs->parent + (size_t)v * WIDE));
        store3(layout, at, MOTE_PARENT_PLACE, load_inputs(inputs->place, v), solid);
        if (mote_has(layout, MOTE_PARENT_X)) {
            store3(layout, at, MOTE_PARENT_X, w3_normalize(w3_set(basis->x), w3_zero()), solid);
        }
        if (mote_has(layout, MOTE_PARENT_Y)) {
            store3(layout, at, MOTE_PARENT_Y, w3_normalize(w3_set(basis->y), w3_zero()), true);
        }
    }
}

void mote_attach(const mote_step_chunk *work, const mote_anchors *anchors,
                 const mote_spawn_inputs *inputs) {
    const mote_layout *layout = work->chunk.layout;
    const mote_follow *follow = &work->chunk.layer->def.follow;
    const bool solid = layout->axes == 3;
    start_anchors(work, inputs);
    if (!follow->rotation && !follow->size) {
        return;
    }
    parents found;
    find_parents(&work->chunk, anchors, &found);
    for (int v = 0; v < work->chunk.count * GROUP_VECTORS; v++) {
        float *at = vector_at(&work->chunk, v);
        const wide3 place = load3(layout, at, MOTE_PARENT_PLACE, solid);
        const wide3 inherited = load_inputs(inputs->velocity, v); // which is not to be turned
        add_velocity(layout, at, w3_scale(inherited, w_set(-1)));
        store3(layout, at, MOTE_POSITION, carried(work, &found, v, place, place, solid), solid);
        add_velocity(layout, at, inherited);
    }
}

// ---- Each step ----

// Those that died within the step stop part of the way, and so do the samples of trails.
static wide3 share_out_shift(const mote_step_chunk *work, int v, wide3 shift, wide elapsed) {
    const mote_layout *layout = work->chunk.layout;
    const mote_step *step = step_of(work, v);
    const bool solid = layout->axes == 3;
    float *at = vector_at(&work->chunk, v);
    const wide dead_for = w_sub(load(layout, at, MOTE_AGE), load(layout, at, MOTE_LIFE));
    const wide moving = w_sub(elapsed, w_max(dead_for, w_zero()));
    const float interval = mote_sample_interval(&work->chunk.layer->def.trail);
    for (int back = 0, place = step->newest; back < step->fresh; back++) {
        const wide until =
            w_min(w_plus(elapsed, -(step->sample_age + (float)back * interval)), moving);
        float *rows = at + mote_sample_offset(layout, place);
        store_rows(rows,
                   w3_along(load_rows(rows, solid), shift, w_clamp(w_div(until, elapsed), 0, 1)),
                   solid);
        place = place > 0 ? place - 1 : layout->samples - 1;
    }
    return w3_scale(shift, w_clamp(w_div(moving, elapsed), 0, 1));
}

// Takes back where new ones would have been when the update began, at their parents' velocity.
static void invent_previous(const mote_step_chunk *work, int v, wide3 moved, wide elapsed) {
    const mote_layout *layout = work->chunk.layout;
    const bool solid = layout->axes == 3;
    float *at = vector_at(&work->chunk, v);
    const wide earlier = w_plus(elapsed, -step_of(work, v)->instance->last_update);
    const wide factor = w_div(earlier, w_max(elapsed, w_set(1e-6F)));
    store3(layout, at, MOTE_PREVIOUS,
           w3_clamp(w3_along(load3(layout, at, MOTE_PREVIOUS, solid), moved, factor), FARTHEST),
           solid);
}

WIDE_INLINE void carry(const mote_step_chunk *work, const parents *found, mote_vec3 emitter,
                       const float *times, bool solid) {
    const mote_layout *layout = work->chunk.layout;
    const bool moves = work->chunk.layer->def.follow.position;
    const bool is_timed = work->keeps_dead || layout->samples > 0;
    for (int v = 0, count = work->chunk.count * GROUP_VECTORS; v < count; v++) {
        float *at = vector_at(&work->chunk, v);
        const wmask which = has_parent(found, v);
        const wide3 to =
            w3_add(vector_of(found, v, offsetof(mote_anchor, place), solid), w3_set(emitter));
        const wide3 from = exchange(layout, at, MOTE_PARENT_PLACE, which, to, solid);
        if (!moves) {
            continue;
        }
        wide3 position = carried(work, found, v, from, to, solid);
        const wide elapsed = times ? w_load(times + (size_t)v * WIDE) : w_set(step_of(work, v)->dt);
        if (is_timed) {
            const wide3 before = load3(layout, at, MOTE_POSITION, solid);
            const wide3 part = share_out_shift(work, v, w3_sub(position, before), elapsed);
            position = w3_select(w_less(load(layout, at, MOTE_AGE), load(layout, at, MOTE_LIFE)),
                                 position, w3_add(before, part));
        }
        store3(layout, at, MOTE_POSITION, position, solid);
        if (mote_has(layout, MOTE_BIRTHPLACE)) {
            exchange(layout, at, MOTE_BIRTHPLACE, which, to, solid);
        }
        if (times && mote_has(layout, MOTE_PREVIOUS)) {
            invent_previous(work, v, w3_select(which, w3_sub(to, from), w3_zero()), elapsed);
        }
    }
}

// Lets go of parents that have died or are gone, or dies with them.
static void part_from_the_dead(mote_step_chunk *work, const parents *found) {
    const mote_layout *layout = work->chunk.layout;
    for (int v = 0, count = work->chunk.count * GROUP_VECTORS; v < count; v++) {
        float *at = vector_at(&work->chunk, v);
        const wint seeds = wi_load(mote_at(layout, at, MOTE_PARENT));
        const wide dead_for = number_of(found, v, offsetof(mote_anchor, dead_for));
        const wmask parts = w_both(is_nonzero(seeds), w_at_most(w_zero(), dead_for));
        if (!w_bits(parts)) {
            continue;
        }
        wi_store(mote_at(layout, at, MOTE_PARENT), wi_xor(seeds, wi_keep(parts, seeds)));
        const wide age = load(layout, at, MOTE_AGE);
        const wmask dies = w_both(parts, w_less(age, load(layout, at, MOTE_LIFE)));
        if (!work->chunk.layer->def.follow.death || !w_bits(dies)) {
            continue;
        }
        const wide ago = w_min(dead_for, w_set(step_of(work, v)->dt));
        cut_lives(layout, at, dies, w_max(w_sub(age, ago), w_zero()));
        if (!work->keeps_dead) {
            store(layout, at, MOTE_LIFE,
                  w_select(dies, w_set(MOTE_GONE), load(layout, at, MOTE_LIFE)));
        }
        work->deaths[group_of(v)] = (uint8_t)(work->deaths[group_of(v)] + w_count(w_bits(dies)));
        work->eventful |= (uint32_t)work->keeps_dead << group_of(v);
    }
}

void mote_follow_parents(mote_step_chunk *work, const mote_anchors *anchors, const float *times) {
    parents found;
    find_parents(&work->chunk, anchors, &found);
    if (work->chunk.layout->axes == 3) {
        carry(work, &found, anchors->emitter, times, true);
    } else {
        carry(work, &found, anchors->emitter, times, false);
    }
    part_from_the_dead(work, &found);
}
