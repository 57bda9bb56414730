#include "sim/collision/casts.h"

#include "sim/collision/level.h"
#include "sim/state.h"

#include <float.h>

// A move in the world.
typedef struct segment {
    dvec from, to;
} segment;

// The host knows nothing of the skin, so a particle could sink through it unseen, and end so near a
// surface that rounding takes it across. Each cast therefore goes half a skin too far. And where a
// step's fall is this few skins, another first feels for the ground under the particle.
enum { FELT_SKINS = 4 };

static bool feels_for_ground(const mote_solver *solver) {
    const double fall = d_length(solver->gained) * solver->time / 2;
    return fall > 0 && fall < FELT_SKINS * solver->rest.skin;
}

static segment segment_of(const mote_solver *solver, const mote_level_view *view,
                          const mote_step *step, bool feels) {
    const dvec zero = {0, 0, 0};
    const mote_sweep *rest = &solver->rest;
    const dvec from =
        d_along(d_add(rest->start, d_from(step->origin)), view->velocity, rest->time + rest->early);
    const dvec move = d_along(rest->move, view->velocity, -rest->time);
    return (segment){
        from, feels ? d_along(from, d_normalize(solver->gained, zero), FELT_SKINS * rest->skin)
                    : d_along(d_add(from, move), d_normalize(move, zero), rest->skin / 2)};
}

static dvec normal_of(const mote_hit *hit, const mote_level_view *view) {
    const dvec normal = {hit->normal.x, hit->normal.y, view->is_flat ? 0 : hit->normal.z};
    return d_normalize(normal, (dvec){0, 0, 0});
}

static mote_hit_fault find_fault(const mote_hit *hit, const mote_caster *caster) {
    if (hit->surface < 0 || hit->surface > caster->surfaces.last) {
        return MOTE_BAD_HIT_SURFACE;
    }
    if (!mote_within(hit->fraction, 0, 1)) {
        return MOTE_BAD_HIT_FRACTION;
    }
    if (!mote_bounded(hit->normal, FLT_MAX) || mote_is_zero(hit->normal)) {
        return MOTE_BAD_HIT_NORMAL;
    }
    if (!mote_within(hit->depth, 0, MOTE_MAX_MAGNITUDE)) {
        return MOTE_BAD_HIT_DEPTH;
    }
    return mote_bounded(hit->velocity, MOTE_MAX_MAGNITUDE) ? MOTE_HIT_IS_SOUND
                                                           : MOTE_BAD_HIT_VELOCITY;
}

// A hit is a plane, which is met like any other. It replaces a later `contact`.
static void meet_hit(const mote_obstacles *obstacles, const mote_solver *solver, segment cast,
                     const mote_hit *hit, mote_contact *contact) {
    const mote_level_view *view = &obstacles->view;
    const mote_caster *caster = &obstacles->level->caster;
    const mote_hit_fault fault = find_fault(hit, caster);
    if (fault != MOTE_HIT_IS_SOUND) {
        mote_atomic_store(&obstacles->level->fault, (int)fault);
        return;
    }
    const dvec normal = normal_of(hit, view);
    const dvec own = {hit->velocity.x, hit->velocity.y, view->is_flat ? 0 : hit->velocity.z};
    mote_contact found = {.velocity = d_add(view->velocity, own),
                          .is_late = true,
                          .response = caster->surfaces.responses[hit->surface]};
    if (!(caster->surfaces.group_bits[hit->surface] & view->mask) || d_largest(normal) == 0 ||
        mote_solver_rides_with(solver, found.velocity)) {
        return;
    }
    mote_sweep seen = solver->rest;
    seen.start = d_scale(d_sub(cast.from, cast.to), hit->fraction);
    seen.move = d_along(seen.move, view->velocity, -seen.time);
    if (mote_sweep_plane(&seen, normal, hit->depth, &found) && found.order < contact->order &&
        found.depth - d_dot(seen.move, normal) * (1 - found.share) > seen.slop) {
        // The solver has a surface go on moving, but this one is already where it ends.
        found.depth -= d_dot(own, normal) * seen.time * (1 - found.share);
        *contact = found;
    }
}

static void include_point(mote_box *box, mote_vec3 p) {
    box->min = (mote_vec3){mote_min(box->min.x, p.x), mote_min(box->min.y, p.y),
                           mote_min(box->min.z, p.z)};
    box->max = (mote_vec3){mote_max(box->max.x, p.x), mote_max(box->max.y, p.y),
                           mote_max(box->max.z, p.z)};
}

// Solvers that have a sweep to make, and the earliest contact that is known for each.
typedef struct batch {
    const mote_obstacles *obstacles;
    const mote_layer *layer;
    const mote_step *step;
    int count;
    mote_solver *solvers[MOTE_CAST_BATCH];
    mote_contact contacts[MOTE_CAST_BATCH];
} batch;

static void cast_batch(batch *all, bool feels) {
    const mote_level_view *view = &all->obstacles->view;
    const mote_instance *instance = all->step->instance;
    int asked[MOTE_CAST_BATCH];
    mote_vec3 from[MOTE_CAST_BATCH];
    mote_vec3 to[MOTE_CAST_BATCH];
    mote_hit hits[MOTE_CAST_BATCH];
    mote_box bounds = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    int count = 0;
    for (int i = 0; i < all->count; i++) {
        if (!feels || feels_for_ground(all->solvers[i])) {
            const segment cast = segment_of(all->solvers[i], view, all->step, feels);
            from[count] = d_rounded(cast.from);
            to[count] = d_rounded(cast.to);
            include_point(&bounds, from[count]);
            include_point(&bounds, to[count]);
            hits[count] = (mote_hit){0};
            asked[count++] = i;
        }
    }
    if (count == 0) {
        return;
    }
    const mote_moves moves = {.emitter = mote_id_of(instance),
                              .tag = instance->tag,
                              .layer = (int)(all->layer - instance->effect->compiled.layers),
                              .count = count,
                              .from = from,
                              .to = to,
                              .bounds = bounds,
                              .mask = view->mask,
                              .radius = (float)view->radius};
    const mote_caster *caster = &all->obstacles->level->caster;
    caster->cast(caster->user, &moves, hits);
    for (int n = 0; n < count; n++) {
        if (hits[n].surface != 0) {
            meet_hit(all->obstacles, all->solvers[asked[n]],
                     (segment){d_from(from[n]), d_from(to[n])}, &hits[n], &all->contacts[asked[n]]);
        }
    }
}

void mote_solve_with_casts(const mote_obstacles *obstacles, const mote_layer *layer,
                           const mote_step *step, mote_solver *solvers, int count) {
    batch all;
    all.obstacles = obstacles;
    all.layer = layer;
    all.step = step;
    all.count = count;
    for (int i = 0; i < count; i++) {
        all.solvers[i] = &solvers[i];
        all.contacts[i].order = INFINITY;
    }
    cast_batch(&all, true);
    while (all.count > 0) {
        cast_batch(&all, false);
        int left = 0;
        for (int i = 0; i < all.count; i++) {
            if (mote_solver_sweep(all.solvers[i], obstacles, &all.contacts[i])) {
                all.solvers[left] = all.solvers[i];
                all.contacts[left++].order = INFINITY;
            }
        }
        all.count = left;
    }
}
