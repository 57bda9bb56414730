// Targets: easing to a point, or homing on it, and arriving there.
#include "sim/kernels/bound.h"
#include "sim/kernels/motion.h"
#include "sim/kernels/shapes.h"

// A shorter move's change in the pull is mostly rounding, and is not taken for a velocity.
#define SHORTEST_MOVE 1e-4F

WIDE_INLINE wide length_of(wide3 v, bool solid) {
    return w_sqrt(square_of(v, solid));
}

// Evenly within the unit ball, or disc.
static wide3 scattered(wint seed, bool solid) {
    const wide share = sample_unit(seed, MOTE_FOR_TARGET_A);
    if (solid) {
        return w3_scale(in_cap(2, seed, MOTE_FOR_TARGET_B, MOTE_FOR_TARGET_C), w_cube_root(share));
    }
    const wide_angle angle = w_angle(w_times(sample_unit(seed, MOTE_FOR_TARGET_B), MOTE_TURN));
    return w3_scale((wide3){angle.cosine, angle.sine, w_zero()}, w_sqrt(share));
}

static void find_goals(motion *work, bool solid) {
    const mote_target_def *def = &work->layer->def.motion.target;
    mote_vec3 centres[MOTE_CHUNK];
    for (int owner = 0; owner < work->chunk->owner_count; owner++) {
        const mote_step *step = &work->source->steps[owner];
        const mote_place place =
            mote_bound_place(step->instance, work->layer, MOTE_BIND_TARGET_POSITION, 0,
                             (mote_place){def->position, def->in_world});
        centres[owner] = place_point(step, place.point, place.in_world, solid);
    }
    for (int v = 0; v < work->vectors; v++) {
        wide3 goal = w3_set(centres[owner_of(work->chunk, v)]);
        if (def->scatter > 0) {
            const wide3 offset =
                w3_apply(&step_of(work->source, v)->pose.basis, scattered(work->seeds[v], solid));
            goal = w3_along(goal, offset, w_set(def->scatter));
        }
        put3(&work->goals[v], w3_clamp(goal, FARTHEST), solid);
    }
}

WIDE_INLINE wide3 way_to_goal(const motion *work, int v, bool solid) {
    return w3_sub(get3(&work->goals[v], solid),
                  load3(work->layout, vector_at(work->chunk, v), MOTE_POSITION, solid));
}

// The seconds of its move that are past the delay.
WIDE_INLINE wide homing_time(const motion *work, int v) {
    const wide age = load(work->layout, vector_at(work->chunk, v), MOTE_AGE);
    const wide waits = w_max(w_sub(w_set(work->layer->def.motion.target.delay), age), w_zero());
    return w_max(w_sub(work->moving[v], waits), w_zero());
}

// Exact while the direction to the goal holds.
void mote_steer_home(motion *work) {
    const bool solid = work->layout->axes == 3;
    const wide steering = w_set(work->layer->def.motion.target.steering);
    wide speeds[CHUNK_VECTORS];
    float factors[MOTE_CHUNK];
    const bool is_bound = find_bound_factors(work->source, MOTE_BIND_TARGET_SPEED, factors);
    find_goals(work, solid);
    mote_tracks_at(&work->layer->motion[MOTE_TARGET_SPEED], work->seeds, work->t, work->vectors,
                   speeds);
    for (int v = 0; v < work->vectors; v++) {
        float *at = vector_at(work->chunk, v);
        const float factor = step_of(work->source, v)->pose.scale *
                             (is_bound ? factors[owner_of(work->chunk, v)] : 1);
        const wide3 wanted = w3_scale(unit_or_zero(way_to_goal(work, v, solid), solid),
                                      w_clamp(w_times(speeds[v], factor), 0, FARTHEST));
        const wide3 velocity = load3(work->layout, at, MOTE_VELOCITY, solid);
        const wide3 pull = w3_scale(w3_sub(wanted, velocity), steering);
        const glide by = glide_for(homing_time(work, v), steering);
        store3(work->layout, at, MOTE_VELOCITY, flush_tiny3(w3_along(velocity, pull, by.reach)),
               solid);
        put3(&work->move[v],
             w3_clamp(w3_along(get3(&work->move[v], solid), pull, by.fall), FARTHEST), solid);
    }
}

// One that is closing, and would go as far as its goal, goes straight there. So it cannot circle.
static void end_moves_at_goals(motion *work, bool solid) {
    for (int v = 0; v < work->vectors; v++) {
        const wide3 way = way_to_goal(work, v, solid);
        const wide3 move = get3(&work->move[v], solid);
        const wide distance = length_of(way, solid);
        const wide reach = length_of(move, solid);
        const wmask closes =
            w_either(w_less(w_zero(), w3_dot(move, way)), w_at_most(reach, w_zero()));
        const wmask arrives = w_both(w_both(w_less(w_zero(), homing_time(work, v)), closes),
                                     w_at_most(distance, reach));
        const wide until = w_mul(work->moving[v], w_clamp(w_div(distance, reach), 0, 1));
        work->arriving[v] = w_select(arrives, until, w_set(INFINITY));
        put3(&work->move[v], w3_select(arrives, way, move), solid);
    }
}

// Only the pull is stored, so whatever else moves the particle moves where it would have been.
static void ease(motion *work, bool solid) {
    const mote_layout *layout = work->layout;
    wide t[CHUNK_VECTORS];
    wide shares[CHUNK_VECTORS];
    find_goals(work, solid);
    int v = 0;
    do { // a chunk is never empty, which the compiler cannot know
        float *at = vector_at(work->chunk, v);
        const wide age = w_add(load(layout, at, MOTE_AGE), work->elapsed[v]);
        const wide life = load(layout, at, MOTE_LIFE);
        const wmask ends = w_both(w_at_most(life, age), w_less(w_zero(), work->moving[v]));
        t[v] = w_select(ends, w_set(1), fraction_at(work->chunk, at, age, life));
        work->arriving[v] = w_select(ends, work->moving[v], w_set(INFINITY));
    } while (++v < work->vectors);
    mote_curves_at(&work->layer->target_curve, t, work->vectors, shares);
    for (v = 0; v < work->vectors; v++) {
        float *at = vector_at(work->chunk, v);
        const wide3 move = get3(&work->move[v], solid);
        const wide3 before = load3(layout, at, MOTE_PULL, solid);
        const wide3 gap = w3_sub(w3_add(way_to_goal(work, v, solid), before), move);
        const wide3 pull = w3_select(w_less(w_zero(), work->moving[v]),
                                     w3_clamp(w3_scale(gap, shares[v]), FARTHEST), before);
        const wide3 change = w3_sub(pull, before);
        const wide rate = w_div(w_set(1), w_max(work->moving[v], w_set(SHORTEST_MOVE)));
        store3(layout, at, MOTE_PULL, pull, solid);
        put3(&work->move[v], w3_clamp(w3_add(move, change), FARTHEST), solid);
        put3(&work->orbiting[v], w3_along(get3(&work->orbiting[v], solid), change, rate), solid);
    }
}

void mote_seek_target(motion *work) {
    if (work->layer->def.motion.target.kind == MOTE_TARGET_EASE) {
        ease(work, work->layout->axes == 3);
    } else {
        end_moves_at_goals(work, work->layout->axes == 3);
    }
}

// Whether the move, as colliders have left it, ends at the goal to within rounding.
WIDE_INLINE wmask ends_at_goal(const motion *work, int v, bool solid) {
    const wide3 way = way_to_goal(work, v, solid);
    wide size = w_add(length_of(way, solid), length_of(get3(&work->goals[v], solid), solid));
    if (mote_has(work->layout, MOTE_PULL)) {
        size =
            w_add(size, length_of(load3(work->layout, vector_at(work->chunk, v), MOTE_PULL, solid),
                                  solid));
    }
    return w_at_most(length_of(w3_sub(way, get3(&work->move[v], solid)), solid),
                     w_plus(w_times(size, 1e-5F), 1e-6F));
}

void mote_note_arrivals(motion *work) {
    const mote_layout *layout = work->layout;
    const bool is_homing = work->layer->def.motion.target.kind == MOTE_TARGET_HOME;
    for (int v = 0; v < work->vectors; v++) {
        wmask arrived = w_at_most(work->arriving[v], work->moving[v]);
        if (!w_bits(arrived)) {
            continue;
        }
        arrived = w_both(arrived, ends_at_goal(work, v, layout->axes == 3));
        float *at = vector_at(work->chunk, v);
        if (mote_has(layout, MOTE_ARRIVED)) {
            store(layout, at, MOTE_ARRIVED,
                  w_select(arrived, w_set(1), load(layout, at, MOTE_ARRIVED)));
        }
        if (is_homing) {
            cut_lives(layout, at, arrived, w_add(load(layout, at, MOTE_AGE), work->arriving[v]));
            work->moving[v] = w_select(arrived, work->arriving[v], work->moving[v]);
        }
    }
}
