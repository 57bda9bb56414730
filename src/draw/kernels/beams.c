#include "draw/kernels/beams.h"

#include "sim/parameters.h"
#include "sim/pose.h"

// One emitter's constants, measured as relative_position() is.
typedef struct beam_place {
    mote_vec3 shift; // from a particle to its head
    mote_vec3 end;
    mote_basis axes; // the emitter's, at its largest scale
    float scale;
} beam_place;

static mote_vec3 offset_of(const mote_instance *instance, const mote_layer *layer,
                           mote_bindable setting, mote_vec3 own, mote_vec3 emitter) {
    const mote_place place =
        mote_bound_place(instance, layer, setting, 0, (mote_place){own, false});
    const mote_basis basis = mote_stance_basis(mote_stance_of(&instance->transform), layer);
    mote_vec3 offset =
        place.in_world ? mote_subtract(place.point, emitter) : mote_apply(&basis, place.point);
    offset.z = layer->axes == 3 ? offset.z : 0;
    return offset;
}

static beam_place place_of(const look *now, const mote_view *view) {
    const mote_instance *instance = view->instance;
    const mote_layer *layer = now->layer;
    const mote_beam *beam = &layer->def.trail.beam;
    const mote_pool *pool = &instance->pools[layer - instance->effect->compiled.layers];
    const mote_vec3 emitter =
        layer->def.space == MOTE_SPACE_LOCAL && view->lag > 0
            ? mote_between(pool->previous_origin, pool->origin, now->source->fraction)
            : instance->transform.position;
    const mote_stance stance = {
        instance->transform.rotation,
        mote_scale(mote_mirror_of(instance->transform.scale, layer->axes), pool->scale)};
    mote_vec3 end = mote_add(mote_subtract(emitter, view->offset),
                             offset_of(instance, layer, MOTE_BIND_BEAM_END, beam->end, emitter));
    end.z = layer->axes == 3 ? end.z : 0;
    return (beam_place){offset_of(instance, layer, MOTE_BIND_BEAM_START, beam->start, emitter), end,
                        mote_stance_basis(stance, layer), pool->scale};
}

// Each part is from -1 to 1.
static wide3 random_vector(wint seeds, int purpose, bool solid) {
    wide parts[3] = {w_zero(), w_zero(), w_zero()};
    for (int axis = 0; axis < 2 + solid; axis++) {
        parts[axis] = w_plus(w_times(sample_unit(seeds, purpose + axis), 2), -1);
    }
    return (wide3){parts[0], parts[1], parts[2]};
}

// Uniform over a ball, or a disc, of radius 1.
static wide3 random_point(wint seeds, bool solid) {
    const wide_angle round = w_angle(w_times(sample_unit(seeds, MOTE_FOR_BEAM), MOTE_TURN));
    const wide share = sample_unit(seeds, MOTE_FOR_BEAM + 1);
    const wide z = solid ? w_plus(w_times(sample_unit(seeds, MOTE_FOR_BEAM + 2), 2), -1) : w_zero();
    const wide across = w_sqrt(w_max(w_sub(w_set(1), w_mul(z, z)), w_zero()));
    return w3_scale((wide3){w_mul(round.cosine, across), w_mul(round.sine, across), z},
                    solid ? w_cube_root(share) : w_sqrt(share));
}

// Adds a random walk that is pinned at both ends, and goes only sideways. That has detail at every
// scale, as lightning does.
static void add_jitter(centre_line *line, const look *now, int v, const beam_place *place) {
    const mote_trail *trail = &now->layer->def.trail;
    const int last = trail->points - 1;
    const bool solid = now->layout->axes == 3;
    const wint flash = w_truncate(w_times(now->age[v], trail->beam.jitter_rate));
    wint seeds = w_mix(wi_add(now->seeds[v], flash));
    wide3 walk[MOTE_MAX_TRAIL_POINTS] = {w3_zero()};
    for (int n = 1; n <= last; n++) {
        seeds = w_mix(wi_add(seeds, wi_set(1)));
        walk[n] = w3_add(walk[n - 1], random_vector(seeds, MOTE_FOR_BEAM + 3, solid));
    }
    // A step's variance is 1/3, and the middle of the pinned walk has a quarter of their sum.
    const wide amount = w_set(trail->beam.jitter * sqrtf(12 / (float)last));
    const wide3 way = unit_or_zero(w3_sub(line->at[last].point, line->at[0].point), true);
    for (int n = 1; n < last; n++) {
        const wide3 pinned = w3_along(walk[n], walk[last], w_set((float)-n / (float)last));
        const wide3 offset = w3_apply(&place->axes, pinned);
        const wide3 aside = w3_sub(offset, w3_scale(way, w3_dot(offset, way)));
        line->at[n].point = w3_along(line->at[n].point, aside, amount);
    }
}

void mote_find_beam_steps(centre_line *line, const look *now, int v) {
    const mote_trail *trail = &now->layer->def.trail;
    const bool solid = now->layout->axes == 3;
    const beam_place place = place_of(now, view_of(now->source, v));
    const wide3 head = w3_add(relative_position(now->source, v, solid), w3_set(place.shift));
    wide3 tail = w3_set(place.end);
    if (trail->beam.scatter > 0) {
        tail = w3_along(tail, w3_apply(&place.axes, random_point(now->seeds[v], solid)),
                        w_set(trail->beam.scatter));
    }
    for (int n = 0; n < trail->points; n++) {
        const float along = (float)n / (float)(trail->points - 1);
        line->at[n].point = w3_along(w3_lerp(head, tail, w_set(along)), w3_set(trail->beam.sag),
                                     w_set(4 * along * (1 - along) * place.scale));
    }
    if (trail->beam.jitter > 0) {
        add_jitter(line, now, v, &place);
    }
    for (int n = 0; n < trail->points; n++) {
        line_point *at = &line->at[n];
        at->point = w3_select(now->shown[v], w3_clamp(at->point, FARTHEST), w3_zero());
        if (n > 0) {
            at[-1].square = square_of(w3_sub(at[-1].point, at->point), solid);
            at[-1].reciprocal = w_div(w_set(1), w_sqrt(at[-1].square));
        }
    }
}
