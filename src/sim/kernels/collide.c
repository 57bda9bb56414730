// Collisions. Whole vectors of moves are tested against each collider's bounds, and only the
// particles that come near one go to the solver in sim/collision/.
#include "sim/collision/movement.h"
#include "sim/collision/solver.h"
#include "sim/kernels/motion.h"

// The test's margin, as a share of the numbers in it: more than the skin and its own rounding.
#define MARGIN ((float)(4 * MOTE_SKIN))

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
    for (int i = 0; i < def->collider_count; i++) {
        add_solid(all, work, step, &movement, &def->colliders[i], &layer->collider_axes[i], NULL);
    }
    for (int i = 0; def->world_colliders && i < world->collider_count; i++) {
        add_solid(all, work, step, &movement, &world->colliders[i],
                  &world->collider_axes[layer->axes - 2][i], &world->collider_travel[i]);
    }
}

// ---- Finding the particles that are near ----

// Vectors of one emitter, and a bit for each of their lanes that may touch something.
typedef struct candidates {
    int first, end;
    wide margins[CHUNK_VECTORS];
    unsigned lanes[CHUNK_VECTORS];
} candidates;

// A solid's numbers as floats.
typedef struct outline {
    mote_vec3 centre, velocity, axes[3];
    float half[3], radius, half_length, margin;
} outline;

WIDE_INLINE wide size_of(wide3 v) {
    return w_max(w_max(w_abs(v.x), w_abs(v.y)), w_abs(v.z));
}

WIDE_INLINE wmask nears_box(const outline *box, wide3 start, wide3 end, wide margin, bool solid) {
    wide gap = w_set(-INFINITY);
    for (int i = 0; i < (solid ? 3 : 2); i++) {
        wide from = w3_dot(start, w3_set(box->axes[i]));
        wide to = w3_dot(end, w3_set(box->axes[i]));
        gap =
            w_max(gap, w_plus(w_max(w_min(from, to), w_times(w_max(from, to), -1)), -box->half[i]));
    }
    return w_less(gap, margin);
}

WIDE_INLINE wmask nears_wall(const outline *room, bool is_box, wide3 end, wide margin, bool solid) {
    if (!is_box) {
        wide3 axis = w3_set(room->axes[1]);
        wide along = w_clamp(w3_dot(end, axis), -room->half_length, room->half_length);
        return w_less(w_set(room->radius),
                      w_add(w3_length(w3_sub(end, w3_scale(axis, along))), margin));
    }
    wide gap = w_set(INFINITY);
    for (int i = 0; i < (solid ? 3 : 2); i++) {
        gap = w_min(gap, w_sub(w_set(room->half[i]), w_abs(w3_dot(end, w3_set(room->axes[i])))));
    }
    return w_less(gap, margin);
}

WIDE_INLINE void find_near_solid(const motion *work, const mote_solid *body, candidates *found,
                                 bool solid) {
    const outline shape = {
        d_rounded(body->centre),
        d_rounded(body->velocity),
        {d_rounded(body->axes[0]), d_rounded(body->axes[1]), d_rounded(body->axes[2])},
        {(float)body->half[0], (float)body->half[1], (float)body->half[2]},
        (float)body->radius,
        (float)body->half_length,
        MARGIN * (float)d_largest(body->centre)};
    const bool moves = !mote_is_zero(shape.velocity);
    const float side = body->hollow ? -1.0F : 1.0F;
    for (int v = found->first; v < found->end; v++) {
        wide3 start = w3_sub(load3(work->layout, vector_at(work->chunk, v), MOTE_POSITION, solid),
                             w3_set(shape.centre));
        wide3 end = w3_add(start, get3(&work->move[v], solid));
        wide margin = w_plus(found->margins[v], shape.margin);
        if (moves) {
            start = w3_along(start, w3_set(shape.velocity), work->elapsed[v]);
            end = w3_along(end, w3_set(shape.velocity), w_sub(work->elapsed[v], work->moving[v]));
            margin = w_mul_add(size_of(start), w_set(MARGIN), margin);
        }
        wmask is_near;
        if (body->kind == MOTE_COLLIDER_PLANE) {
            is_near = w_less(
                w_times(w_plus(w3_dot(end, w3_set(shape.axes[1])), -shape.radius), side), margin);
        } else if (body->hollow) {
            is_near = nears_wall(&shape, body->kind == MOTE_COLLIDER_BOX, end, margin, solid);
        } else {
            is_near = nears_box(&shape, start, end, margin, solid);
        }
        found->lanes[v] |= w_bits(is_near);
    }
}

WIDE_INLINE void find_near(const motion *work, const mote_obstacles *all, candidates *found,
                           bool solid) {
    for (int v = found->first; v < found->end; v++) {
        wide3 start = load3(work->layout, vector_at(work->chunk, v), MOTE_POSITION, solid);
        wide size = w_add(size_of(start), size_of(get3(&work->move[v], solid)));
        found->margins[v] = w_times(w_plus(size, (float)all->magnitude), MARGIN);
        found->lanes[v] = 0;
    }
    for (int i = 0; i < all->count; i++) {
        find_near_solid(work, &all->solids[i], found, solid);
    }
}

// ---- One particle ----

static float get_lane(const wide *values, int lane) {
    float value = 0;
    memcpy(&value, (const char *)values + (size_t)lane * sizeof value, sizeof value);
    return value;
}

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
static void solve_lane(motion *work, const mote_obstacles *all, int v, int lane) {
    const mote_layout *layout = work->layout;
    const bool solid = layout->axes == 3;
    const bool guided = work->layer->features & MOTE_USES_GUIDANCE;
    float *at = vector_at(work->chunk, v) + lane;
    float *velocity_rows = rows_of(layout, at, MOTE_VELOCITY, solid);
    const dvec guidance = guided ? get_lane3(&work->guidance[v], lane, solid) : (dvec){0, 0, 0};
    const double pace = guided ? get_lane(&work->pace[v], lane) : 1;
    const double time = get_lane(&work->moving[v], lane);
    mote_flight flight = {
        .start = read_rows(rows_of(layout, at, MOTE_POSITION, solid), solid),
        .move = get_lane3(&work->move[v], lane, solid),
        .first_velocity =
            d_scale(d_add(get_lane3(&work->first_velocity[v], lane, solid), guidance), pace),
        .last_velocity = d_scale(d_add(read_rows(velocity_rows, solid), guidance), pace),
        .time = time,
        .early = get_lane(&work->elapsed[v], lane) - time};
    mote_impact impact;
    if (!mote_solve_flight(all, &flight, &impact)) {
        return;
    }
    set_lane(&work->move[v].x, lane, flight.move.x);
    set_lane(&work->move[v].y, lane, flight.move.y);
    if (solid) {
        set_lane(&work->move[v].z, lane, flight.move.z);
    }
    if (fabs(pace) > 1e-6) {
        write_rows(velocity_rows, d_along(d_scale(guidance, -1), flight.last_velocity, 1 / pace),
                   solid);
    }
    if (impact.happened) {
        note_impact(work, v, lane, &impact);
    }
}

void mote_collide(motion *work) {
    mote_obstacles all;
    candidates found;
    for (found.first = 0; found.first < work->vectors; found.first = found.end) {
        const int owner = owner_of(work->chunk, found.first);
        found.end = found.first + GROUP_VECTORS;
        while (found.end < work->vectors && owner_of(work->chunk, found.end) == owner) {
            found.end += GROUP_VECTORS;
        }
        place_obstacles(&all, work, &work->source->steps[owner]);
        if (work->layout->axes == 3) {
            find_near(work, &all, &found, true);
        } else {
            find_near(work, &all, &found, false);
        }
        for (int v = found.first; v < found.end; v++) {
            unsigned lanes = found.lanes[v] & w_bits(w_less(w_zero(), work->moving[v]));
            for (; lanes != 0; lanes &= lanes - 1) {
                solve_lane(work, &all, v, mote_lowest_bit(lanes));
            }
        }
    }
}
