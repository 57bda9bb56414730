// An effect is a validated, shared description of particles. Each of its layers is one particle
// system (flash, smoke, sparks), and an emitter is one playing instance of it. Start every struct
// here from its mote_default_ function, since zero does not mean "default". docs/fields.md gives
// each setting's limits, and what it needs in order to have an effect.
//
// When an effect is updated, a *birth-time* setting affects only particles that spawn afterwards,
// and a *live* one also affects those already alive. Each section says which it holds.
//
// Scaling an emitter scales the whole effect: shapes and initial velocities follow each axis of its
// scale, and other lengths, speeds and accelerations follow the largest. A world-space particle
// keeps the size that it spawned with. A 2D layer ignores every z, and rotates about the z axis.
//
// A negative scale mirrors the effect: its images, drift, noise and all turning too. A world-space
// particle keeps the mirroring that it spawned with. Gravity, `facing_axis` and all that is
// `in_world` belong to the world, and are not mirrored.
#ifndef MOTE_EFFECT_H
#define MOTE_EFFECT_H

#include "base.h"
#include "look.h"
#include "material.h"
#include "parameter.h"
#include "value.h"

#define MOTE_MAX_LAYERS 64
#define MOTE_MAX_PARTICLES 50000000 // in one layer of one emitter
#define MOTE_MAX_BURSTS 64          // in one layer
#define MOTE_MAX_FORCES 32          // in one layer, and again in the world
#define MOTE_MAX_COLLIDERS 64       // in one layer, and again in the world
#define MOTE_COLLISION_GROUPS 16
#define MOTE_MAX_CHILDREN 16          // in one layer
#define MOTE_MAX_CHILD_DEPTH 8        // generations of sub-emitters
#define MOTE_MAX_POINTS 65536         // in one shape
#define MOTE_MAX_SHAPE_PIXELS 4194304 // in a shape's image
#define MOTE_USER_FLOATS 4
#define MOTE_MAX_LIFETIME 1e6F // seconds
#define MOTE_MAX_WARMUP 120.0F // seconds

#define MOTE_FOREVER 1e9F         // a duration that never ends
#define MOTE_UNLIMITED 2147483647 // a number of repeats that never ends

// ---- Emission: when particles spawn (birth-time) ----

typedef struct mote_burst {
    float time;       // seconds into the cycle
    mote_range count; // rounded to a whole number; default 1
    int repeats;      // how many times it fires in a cycle; default 1
    float interval;   // seconds between repeats; default 1
} mote_burst;

// A cycle is a delay and then a duration, both sampled again for each loop. Spawning stops just
// short of its end, so 20 a second for one second is 20; only a burst's first firing may be on the
// end. A value here changes over the duration, so it holds still if that is MOTE_FOREVER.
typedef struct mote_emission {
    mote_value rate;    // spawn rate: particles a second, the first at once; default 0
    float per_distance; // rate over distance: particles for each unit that the emitter moves
    const mote_burst *bursts;
    int burst_count;
    int min_alive; // while emitting, each step spawns enough to keep this many alive
    float chance;  // the probability that each particle spawns; default 1

    mote_range delay;    // seconds before each cycle starts to emit
    mote_range duration; // seconds; default MOTE_FOREVER
    bool loop;           // the next cycle starts when this one ends

    mote_value lifetime_scale; // times `lifetime`; default 1
    mote_value width_scale;    // times the shape's x; default 1
    mote_value height_scale;   // times the shape's y; default 1
    mote_range head_start;     // the age that a particle spawns with, in seconds
} mote_emission;

// ---- The emitter shape: where they spawn (birth-time) ----

typedef enum mote_shape_kind {
    MOTE_SHAPE_POINT,
    MOTE_SHAPE_LINE,     // size.x long, along x, centred
    MOTE_SHAPE_BOX,      // size; a rectangle in 2D
    MOTE_SHAPE_CIRCLE,   // radius and arc, in the xy plane: a disc, a ring or a rim
    MOTE_SHAPE_SPHERE,   // radius: a ball or a shell; a circle in 2D
    MOTE_SHAPE_CONE,     // solid, its tip at the centre and its base of radius.max at y = size.y
    MOTE_SHAPE_POINTS,   // one of the points
    MOTE_SHAPE_PATH,     // along the polyline through the points
    MOTE_SHAPE_LINES,    // along separate lines, each from one pair of points
    MOTE_SHAPE_CYLINDER, // radius and arc, size.y long along y: a rod or a tube; in 2D, its section
    MOTE_SHAPE_IMAGE,    // `image`, size.x by size.y in the xy plane, as densely as it is opaque
    MOTE_SHAPE_MESH      // on the surface of `mesh`, where outward is along its normals
} mote_shape_kind;

// Spawn positions are uniform over the shape's length, area or volume.
typedef struct mote_shape {
    mote_shape_kind kind;
    mote_vec3 size;      // full extents; default 1, 1, 1
    mote_range radius;   // inner and outer; default 0 to 1
    mote_range arc;      // the part of a circle, from +x; default 0 to 2 pi
    bool surface;        // only on a box's faces, or a rectangle's edges
    bool even_in_radius; // as many particles at each radius, which crowds the centre
    // When not 0, the particles of one burst spawn this angle apart on a circle, from arc.min.
    float spacing;
    const mote_vec3 *points;
    int point_count;

    mote_vec3 scale;    // makes ellipses of circles; default 1, 1, 1
    mote_vec3 rotation; // about x, then y, then z
    mote_vec3 offset;   // from the emitter

    mote_pick pick; // of MOTE_SHAPE_POINTS: in turn, each is used once before any is used again

    mote_image image; // with no pixels, the whole rectangle
    mote_mesh mesh;
    bool inherit_color; // times the red, green and blue of the image or the mesh; default true
} mote_shape;

// ---- Launch: their initial velocity (birth-time) ----

typedef enum mote_heading {
    MOTE_HEADING_DIRECTION, // along `direction`
    MOTE_HEADING_OUTWARD    // away from the shape's centre; for a line, to its left
} mote_heading;

typedef struct mote_launch {
    mote_heading heading;
    mote_vec3 direction; // default +y; rotates with the emitter
    float spread;        // full angle of the fan (2D) or cone (3D) about the heading, to 2 pi
    mote_range turn;     // added to the heading, about the emitter's z axis
    mote_range speed;    // initial speed
    mote_range scale_x, scale_y, scale_z; // factors on each component of the velocity; default 1
    float inherit_velocity;               // the fraction of the emitter's velocity that is added
} mote_launch;

// ---- Motion: forces and collisions (live) ----

typedef enum mote_force_kind {
    MOTE_FORCE_WIND,      // along `axis`
    MOTE_FORCE_ATTRACTOR, // toward `position`; a negative strength repels
    MOTE_FORCE_VORTEX,    // anticlockwise round the line through `position` along `axis`
    MOTE_FORCE_NOISE      // curl noise: turbulence with no divergence, so particles do not clump
} mote_force_kind;

typedef enum mote_falloff {
    MOTE_FALLOFF_NONE,
    MOTE_FALLOFF_INVERSE,       // strength / distance
    MOTE_FALLOFF_INVERSE_SQUARE // strength / distance squared
} mote_falloff;

typedef struct mote_force {
    mote_force_kind kind;
    float strength; // an acceleration; for noise, its typical size. Default 1
    mote_vec3 position;
    mote_vec3 axis; // default +z for a vortex and +x for wind
    mote_falloff falloff;
    float min_distance; // nearer particles count as this far away; default 0.001
    float reach;        // no effect beyond this distance; default MOTE_MAX_MAGNITUDE
    float frequency;    // noise cells in a unit of length; default 1
    float scroll;       // how fast the noise changes, in cells a second; default 0.5
    bool in_world;      // in world space; by default it moves, rotates and scales with the emitter
} mote_force;

typedef enum mote_collider_kind {
    MOTE_COLLIDER_PLANE, // solid behind `normal`
    MOTE_COLLIDER_SPHERE,
    MOTE_COLLIDER_BOX,
    MOTE_COLLIDER_CAPSULE // all within `radius` of a line of `length` along its own y
} mote_collider_kind;

typedef struct mote_collider {
    mote_collider_kind kind;
    mote_vec3 position;
    mote_vec3 normal;   // of a plane; default +y
    float radius;       // of a sphere or capsule; default 1
    mote_vec3 size;     // full extents of a box; default 1, 1, 1
    mote_vec3 rotation; // of a box or capsule: about x, then y, then z
    bool hollow;        // solid outside, so that it is a container
    float bounce;   // restitution: the fraction of the impact speed that comes back; default 0.5
    float friction; // Coulomb's coefficient: sliding speed lost for each unit of impact
    bool kill;      // a kill zone: a particle dies on contact, with the look that it had then
    bool in_world;  // in world space, as a floor is; by default it is relative to the emitter
    float length;   // of a capsule, between the centres of its ends; default 1
    int group;      // below MOTE_COLLISION_GROUPS, for layers' `collision_mask`; default 0
} mote_collider;

// Circular motion that is added to the particle's own motion.
typedef struct mote_orbit {
    mote_value radius; // default 0
    mote_range angle;  // at spawn, from +x; default 0 to 2 pi
    mote_range speed;  // radians a second
} mote_orbit;

typedef enum mote_target_kind {
    MOTE_TARGET_NONE,
    // It is drawn from where its other motion would have it to the target, by `curve` over its
    // life. So it goes straight there from its birthplace, or in an arc if it was launched.
    MOTE_TARGET_EASE,
    MOTE_TARGET_HOME // its velocity is steered at the target until it gets there
} mote_target_kind;

// A point that particles fly to, which a parameter can move. A particle that arrives dies exactly
// there. One that a collider keeps away, or whose life runs out first, does not arrive.
typedef struct mote_target_def {
    mote_target_kind kind;
    mote_vec3 position;
    bool in_world;    // by default it is relative to the emitter
    float scatter;    // each particle has a point of its own within this radius
    mote_curve curve; // of easing: the share of the way there
    mote_value speed; // that homing tends to; default 200
    // How fast: the difference from that velocity decays as exp(-steering * seconds). Default 8.
    float steering;
    float delay; // seconds of life before homing begins
} mote_target_def;

typedef struct mote_motion {
    // Accelerations, which change the particle's velocity.
    mote_vec3 gravity;      // in the world's axes, whatever the emitter's rotation
    mote_value drag;        // damping: velocity decays as exp(-drag * seconds)
    mote_value thrust;      // along the initial heading
    mote_vec3 thrust_scale; // factors on each component of the thrust; default 1, 1, 1
    mote_value radial;      // away from where the emitter was when the particle spawned
    mote_value tangential;  // anticlockwise round that place, about `axis`
    const mote_force *forces;
    int force_count;
    float world_forces; // a factor on the world's forces; default 1
    // Each component of the velocity, or of the heading that thrust and cruise follow, is scaled by
    // a random walk whose logarithm has a standard deviation of this times sqrt(seconds).
    float velocity_jitter, heading_jitter;
    float speed_limit; // terminal velocity; default MOTE_MAX_MAGNITUDE

    // Velocity over life, which is added on top. Drag and the speed limit do not affect it.
    mote_value cruise;                    // along the initial heading, turned by `steer`
    mote_value steer;                     // an angle about `axis`
    mote_value drift_x, drift_y, drift_z; // along the world's axes
    mote_orbit orbit;                     // about `axis`

    mote_value speed_scale; // times all movement but the orbit; default 1
    mote_vec3 axis;         // default +z; rotates with the emitter

    const mote_collider *colliders;
    int collider_count;
    bool world_colliders;   // also collide with the world's colliders; default true
    float collision_radius; // how far a particle's centre stays from a surface
    int collision_mask;     // it hits the colliders whose bit, 1 << group, is set; default all

    bool kill_on_contact;   // all that it can hit is a kill zone for it, as for rain
    mote_value force_scale; // over life, a factor on its own forces and the world's; default 1
    mote_target_def target;
} mote_motion;

// ---- Sub-emitters (live) ----

typedef enum mote_trigger {
    MOTE_ON_BIRTH,
    MOTE_ON_DEATH,
    MOTE_ON_COLLISION,
    MOTE_ON_FRACTION, // once, when `at` of the life has passed
    MOTE_ON_INTERVAL, // every `at` seconds of the life
    MOTE_ON_ARRIVAL   // at the layer's target
} mote_trigger;

// What a child layer's +y, and so its shape and launch, is turned to point along.
typedef enum mote_orient {
    MOTE_ORIENT_NONE,
    MOTE_ORIENT_HEADING, // the parent's direction of travel
    MOTE_ORIENT_NORMAL   // the normal of the surface, at a collision or a death in a kill zone
} mote_orient;

// A sub-emitter: a burst in another layer of the effect, at the moment and place of the trigger.
// That layer's `max_particles` is its budget. A layer cannot be its own descendant.
typedef struct mote_child {
    mote_trigger trigger; // default MOTE_ON_DEATH
    float at;             // default 0.5
    int layer;
    mote_range count;       // rounded to a whole number; default 1
    float inherit_velocity; // the fraction of the parent's velocity that is added
    bool inherit_color;     // times the parent's red, green and blue
    float one_in;           // it fires one time in this many, at random; up to 1 is every time
    mote_orient orient;     // ignored by a layer that follows its parents' rotation
} mote_child;

// Followers: how the particles that sub-emitters spawn in this layer are attached to their parent
// particles. As in local space, a follower's own motion comes on top, and is all that its velocity
// holds. When its parent dies it stays where it is, and carries on by itself.
typedef struct mote_follow {
    bool position; // moves with it. The layer is then in world space, whatever its `space`
    // These two need `position`.
    bool rotation; // turns with its rotation, spin and alignment, about it
    bool size;     // scales about it, by its `size` over the most that can be
    bool death;    // dies with it
} mote_follow;

// ---- Layers and effects ----

typedef enum mote_dimensions { MOTE_2D, MOTE_3D } mote_dimensions;

// The simulation space.
typedef enum mote_space {
    MOTE_SPACE_WORLD, // particles stay behind when the emitter moves
    MOTE_SPACE_LOCAL  // they move, rotate and scale with it
} mote_space;

typedef struct mote_layer_def {
    const char *name;           // for messages and effect files; may be NULL
    mote_dimensions dimensions; // 2D lies in the plane z = the emitter's z
    mote_space space;
    int max_particles;   // for each emitter; further spawns are dropped. Default 100,000
    mote_range lifetime; // seconds, birth-time; default 1

    mote_emission emission;
    mote_shape shape;
    mote_launch launch;
    mote_motion motion;
    mote_look look;
    mote_trail trail;
    const mote_child *children;
    int child_count;

    mote_range user[MOTE_USER_FLOATS]; // custom data for your shader or callback, sampled at spawn
    bool custom_update;                // pass the particles to the world's `on_update`
    bool report_births, report_deaths, report_collisions; // to the world's `on_event`

    const mote_binding *bindings; // the settings that the effect's parameters drive
    int binding_count;

    bool enabled; // a layer that is not has no particles; default true
    // A particle that gets `sustain_at` of the way through its life waits there, until its emitter
    // is stopped or its layer's `duration` ends. It still moves and spins, and its lifetime grows.
    bool sustain;
    float sustain_at;                         // default 0.5
    mote_curve user_curves[MOTE_USER_FLOATS]; // when one has keys, a factor over life on `user`
    bool report_arrivals;
    mote_follow follow;
} mote_layer_def;

typedef struct mote_effect_def {
    const char *name;             // may be NULL
    const mote_layer_def *layers; // drawn in this order
    int layer_count;
    float warmup; // prewarm: seconds that are simulated at once when an empty emitter starts
    const mote_parameter *parameters;
    int parameter_count;
} mote_effect_def;

// A 2D layer of still, white, 8-unit dots that live for a second. It emits nothing until it is
// given a rate, a burst or a parent.
MOTE_API mote_layer_def mote_default_layer(void);
// An effect of `layers`, which are not copied until it is created.
MOTE_API mote_effect_def mote_default_effect(const mote_layer_def *layers, int layer_count);
// One burst of `count` particles, `time` seconds into the cycle.
MOTE_API mote_burst mote_default_burst(float time, int count);
MOTE_API mote_force mote_default_force(mote_force_kind kind);
MOTE_API mote_collider mote_default_collider(mote_collider_kind kind);
// A burst of `count` particles in `layer` at each `trigger`.
MOTE_API mote_child mote_default_child(mote_trigger trigger, int layer, int count);

// Validates and copies `def`. Returns NULL with a message that names the field, such as
// "layers[0].lifetime". The effect keeps a reference to each of its materials.
MOTE_API mote_effect *mote_effect_create(mote_world *world, const mote_effect_def *def,
                                         mote_error *error);

// Changes an effect while its emitters play (hot reload). Layers are matched by index: the
// particles of a layer that is gone are removed, and a new layer starts its first cycle. `def` may
// point into the effect's own. Refused with MOTE_ERROR_BUSY inside `on_update`.
MOTE_API mote_result mote_effect_update(mote_world *world, mote_effect *effect,
                                        const mote_effect_def *def, mote_error *error);

// The effect's settings, which it owns until it is next updated or is freed. To keep them for
// later, create a second effect from them.
MOTE_API const mote_effect_def *mote_effect_get(const mote_effect *effect);

// Releases your reference to an effect; emitters that play it carry on. NULL is ignored. As with
// free(), using the pointer afterwards is your error: a later effect may have the same address.
MOTE_API void mote_effect_destroy(mote_world *world, mote_effect *effect);

#endif
