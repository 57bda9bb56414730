// One step of motion, as a series of passes over a chunk. A layer runs only those that it uses.
#include "sim/kernels/chunk.h"

WIDE_INLINE wide middle_fraction(const chunk *work, int v) {
    wide age = w_mul_add(work->moving[v], w_set(0.5F), load(&work->span, MOTE_AGE, v * WIDE));
    return life_fraction(age, load(&work->span, MOTE_LIFE, v * WIDE));
}

static void begin(chunk *work, const float *times) {
    const mote_step *step = work->step;
    const mote_span span = work->span;
    wide3 gravity = w3_set(mote_scale(step->layer->def.motion.gravity, step->pose.scale));
    for (int v = 0, i = 0; v < work->vectors; v++, i += WIDE) {
        wide elapsed = times ? w_load(times + i) : w_set(step->dt);
        wide left = w_sub(load(&span, MOTE_LIFE, i), load(&span, MOTE_AGE, i));
        wide moving = w_min(w_max(left, w_zero()), elapsed);
        wide3 velocity = load3(&span, MOTE_VELOCITY, i);
        work->elapsed[v] = elapsed;
        work->moving[v] = moving;
        work->first_velocity[v] = velocity;
        work->middle[v] = w3_along(load3(&span, MOTE_POSITION, i), velocity, w_times(moving, 0.5F));
        work->acceleration[v] = gravity;
        if (step->trail.fresh > 0) {
            work->first_travel[v] = load3(&span, mote_travel_stream(span.layout), i);
        }
    }
}

static void add_thrust(chunk *work) {
    const mote_layer *layer = work->step->layer;
    wide3 scale = w3_set(mote_scale(layer->def.motion.thrust_scale, work->step->pose.scale));
    for (int v = 0, i = 0; v < work->vectors; v++, i += WIDE) {
        wide thrust = track_at(&layer->motion[MOTE_THRUST], load_seeds(&work->span, i),
                               middle_fraction(work, v));
        work->acceleration[v] = w3_along(
            work->acceleration[v], w3_mul(load3(&work->span, MOTE_HEADING, i), scale), thrust);
    }
}

static void add_radial(chunk *work) {
    const mote_step *step = work->step;
    const mote_track *tracks = step->layer->motion;
    wide3 axis = w3_set(place_axis(step, step->layer->swirl.z, false));
    for (int v = 0, i = 0; v < work->vectors; v++, i += WIDE) {
        wint seed = load_seeds(&work->span, i);
        wide t = middle_fraction(work, v);
        wide3 away = w3_normalize(w3_sub(work->middle[v], load3(&work->span, MOTE_BIRTHPLACE, i)),
                                  w3_zero());
        wide3 round = w3_cross(axis, away);
        round = step->layer->axes == 3 ? w3_normalize(round, w3_zero()) : round;
        wide3 sum = w3_along(w3_scale(away, track_at(&tracks[MOTE_RADIAL], seed, t)), round,
                             track_at(&tracks[MOTE_TANGENTIAL], seed, t));
        work->acceleration[v] = w3_along(work->acceleration[v], sum, w_set(step->pose.scale));
    }
}

// mote_coast for each lane.
typedef struct glide {
    wide decay, reach, fall;
} glide;

WIDE_INLINE glide glide_for(wide time, wide drag) {
    static const float series[] = {1.0F / 2,   -1.0F / 6,    1.0F / 24,   -1.0F / 120,
                                   1.0F / 720, -1.0F / 5040, 1.0F / 40320};
    wide one = w_set(1);
    wide x = w_mul(time, drag);
    wide fall = w_polynomial(x, series, MOTE_COUNT_OF(series));
    wide reach = w_sub(one, w_mul(x, fall));
    wide decay = w_sub(one, w_mul(x, reach));
    wmask strong = w_less(w_set(0.5F), x); // past where the series is good
    if (w_bits(strong)) {
        decay = w_select(strong, w_decay(x), decay);
        reach = w_select(strong, w_div(w_sub(one, decay), x), reach);
        fall = w_select(strong, w_div(w_sub(one, reach), x), fall);
    }
    return (glide){decay, w_mul(reach, time), w_mul(fall, w_mul(time, time))};
}

// Spread through a pass that has arithmetic to hide it, so that `begin` never waits for memory.
WIDE_INLINE void prefetch_next_chunk(const chunk *work, int i) {
    enum { IN_A_LINE = MOTE_CACHE_LINE / sizeof(float) };
    for (int row = 0;
         i % IN_A_LINE == 0 && i < work->following && row < work->span.layout->history_row; row++) {
        mote_prefetch(mote_row(&work->span, row) + MOTE_CHUNK + i);
    }
}

// Exact for an acceleration and a drag that hold through the step.
static void integrate(chunk *work) {
    const mote_layer *layer = work->step->layer;
    const mote_span span = work->span;
    const bool own_drag = layer->features & MOTE_USES_OWN_DRAG;
    const wide dt = w_set(work->step->dt);
    const wide shared_drag = w_set(layer->motion[MOTE_DRAG].from.min);
    const glide whole_step = glide_for(dt, shared_drag);
    for (int v = 0, i = 0; v < work->vectors; v++, i += WIDE) {
        wide moving = work->moving[v];
        glide by = whole_step;
        if (own_drag) {
            by = glide_for(moving, w_clamp(track_at(&layer->motion[MOTE_DRAG], load_seeds(&span, i),
                                                    middle_fraction(work, v)),
                                           0, 1000));
        } else if (w_bits(w_either(w_less(moving, dt), w_less(dt, moving)))) {
            by = glide_for(moving, shared_drag);
        }
        prefetch_next_chunk(work, i);
        wide3 velocity = work->first_velocity[v];
        wide3 acceleration = w3_clamp(work->acceleration[v], FARTHEST);
        work->move[v] = w3_along(w3_scale(velocity, by.reach), acceleration, by.fall);
        velocity =
            w3_clamp(w3_along(w3_scale(velocity, by.decay), acceleration, by.reach), FARTHEST);
        store3(&span, MOTE_VELOCITY, i,
               (wide3){without_crumbs(velocity.x), without_crumbs(velocity.y),
                       without_crumbs(velocity.z)});
    }
}

static void limit_speed(chunk *work) {
    wide limit = w_set(work->step->layer->def.motion.speed_limit * work->step->pose.scale);
    for (int v = 0, i = 0; v < work->vectors; v++, i += WIDE) {
        store3(&work->span, MOTE_VELOCITY, i,
               w3_limit(load3(&work->span, MOTE_VELOCITY, i), limit));
        work->move[v] = w3_limit(work->move[v], w_mul(limit, work->moving[v]));
    }
}

// exp of an even draw whose deviation is `deviation`.
WIDE_INLINE wide jitter_factor(wint seed, int purpose, wide deviation) {
    wide exponent =
        w_mul(draw_range((mote_range){-1.7320508F, 1.7320508F}, seed, purpose), deviation);
    wide smaller = w_decay(w_abs(exponent));
    return w_select(w_less(exponent, w_zero()), smaller, w_div(w_set(1), smaller));
}

static void jitter(chunk *work, int stream, float amount, float largest) {
    const mote_span *span = &work->span;
    for (int v = 0, i = 0; amount > 0 && mote_has(span->layout, stream) && v < work->vectors;
         v++, i += WIDE) {
        // The age makes each step's draw a new one.
        wint seed = w_mix(wi_add(w_mix(wi_add(load_seeds(span, i), wi_set((uint32_t)stream))),
                                 w_as_int(load(span, MOTE_AGE, i))));
        wide deviation = w_times(w_sqrt(work->moving[v]), amount);
        wide3 factors = {jitter_factor(seed, MOTE_FOR_JITTER_X, deviation),
                         jitter_factor(seed, MOTE_FOR_JITTER_Y, deviation),
                         jitter_factor(seed, MOTE_FOR_JITTER_Z, deviation)};
        store3(span, stream, i, w3_clamp(w3_mul(load3(span, stream, i), factors), largest));
    }
}

// Sets the guidance and pace of one vector for a fraction of life.
static void find_guidance(chunk *work, int v, mote_vec3 axis, wide t) {
    const mote_layer *layer = work->step->layer;
    const mote_track *tracks = layer->motion;
    wint seed = load_seeds(&work->span, v * WIDE);
    wide3 guidance = {track_at(&tracks[MOTE_DRIFT_X], seed, t),
                      track_at(&tracks[MOTE_DRIFT_Y], seed, t),
                      track_at(&tracks[MOTE_DRIFT_Z], seed, t)};
    if (layer->features & MOTE_USES_CRUISE) {
        wide3 heading = load3(&work->span, MOTE_HEADING, v * WIDE);
        if (!mote_track_is(&tracks[MOTE_STEER], 0)) {
            heading = w3_rotate(heading, axis, track_at(&tracks[MOTE_STEER], seed, t));
        }
        guidance = w3_along(guidance, heading, track_at(&tracks[MOTE_CRUISE], seed, t));
    }
    work->guidance[v] = w3_clamp(w3_scale(guidance, w_set(work->step->pose.scale)), FARTHEST);
    work->pace[v] = w_clamp(track_at(&tracks[MOTE_SPEED_SCALE], seed, t), -1e3F, 1e3F);
}

static void guide(chunk *work) {
    const mote_step *step = work->step;
    const mote_span *span = &work->span;
    unsigned features = step->layer->features;
    mote_vec3 axis = place_axis(step, step->layer->swirl.z, false);
    for (int v = 0, i = 0; v < work->vectors; v++, i += WIDE) {
        wide moving = work->moving[v];
        find_guidance(work, v, axis, middle_fraction(work, v));
        work->orbiting[v] = w3_zero();
        wide3 move = w3_scale(w3_along(work->move[v], work->guidance[v], moving), work->pace[v]);
        if (features & MOTE_USES_ORBIT) {
            wint seed = load_seeds(span, i);
            wide age = load(span, MOTE_AGE, i);
            wide life = load(span, MOTE_LIFE, i);
            wide3 chord = w3_sub(orbit_at(step, seed, w_add(age, moving), life),
                                 orbit_at(step, seed, age, life));
            work->orbiting[v] =
                w3_clamp(w3_scale(chord, w_div(w_set(1), w_max(moving, w_set(1e-9F)))), FARTHEST);
            move = w3_add(move, chord);
        }
        work->move[v] = w3_clamp(move, FARTHEST);
    }
}

static void note_travel(chunk *work) {
    const mote_span *span = &work->span;
    mote_vec3 axis = place_axis(work->step, work->step->layer->swirl.z, false);
    for (int v = 0, i = 0; v < work->vectors; v++, i += WIDE) {
        wide3 travel = load3(span, MOTE_VELOCITY, i);
        if (mote_has(span->layout, MOTE_TRAVEL)) {
            find_guidance(
                work, v, axis,
                life_fraction(w_add(load(span, MOTE_AGE, i), work->moving[v]), full_life(span, i)));
            travel = w3_clamp(
                w3_along(work->orbiting[v], w3_add(travel, work->guidance[v]), work->pace[v]),
                FARTHEST);
            store3(span, MOTE_TRAVEL, i, travel);
        }
        if (mote_has(span->layout, MOTE_AIM)) {
            // As drag runs a velocity out, its parts reach zero one by one, which would turn it.
            wide3 aim = load3(span, MOTE_AIM, i);
            store3(span, MOTE_AIM, i,
                   w3_select(w_less(w_set(1e-16F), w3_dot(travel, travel)),
                             w3_normalize(travel, aim), aim));
        }
    }
}

// Writes the trail samples whose times fall within this step. They lie on the parabola that the
// change in velocity gives, so a trail with more points than steps is still smooth.
static void sample_trails(const chunk *work) {
    const mote_trail_clock *clock = &work->step->trail;
    const mote_span span = work->span;
    int samples = span.layout->samples;
    for (int back = 0; back < clock->fresh; back++) {
        float ago =
            (float)clock->age + (float)back * mote_sample_interval(&work->step->layer->def.trail);
        int row = mote_sample_row(span.layout, (clock->newest - back + samples) % samples);
        for (int v = 0, i = 0; v < work->vectors; v++, i += WIDE) {
            wide share = w_clamp(w_div(w_plus(work->elapsed[v], -ago), work->moving[v]), 0, 1);
            wide3 slowed =
                w3_sub(work->first_travel[v], load3(&span, mote_travel_stream(span.layout), i));
            wide3 way = w3_along(work->move[v], slowed,
                                 w_mul(w_sub(w_set(1), share), w_times(work->moving[v], 0.5F)));
            store_row3(&span, row, i, w3_along(load3(&span, MOTE_POSITION, i), way, share));
        }
    }
}

static void finish(const chunk *work) {
    const mote_span span = work->span;
    for (int v = 0, i = 0; v < work->vectors; v++, i += WIDE) {
        wide age = load(&span, MOTE_AGE, i);
        if (mote_has(span.layout, MOTE_AGE_BEFORE)) {
            store(&span, MOTE_AGE_BEFORE, i, age);
        }
        store(&span, MOTE_AGE, i, w_add(age, work->elapsed[v]));
        store3(&span, MOTE_POSITION, i,
               w3_clamp(w3_add(load3(&span, MOTE_POSITION, i), work->move[v]), FARTHEST));
    }
}

static void move(chunk *work) {
    const mote_motion *motion = &work->step->layer->def.motion;
    unsigned features = work->step->layer->features;
    if (features & MOTE_USES_THRUST) {
        add_thrust(work);
    }
    if (features & MOTE_USES_RADIAL) {
        add_radial(work);
    }
    mote_apply_forces(work);
    integrate(work);
    if (features & MOTE_USES_JITTER) {
        jitter(work, MOTE_VELOCITY, motion->velocity_jitter, FARTHEST);
        jitter(work, MOTE_HEADING, motion->heading_jitter, 1e3F);
    }
    if (features & MOTE_USES_SPEED_LIMIT) {
        limit_speed(work);
    }
    if (features & MOTE_USES_GUIDANCE) {
        guide(work);
    }
    mote_collide(work);
    if (features & (MOTE_USES_GUIDANCE | MOTE_USES_AIM)) {
        note_travel(work);
    }
}

void mote_advance(const mote_step *step, const mote_span *span, const float *times) {
    chunk work;
    work.step = step;
    for (int first = 0; first < span->count; first += MOTE_CHUNK) {
        work.span = mote_slice(span, first, MOTE_CHUNK);
        work.vectors = (work.span.count + WIDE - 1) / WIDE;
        work.following = span->count - first - MOTE_CHUNK;
        begin(&work, times ? times + first : NULL);
        if (step->remains) {
            memset(work.move, 0, (size_t)work.vectors * sizeof *work.move);
        } else {
            move(&work);
        }
        sample_trails(&work);
        finish(&work);
    }
}
