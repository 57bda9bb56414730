// An effect in the form that the simulator runs: its own copy of the definition, and all that can
// be worked out from it once.
#ifndef MOTE_EFFECT_COMPILED_H
#define MOTE_EFFECT_COMPILED_H

#include "base/maths.h"
#include "effect/form.h"
#include "effect/look_extras.h"
#include "effect/material.h"
#include "effect/surface.h"
#include "effect/track.h"

#include <mote/effect.h>

// A track's place in its list decides its random samples: add to the end.
typedef enum mote_emission_track {
    MOTE_RATE,
    MOTE_LIFETIME_SCALE,
    MOTE_WIDTH_SCALE,
    MOTE_HEIGHT_SCALE,
    MOTE_EMISSION_TRACKS
} mote_emission_track;

typedef enum mote_motion_track {
    MOTE_DRAG,
    MOTE_THRUST,
    MOTE_RADIAL,
    MOTE_TANGENTIAL,
    MOTE_CRUISE,
    MOTE_STEER,
    MOTE_DRIFT_X,
    MOTE_DRIFT_Y,
    MOTE_DRIFT_Z,
    MOTE_ORBIT_RADIUS,
    MOTE_SPEED_SCALE,
    MOTE_FORCE_SCALE,
    MOTE_TARGET_SPEED,
    MOTE_MOTION_TRACKS
} mote_motion_track;

typedef enum mote_look_track {
    MOTE_SIZE,
    MOTE_HEIGHT,
    MOTE_ROTATION,
    MOTE_SPIN,
    MOTE_RED,
    MOTE_GREEN,
    MOTE_BLUE,
    MOTE_ALPHA,
    MOTE_LOOK_TRACKS
} mote_look_track;

// What a layer does, so that the rest costs it nothing.
typedef enum mote_feature {
    MOTE_USES_THRUST = 1 << 0,
    MOTE_USES_RADIAL = 1 << 1, // or tangential
    MOTE_USES_CRUISE = 1 << 2,
    MOTE_USES_DRIFT = 1 << 3,
    MOTE_USES_ORBIT = 1 << 4,
    MOTE_USES_SPEED_SCALE = 1 << 5,
    MOTE_USES_SPEED_LIMIT = 1 << 6,
    MOTE_USES_JITTER = 1 << 7,
    MOTE_USES_OWN_DRAG = 1 << 8,     // random, or changing over life
    MOTE_USES_SURROUNDINGS = 1 << 9, // forces, colliders or gravity of its own
    MOTE_USES_AIM = 1 << 10,         // remembers its direction of travel
    MOTE_USES_TRAIL = 1 << 11,       // keeps past positions, which a beam or a chain does not
    MOTE_USES_CALLBACK = 1 << 12,
    MOTE_USES_LINGER = 1 << 13, // its trails outlive their particles
    MOTE_WATCHES_DEATHS = 1 << 14,
    MOTE_WATCHES_IMPACTS = 1 << 15,
    MOTE_WATCHES_AGES = 1 << 16,
    MOTE_WATCHES_BIRTHS = 1 << 17,
    MOTE_USES_PARENT_COLOR = 1 << 18, // or its shape's
    MOTE_USES_FORCE_SCALE = 1 << 19,
    MOTE_COUNTS_SPIN = 1 << 20, // which does not follow from its age
    MOTE_USES_TARGET = 1 << 21,
    MOTE_USES_SUSTAIN = 1 << 22,
    MOTE_FOLLOWS = 1 << 23,
    MOTE_HAS_FOLLOWERS = 1 << 24,
    MOTE_USES_PARENT_DIRECTION = 1 << 25, // some sub-emitter orients its spawns
    MOTE_LAST_FEATURE = MOTE_USES_PARENT_DIRECTION,

    // Movement that is not the particle's own velocity.
    MOTE_USES_GUIDANCE = MOTE_USES_CRUISE | MOTE_USES_DRIFT | MOTE_USES_ORBIT |
                         MOTE_USES_SPEED_SCALE | MOTE_USES_TARGET,
    MOTE_WATCHES_STEPS = MOTE_WATCHES_DEATHS | MOTE_WATCHES_IMPACTS | MOTE_WATCHES_AGES,
    // Features that leave a particle's whole path known from its spawn. Any other, a new one too,
    // has the layer stepped, which is always right.
    MOTE_CLOSED_FORM_FEATURES =
        MOTE_USES_AIM | MOTE_WATCHES_BIRTHS | MOTE_USES_PARENT_COLOR | MOTE_USES_PARENT_DIRECTION
} mote_feature;

_Static_assert(MOTE_LAST_FEATURE <= 1 << 30, "an enum holds 31 flags: widen mote_layer.features");

enum { MOTE_COLOR_TABLE_SIZE = 1024 };

// Bounds on what a layer's own emission and its parents bring about, at a rate factor and quality
// of 1 and whatever the seed. Each may be infinite.
typedef struct mote_population {
    double peak;     // particles alive at once, were there no `max_particles`
    double longest;  // seconds from a spawn to the end of its trail, and of all its descendants
    double shortest; // seconds that every particle lives, unless something kills it
} mote_population;

// What a layer's followers take from its particles.
typedef struct mote_lead {
    bool turns, scales;
    float largest_size;
    mote_track tilt[MOTE_SPIN_Y + 1]; // as a form's, which a hidden layer lacks
} mote_lead;

typedef struct mote_layer {
    unsigned features; // mote_feature bits
    unsigned bound;    // 1 << mote_bindable, for each kind of setting that a parameter drives
    int axes;          // 2 or 3
    bool y_down;       // its world is, and `def` has been turned over to suit
    // The user's, with z taken out of a 2D layer and all that a path ribbon ignores at its default.
    mote_layer_def def;

    mote_track emission[MOTE_EMISSION_TRACKS];
    bool changes_over_cycle; // one of those does
    double last_birth;       // seconds into a cycle that never ends; negative if it emits nothing
    mote_population population;

    mote_basis shape_basis;
    // For paths and lines: the share of the whole length that lies before each point.
    const float *shares;
    mote_surface surface;
    mote_vec3 direction; // of unit length
    float cone_depth;    // 1 - cos(spread / 2)

    mote_track motion[MOTE_MOTION_TRACKS];
    mote_pieces target_curve;
    mote_basis swirl; // z is motion.axis; an orbit starts along x
    // The lists that `def` points to, once the simulator has fitted them to its world.
    mote_force *forces;
    mote_collider *colliders;
    mote_basis *collider_axes;
    bool has_kill_zone; // or a target or parent, which can also end lives early

    mote_track look[MOTE_LOOK_TRACKS];
    mote_pieces gradient[4];
    // Packed colours at even fractions of life, or NULL if particles differ in colour.
    const uint32_t *color_table;
    mote_material_data *material;
    const mote_form *form; // NULL for plain quads
    mote_track intensity;

    mote_pieces trail_profile;
    mote_pieces trail_gradient[4];
    mote_material_data *trail_material;

    mote_look_extras extras;
    mote_lead lead;
} mote_layer;

static inline bool mote_is_bound(const mote_layer *layer, mote_bindable setting) {
    return layer->bound >> setting & 1;
}

static inline bool mote_picks_points_in_turn(const mote_layer *layer) {
    return layer->def.shape.kind == MOTE_SHAPE_POINTS && layer->def.shape.pick == MOTE_PICK_IN_TURN;
}

// Whether a particle's variant or point depends on how many spawned before it.
static inline bool mote_takes_turns(const mote_layer *layer) {
    const mote_flipbook *book = &layer->def.look.flipbook;
    return (book->pick == MOTE_PICK_IN_TURN && book->variants > 1) ||
           mote_picks_points_in_turn(layer);
}

// The factor from the y that a layer was written in to its world's.
static inline float mote_y_sign(const mote_layer *layer) {
    return layer->y_down ? -1.0F : 1.0F;
}

typedef struct mote_compiled {
    mote_effect_def def;
    mote_layer *layers;
    int parents_first[MOTE_MAX_LAYERS]; // an order of the layers
    uint64_t hash;
    double origin[3]; // its world's zero, measured from the first
    mote_arena arena;
} mote_compiled;

// Checks `def` and takes a hold on its materials. On failure there is nothing to release.
mote_result mote_compile_effect(mote_compiled *compiled, const mote_effect_def *def,
                                mote_materials *materials, mote_error *error);

void mote_compiled_release(mote_compiled *compiled, mote_materials *materials);

// Fits each layer to what its parents hand down and its followers take, once all are compiled.
void mote_link_layers(mote_compiled *compiled, const mote_allocator *allocator);

// Fills in each layer's `population`, once the rest is compiled.
void mote_bound_populations(mote_compiled *compiled);

// The most seconds that a particle's trail and descendants can outlast it.
double mote_afterlife(const mote_compiled *compiled, const mote_layer *layer);

// The directions of a collider's own x, y and z.
mote_basis mote_collider_axes(const mote_collider *collider, int axes);

#endif
