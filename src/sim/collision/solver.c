// The particle goes to the earliest contact, bounces, and sweeps what is left of its move from
// there. Sliding and being pushed out only change what is left, and are swept in their turn, so
// mending one contact cannot put it through another surface.
#include "sim/collision/solver.h"

// After MOST_BOUNCES contacts in a step it gives up the rest of its own move, and for the
// remaining sweeps only rides with the surface that it is on.
enum { MOST_BOUNCES = 24, MOST_SWEEPS = 32 };

// Keeps a position or a velocity to where dot(it, normal) >= least.
typedef struct limit {
    dvec normal;
    double least;
} limit;

bool mote_solver_rides_with(const mote_solver *s, dvec velocity) {
    return s->contacts == MOST_SWEEPS &&
           d_largest(d_along(s->rest.move, velocity, -s->rest.time)) <= s->rest.skin / 2;
}

static void find_contact(const mote_solver *s, const mote_obstacles *obstacles,
                         mote_contact *first) {
    for (int i = 0; i < obstacles->count; i++) {
        if (!mote_solver_rides_with(s, obstacles->solids[i].velocity)) {
            mote_sweep_solid(&s->rest, &obstacles->solids[i], first);
        }
    }
    if (obstacles->field && !mote_solver_rides_with(s, obstacles->view.velocity)) {
        mote_sweep_heights(&s->rest, obstacles->field, &obstacles->view, first);
    }
    if (obstacles->tiles && !mote_solver_rides_with(s, obstacles->view.velocity)) {
        mote_sweep_tiles(&s->rest, obstacles->tiles, &obstacles->view, first);
    }
}

// The change in a velocity, relative to a surface, that meets it.
static inline dvec rebound(dvec velocity, dvec normal, double bounce, double friction) {
    const double along = d_dot(velocity, normal);
    const double push = d_max(-along * (1 + bounce), 0);
    const dvec change = d_scale(normal, push);
    if (friction * push == 0) {
        return change;
    }
    const dvec sliding = d_along(velocity, normal, -along);
    return d_along(change, sliding, -d_min(push * friction / d_length(sliding), 1));
}

static double shortfall(limit by, dvec v) {
    return by.least - d_dot(v, by.normal);
}

// Moves `v` along a direction until it is on the limit, unless the two are all but parallel.
static dvec slide_to(limit by, dvec v, dvec direction) {
    const double rate = d_dot(direction, by.normal);
    return fabs(rate) > 1e-10 ? d_along(v, direction, shortfall(by, v) / rate) : v;
}

static double worst_shortfall(const limit *limits, int count, dvec v, int *which) {
    double worst = 0;
    for (int i = 0; i < count; i++) {
        if (shortfall(limits[i], v) > worst) {
            worst = shortfall(limits[i], v);
            *which = i;
        }
    }
    return worst;
}

// `v` is on a surface with the given normal. Keeps it there while meeting the other limits: in the
// crease with the one that it breaks most, and then in the corner with a third.
static dvec confine(dvec v, dvec normal, const limit *limits, int count, double tolerance) {
    int second = 0;
    int third = 0;
    if (worst_shortfall(limits, count, v, &second) <= tolerance) {
        return v;
    }
    const dvec crease = d_cross(normal, limits[second].normal);
    v = slide_to(limits[second], v, d_cross(crease, normal));
    return worst_shortfall(limits, count, v, &third) <= tolerance
               ? v
               : slide_to(limits[third], v, crease);
}

// The rest of the move would end `depth` behind the surface: it slides along it instead.
static void press(mote_solver *s, const mote_contact *contact, dvec normal, double depth) {
    mote_sweep *rest = &s->rest;
    const dvec change =
        rebound(d_sub(s->last_velocity, contact->velocity), normal, 0, contact->response.friction);
    const dvec rubbed = d_along(change, normal, -d_dot(change, normal));
    dvec end = d_along(d_add(rest->start, rest->move), normal, depth);
    const mote_support added = {normal, d_dot(end, normal), d_dot(contact->velocity, normal)};
    end = d_along(end, rubbed, rest->time / 2);

    limit places[MOTE_MOST_SUPPORTS];
    limit speeds[MOTE_MOST_SUPPORTS];
    int count = 0;
    for (int i = s->support_count == MOTE_MOST_SUPPORTS; i < s->support_count; i++) {
        const mote_support old = s->supports[i];
        if (d_dot(rest->start, old.normal) - (old.offset - old.speed * rest->time) < rest->skin) {
            places[count] = (limit){old.normal, old.offset};
            speeds[count] = (limit){old.normal, old.speed};
            s->supports[count++] = old;
        }
    }
    s->supports[count] = added;
    s->support_count = count + 1;

    s->last_velocity = d_add(s->last_velocity, change);
    if (count > 0) {
        end = confine(end, normal, places, count, rest->slop);
        s->last_velocity =
            confine(s->last_velocity, normal, speeds, count, 1e-9 * d_largest(s->last_velocity));
    }
    rest->move = d_sub(end, rest->start);
    s->velocity = d_along(s->velocity, normal, added.speed - d_dot(s->velocity, normal));
}

static void respond(mote_solver *s, const mote_contact *contact, double bounce, bool may_move) {
    mote_sweep *rest = &s->rest;
    const dvec change = rebound(d_sub(s->velocity, contact->velocity), contact->normal, bounce,
                                contact->response.friction);
    s->velocity = d_add(s->velocity, change);
    s->last_velocity = d_add(s->last_velocity, change);
    rest->move =
        may_move ? d_along(rest->move, change, rest->time) : d_scale(contact->velocity, rest->time);

    const mote_solid *container = contact->container;
    if (container) {
        // Its wall curves in, so a slide along the tangent would meet it again at once.
        const dvec end = d_along(d_sub(d_add(rest->start, rest->move), container->centre),
                                 container->velocity, rest->early);
        dvec normal;
        const double depth = mote_round_depth(container, end, rest->skin, &normal);
        const double leaving = d_dot(d_sub(s->velocity, contact->velocity), contact->normal);
        const bool is_flat = leaving <= 0.1 * d_length(d_sub(s->velocity, contact->velocity));
        if (depth > 0 && (is_flat || d_dot(normal, contact->normal) > 0.5)) {
            press(s, contact, normal, depth);
            return;
        }
    }
    const double depth = contact->depth - d_dot(d_along(rest->move, contact->velocity, -rest->time),
                                                contact->normal);
    if (depth > 0) {
        press(s, contact, contact->normal, depth);
    }
}

static void advance_to(mote_solver *s, double share) {
    mote_sweep *rest = &s->rest;
    rest->start = d_along(rest->start, rest->move, share);
    rest->move = d_scale(rest->move, 1 - share);
    rest->time *= 1 - share;
    s->velocity = d_along(s->velocity, d_sub(s->last_velocity, s->velocity), share);
}

// One that only rests or slides comes no faster than a step's acceleration brings it. After its
// first contact, a slide may have turned all of that acceleration toward the next.
static bool is_impact(const mote_solver *s, const mote_contact *contact, bool is_first) {
    const dvec velocity = d_sub(s->velocity, contact->velocity);
    const double gentle = is_first ? fabs(d_dot(s->gained, contact->normal)) : d_length(s->gained);
    const double rounding = MOTE_SKIN * (d_largest(s->velocity) + d_largest(contact->velocity));
    const double unseen =
        contact->is_late ? sqrt(4 * d_length(s->gained) / s->time * s->rest.skin) : 0;
    return -d_dot(velocity, contact->normal) > gentle + rounding + unseen;
}

// One that slides round a corner and starts to climb, so slowly that it would be back within a
// step, stops there. Steps cannot follow such a swing, and it would circle the bottom of a pit for
// ever.
static void settle(mote_solver *s, const mote_contact *contact) {
    const dvec velocity = d_sub(s->last_velocity, contact->velocity);
    const double square = d_dot(s->gained, s->gained);
    if (d_dot(velocity, velocity) < square && d_dot(velocity, s->gained) < -1e-4 * square) {
        s->velocity = s->last_velocity = contact->velocity;
        s->rest.move =
            d_along(d_scale(contact->velocity, s->rest.time), contact->normal, contact->depth);
    }
}

void mote_solver_start(mote_solver *s, const mote_obstacles *obstacles, const mote_flight *flight) {
    const double skin =
        MOTE_SKIN * (obstacles->magnitude + d_largest(flight->start) + d_largest(flight->move));
    s->rest = (mote_sweep){flight->start, flight->move, flight->time, flight->early, skin, 0};
    s->velocity = flight->first_velocity;
    s->last_velocity = flight->last_velocity;
    s->gained = d_sub(flight->last_velocity, flight->first_velocity);
    s->time = flight->time;
    s->first_square = d_dot(flight->first_velocity, flight->first_velocity);
    s->last_square = d_dot(flight->last_velocity, flight->last_velocity);
    s->surface_square = 0;
    s->contacts = s->support_count = 0;
    s->impact.happened = s->impact.killed = false;
}

static bool take_sweep(mote_solver *s, const mote_obstacles *obstacles, mote_contact *first) {
    mote_sweep *rest = &s->rest;
    find_contact(s, obstacles, first);
    if (first->order == INFINITY) {
        rest->start = d_add(rest->start, rest->move);
        return false;
    }
    advance_to(s, first->share);
    s->surface_square = d_max(s->surface_square, d_dot(first->velocity, first->velocity));
    const int earlier = s->contacts++;
    const bool kills = first->response.kill || obstacles->all_kill;
    const bool strikes = is_impact(s, first, earlier == 0);
    if (kills || (strikes && !s->impact.happened)) {
        s->impact = (mote_impact){true, kills, s->time - rest->time, rest->start, first->normal};
    }
    if (kills || earlier == MOST_SWEEPS) {
        s->last_velocity = kills ? s->velocity : s->last_velocity;
        return false;
    }
    if (first->is_buried) {
        rest->start = d_along(rest->start, first->velocity, rest->time);
        s->last_velocity = first->velocity;
        return false;
    }
    rest->slop = rest->skin / 1024;
    // Gentle contacts after the first do not bounce, or it would rattle in a wedge for ever.
    respond(s, first, strikes || (earlier == 0 && !first->is_late) ? first->response.bounce : 0,
            earlier < MOST_BOUNCES);
    if (earlier > 0 && !s->impact.happened && d_dot(first->normal, s->last_normal) < 1 - 1e-6) {
        settle(s, first);
    }
    s->last_normal = first->normal;
    // A wedge can be too tight for the skin, so that the sweeps run out. If it moves, it takes the
    // particle along as it is, as far as any other surface allows.
    if (s->contacts == MOST_SWEEPS) {
        rest->move = d_scale(first->velocity, rest->time);
    }
    return true;
}

// Solids that leave no room between them meet in creases that are all but flat, along which the
// speed has no bound. Bouncing alone can add twice a surface's speed at each contact.
static void limit_speed(mote_solver *s) {
    const double square = d_dot(s->last_velocity, s->last_velocity);
    if (square <= d_max(s->first_square, s->last_square)) {
        return;
    }
    const double most =
        sqrt(s->first_square) + sqrt(s->last_square) + 2 * MOST_SWEEPS * sqrt(s->surface_square);
    const double speed = sqrt(square);
    s->last_velocity = speed > most ? d_scale(s->last_velocity, most / speed) : s->last_velocity;
}

bool mote_solver_sweep(mote_solver *s, const mote_obstacles *obstacles, mote_contact *first) {
    const bool goes_on = take_sweep(s, obstacles, first);
    if (!goes_on && s->contacts > 0) {
        limit_speed(s);
    }
    return goes_on;
}
