// An emitter is one playing instance of an effect. Every call here that is given a stale id fails
// with MOTE_ERROR_STALE, and one given NaN or a number out of range with MOTE_ERROR_INVALID.
// Positions and velocities reach MOTE_MAX_MAGNITUDE, and counts MOTE_MAX_PARTICLES.
#ifndef MOTE_EMITTER_H
#define MOTE_EMITTER_H

#include "base.h"
#include "effect.h"

#define MOTE_MAX_SEEK 3600.0F // seconds
#define MOTE_MAX_TIME_SCALE 100.0F
#define MOTE_MAX_FACTOR 1e4F // on size and rate
#define MOTE_ALL_LAYERS (-1)

// An id that is never used again once its emitter is gone. A generation of 0 is the null id.
typedef struct mote_emitter {
    uint32_t index, generation;
} mote_emitter;

// One particle as it is drawn, in world space.
typedef struct mote_particle {
    mote_vec3 position;
    mote_vec3 velocity; // all of its own movement; in local space, less the emitter's
    float rotation;     // with the alignment's angle in the xy plane added
    float width, height;
    mote_color color;
    int frame;
    float age, lifetime;
    uint32_t seed; // its own for life
    float user[MOTE_USER_FLOATS];
} mote_particle;

// A particle that you spawn yourself. It skips its layer's shape and launch, and follows the rest.
typedef struct mote_particle_def {
    mote_vec3 position; // in the world
    mote_vec3 velocity;
    float lifetime;       // default 1
    float rotation, spin; // added to the layer's
    float size;           // times the layer's; default 1
    mote_color color;     // times the layer's; default white
    int variant;          // of the layer's flipbook; the default, -1, lets the layer pick
    float user[MOTE_USER_FLOATS];
} mote_particle_def;

typedef struct mote_emitter_status {
    mote_effect *effect;
    mote_transform transform;
    uint64_t tag;
    uint32_t seed;
    mote_color tint;
    float opacity, size, rate, time_scale;
    int draw_layer;
    bool visible;
    double time;      // seconds played since it last started, prewarm included
    int64_t live;     // particles in all layers
    uint64_t born;    // since it was created or reset
    uint64_t dropped; // spawns that found no room
    bool emitting;    // a spawn is still to come
    bool paused;
    bool finished; // nothing is left to emit or draw, children and trails included
    float intensity;
} mote_emitter_status;

// ---- Creating and destroying ----

// Starts playing `effect` at the next update. Its seed comes from the world's seed and the number
// of emitters made before it. Returns the null id on failure.
MOTE_API mote_emitter mote_emitter_create(mote_world *world, mote_effect *effect,
                                          mote_vec3 position);

// A burst with no emitter to keep: `count` particles in the effect's first layer, and their
// sub-emitters. The effect's own emission is not played.
MOTE_API mote_result mote_world_burst(mote_world *world, mote_effect *effect, mote_vec3 position,
                                      int count);

// Lets the emitter destroy itself once it has finished. The id works until then.
MOTE_API mote_result mote_emitter_release(mote_world *world, mote_emitter emitter);

// Removes the emitter and its particles at once.
MOTE_API mote_result mote_emitter_destroy(mote_world *world, mote_emitter emitter);

// Whether the id names an emitter. This reports no error.
MOTE_API bool mote_emitter_exists(const mote_world *world, mote_emitter emitter);

// ---- Placing ----

// The emitter travels there during the next update, spawning particles along the way.
MOTE_API mote_result mote_emitter_move(mote_world *world, mote_emitter emitter, mote_vec3 position);
MOTE_API mote_result mote_emitter_move_transform(mote_world *world, mote_emitter emitter,
                                                 mote_transform transform);

// The emitter is there at once: nothing spawns on the way, and no velocity to inherit.
MOTE_API mote_result mote_emitter_teleport(mote_world *world, mote_emitter emitter,
                                           mote_vec3 position);
MOTE_API mote_result mote_emitter_teleport_transform(mote_world *world, mote_emitter emitter,
                                                     mote_transform transform);

// ---- Playing ----

// Starts the first cycle again, re-arming its bursts, and resumes. Living particles stay.
MOTE_API mote_result mote_emitter_play(mote_world *world, mote_emitter emitter);

// Ends emission. Living particles play out, and still trigger their sub-emitters.
MOTE_API mote_result mote_emitter_stop(mote_world *world, mote_emitter emitter);

// Removes every particle and trail, with no events. Emission carries on.
MOTE_API mote_result mote_emitter_clear(mote_world *world, mote_emitter emitter);

// A paused emitter is still drawn. Moving it counts as teleporting.
MOTE_API mote_result mote_emitter_pause(mote_world *world, mote_emitter emitter);
MOTE_API mote_result mote_emitter_resume(mote_world *world, mote_emitter emitter);

// The next four fail with MOTE_ERROR_BUSY inside this same emitter's `on_update`.

// Clears and plays from the start, exactly as any new emitter with this seed would. The transform
// and the settings below are kept.
MOTE_API mote_result mote_emitter_reset(mote_world *world, mote_emitter emitter, uint32_t seed);

// Resets with the same seed and plays to `seconds` in steps of 1/60 s, standing still and
// reporting no events, as in a prewarm, which comes first. A paused emitter stays paused. Inside a
// callback the playing waits for the next update.
MOTE_API mote_result mote_emitter_seek(mote_world *world, mote_emitter emitter, float seconds);

// Spawns `count` particles in `layer` now, even when stopped or paused.
MOTE_API mote_result mote_emitter_burst(mote_world *world, mote_emitter emitter, int layer,
                                        int count);

// Adds one particle to `layer` now. A full layer drops and counts it, which is no error.
MOTE_API mote_result mote_emitter_add(mote_world *world, mote_emitter emitter, int layer,
                                      const mote_particle_def *particle);
MOTE_API mote_particle_def mote_default_particle(void);

// ---- One emitter's own settings; each factor is 1 at first ----

// Live factors on colour and alpha, each 0 to 1, and on size, 0 to MOTE_MAX_FACTOR.
MOTE_API mote_result mote_emitter_set_tint(mote_world *world, mote_emitter emitter,
                                           mote_color tint);
MOTE_API mote_result mote_emitter_set_opacity(mote_world *world, mote_emitter emitter,
                                              float opacity);
MOTE_API mote_result mote_emitter_set_size(mote_world *world, mote_emitter emitter, float factor);

// A live factor on each layer's HDR `intensity`, 0 to MOTE_MAX_INTENSITY.
MOTE_API mote_result mote_emitter_set_intensity(mote_world *world, mote_emitter emitter,
                                                float factor);

// A factor on the effect's rates and timed bursts, 0 to MOTE_MAX_FACTOR.
MOTE_API mote_result mote_emitter_set_rate(mote_world *world, mote_emitter emitter, float factor);

// A factor on its time, 0 to MOTE_MAX_TIME_SCALE.
MOTE_API mote_result mote_emitter_set_time_scale(mote_world *world, mote_emitter emitter,
                                                 float factor);

// Added to each layer's `draw_layer`, -1000 to 1000. Within one draw layer, effects are drawn in
// the order of their creation, each layer by layer, and a layer's emitters oldest first.
// MOTE_ORDER_DEPTH and a world's `sort_emitters` put depth before that.
MOTE_API mote_result mote_emitter_set_draw_layer(mote_world *world, mote_emitter emitter,
                                                 int draw_layer);

// For culling. An invisible emitter sleeps: it is neither simulated nor drawn. The first update
// after it is visible again catches up on the time that it slept, up to the world's horizon.
// Particles that would be gone by then are not simulated, and `born` omits their sub-emitters'.
MOTE_API mote_result mote_emitter_set_visible(mote_world *world, mote_emitter emitter,
                                              bool visible);

// A number of your own, such as an entity id, that comes back in callbacks.
MOTE_API mote_result mote_emitter_set_tag(mote_world *world, mote_emitter emitter, uint64_t tag);

// ---- Parameters ----
// Each fails with MOTE_ERROR_INVALID if the effect has no parameter of that name and kind. A value
// lasts through a reset, and through an update of the effect that keeps its name and kind.

// The number is clamped to the parameter's `limit`.
MOTE_API mote_result mote_emitter_set_number(mote_world *world, mote_emitter emitter,
                                             const char *name, float number);
MOTE_API mote_result mote_emitter_set_color(mote_world *world, mote_emitter emitter,
                                            const char *name, mote_color color);
// The point is in the world, and stays there when the emitter moves.
MOTE_API mote_result mote_emitter_set_point(mote_world *world, mote_emitter emitter,
                                            const char *name, mote_vec3 point);

// Goes back to the effect's default.
MOTE_API mote_result mote_emitter_unset_parameter(mote_world *world, mote_emitter emitter,
                                                  const char *name);

// The parameter with the value that this emitter has for it. A point is given in the world.
MOTE_API mote_result mote_emitter_get_parameter(mote_world *world, mote_emitter emitter,
                                                const char *name, mote_parameter *parameter);

// ---- Skinned meshes ----

// Replaces, for this emitter, the vertices of the mesh that a layer of MOTE_SHAPE_MESH spawns on.
// Call it each frame for an animated character: only the first call allocates. They are in the
// same axes as the shape's own, and there must be as many. Each triangle keeps its share of the
// spawns. With NULL `normals` the triangles are flat, and NULL `positions` goes back to the
// effect's. An update of the effect keeps them if the number of vertices stays the same.
MOTE_API mote_result mote_emitter_set_vertices(mote_world *world, mote_emitter emitter, int layer,
                                               const mote_vec3 *positions, const mote_vec3 *normals,
                                               int vertex_count);

// ---- Reading ----

MOTE_API mote_result mote_emitter_get_status(mote_world *world, mote_emitter emitter,
                                             mote_emitter_status *status);

// Copies up to `capacity` living particles of `layer`, or of MOTE_ALL_LAYERS, oldest first within
// each layer; at a draw fraction, those born by then. Returns how many there are, which may be
// more, or -1 on failure.
MOTE_API int64_t mote_emitter_read(mote_world *world, mote_emitter emitter, int layer,
                                   mote_particle *particles, int64_t capacity);

// The box round all that the emitter draws. It is exact for 2D layers; in 3D it holds each quad
// and ribbon however the camera turns it. Shaders that move vertices are not allowed for.
MOTE_API mote_result mote_emitter_get_bounds(mote_world *world, mote_emitter emitter,
                                             mote_box *bounds);

#endif
