// Collisions. The whole of a step's move is tested, so nothing tunnels through a thin solid.
#include "sim/kernels/motion.h"

// A collider as one emitter's particles meet it, grown by the particles' radius.
typedef struct obstacle {
    const mote_collider *collider;
    mote_vec3 centre;
    mote_basis axes;   // a box's; y is a plane's normal
    mote_basis to_box; // their inverse
    mote_vec3 half;    // a box's half extents
    float radius;      // a sphere's, or how far a plane is moved out
    float side;        // -1 if it is hollow, or else 1
} obstacle;

typedef struct surface {
    wide distance; // negative within the solid
    wide3 normal;
} surface;

static obstacle place_obstacle(const mote_layer *layer, const mote_step *step,
                               const mote_collider *collider, const mote_basis *axes,
                               bool in_world) {
    const bool solid = layer->axes == 3;
    float scale = in_world ? 1 : step->pose.scale;
    float side = collider->hollow ? -1.0F : 1.0F;
    float margin = side * layer->def.motion.collision_radius * step->pose.scale;
    obstacle placed = {.collider = collider,
                       .centre = place_point(step, collider->position, in_world, solid),
                       .radius = margin,
                       .side = side};
    if (collider->kind == MOTE_COLLIDER_PLANE) {
        placed.axes.y = place_direction(step, collider->normal, in_world, solid);
    } else if (collider->kind == MOTE_COLLIDER_SPHERE) {
        placed.radius = mote_max(collider->radius * scale + margin, 0);
    } else {
        mote_vec3 x = place_direction(step, axes->x, in_world, solid);
        mote_vec3 y = place_direction(step, axes->y, in_world, solid);
        mote_vec3 z = mote_normalize(mote_cross(x, y), (mote_vec3){0, 0, 1});
        y = mote_cross(z, x); // square again, after an uneven scale
        placed.axes = (mote_basis){x, y, z};
        placed.to_box = (mote_basis){{x.x, y.x, z.x}, {x.y, y.y, z.y}, {x.z, y.z, z.z}};
        placed.half =
            (mote_vec3){mote_max(collider->size.x * scale / 2 + margin, 0),
                        mote_max(collider->size.y * scale / 2 + margin, 0),
                        !solid ? 4 * FARTHEST : mote_max(collider->size.z * scale / 2 + margin, 0)};
    }
    return placed;
}

WIDE_INLINE surface box_surface(const obstacle *box, wide3 point) {
    wide3 local = w3_apply(&box->to_box, point);
    wide3 out = w3_sub((wide3){w_abs(local.x), w_abs(local.y), w_abs(local.z)}, w3_set(box->half));
    wmask by_y = w_less(out.x, out.y);
    wide distance = w_max(out.x, out.y);
    wmask by_z = w_less(distance, out.z);
    wide3 axis = w3_select(by_z, w3_set(box->axes.z),
                           w3_select(by_y, w3_set(box->axes.y), w3_set(box->axes.x)));
    wide along = w_select(by_z, local.z, w_select(by_y, local.y, local.x));
    return (surface){w_max(distance, out.z), w3_scale(axis, w_signed(w_set(1), along))};
}

// `point` is measured from the solid's centre, here and below.
WIDE_INLINE surface surface_near(const obstacle *body, wide3 point) {
    surface near;
    if (body->collider->kind == MOTE_COLLIDER_PLANE) {
        near = (surface){w_plus(w3_dot(point, w3_set(body->axes.y)), -body->radius),
                         w3_set(body->axes.y)};
    } else if (body->collider->kind == MOTE_COLLIDER_SPHERE) {
        near = (surface){w_plus(w3_length(point), -body->radius),
                         w3_normalize(point, w3_set((mote_vec3){0, 1, 0}))};
    } else {
        near = box_surface(body, point);
    }
    return body->side > 0 ? near
                          : (surface){w_times(near.distance, -1), w3_scale(near.normal, w_set(-1))};
}

// The shares of a move at which its line enters and leaves a sphere or box.
typedef struct crossing {
    wide enter, leave;
} crossing;

WIDE_INLINE crossing narrow(crossing so_far, wide start, wide move, float half) {
    wide speed = w_max(w_abs(move), w_set(1e-20F));
    wide ahead = w_signed(start, move);
    return (crossing){w_max(so_far.enter, w_div(w_sub(w_set(-half), ahead), speed)),
                      w_min(so_far.leave, w_div(w_sub(w_set(half), ahead), speed))};
}

WIDE_INLINE crossing cross_obstacle(const obstacle *body, wide3 start, wide3 move) {
    if (body->collider->kind == MOTE_COLLIDER_SPHERE) {
        wide square = w_max(w3_dot(move, move), w_set(WIDE_TINY));
        wide nearest = w_div(w_times(w3_dot(start, move), -1), square);
        wide3 miss = w3_along(start, move, nearest);
        wide half = w_sqrt(
            w_div(w_max(w_sub(w_set(body->radius * body->radius), w3_dot(miss, miss)), w_zero()),
                  square));
        return (crossing){w_sub(nearest, half), w_add(nearest, half)};
    }
    start = w3_apply(&body->to_box, start);
    move = w3_apply(&body->to_box, move);
    crossing all = {w_set(-INFINITY), w_set(INFINITY)};
    all = narrow(narrow(all, start.x, move.x, body->half.x), start.y, move.y, body->half.y);
    return narrow(all, start.z, move.z, body->half.z);
}

// Which moves touch the solid, and after what share of them.
WIDE_INLINE wmask find_touches(const obstacle *body, wide3 start, wide3 move, wide *share) {
    if (body->collider->kind != MOTE_COLLIDER_PLANE && body->side > 0) {
        crossing line = cross_obstacle(body, start, move);
        *share = w_clamp(line.enter, 0, 1);
        return w_less(*share, w_min(line.leave, w_set(1)));
    }
    // The free space is convex, so a move that ends in it never left it.
    wide after = surface_near(body, w3_add(start, move)).distance;
    wmask touches = w_less(after, w_zero());
    if (!w_bits(touches)) {
        return touches;
    }
    wide before = surface_near(body, start).distance;
    wide exit = body->collider->kind == MOTE_COLLIDER_PLANE
                    ? w_div(before, w_sub(before, after))
                    : cross_obstacle(body, start, move).leave;
    *share = w_keep(w_at_most(w_zero(), before), w_clamp(exit, 0, 1));
    return touches;
}

// The change in a velocity that meets a surface.
WIDE_INLINE wide3 rebound(wide3 velocity, wide3 normal, wide bounce, float friction) {
    wide along = w3_dot(velocity, normal);
    wide push = w_max(w_mul(along, w_sub(w_set(-1), bounce)), w_zero());
    wide3 change = w3_scale(normal, push);
    if (friction > 0) {
        change = w3_sub(
            change, w3_limit(w3_sub(velocity, w3_scale(normal, along)), w_times(push, friction)));
    }
    return change;
}

static void note_impacts(const mote_layout *layout, float *at, wmask struck, wide ago,
                         wide3 contact, wide3 normal) {
    const bool solid = layout->axes == 3;
    store(layout, at, MOTE_IMPACT, w_select(struck, ago, load(layout, at, MOTE_IMPACT)));
    store3(layout, at, MOTE_CONTACT,
           w3_select(struck, w3_clamp(contact, FARTHEST), load3(layout, at, MOTE_CONTACT, solid)),
           solid);
    store3(layout, at, MOTE_NORMAL,
           w3_select(struck, normal, load3(layout, at, MOTE_NORMAL, solid)), solid);
}

static void respond(motion *work, const obstacle *body, int v, wmask touches, wide share) {
    const mote_collider *collider = body->collider;
    const mote_layout *layout = work->layout;
    const bool solid = layout->axes == 3;
    bool guided = work->layer->features & MOTE_USES_GUIDANCE;
    float *at = vector_at(work->chunk, v);
    wide3 start = w3_sub(load3(layout, at, MOTE_POSITION, solid), w3_set(body->centre));
    wide3 move = get3(&work->move[v], solid);
    wide3 velocity = load3(layout, at, MOTE_VELOCITY, solid);
    wide3 guidance = guided ? get3(&work->guidance[v], solid) : w3_zero();
    wide3 contact = w3_along(start, move, share);
    wide3 normal = surface_near(body, contact).normal;
    wide3 gained = w3_sub(velocity, get3(&work->first_velocity[v], solid));
    wide3 arriving = w3_along(get3(&work->first_velocity[v], solid), gained, share);
    wide until = w_mul(work->moving[v], share);

    if (mote_has(layout, MOTE_IMPACT)) {
        // One that only rests or slides comes no faster than a step's acceleration brings it.
        wmask strikes =
            w_less(w_add(w3_dot(w3_add(arriving, guidance), normal), w_abs(w3_dot(gained, normal))),
                   w_zero());
        note_impacts(layout, at, collider->kill ? touches : w_both(touches, strikes),
                     w_sub(work->elapsed[v], until), w3_add(contact, w3_set(body->centre)), normal);
    }
    wide3 new_move = w3_scale(move, share);
    wide3 new_velocity = arriving;
    if (collider->kill) {
        wide life = load(layout, at, MOTE_LIFE);
        wide lived = w_select(touches, w_min(w_add(load(layout, at, MOTE_AGE), until), life), life);
        store(layout, at, MOTE_LIFE, lived);
        if (mote_has(layout, MOTE_CUT)) {
            store(layout, at, MOTE_CUT, w_add(load(layout, at, MOTE_CUT), w_sub(life, lived)));
        }
        work->moving[v] = w_select(touches, until, work->moving[v]);
    } else {
        wide after = w_mul(w_sub(work->moving[v], until), guided ? work->pace[v] : w_set(1));
        wide3 change = rebound(w3_add(arriving, guidance), normal, w_set(collider->bounce),
                               collider->friction);
        new_velocity = w3_add(velocity, change);
        new_move = w3_along(move, change, after);
        // If it is pressed back in before the step ends, it comes to rest against the surface.
        // In the corner of a hollow box it may meet two more faces, and bounces off those.
        for (int pass = 0; pass < (body->side < 0 ? 3 : 1); pass++) {
            surface end = surface_near(body, w3_add(start, new_move));
            wmask sunk = w_less(end.distance, w_zero());
            change = w3_select(sunk,
                               rebound(w3_add(new_velocity, guidance), end.normal,
                                       w_keep(w_less(w3_dot(end.normal, normal), w_set(0.5F)),
                                              w_set(collider->bounce)),
                                       collider->friction),
                               w3_zero());
            wide3 rubbed = w3_sub(change, w3_scale(end.normal, w3_dot(change, end.normal)));
            new_move = w3_sub(w3_along(new_move, rubbed, w_times(after, 0.5F)),
                              w3_scale(end.normal, w_keep(sunk, end.distance)));
            new_velocity = w3_add(new_velocity, change);
        }
    }
    put3(&work->move[v], w3_select(touches, w3_clamp(new_move, FARTHEST), move), solid);
    store3(layout, at, MOTE_VELOCITY,
           w3_select(touches, w3_clamp(new_velocity, FARTHEST), velocity), solid);
}

WIDE_INLINE wide3 start_of(const motion *work, const obstacle *body, int v, bool solid) {
    return w3_sub(load3(work->layout, vector_at(work->chunk, v), MOTE_POSITION, solid),
                  w3_set(body->centre));
}

// Lists the vectors that may touch the collider. For a plane that is few, and finding them with no
// branch saves a wrong guess for each.
WIDE_INLINE int find_near(const motion *work, const obstacle *bodies, int *near, bool solid) {
    const int vectors = work->vectors;
    int count = 0;
    for (; bodies->collider->kind != MOTE_COLLIDER_PLANE && count < vectors; count++) {
        near[count] = count;
    }
    for (int v = count; v < vectors; v++) {
        const obstacle *body = &bodies[owner_of(work->chunk, v)];
        wide3 end = w3_add(start_of(work, body, v, solid), get3(&work->move[v], solid));
        wide after = w_times(w_plus(w3_dot(end, w3_set(body->axes.y)), -body->radius), body->side);
        near[count] = v;
        count += w_bits(w_both(w_less(after, w_zero()), w_less(w_zero(), work->moving[v]))) != 0;
    }
    return count;
}

static void collide_with(motion *work, const mote_collider *collider, const mote_basis *axes,
                         bool in_world) {
    const bool solid = work->layout->axes == 3;
    obstacle bodies[MOTE_CHUNK];
    int owner = 0;
    do { // a chunk is never empty, which the compiler cannot know
        bodies[owner] =
            place_obstacle(work->layer, &work->source->steps[owner], collider, axes, in_world);
    } while (++owner < work->chunk->owner_count);
    int near[CHUNK_VECTORS];
    const int near_count =
        solid ? find_near(work, bodies, near, true) : find_near(work, bodies, near, false);
    for (int n = 0; n < near_count; n++) {
        const int v = near[n];
        const obstacle *body = &bodies[owner_of(work->chunk, v)];
        if (collider->kind == MOTE_COLLIDER_PLANE && mote_is_zero(body->axes.y)) {
            continue; // it lies flat to a 2D layer, and never meets it
        }
        wide share = w_zero();
        wmask touches = w_both(
            find_touches(body, start_of(work, body, v, solid), get3(&work->move[v], solid), &share),
            w_less(w_zero(), work->moving[v]));
        if (w_bits(touches)) {
            respond(work, body, v, touches, share);
        }
    }
}

void mote_collide(motion *work) {
    const mote_layer *layer = work->layer;
    const mote_motion *def = &layer->def.motion;
    const mote_surroundings *world = work->source->world;
    for (int i = 0; i < def->collider_count; i++) {
        collide_with(work, &def->colliders[i], &layer->collider_axes[i],
                     def->colliders[i].in_world);
    }
    for (int i = 0; def->world_colliders && i < world->collider_count; i++) {
        collide_with(work, &world->colliders[i], &world->collider_axes[layer->axes - 2][i], true);
    }
}
