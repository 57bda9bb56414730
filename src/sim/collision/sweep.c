// Sweeping a point against planes, spheres, capsules and boxes. Each sees the move from its centre.
#include "sim/collision/sweep.h"

#define NEVER ((mote_interval){INFINITY, -INFINITY})
#define ALWAYS ((mote_interval){-INFINITY, INFINITY})

// ---- Spheres and capsules ----

static double round_radius(const mote_solid *solid, double skin) {
    return d_max(solid->radius + (solid->hollow ? -skin : skin), 0);
}

double mote_round_depth(const mote_solid *solid, dvec point, double skin, dvec *normal) {
    const double along =
        d_clamp(d_dot(point, solid->axes[1]), -solid->half_length, solid->half_length);
    const dvec out = d_along(point, solid->axes[1], -along);
    const double side = solid->hollow ? -1 : 1;
    *normal = d_scale(d_normalize(out, solid->axes[solid->half_length > 0 ? 0 : 1]), side);
    return side * (round_radius(solid, skin) - d_length(out));
}

static mote_interval cross_sphere(dvec start, dvec move, double radius) {
    const double square = d_dot(move, move);
    if (square < 1e-100) {
        return d_dot(start, start) < radius * radius ? ALWAYS : NEVER;
    }
    const double nearest = -d_dot(start, move) / square;
    const dvec miss = d_along(start, move, nearest);
    const double room = radius * radius - d_dot(miss, miss);
    if (room <= 0) {
        return NEVER;
    }
    const double half = sqrt(room / square);
    return (mote_interval){nearest - half, nearest + half};
}

// A capsule is convex, so the intervals of its cylinder and its two spheres join into one.
static mote_interval cross_round(const mote_sweep *sweep, const mote_solid *solid) {
    const double radius = round_radius(solid, sweep->skin);
    if (solid->half_length == 0) {
        return cross_sphere(sweep->start, sweep->move, radius);
    }
    const dvec axis = solid->axes[1];
    const double start = d_dot(sweep->start, axis);
    const double move = d_dot(sweep->move, axis);
    mote_interval all = mote_clip_interval(cross_sphere(d_along(sweep->start, axis, -start),
                                                        d_along(sweep->move, axis, -move), radius),
                                           start, move, solid->half_length);
    all = all.enter < all.leave ? all : NEVER;
    for (int end = -1; end <= 1; end += 2) {
        const mote_interval cap = cross_sphere(
            d_along(sweep->start, axis, end * solid->half_length), sweep->move, radius);
        all = (mote_interval){d_min(all.enter, cap.enter), d_max(all.leave, cap.leave)};
    }
    return all;
}

static bool sweep_round(const mote_sweep *sweep, const mote_solid *solid, mote_contact *found) {
    // A container's free space is convex, so a move that ends in it never left it.
    if (solid->hollow && mote_round_depth(solid, d_add(sweep->start, sweep->move), sweep->skin,
                                          &found->normal) <= sweep->slop) {
        return false;
    }
    const mote_interval line = cross_round(sweep, solid);
    if (solid->hollow) {
        found->share = line.enter < 1 ? d_clamp(line.leave, 0, 1) : 0;
        found->container = solid;
    } else if (line.enter < 1 && line.leave > 0) {
        found->share = d_max(line.enter, 0);
    } else {
        return false;
    }
    found->order = found->share;
    found->depth = mote_round_depth(solid, d_along(sweep->start, sweep->move, found->share),
                                    sweep->skin, &found->normal);
    return true;
}

// ---- Boxes ----

// At an edge, the face to take is the one that the move goes least far behind. So a particle that
// slides from one box onto the next meets its top, and never the side that is hidden in the seam.
bool mote_sweep_box(const mote_sweep *sweep, const double half_extents[3], unsigned hidden,
                    mote_contact *found) {
    const double start[3] = {sweep->start.x, sweep->start.y, sweep->start.z};
    const double move[3] = {sweep->move.x, sweep->move.y, sweep->move.z};
    mote_interval line = {0, 1};
    for (int i = 0; i < 3; i++) {
        line = mote_clip_interval(line, start[i], move[i], half_extents[i] + sweep->skin);
    }
    if (!(line.enter < line.leave)) {
        return false;
    }
    const double edge_width = sweep->skin / 2;
    double least = INFINITY;
    double normal[3] = {0, 0, 0};
    double depth = 0;
    int near_faces = 0;
    int face = 0;
    for (int i = 0; i < 3; i++) {
        const double half = half_extents[i] + sweep->skin;
        const double at = start[i] + move[i] * line.enter;
        const double side = at < 0 ? -1 : 1;
        if (hidden >> (2 * i + (side > 0)) & 1) {
            continue;
        }
        const bool is_near = half - side * at < edge_width && half - side * start[i] < edge_width;
        // With no face near, the move began inside, and the nearest is the way out.
        const double cost = half - side * (is_near ? start[i] + move[i] : at);
        if (is_near ? near_faces == 0 || cost < least : near_faces == 0 && cost < least) {
            least = cost;
            depth = half - side * at;
            normal[face] = 0;
            face = i;
            normal[face] = side;
        }
        near_faces += is_near;
    }
    found->order = found->share = line.enter;
    if (near_faces > 1) { // Let a neighbour that is met squarely at the same place come first.
        found->order += d_min(edge_width / 2 / d_length(sweep->move), 1);
    }
    found->depth = depth;
    found->normal = (dvec){normal[0], normal[1], normal[2]};
    return least < INFINITY;
}

static dvec to_box(const mote_solid *box, dvec v) {
    return (dvec){d_dot(v, box->axes[0]), d_dot(v, box->axes[1]), d_dot(v, box->axes[2])};
}

static bool sweep_turned_box(mote_sweep sweep, const mote_solid *box, mote_contact *found) {
    sweep.start = to_box(box, sweep.start);
    sweep.move = to_box(box, sweep.move);
    if (!mote_sweep_box(&sweep, box->half, 0, found)) {
        return false;
    }
    const dvec n = found->normal;
    found->normal =
        d_along(d_along(d_scale(box->axes[0], n.x), box->axes[1], n.y), box->axes[2], n.z);
    return true;
}

// ---- Any solid ----

static bool is_out_of_reach(double start, double move, double bound) {
    return d_min(start, start + move) > bound || d_max(start, start + move) < -bound;
}

void mote_sweep_solid(const mote_sweep *sweep, const mote_solid *solid, mote_contact *first) {
    const dvec start =
        d_along(d_sub(sweep->start, solid->centre), solid->velocity, sweep->time + sweep->early);
    const dvec move = d_along(sweep->move, solid->velocity, -sweep->time);
    const double margin = 2 * sweep->skin;
    if (is_out_of_reach(start.x, move.x, solid->bounds.x + margin) ||
        is_out_of_reach(start.y, move.y, solid->bounds.y + margin) ||
        is_out_of_reach(start.z, move.z, solid->bounds.z + margin)) {
        return;
    }
    const mote_sweep seen = {start, move, sweep->time, sweep->early, sweep->skin, sweep->slop};
    mote_contact found = {.velocity = solid->velocity, .response = solid->response};
    if (solid->kind == MOTE_COLLIDER_PLANE) {
        const double side = solid->hollow ? -1 : 1;
        if (mote_sweep_plane(&seen, d_scale(solid->axes[1], side), side * solid->radius, &found)) {
            mote_offer_contact(sweep, move, found, first);
        }
    } else if (solid->kind == MOTE_COLLIDER_BOX && solid->hollow) {
        for (int face = 0; face < 6; face++) {
            if (mote_sweep_plane(&seen, d_scale(solid->axes[face / 2], face % 2 ? -1 : 1),
                                 -solid->half[face / 2], &found)) {
                mote_offer_contact(sweep, move, found, first);
            }
        }
    } else if (solid->kind == MOTE_COLLIDER_BOX ? sweep_turned_box(seen, solid, &found)
                                                : sweep_round(&seen, solid, &found)) {
        // One that starts in a kill zone dies even on its way out. One that leaves a round
        // container does so however flat its angle is.
        const bool is_certain =
            solid->response.kill ? found.depth > 1.001 * sweep->skin : solid->hollow;
        if (is_certain && found.order < first->order) {
            *first = found;
        } else {
            mote_offer_contact(sweep, move, found, first);
        }
    }
}
