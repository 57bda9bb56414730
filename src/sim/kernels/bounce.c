#include "sim/kernels/bounce.h"

#define SKIN ((float)MOTE_SKIN)

// Solid where dot(point, normal) < offset.
typedef struct surface {
    wide3 normal;
    wide offset, bounce, friction;
} surface;

// A move, and how far its ends are in front of a surface's skin.
typedef struct approach {
    wide3 start, move;
    wide skin, before, after;
    wmask hits;
} approach;

typedef struct outcome {
    wide3 point, move, velocity;
    wide share; // of the move, before the contact
    wmask is_impact;
} outcome;

WIDE_INLINE approach approach_of(const motion *work, int v, const surface *met, float magnitude,
                                 bool solid) {
    approach way;
    way.start = load3(work->layout, vector_at(work->chunk, v), MOTE_POSITION, solid);
    way.move = get3(&work->move[v], solid);
    way.skin = w_times(
        w_plus(w_add(largest_of(way.start, solid), largest_of(way.move, solid)), magnitude), SKIN);
    way.before = w_sub(w_sub(dot_of(way.start, met->normal, solid), met->offset), way.skin);
    way.after = w_add(way.before, dot_of(way.move, met->normal, solid));
    way.hits = w_both(w_less(way.after, w_zero()), w_less(w_zero(), work->moving[v]));
    return way;
}

// A change of velocity: a speed along the normal, and what friction takes.
typedef struct change {
    wide push;
    wide3 rubbed;
} change;

WIDE_INLINE change rebound(wide3 velocity, const surface *met, wide bounce, bool solid) {
    const wide along = dot_of(velocity, met->normal, solid);
    const wide push = w_max(w_mul(along, w_sub(w_set(-1), bounce)), w_zero());
    const wide3 sliding = w3_sub(velocity, w3_scale(met->normal, along));
    const wide speed = w_max(w_sqrt(square_of(sliding, solid)), w_set(1e-18F));
    const wide lost = w_div(w_min(w_mul(push, met->friction), speed), speed);
    return (change){push, w3_scale(sliding, w_times(lost, -1))};
}

// It bounces, and if the rest of its move would still end behind the surface, it slides.
WIDE_INLINE outcome respond(const motion *work, int v, const surface *met, const approach *way,
                            bool solid) {
    const wide3 normal = met->normal;
    const wide3 first = get3(&work->first_velocity[v], solid);
    const wide3 last = load3(work->layout, vector_at(work->chunk, v), MOTE_VELOCITY, solid);
    const wide3 gained = w3_sub(last, first);
    const wide clear = w_max(way->before, w_zero());
    const wide share =
        w_div(clear, w_max(w_sub(clear, w_min(way->after, w_zero())), w_set(1e-37F)));
    const wide left = w_sub(w_set(1), share);
    const wide time = w_mul(work->moving[v], left);
    const wide3 velocity = w3_along(first, gained, share);

    const change struck = rebound(velocity, met, met->bounce, solid);
    const wide3 kick = w3_along(struck.rubbed, normal, struck.push);
    const wide3 rest = w3_along(w3_scale(way->move, left), kick, time);
    const wide3 bounced = w3_add(last, kick);

    const wide depth = w_sub(w_sub(clear, way->before), dot_of(rest, normal, solid));
    const wmask slides = w_less(w_zero(), depth);
    const change pressed = rebound(bounced, met, w_zero(), solid);
    const wide3 slid = w3_along(w3_along(rest, normal, depth), pressed.rubbed, w_times(time, 0.5F));
    const wide3 held = w3_add(bounced, w3_along(pressed.rubbed, normal, pressed.push));

    const wide3 to_contact = w3_scale(way->move, share);
    const wide gentle =
        w_add(w_abs(dot_of(gained, normal, solid)), w_times(largest_of(velocity, solid), SKIN));
    return (outcome){w3_add(way->start, to_contact),
                     w3_add(to_contact, w3_select(slides, slid, rest)),
                     w3_select(slides, held, bounced), share,
                     w_less(gentle, w_times(dot_of(velocity, normal, solid), -1))};
}

WIDE_INLINE void replace3(const mote_layout *layout, float *at, int stream, wmask which,
                          wide3 value, bool solid) {
    store3(layout, at, stream,
           w3_select(which, w3_clamp(value, FARTHEST), load3(layout, at, stream, solid)), solid);
}

WIDE_INLINE void apply(motion *work, int v, wmask which, const outcome *result, wide3 normal,
                       bool solid) {
    const mote_layout *layout = work->layout;
    float *at = vector_at(work->chunk, v);
    put3(&work->move[v],
         w3_select(which, w3_clamp(result->move, FARTHEST), get3(&work->move[v], solid)), solid);
    replace3(layout, at, MOTE_VELOCITY, which, result->velocity, solid);
    if (mote_has(layout, MOTE_IMPACT)) {
        const wmask noted = w_both(which, result->is_impact);
        const wide ago = w_sub(work->elapsed[v], w_mul(work->moving[v], result->share));
        store(layout, at, MOTE_IMPACT, w_select(noted, ago, load(layout, at, MOTE_IMPACT)));
        replace3(layout, at, MOTE_CONTACT, noted, result->point, solid);
        replace3(layout, at, MOTE_NORMAL, noted, normal, solid);
    }
}

// Guidance and killing are left to the solver.
static bool may_bounce(const motion *work, const mote_obstacles *all) {
    return !all->field && !all->has_caster && !all->all_kill &&
           !(work->layer->features & MOTE_USES_GUIDANCE);
}

// ---- A plane ----

WIDE_INLINE void bounce_off_plane(motion *work, const surface *plane, float magnitude, int first,
                                  int end, bool solid) {
    uint8_t touching[CHUNK_VECTORS];
    int count = 0;
    for (int v = first; v < end; v++) {
        touching[count] = (uint8_t)v;
        count += w_bits(approach_of(work, v, plane, magnitude, solid).hits) != 0;
    }
    for (int n = 0; n < count; n++) {
        const approach way = approach_of(work, touching[n], plane, magnitude, solid);
        const outcome result = respond(work, touching[n], plane, &way, solid);
        apply(work, touching[n], way.hits, &result, plane->normal, solid);
    }
}

bool mote_bounce_off_plane(motion *work, const mote_obstacles *all, int first, int end) {
    const mote_solid *body = &all->solids[0];
    if (all->count != 1 || all->tiles || !may_bounce(work, all) ||
        body->kind != MOTE_COLLIDER_PLANE || body->response.kill || d_largest(body->velocity) > 0) {
        return false;
    }
    const double side = body->hollow ? -1 : 1;
    const double offset = side * (d_dot(body->centre, body->axes[1]) + body->radius);
    const surface plane = {w3_set(d_rounded(d_scale(body->axes[1], side))), w_set((float)offset),
                           w_set(body->response.bounce), w_set(body->response.friction)};
    if (work->layout->axes == 3) {
        bounce_off_plane(work, &plane, (float)all->magnitude, first, end, true);
    } else {
        bounce_off_plane(work, &plane, (float)all->magnitude, first, end, false);
    }
    return true;
}

// ---- Tiles ----

// Each lane bounces off the row of tiles where its move ends. That stands if the row proves to be
// all that its path comes near.
WIDE_INLINE unsigned bounce_off_tiles(motion *work, const mote_obstacles *all, int v,
                                      unsigned lanes, bool solid) {
    const mote_tiles *tiles = all->tiles;
    const wide3 start = load3(work->layout, vector_at(work->chunk, v), MOTE_POSITION, solid);
    float side[WIDE] = {0};
    float offset[WIDE] = {0};
    float bounce[WIDE] = {0};
    float friction[WIDE] = {0};
    mote_tile_face faces[WIDE];
    unsigned tried = 0;
    for (unsigned left = lanes; left != 0; left &= left - 1) {
        const int i = mote_lowest_bit(left);
        if (mote_find_tile_face(tiles, &all->view, get_lane(&start.x, i), get_lane(&start.y, i),
                                get_lane(&work->move[v].y, i), &faces[i])) {
            side[i] = (float)faces[i].side;
            offset[i] = (float)faces[i].offset;
            bounce[i] = tiles->surfaces.responses[faces[i].surface].bounce;
            friction[i] = tiles->surfaces.responses[faces[i].surface].friction;
            tried |= 1U << i;
        }
    }
    if (tried == 0) {
        return lanes;
    }
    const surface met = {
        {w_zero(), w_load(side), w_zero()}, w_load(offset), w_load(bounce), w_load(friction)};
    const approach way = approach_of(work, v, &met, (float)all->magnitude, solid);
    const outcome result = respond(work, v, &met, &way, solid);
    const wide3 end = w3_add(start, result.move);
    const wide margin = w_times(way.skin, 4);
    const wide low = w_sub(w_min(w_min(start.x, end.x), result.point.x), margin);
    const wide high = w_add(w_max(w_max(start.x, end.x), result.point.x), margin);
    const wide away =
        w_add(w_max(w_mul(start.y, met.normal.y), w_mul(end.y, met.normal.y)), margin);
    const wmask began_clear = w_less(w_times(way.skin, -0.5F), way.before);
    float stands[WIDE] = {0};
    for (tried &= w_bits(w_both(way.hits, began_clear)); tried != 0; tried &= tried - 1) {
        const int i = mote_lowest_bit(tried);
        stands[i] = mote_tile_face_is_alone(tiles, &all->view, &faces[i], get_lane(&low, i),
                                            get_lane(&high, i), get_lane(&away, i));
    }
    const wmask done = w_less(w_zero(), w_load(stands));
    apply(work, v, done, &result, met.normal, solid);
    return lanes & ~w_bits(done);
}

unsigned mote_bounce_off_tiles(motion *work, const mote_obstacles *all, int v, unsigned lanes) {
    if (all->count > 0 || !all->tiles || !may_bounce(work, all) ||
        d_largest(all->view.velocity) > 0) {
        return lanes;
    }
    return work->layout->axes == 3 ? bounce_off_tiles(work, all, v, lanes, true)
                                   : bounce_off_tiles(work, all, v, lanes, false);
}
