// Finding the first surface along a straight move. Positions are from the pool's origin.
#ifndef MOTE_SIM_COLLISION_SWEEP_H
#define MOTE_SIM_COLLISION_SWEEP_H

#include "sim/collision/vector.h"

#include <mote/effect.h>

// Every solid is grown by a skin of MOTE_SKIN * (the particle's distance from the origin + its move
// + the obstacles' `magnitude`). That is several times the rounding of any of them, which therefore
// never carries it through a surface, and it closes the cracks between solids that touch.
#define MOTE_SKIN 0x1p-20

typedef struct mote_response {
    float bounce, friction;
    bool kill;
} mote_response;

// A collider as one emitter's particles meet it, grown by their collision radius.
typedef struct mote_solid {
    dvec centre;        // when the step ends
    dvec velocity;      // through the step
    dvec bounds;        // half extents along the world's axes, which may be infinite
    dvec axes[3];       // of unit length; the second is a plane's normal and a capsule's axis
    double half[3];     // extents along those, of a box or of the box round a sphere or capsule
    double radius;      // or how far a plane is moved out
    double half_length; // of a capsule's core
    mote_collider_kind kind;
    bool hollow;
    mote_response response;
} mote_solid;

typedef struct mote_sweep {
    dvec start, move;
    double time;  // seconds that the move takes
    double early; // seconds from its end to the step's
    double skin;
    double slop; // a move that ends no deeper than this behind a surface only grazes it
} mote_sweep;

typedef struct mote_contact {
    double share; // of the move, before the contact
    double order; // the share, adjusted to settle ties; INFINITY until there is a contact
    double depth; // of the point of contact, above 0 if the move began inside
    dvec normal;
    dvec velocity;               // of the surface
    const mote_solid *container; // the hollow sphere or capsule that it is on, or NULL
    mote_response response;
    bool is_buried; // so deep in a tile grid that there is no way out
    bool is_late;   // the particle may have been falling through the skin, unseen, for some steps
} mote_contact;

// Replaces `first` if it finds an earlier contact.
void mote_sweep_solid(const mote_sweep *sweep, const mote_solid *solid, mote_contact *first);

// Each of these two sets all of `found` that is geometry. The plane is solid where
// dot(point, normal) < offset.
static inline bool mote_sweep_plane(const mote_sweep *sweep, dvec normal, double offset,
                                    mote_contact *found) {
    const double before = d_dot(sweep->start, normal) - offset - sweep->skin;
    const double after = before + d_dot(sweep->move, normal);
    if (!(after < 0)) {
        return false;
    }
    found->order = found->share = before > 0 ? before / (before - after) : 0;
    found->depth = d_max(-before, 0);
    found->normal = normal;
    return true;
}

// For a box along the axes and about the origin. `hidden` has a bit for each face that cannot be
// met, in the order -x, +x, -y, +y, -z, +z.
bool mote_sweep_box(const mote_sweep *sweep, const double half_extents[3], unsigned hidden,
                    mote_contact *found);

// A kill zone wins over a surface that is flush with it.
static inline double mote_order_for(mote_response response, double order) {
    return order - (response.kill ? 1e-9 : 0);
}

// A move that ends no deeper only grazes a surface. A kill zone needs more than its skin entered.
static inline double mote_least_depth(const mote_sweep *sweep, mote_response response) {
    return response.kill ? 1.001 * sweep->skin : sweep->slop;
}

// Keeps `found` if it is earlier, and is more than a graze. `move` is relative to the surface.
static inline void mote_offer_contact(const mote_sweep *sweep, dvec move, mote_contact found,
                                      mote_contact *first) {
    const double end_depth = found.depth - d_dot(move, found.normal) * (1 - found.share);
    found.order = mote_order_for(found.response, found.order);
    if (found.order < first->order && end_depth > mote_least_depth(sweep, found.response)) {
        *first = found;
    }
}

// How far a point, from the centre of a sphere or capsule, is within its solid part.
double mote_round_depth(const mote_solid *solid, dvec point, double skin, dvec *normal);

// The shares of a move between which its line is within something. Empty unless enter < leave.
typedef struct mote_interval {
    double enter, leave;
} mote_interval;

// The part of `within` for which `start` + share * `move` is from -half to half.
static inline mote_interval mote_clip_interval(mote_interval within, double start, double move,
                                               double half) {
    if (move == 0) {
        return fabs(start) <= half ? within : (mote_interval){INFINITY, -INFINITY};
    }
    const double side = move > 0 ? half : -half;
    return (mote_interval){d_max(within.enter, (-side - start) / move),
                           d_min(within.leave, (side - start) / move)};
}

#endif
