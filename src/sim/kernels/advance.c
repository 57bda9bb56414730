// One step of motion, as a series of passes over a chunk. A layer runs only those that it uses.
#include "sim/kernels/bound.h"
#include "sim/kernels/motion.h"

static bool feels_forces(const motion *work) {
    const mote_motion *def = &work->layer->def.motion;
    return work->layer->features & (MOTE_USES_THRUST | MOTE_USES_RADIAL) || def->force_count > 0 ||
           (def->world_forces != 0 && work->source->world->force_count > 0);
}

static bool meets_colliders(const motion *work) {
    return mote_meets_colliders(work->source->world, &work->layer->def.motion);
}

WIDE_INLINE void begin(motion *work, const float *times, bool forced, bool solid) {
    const mote_step_chunk *source = work->source;
    const mote_layout *layout = work->layout;
    const wide3 gravity = w3_set(work->layer->def.motion.gravity);
    const int count = work->vectors;
    for (int v = 0; v < count; v++) {
        float *at = vector_at(&source->chunk, v);
        const mote_step *step = step_of(source, v);
        wide left = w_sub(load(layout, at, MOTE_LIFE), load(layout, at, MOTE_AGE));
        wide elapsed = times ? w_load(times + (size_t)v * WIDE) : w_set(step->dt);
        wide moving = w_min(w_max(left, w_zero()), elapsed);
        work->elapsed[v] = elapsed;
        work->moving[v] = moving;
        put3(&work->acceleration[v], w3_scale(gravity, w_set(step->pose.scale)), solid);
        if (forced) {
            put3(&work->middle[v],
                 w3_along(load3(layout, at, MOTE_POSITION, solid),
                          load3(layout, at, MOTE_VELOCITY, solid), w_times(moving, 0.5F)),
                 solid);
        }
    }
    float factors[MOTE_CHUNK];
    const bool is_bound = find_bound_factors(source, MOTE_BIND_GRAVITY, factors);
    for (int v = 0; is_bound && v < count; v++) {
        const wide factor = w_set(factors[owner_of(&source->chunk, v)]);
        put3(&work->acceleration[v], w3_scale(get3(&work->acceleration[v], solid), factor), solid);
    }
    const bool has_tracks =
        work->layer->features & (MOTE_USES_THRUST | MOTE_USES_RADIAL | MOTE_USES_OWN_DRAG |
                                 MOTE_USES_GUIDANCE | MOTE_USES_FORCE_SCALE | MOTE_COUNTS_SPIN);
    for (int v = 0; has_tracks && v < count; v++) {
        float *at = vector_at(&source->chunk, v);
        work->seeds[v] = load_seeds(layout, at);
        work->t[v] = fraction_at(
            &source->chunk, at, w_mul_add(work->moving[v], w_set(0.5F), load(layout, at, MOTE_AGE)),
            load(layout, at, MOTE_LIFE));
    }
}

// Most vectors move for the whole of one dt under one drag, and share a glide.
static void find_glides(const motion *work, glide *glides) {
    const mote_track *drag = &work->layer->motion[MOTE_DRAG];
    const int count = work->vectors;
    if (mote_track_is(drag, 0)) {
        for (int v = 0; v < count; v++) {
            wide time = work->moving[v];
            glides[v] = (glide){w_set(1), time, w_times(w_mul(time, time), 0.5F)};
        }
    } else if (mote_track_is_constant(drag)) {
        const wide dt = w_set(work->source->steps[0].dt);
        const glide whole = glide_for(dt, w_set(drag->from.min));
        int odd[CHUNK_VECTORS];
        int odd_count = 0;
        for (int v = 0; v < count; v++) {
            wmask moves = w_less(w_zero(), work->moving[v]);
            glides[v] = (glide){w_select(moves, whole.decay, w_set(1)), w_keep(moves, whole.reach),
                                w_keep(moves, whole.fall)};
            odd[odd_count] = v;
            odd_count +=
                w_bits(w_both(moves, w_less(w_zero(), w_abs(w_sub(work->moving[v], dt))))) != 0;
        }
        for (int n = 0; n < odd_count; n++) {
            glides[odd[n]] = glide_for(work->moving[odd[n]], w_set(drag->from.min));
        }
    } else {
        wide drags[CHUNK_VECTORS];
        mote_tracks_at(drag, work->seeds, work->t, count, drags);
        for (int v = 0; v < count; v++) {
            glides[v] = glide_for(work->moving[v], w_clamp(drags[v], 0, 1000));
        }
    }
}

// Ages the particles, and marks and counts those that die.
WIDE_INLINE void grow_older(const motion *work, mote_step_chunk *source, float grace) {
    const mote_layout *layout = work->layout;
    const int count = work->vectors;
    const wide marker = w_set(source->keeps_dead ? INFINITY : MOTE_GONE);
    for (int v = 0; mote_has(layout, MOTE_AGE_BEFORE) && v < count; v++) {
        float *at = vector_at(&source->chunk, v);
        store(layout, at, MOTE_AGE_BEFORE, load(layout, at, MOTE_AGE));
    }
    for (int v = 0; v < count; v++) {
        float *at = vector_at(&source->chunk, v);
        wide age = w_add(load(layout, at, MOTE_AGE), work->elapsed[v]);
        wide life = load(layout, at, MOTE_LIFE);
        wmask died = w_both(w_at_most(w_plus(life, grace), age), w_less(w_set(MOTE_GONE), life));
        store(layout, at, MOTE_AGE, age);
        store(layout, at, MOTE_LIFE, w_select(died, w_min(life, marker), life));
        uint8_t *deaths = &source->deaths[group_of(v)];
        *deaths = (uint8_t)(w_count(w_bits(died)) + (first_lane_of(v) > 0 ? *deaths : 0));
    }
}

// Exact for an acceleration and a drag that hold through the step. If it `finishes`, nothing else
// acts on the particles, and they are moved in the same loop.
WIDE_INLINE void integrate(motion *work, bool finishes, bool solid) {
    const mote_chunk *chunk = work->chunk;
    const mote_layout *layout = work->layout;
    const bool keeps_first = !finishes || work->layer->features & MOTE_USES_AIM;
    glide glides[CHUNK_VECTORS];
    find_glides(work, glides);
    prefetch_next(chunk, 2, 4);
    for (int v = 0, count = work->vectors; v < count; v++) {
        float *at = vector_at(chunk, v);
        const glide by = glides[v];
        wide3 before = load3(layout, at, MOTE_VELOCITY, solid);
        wide3 acceleration = get3(&work->acceleration[v], solid);
        acceleration = finishes ? acceleration : w3_clamp(acceleration, FARTHEST);
        wide3 move = w3_along(w3_scale(before, by.reach), acceleration, by.fall);
        wide3 velocity = w3_along(w3_scale(before, by.decay), acceleration, by.reach);
        if (finishes) {
            store3(layout, at, MOTE_POSITION,
                   w3_clamp(w3_add(load3(layout, at, MOTE_POSITION, solid), move), FARTHEST),
                   solid);
        } else {
            put3(&work->move[v], move, solid);
        }
        store3(layout, at, MOTE_VELOCITY, flush_tiny3(w3_clamp(velocity, FARTHEST)), solid);
        if (keeps_first) {
            put3(&work->first_velocity[v], before, solid);
        }
    }
}

static void limit_speed(motion *work, bool solid) {
    for (int v = 0; v < work->vectors; v++) {
        float *at = vector_at(work->chunk, v);
        wide limit =
            w_set(work->layer->def.motion.speed_limit * step_of(work->source, v)->pose.scale);
        store3(work->layout, at, MOTE_VELOCITY,
               w3_limit(load3(work->layout, at, MOTE_VELOCITY, solid), limit), solid);
        put3(&work->move[v], w3_limit(get3(&work->move[v], solid), w_mul(limit, work->moving[v])),
             solid);
    }
}

// exp of a uniform sample whose deviation is `deviation`.
WIDE_INLINE wide jitter_factor(wint seed, int purpose, wide deviation) {
    wide exponent =
        w_mul(sample_range((mote_range){-1.7320508F, 1.7320508F}, seed, purpose), deviation);
    wide smaller = w_decay(w_abs(exponent));
    return w_select(w_less(exponent, w_zero()), smaller, w_div(w_set(1), smaller));
}

static void jitter(motion *work, int stream, float amount, float largest, bool solid) {
    const mote_layout *layout = work->layout;
    const uint32_t salt = stream == MOTE_VELOCITY ? 3 : 6; // part of what a seed means
    for (int v = 0; amount > 0 && mote_has(layout, stream) && v < work->vectors; v++) {
        float *at = vector_at(work->chunk, v);
        // The age makes each step's sample a new one.
        wint seed = w_mix(wi_add(w_mix(wi_add(load_seeds(layout, at), wi_set(salt))),
                                 w_as_int(load(layout, at, MOTE_AGE))));
        wide deviation = w_times(w_sqrt(work->moving[v]), amount);
        wide3 factors = {jitter_factor(seed, MOTE_FOR_JITTER_X, deviation),
                         jitter_factor(seed, MOTE_FOR_JITTER_Y, deviation),
                         solid ? jitter_factor(seed, MOTE_FOR_JITTER_Z, deviation) : w_zero()};
        store3(layout, at, stream,
               w3_clamp(w3_mul(load3(layout, at, stream, solid), factors), largest), solid);
    }
}

// Writes the trail samples whose times fall within this step. They lie on the parabola that the
// change in velocity gives, so a trail with more points than steps is still smooth.
WIDE_INLINE void sample_trail(const motion *work, int v, float *at, wide3 slowed, bool solid) {
    const mote_layout *layout = work->layout;
    const mote_step *step = step_of(work->source, v);
    const float interval = mote_sample_interval(&work->layer->def.trail);
    for (int back = 0, place = step->newest; back < step->fresh; back++) {
        float ago = step->sample_age + (float)back * interval;
        wide share = w_clamp(w_div(w_plus(work->elapsed[v], -ago), work->moving[v]), 0, 1);
        wide3 way = w3_along(get3(&work->move[v], solid), slowed,
                             w_mul(w_sub(w_set(1), share), w_times(work->moving[v], 0.5F)));
        store_rows(at + mote_sample_offset(layout, place),
                   w3_along(load3(layout, at, MOTE_POSITION, solid), way, share), solid);
        place = place > 0 ? place - 1 : layout->samples - 1;
    }
}

WIDE_INLINE const wide3 *first_travel_of(const motion *work) {
    return work->layer->features & MOTE_USES_GUIDANCE ? work->first_travel : work->first_velocity;
}

WIDE_INLINE void finish(const motion *work, bool solid) {
    const mote_chunk *chunk = work->chunk;
    const mote_layout *layout = work->layout;
    const size_t travel = layout->offsets[mote_travel_stream(layout)];
    const wide3 *first_travel = first_travel_of(work);
    const int count = work->vectors;
    for (int v = 0; work->layer->features & MOTE_USES_TRAIL && v < count; v++) {
        float *at = vector_at(chunk, v);
        sample_trail(work, v, at,
                     w3_sub(get3(&first_travel[v], solid), load_rows(at + travel, solid)), solid);
    }
    for (int v = 0; v < count; v++) {
        float *at = vector_at(chunk, v);
        wide3 moved = w3_add(load3(layout, at, MOTE_POSITION, solid), get3(&work->move[v], solid));
        store3(layout, at, MOTE_POSITION, w3_clamp(moved, FARTHEST), solid);
    }
}

WIDE_INLINE void remember_aims(const motion *work, bool solid) {
    const mote_chunk *chunk = work->chunk;
    const mote_layout *layout = work->layout;
    const size_t offset = layout->offsets[mote_travel_stream(layout)];
    const wide3 *first_travel = first_travel_of(work);
    const int count = work->vectors;
    for (int v = 0; v < count; v++) {
        float *at = vector_at(chunk, v);
        remember_aim(layout, at, get3(&first_travel[v], solid), load_rows(at + offset, solid),
                     solid);
    }
    // An update callback may stop a particle outright, so its aim is kept at every step.
    for (int v = 0; work->layer->features & MOTE_USES_CALLBACK && v < count; v++) {
        float *at = vector_at(chunk, v);
        remember_aim(layout, at, load_rows(at + offset, solid), w3_zero(), solid);
    }
}

static void linger(motion *work) {
    const mote_layout *layout = work->layout;
    const bool solid = layout->axes == 3;
    prefetch_next(work->chunk, 0, 1);
    for (int v = 0; v < work->vectors; v++) {
        float *at = vector_at(work->chunk, v);
        const mote_step *step = step_of(work->source, v);
        for (int back = 0, place = step->newest; back < step->fresh; back++) {
            store_rows(at + mote_sample_offset(layout, place),
                       load3(layout, at, MOTE_POSITION, solid), solid);
            place = place > 0 ? place - 1 : layout->samples - 1;
        }
        work->elapsed[v] = w_set(step->dt);
    }
}

// The passes that act on the move once it is known.
WIDE_INLINE void adjust_moves(motion *work, bool solid) {
    const mote_motion *def = &work->layer->def.motion;
    const unsigned features = work->layer->features;
    if (features & MOTE_USES_JITTER) {
        jitter(work, MOTE_VELOCITY, def->velocity_jitter, FARTHEST, solid);
        jitter(work, MOTE_HEADING, def->heading_jitter, 1e3F, solid);
    }
    if (def->target.kind == MOTE_TARGET_HOME) {
        mote_steer_home(work);
    }
    if (features & MOTE_USES_SPEED_LIMIT) {
        limit_speed(work, solid);
    }
    if (features & MOTE_USES_GUIDANCE) {
        mote_guide(work);
    }
    if (features & MOTE_USES_TARGET) {
        mote_seek_target(work);
    }
    if (meets_colliders(work)) {
        mote_collide(work);
    }
    if (features & MOTE_USES_TARGET) {
        mote_note_arrivals(work);
    }
    if (features & MOTE_COUNTS_SPIN) {
        mote_count_spin(work);
    }
    if (features & MOTE_USES_GUIDANCE) {
        mote_note_travel(work);
    }
}

// The samples that this step writes lie apart from the rest of each group.
static void prefetch_samples(const motion *work) {
    for (int v = 0; v < work->vectors; v += GROUP_VECTORS) {
        const mote_step *step = step_of(work->source, v);
        if (step->fresh > 0) {
            mote_prefetch_all(vector_at(work->chunk, v) +
                                  mote_sample_offset(work->layout, step->newest),
                              (size_t)2 * MOTE_CACHE_LINE);
        }
    }
}

WIDE_INLINE void advance(motion *work, const float *times, bool solid) {
    const unsigned features = work->layer->features;
    const unsigned later_passes = MOTE_USES_JITTER | MOTE_USES_SPEED_LIMIT | MOTE_USES_GUIDANCE |
                                  MOTE_USES_TRAIL | MOTE_COUNTS_SPIN;
    prefetch_next(work->chunk, 0, 4);
    if (features & MOTE_USES_TRAIL && !times) {
        prefetch_samples(work);
    }
    if (features & MOTE_USES_SUSTAIN) {
        mote_sustain(work, times);
    }
    if (feels_forces(work)) {
        begin(work, times, true, solid);
        prefetch_next(work->chunk, 1, 4);
        mote_apply_forces(work);
    } else {
        begin(work, times, false, solid);
        prefetch_next(work->chunk, 1, 4);
    }
    for (int v = 0; mote_has(work->layout, MOTE_IMPACT) && v < work->vectors; v++) {
        store(work->layout, vector_at(work->chunk, v), MOTE_IMPACT, w_set(-1));
    }
    if (features & later_passes || meets_colliders(work)) {
        integrate(work, false, solid);
        prefetch_next(work->chunk, 3, 4);
        adjust_moves(work, solid);
        finish(work, solid);
    } else {
        integrate(work, true, solid);
        prefetch_next(work->chunk, 3, 4);
    }
    if (features & MOTE_USES_AIM) {
        remember_aims(work, solid);
    }
}

void mote_advance(mote_step_chunk *chunk, const float *times) {
    motion work;
    work.source = chunk;
    work.chunk = &chunk->chunk;
    work.layer = chunk->chunk.layer;
    work.layout = chunk->chunk.layout;
    work.vectors = chunk->chunk.count * GROUP_VECTORS;
    chunk->eventful = 0;
    if (chunk->lingering) {
        linger(&work);
    } else if (work.layout->axes == 3) {
        advance(&work, times, true);
    } else {
        advance(&work, times, false);
    }
    grow_older(&work, chunk, chunk->lingering ? work.layer->def.trail.length : 0);
    const bool beyond_deaths = work.layer->features & (MOTE_WATCHES_IMPACTS | MOTE_WATCHES_AGES);
    for (int g = 0; chunk->keeps_dead && g < work.chunk->count; g++) {
        bool has_events = beyond_deaths ? mote_find_events(work.layer, work.layout,
                                                           work.chunk->groups[g], 0, NULL)
                                        : chunk->deaths[g];
        chunk->eventful |= (uint32_t)has_events << g;
    }
}
