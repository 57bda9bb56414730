// Carrying followers along with their parents. A follower is stored like any other particle, beside
// its parent's anchor as it last saw it, and is transformed in place by the change in that.
#include "sim/kernels/axes.h"
#include "sim/kernels/mirror.h"
#include "sim/kernels/motion.h"
#include "sim/kernels/parents.h"
#include "sim/state.h"

// ---- Turning and scaling: passes over the followers' offsets from their parents ----

// Replaces a stream with the parents', where there are any. Returns what it held.
WIDE_INLINE wide3 exchange(float *rows, wmask which, wide3 now, bool solid) {
    const wide3 before = load_rows(rows, solid);
    store_rows(rows, w3_select(which, now, before), solid);
    return before;
}

// Each turn is as the images of the axes. In 2D only x is used, as a cosine and a sine.
WIDE_INLINE void find_turns(const mote_chunk *chunk, const parents *found, wide_axes *turns,
                            bool solid) {
    const size_t x_rows = chunk->layout->offsets[MOTE_PARENT_X];
    const size_t y_rows = chunk->layout->offsets[MOTE_PARENT_Y];
    for (int v = 0, count = chunk->count * GROUP_VECTORS; v < count; v++) {
        float *at = vector_at(chunk, v);
        const wmask which = found->linked[v];
        const wide3 x = vector_of(found, v, offsetof(mote_anchor, x), solid);
        const wide3 old_x = exchange(at + x_rows, which, x, solid);
        if (solid) {
            const wide3 y = vector_of(found, v, offsetof(mote_anchor, y), true);
            const wide_axes old = right_handed(old_x, exchange(at + y_rows, which, y, true));
            const wide_axes now = right_handed(x, y);
            turns[v] =
                right_handed(w3_select(which, out_of(&now, (wide3){old.x.x, old.y.x, old.z.x}),
                                       w3_set((mote_vec3){1, 0, 0})),
                             w3_select(which, out_of(&now, (wide3){old.x.y, old.y.y, old.z.y}),
                                       w3_set((mote_vec3){0, 1, 0})));
        } else {
            const wide cosine = w_mul_add(x.y, old_x.y, w_mul(x.x, old_x.x));
            const wide sine = w_sub(w_mul(x.y, old_x.x), w_mul(x.x, old_x.y));
            const wide square = w_mul_add(sine, sine, w_mul(cosine, cosine));
            const wmask turning = w_both(which, w_less(w_set(WIDE_TINY), square));
            const wide length = w_sqrt(square);
            turns[v].x.x = w_select(turning, w_div(cosine, length), w_set(1));
            turns[v].x.y = w_keep(turning, w_div(sine, length));
        }
    }
}

WIDE_INLINE wide3 turned(const wide_axes *by, wide3 v, bool solid) {
    return solid ? out_of(by, v)
                 : (wide3){w_sub(w_mul(v.x, by->x.x), w_mul(v.y, by->x.y)),
                           w_add(w_mul(v.x, by->x.y), w_mul(v.y, by->x.x)), w_zero()};
}

WIDE_INLINE void turn_all(const mote_chunk *chunk, const parents *found, wide3 *offsets,
                          bool solid) {
    static const int directed[] = {MOTE_VELOCITY, MOTE_TRAVEL, MOTE_HEADING, MOTE_AIM};
    const int count = chunk->count * GROUP_VECTORS;
    wide_axes turns[CHUNK_VECTORS];
    find_turns(chunk, found, turns, solid);
    // Rounding leaves a turn a little long or short, in much the same way at every step.
    for (int v = 0; v < count; v++) {
        const wide3 before = get3(&offsets[v], solid);
        const wide3 out = turned(&turns[v], before, solid);
        const wide square = square_of(out, solid);
        const wide lost = w_div(w_sub(square_of(before, solid), square), square);
        put3(&offsets[v], w3_along(out, out, w_times(w_clamp(lost, -0.01F, 0.01F), 0.5F)), solid);
    }
    for (int i = 0; i < MOTE_COUNT_OF(directed); i++) {
        const size_t offset = chunk->layout->offsets[directed[i]];
        for (int v = 0, end = mote_has(chunk->layout, directed[i]) ? count : 0; v < end; v++) {
            float *rows = vector_at(chunk, v) + offset;
            store_rows(rows, turned(&turns[v], load_rows(rows, solid), solid), solid);
        }
    }
}

static void turn_images(const mote_step_chunk *source, const parents *found) {
    const mote_layout layout = *source->chunk.layout;
    const int count = source->chunk.count * GROUP_VECTORS;
    for (int v = 0; mote_has(&layout, MOTE_PARENT_ANGLE) && v < count; v++) {
        float *at = vector_at(&source->chunk, v);
        const wide before = load(&layout, at, MOTE_PARENT_ANGLE);
        const wide angle =
            w_select(found->linked[v], number_of(found, v, offsetof(mote_anchor, angle)), before);
        store(&layout, at, MOTE_PARENT_ANGLE, angle);
        store(&layout, at, MOTE_OWN_ROTATION,
              w_add(w_sub(load(&layout, at, MOTE_OWN_ROTATION), before), angle));
    }
    for (int v = 0; mote_is_attached(source->chunk.layer->form) && v < count; v++) {
        float *at = vector_at(&source->chunk, v);
        const wide3 mirror = step_mirror(source, v);
        const wide_axes axes =
            right_handed(w3_scale(load3(&layout, at, MOTE_PARENT_X, true), mirror.x),
                         w3_scale(load3(&layout, at, MOTE_PARENT_Y, true), mirror.y));
        store_quaternion(mote_at(&layout, at, MOTE_ORIENTATION), &axes);
    }
}

// Takes the parents' old scale out. What a follower's own motion has added since is not yet scaled.
WIDE_INLINE void unscale(const mote_chunk *chunk, wide3 *offsets, bool solid) {
    const mote_layout layout = *chunk->layout;
    for (int v = 0, count = chunk->count * GROUP_VECTORS; v < count; v++) {
        float *at = vector_at(chunk, v);
        const wide3 unscaled = load3(&layout, at, MOTE_FROM_PARENT, solid);
        const wide3 scaled = w3_scale(unscaled, load(&layout, at, MOTE_PARENT_SCALE));
        put3(&offsets[v], w3_add(unscaled, w3_sub(get3(&offsets[v], solid), scaled)), solid);
    }
}

WIDE_INLINE void rescale(const mote_chunk *chunk, const parents *found, wide3 *offsets,
                         bool solid) {
    const mote_layout layout = *chunk->layout;
    for (int v = 0, count = chunk->count * GROUP_VECTORS; v < count; v++) {
        float *at = vector_at(chunk, v);
        const wmask which = found->linked[v];
        const wide before = load(&layout, at, MOTE_PARENT_SCALE);
        const wide scale =
            w_select(which, number_of(found, v, offsetof(mote_anchor, scale)), before);
        const wide3 offset =
            w3_select(which, w3_clamp(get3(&offsets[v], solid), FARTHEST), w3_zero());
        const wide size = w_mul(load(&layout, at, MOTE_OWN_SIZE), w_div(scale, before));
        store3(&layout, at, MOTE_FROM_PARENT, offset, solid);
        store(&layout, at, MOTE_PARENT_SCALE, scale);
        store(&layout, at, MOTE_OWN_SIZE, w_clamp(size, 0, FARTHEST));
        put3(&offsets[v], w3_scale(offset, scale), solid);
    }
}

// Turns and scales the offsets, and all else about the followers but their positions.
static void transform(const mote_step_chunk *source, const parents *found, wide3 *offsets) {
    const mote_chunk *chunk = &source->chunk;
    const mote_follow *follow = &chunk->layer->def.follow;
    const bool solid = chunk->layout->axes == 3;
    if (follow->size) {
        solid ? unscale(chunk, offsets, true) : unscale(chunk, offsets, false);
    }
    if (follow->rotation) {
        solid ? turn_all(chunk, found, offsets, true) : turn_all(chunk, found, offsets, false);
        turn_images(source, found);
    }
    if (follow->size) {
        solid ? rescale(chunk, found, offsets, true) : rescale(chunk, found, offsets, false);
    }
}

// Where a vector's followers are, at these offsets from their parents' stored places.
WIDE_INLINE wide3 carried(float *at, size_t place_rows, wmask which, wide3 offset, bool solid) {
    const wide3 moved = w3_clamp(w3_add(load_rows(at + place_rows, solid), offset), FARTHEST);
    return w3_select(which, moved, load_rows(at + (size_t)MOTE_POSITION * MOTE_LANES, solid));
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
    wide3 offsets[CHUNK_VECTORS];
    find_parents(&work->chunk, anchors, &found);
    int v = 0;
    do { // a chunk is never empty, which the compiler cannot know
        float *at = vector_at(&work->chunk, v);
        offsets[v] = w3_sub(load3(layout, at, MOTE_POSITION, solid),
                            load3(layout, at, MOTE_PARENT_PLACE, solid));
        // What is inherited is not to be turned.
        add_velocity(layout, at, w3_scale(load_inputs(inputs->velocity, v), w_set(-1)));
    } while (++v < work->chunk.count * GROUP_VECTORS);
    transform(work, &found, offsets);
    for (v = 0; v < work->chunk.count * GROUP_VECTORS; v++) {
        float *at = vector_at(&work->chunk, v);
        store3(layout, at, MOTE_POSITION,
               carried(at, layout->offsets[MOTE_PARENT_PLACE], found.linked[v], offsets[v], solid),
               solid);
        add_velocity(layout, at, load_inputs(inputs->velocity, v));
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

// For a layer that has more to move than its positions, or may stop within the step.
static void place_with_care(const mote_step_chunk *work, const parents *found, const wide3 *offsets,
                            const wide3 *old_places, const float *times) {
    const mote_layout *layout = work->chunk.layout;
    const bool solid = layout->axes == 3;
    for (int v = 0; v < work->chunk.count * GROUP_VECTORS; v++) {
        float *at = vector_at(&work->chunk, v);
        const wide3 place = load3(layout, at, MOTE_PARENT_PLACE, solid);
        const wide3 before = load3(layout, at, MOTE_POSITION, solid);
        const wide3 after = carried(at, layout->offsets[MOTE_PARENT_PLACE], found->linked[v],
                                    get3(&offsets[v], solid), solid);
        const wide elapsed = times ? w_load(times + (size_t)v * WIDE) : w_set(step_of(work, v)->dt);
        const wide3 part = share_out_shift(work, v, w3_sub(after, before), elapsed);
        const wmask alive = w_less(load(layout, at, MOTE_AGE), load(layout, at, MOTE_LIFE));
        store3(layout, at, MOTE_POSITION, w3_select(alive, after, w3_add(before, part)), solid);
        if (mote_has(layout, MOTE_BIRTHPLACE)) {
            exchange(mote_at(layout, at, MOTE_BIRTHPLACE), found->linked[v], place, solid);
        }
        if (times && mote_has(layout, MOTE_PREVIOUS)) {
            invent_previous(work, v, w3_sub(place, get3(&old_places[v], solid)), elapsed);
        }
    }
}

WIDE_INLINE void carry(const mote_step_chunk *work, const parents *found, mote_vec3 emitter,
                       const float *times, bool solid) {
    const mote_chunk *chunk = &work->chunk;
    const mote_layout *layout = chunk->layout;
    const size_t place_rows = layout->offsets[MOTE_PARENT_PLACE];
    const int count = chunk->count * GROUP_VECTORS;
    wide3 offsets[CHUNK_VECTORS];
    wide3 old_places[CHUNK_VECTORS];
    int v = 0;
    do {
        float *at = vector_at(chunk, v);
        const wide3 to =
            w3_add(vector_of(found, v, offsetof(mote_anchor, place), solid), w3_set(emitter));
        const wide3 from = exchange(at + place_rows, found->linked[v], to, solid);
        put3(&old_places[v], from, solid);
        put3(&offsets[v], w3_sub(load3(layout, at, MOTE_POSITION, solid), from), solid);
    } while (++v < count);
    if (!chunk->layer->def.follow.position) {
        return;
    }
    transform(work, found, offsets);
    if (times || work->keeps_dead || layout->samples > 0 || mote_has(layout, MOTE_BIRTHPLACE)) {
        place_with_care(work, found, offsets, old_places, times);
        return;
    }
    for (v = 0; v < count; v++) {
        float *at = vector_at(chunk, v);
        store3(layout, at, MOTE_POSITION,
               carried(at, place_rows, found->linked[v], get3(&offsets[v], solid), solid), solid);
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
    if (found.any_dead) {
        part_from_the_dead(work, &found);
    }
}
