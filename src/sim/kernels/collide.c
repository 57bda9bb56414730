// Collisions: placing the colliders, and taking the particles that come near one through the solver
// in sim/collision/.
#include "sim/collision/casts.h"
#include "sim/collision/movement.h"
#include "sim/kernels/bounce.h"
#include "sim/kernels/near.h"

#if defined(_MSC_VER)
#define NOT_INLINED __declspec(noinline)
#else
#define NOT_INLINED __attribute__((noinline))
#endif

// ---- Placing colliders ----

static dvec place_unit(const mote_step *step, mote_vec3 direction, bool in_world, bool solid) {
    return d_normalize(d_from(place_direction(step, direction, in_world, solid)), (dvec){0, 0, 0});
}

static void place_axes(mote_solid *placed, const mote_step *step, const mote_basis *axes,
                       bool in_world, bool solid) {
    const dvec x = d_normalize(place_unit(step, axes->x, in_world, solid), (dvec){1, 0, 0});
    const dvec y = place_unit(step, axes->y, in_world, solid);
    const dvec across = fabs(x.z) < 0.9 ? (dvec){-x.y, x.x, 0} : (dvec){0, x.z, -x.y};
    const dvec z = d_normalize(d_cross(x, y), d_normalize(d_cross(x, across), x));
    placed->axes[0] = x;
    placed->axes[1] = d_cross(z, x); // square again, after an uneven scale
    placed->axes[2] = z;
}

static void place_shape(mote_solid *placed, const motion *work, const mote_step *step,
                        const mote_collider *collider, const mote_basis *axes, bool in_world) {
    const bool solid = work->layout->axes == 3;
    const double scale = in_world ? 1 : step->pose.scale;
    const double grown = (collider->hollow ? -1.0 : 1.0) *
                         work->layer->def.motion.collision_radius * step->pose.scale;
    *placed = (mote_solid){
        .centre = d_from(place_point(step, collider->position, in_world, solid)),
        .bounds = {INFINITY, INFINITY, INFINITY},
        .axes = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
        .radius = grown,
        .kind = collider->kind,
        .hollow = collider->hollow,
        .response = {collider->bounce, collider->friction, collider->kill},
    };
    if (collider->kind == MOTE_COLLIDER_PLANE) {
        placed->axes[1] = place_unit(step, collider->normal, in_world, solid);
        return;
    }
    if (collider->kind != MOTE_COLLIDER_SPHERE) {
        place_axes(placed, step, axes, in_world, solid);
    }
    placed->radius = d_max(collider->radius * scale + grown, 0);
    placed->half_length =
        collider->kind == MOTE_COLLIDER_CAPSULE ? collider->length * scale / 2 : 0;
    dvec bounds = {0, 0, 0};
    for (int i = 0; i < 3; i++) {
        const dvec axis = placed->axes[i];
        placed->half[i] = collider->kind != MOTE_COLLIDER_BOX
                              ? placed->radius + (i == 1 ? placed->half_length : 0)
                          : i == 2 && !solid
                              ? 4 * (double)FARTHEST
                              : d_max(mote_part(collider->size, i) * scale / 2 + grown, 0);
        bounds = d_along(bounds, (dvec){fabs(axis.x), fabs(axis.y), fabs(axis.z)}, placed->half[i]);
    }
    placed->bounds = collider->hollow ? placed->bounds : bounds;
}

// The size of the floats that placed it, beyond that of a particle which touches it. They are
// rounded fewer times than a particle's, so a quarter is enough.
static double magnitude_of(const mote_solid *placed, const mote_step *step, bool in_world,
                           bool solid) {
    const dvec bounds = {placed->bounds.x, placed->bounds.y, solid ? placed->bounds.z : 0};
    const dvec origin = {step->origin.x, step->origin.y, solid ? step->origin.z : 0};
    return (d_min(d_largest(placed->centre), d_largest(bounds)) +
            d_largest(placed->velocity) * step->dt + (in_world ? d_largest(origin) : 0)) /
           4;
}

// `travel` is how far it goes in the world in this update.
static void add_solid(mote_obstacles *all, const motion *work, const mote_step *step,
                      const mote_movement *movement, const mote_collider *collider,
                      const mote_basis *axes, const mote_vec3 *travel) {
    if (!(work->layer->def.motion.collision_mask >> collider->group & 1)) {
        return;
    }
    const bool in_world = travel || collider->in_world;
    mote_solid *placed = &all->solids[all->count];
    place_shape(placed, work, step, collider, axes, in_world);
    placed->velocity = in_world ? movement->fixed : movement->attached;
    if (travel) {
        placed->centre = d_along(placed->centre, d_from(*travel), -movement->left);
        placed->velocity = d_along(placed->velocity, d_from(*travel), movement->rate);
    }
    if (work->layout->axes == 2) {
        placed->centre.z = placed->velocity.z = 0;
    }
    all->magnitude =
        d_max(all->magnitude, magnitude_of(placed, step, in_world, work->layout->axes == 3));
    all->count += d_largest(placed->axes[1]) > 0; // A plane that faces along z is not in 2D.
}

static void place_obstacles(mote_obstacles *all, const motion *work, const mote_step *step) {
    const mote_layer *layer = work->layer;
    const mote_motion *def = &layer->def.motion;
    const mote_surroundings *world = work->source->world;
    const mote_movement movement = mote_movement_of(step, layer, world);
    all->count = 0;
    all->magnitude = 0;
    all->all_kill = def->kill_on_contact;
    for (int i = 0; i < def->collider_count; i++) {
        add_solid(all, work, step, &movement, &def->colliders[i], &layer->collider_axes[i], NULL);
    }
    for (int i = 0; def->world_colliders && i < world->collider_count; i++) {
        add_solid(all, work, step, &movement, &world->colliders[i],
                  &world->collider_axes[layer->axes - 2][i], &world->collider_travel[i]);
    }
    mote_place_level(all, step, layer, world, &movement);
}

// ---- One particle ----

static void set_lane(wide *values, int lane, double value) {
    const float rounded = (float)d_clamp(value, -FARTHEST, FARTHEST);
    memcpy((char *)values + (size_t)lane * sizeof rounded, &rounded, sizeof rounded);
}

static dvec get_lane3(const wide3 *values, int lane, bool solid) {
    return (dvec){get_lane(&values->x, lane), get_lane(&values->y, lane),
                  solid ? get_lane(&values->z, lane) : 0};
}

static dvec read_rows(const float *x, bool solid) {
    const float *y = x + MOTE_LANES;
    return (dvec){*x, *y, solid ? y[MOTE_LANES] : 0};
}

static void write_rows(float *x, dvec v, bool solid) {
    const double parts[] = {v.x, v.y, v.z};
    for (size_t i = 0; i < (solid ? 3U : 2U); i++) {
        x[i * MOTE_LANES] = (float)d_clamp(parts[i], -FARTHEST, FARTHEST);
    }
}

static void note_impact(motion *work, int v, int lane, const mote_impact *impact) {
    const mote_layout *layout = work->layout;
    float *at = vector_at(work->chunk, v) + lane;
    const float until = (float)impact->time;
    if (mote_has(layout, MOTE_IMPACT)) {
        *mote_at(layout, at, MOTE_IMPACT) = get_lane(&work->elapsed[v], lane) - until;
        write_rows(mote_at(layout, at, MOTE_CONTACT), impact->point, layout->axes == 3);
        write_rows(mote_at(layout, at, MOTE_NORMAL), impact->normal, layout->axes == 3);
    }
    if (impact->killed) {
        float *life = mote_at(layout, at, MOTE_LIFE);
        const float lived = mote_min(*mote_at(layout, at, MOTE_AGE) + until, *life);
        if (mote_has(layout, MOTE_CUT)) {
            *mote_at(layout, at, MOTE_CUT) += *life - lived;
        }
        *life = lived;
        set_lane(&work->moving[v], lane, until);
    }
}

// The solver works on the velocity of travel, (velocity + guidance) * pace.
typedef struct travel {
    dvec guidance;
    double pace;
} travel;

WIDE_INLINE travel travel_of(const motion *work, int v, int lane) {
    return work->layer->features & MOTE_USES_GUIDANCE
               ? (travel){get_lane3(&work->guidance[v], lane, work->layout->axes == 3),
                          get_lane(&work->pace[v], lane)}
               : (travel){{0, 0, 0}, 1};
}

static void start_lane(mote_solver *solver, const motion *work, const mote_obstacles *all, int v,
                       int lane) {
    const mote_layout *layout = work->layout;
    const bool solid = layout->axes == 3;
    float *at = vector_at(work->chunk, v) + lane;
    const travel by = travel_of(work, v, lane);
    const dvec first = get_lane3(&work->first_velocity[v], lane, solid);
    const dvec last = read_rows(rows_of(layout, at, MOTE_VELOCITY, solid), solid);
    const double time = get_lane(&work->moving[v], lane);
    const mote_flight flight = {.start =
                                    read_rows(rows_of(layout, at, MOTE_POSITION, solid), solid),
                                .move = get_lane3(&work->move[v], lane, solid),
                                .first_velocity = d_scale(d_add(first, by.guidance), by.pace),
                                .last_velocity = d_scale(d_add(last, by.guidance), by.pace),
                                .time = time,
                                .early = get_lane(&work->elapsed[v], lane) - time};
    mote_solver_start(solver, all, &flight);
}

static void finish_lane(const mote_solver *solver, motion *work, int v, int lane) {
    if (solver->contacts == 0) {
        return;
    }
    const mote_layout *layout = work->layout;
    const bool solid = layout->axes == 3;
    float *at = vector_at(work->chunk, v) + lane;
    const travel by = travel_of(work, v, lane);
    const dvec move =
        d_sub(solver->rest.start, read_rows(rows_of(layout, at, MOTE_POSITION, solid), solid));
    set_lane(&work->move[v].x, lane, move.x);
    set_lane(&work->move[v].y, lane, move.y);
    if (solid) {
        set_lane(&work->move[v].z, lane, move.z);
    }
    if (fabs(by.pace) > 1e-6) {
        write_rows(rows_of(layout, at, MOTE_VELOCITY, solid),
                   d_along(d_scale(by.guidance, -1), solver->last_velocity, 1 / by.pace), solid);
    }
    if (solver->impact.happened) {
        note_impact(work, v, lane, &solver->impact);
    }
}

// ---- One emitter's particles ----

static unsigned moving_lanes(const motion *work, int v) {
    return w_bits(w_less(w_zero(), work->moving[v]));
}

static void solve_near(motion *work, const mote_obstacles *all, int first, int end) {
    unsigned near_lanes[CHUNK_VECTORS];
    mote_find_near(work, all, first, end, near_lanes);
    for (int v = first; v < end; v++) {
        unsigned lanes = near_lanes[v] & moving_lanes(work, v);
        lanes = lanes && all->tiles ? mote_bounce_off_tiles(work, all, v, lanes) : lanes;
        for (; lanes != 0; lanes &= lanes - 1) {
            const int lane = mote_lowest_bit(lanes);
            mote_solver solver;
            start_lane(&solver, work, all, v, lane);
            for (bool goes_on = true; goes_on;) {
                mote_contact contact = {.order = INFINITY};
                goes_on = mote_solver_sweep(&solver, all, &contact);
            }
            finish_lane(&solver, work, v, lane);
        }
    }
}

// Only the host knows what is near, so every move is cast. Inlined, its solvers would take stack
// from every other world too.
static NOT_INLINED void solve_all(motion *work, const mote_obstacles *all, int first, int end) {
    mote_solver solvers[MOTE_CAST_BATCH];
    int places[MOTE_CAST_BATCH];
    for (int place = first * WIDE; place < end * WIDE;) {
        int count = 0;
        for (; place < end * WIDE && count < MOTE_CAST_BATCH; place++) {
            if (get_lane(&work->moving[place / WIDE], place % WIDE) > 0) {
                start_lane(&solvers[count], work, all, place / WIDE, place % WIDE);
                places[count++] = place;
            }
        }
        mote_solve_with_casts(all, work->layer, step_of(work->source, first), solvers, count);
        for (int i = 0; i < count; i++) {
            finish_lane(&solvers[i], work, places[i] / WIDE, places[i] % WIDE);
        }
    }
}

void mote_collide(motion *work) {
    mote_obstacles all;
    for (int first = 0, end = 0; first < work->vectors; first = end) {
        const int owner = owner_of(work->chunk, first);
        end = first + GROUP_VECTORS;
        while (end < work->vectors && owner_of(work->chunk, end) == owner) {
            end += GROUP_VECTORS;
        }
        place_obstacles(&all, work, &work->source->steps[owner]);
        if (all.has_caster) {
            solve_all(work, &all, first, end);
        } else if (!mote_bounce_off_plane(work, &all, first, end)) {
            solve_near(work, &all, first, end);
        }
    }
}
