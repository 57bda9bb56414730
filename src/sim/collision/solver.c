// The particle goes to the earliest contact, bounces, and sweeps what is left of its move from
// there. Sliding and being pushed out only change what is left, and are swept in their turn, so
// mending one contact cannot put it through another surface.
#include "sim/collision/solver.h"

// After MOST_BOUNCES contacts in a step it gives up the rest of its own move, and for the
// remaining sweeps only rides with the surface that it is on.
enum { MOST_BOUNCES = 24, MOST_SWEEPS = 32, MOST_SUPPORTS = 4 };

// Keeps a position or a velocity to where dot(it, normal) >= least.
typedef struct limit {
    dvec normal;
    double least;
} limit;

// A surface that the particle has been pressed against.
typedef struct support {
    dvec normal;
    double offset; // along the normal, when the flight ends
    double speed;  // along the normal
} support;

typedef struct solver {
    mote_sweep rest;              // what is left of the flight
    dvec velocity, last_velocity; // at its start and its end
    dvec gained;                  // by acceleration, over the whole flight
    support supports[MOST_SUPPORTS];
    int support_count;
} solver;

static bool keeps_pace(const mote_sweep *sweep, dvec velocity) {
    return d_largest(d_along(sweep->move, velocity, -sweep->time)) <= sweep->skin / 2;
}

// With `riding`, the move is that of a surface, and solids that keep pace with it are left out.
static mote_contact find_contact(const mote_obstacles *obstacles, const mote_sweep *sweep,
                                 bool riding) {
    mote_contact first = {.order = INFINITY};
    for (int i = 0; i < obstacles->count; i++) {
        const mote_solid *solid = &obstacles->solids[i];
        if (!riding || !keeps_pace(sweep, solid->velocity)) {
            mote_sweep_solid(sweep, solid, &first);
        }
    }
    return first;
}

// The change in a velocity, relative to a surface, that meets it.
static dvec rebound(dvec velocity, dvec normal, double bounce, double friction) {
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
static void press(solver *s, const mote_contact *contact, dvec normal, double depth) {
    mote_sweep *rest = &s->rest;
    const dvec change =
        rebound(d_sub(s->last_velocity, contact->velocity), normal, 0, contact->response.friction);
    const dvec rubbed = d_along(change, normal, -d_dot(change, normal));
    dvec end = d_along(d_add(rest->start, rest->move), normal, depth);
    const support added = {normal, d_dot(end, normal), d_dot(contact->velocity, normal)};
    end = d_along(end, rubbed, rest->time / 2);

    limit places[MOST_SUPPORTS];
    limit speeds[MOST_SUPPORTS];
    int count = 0;
    for (int i = s->support_count == MOST_SUPPORTS; i < s->support_count; i++) {
        const support old = s->supports[i];
        if (d_dot(rest->start, old.normal) - (old.offset - old.speed * rest->time) < rest->skin) {
            places[count] = (limit){old.normal, old.offset};
            speeds[count] = (limit){old.normal, old.speed};
            s->supports[count++] = old;
        }
    }
    s->supports[count] = added;
    s->support_count = count + 1;

    rest->move = d_sub(confine(end, normal, places, count, rest->slop), rest->start);
    s->last_velocity = d_add(s->last_velocity, change);
    s->last_velocity =
        confine(s->last_velocity, normal, speeds, count, 1e-9 * d_largest(s->last_velocity));
    s->velocity = d_along(s->velocity, normal, added.speed - d_dot(s->velocity, normal));
}

static void respond(solver *s, const mote_contact *contact, double bounce, bool may_move) {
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

static void advance_to(solver *s, double share) {
    mote_sweep *rest = &s->rest;
    rest->start = d_along(rest->start, rest->move, share);
    rest->move = d_scale(rest->move, 1 - share);
    rest->time *= 1 - share;
    s->velocity = d_along(s->velocity, d_sub(s->last_velocity, s->velocity), share);
}

// One that only rests or slides comes no faster than a step's acceleration brings it. After its
// first contact, a slide may have turned all of that acceleration toward the next.
static bool is_impact(const solver *s, const mote_contact *contact, bool is_first) {
    const dvec velocity = d_sub(s->velocity, contact->velocity);
    const double gentle = is_first ? fabs(d_dot(s->gained, contact->normal)) : d_length(s->gained);
    const double rounding = MOTE_SKIN * (d_largest(s->velocity) + d_largest(contact->velocity));
    return -d_dot(velocity, contact->normal) > gentle + rounding;
}

// A wedge can be too tight for the skin, so that the sweeps run out. If it moves, it takes the
// particle along as it is, as far as any other solid allows.
static void ride(solver *s, const mote_obstacles *obstacles, dvec velocity) {
    s->rest.move = d_scale(velocity, s->rest.time);
    const mote_contact contact = find_contact(obstacles, &s->rest, true);
    advance_to(s, contact.order == INFINITY ? 1 : contact.share);
}

// Solids that leave no room between them meet in creases that are all but flat, along which the
// speed has no bound. Bouncing alone can add twice a surface's speed at each contact.
static dvec limit_speed(dvec velocity, const mote_flight *flight, double fastest_surface) {
    const double most = d_length(flight->first_velocity) + d_length(flight->last_velocity) +
                        2 * MOST_SWEEPS * fastest_surface;
    const double speed = d_length(velocity);
    return speed > most ? d_scale(velocity, most / speed) : velocity;
}

bool mote_solve_flight(const mote_obstacles *obstacles, mote_flight *flight, mote_impact *impact) {
    const double skin =
        MOTE_SKIN * (obstacles->magnitude + d_largest(flight->start) + d_largest(flight->move));
    solver s;
    s.rest = (mote_sweep){flight->start, flight->move, flight->time, flight->early, skin, 0};
    s.velocity = flight->first_velocity;
    s.last_velocity = flight->last_velocity;
    s.gained = d_sub(flight->last_velocity, flight->first_velocity);
    s.support_count = 0;
    impact->happened = impact->killed = false;
    double fastest_surface = 0;
    for (int sweeps = 0; sweeps < MOST_SWEEPS; sweeps++) {
        const mote_contact contact = find_contact(obstacles, &s.rest, false);
        if (contact.order == INFINITY) {
            if (sweeps == 0) {
                return false;
            }
            s.rest.start = d_add(s.rest.start, s.rest.move);
            break;
        }
        advance_to(&s, contact.share);
        fastest_surface = d_max(fastest_surface, d_length(contact.velocity));
        const bool kills = contact.response.kill;
        const bool strikes = is_impact(&s, &contact, sweeps == 0);
        if (kills || (strikes && !impact->happened)) {
            *impact = (mote_impact){true, kills, flight->time - s.rest.time, s.rest.start,
                                    contact.normal};
        }
        if (kills) {
            s.last_velocity = s.velocity;
            break;
        }
        s.rest.slop = skin / 1024;
        // Gentle contacts after the first do not bounce, or it would rattle in a wedge for ever.
        respond(&s, &contact, strikes || sweeps == 0 ? contact.response.bounce : 0,
                sweeps < MOST_BOUNCES);
        if (sweeps == MOST_SWEEPS - 1) {
            ride(&s, obstacles, contact.velocity);
        }
    }
    flight->move = d_sub(s.rest.start, flight->start);
    flight->last_velocity = limit_speed(s.last_velocity, flight, fastest_surface);
    return true;
}
