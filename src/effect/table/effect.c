// An effect, its layers and their sub-emitters.
#include "effect/table/conditions.h"
#include "effect/table/look.h"
#include "effect/table/motion.h"
#include "effect/table/parameter.h"
#include "effect/table/rows.h"
#include "effect/table/spawn.h"

// ---- Sub-emitters ----

#define CHILD ((const mote_child *)in->owner)

CONDITION(by_age, "a trigger of fraction or interval",
          CHILD->trigger == MOTE_ON_FRACTION || CHILD->trigger == MOTE_ON_INTERVAL);
CONDITION(spawning, "a layer to spawn in whose trail.kind is not path",
          in->effect->layers[CHILD->layer].trail.kind != MOTE_TRAIL_PATH);
CONDITION(targeted, "a motion.target.kind", in->layer->motion.target.kind != MOTE_TARGET_NONE);
CONDITION(triggered,
          "a trigger that can happen: collision needs motion.colliders or motion.world_colliders, "
          "and arrival a motion.target.kind",
          (CHILD->trigger != MOTE_ON_COLLISION || mote_needs_colliders.holds(in)) &&
              (CHILD->trigger != MOTE_ON_ARRIVAL || targeted_holds(in)));

CONDITION(upright, "a layer to spawn in that does not follow its parents' rotation",
          !in->effect->layers[CHILD->layer].follow.position ||
              !in->effect->layers[CHILD->layer].follow.rotation);

static void default_child(void *item, int kind) {
    (void)kind;
    *(mote_child *)item = mote_default_child(MOTE_ON_DEATH, 0, 1);
}

#define OWNER mote_child
static const mote_choice triggers[] = {
    {"birth", 1},   {"death", 1}, {"collision", 1}, {"fraction", 1}, {"interval", 1},
    {"arrival", 2}, {0}};
static const mote_choice orients[] = {{"none", 2}, {"heading", 2}, {"normal", 2}, {0}};
static const mote_field child_fields[] = {
    {CHOICE(1, trigger, triggers, LIVE), .help = "The event in a parent's life that fires it."},
    {FIELD(1, at, FLOAT, LIVE), LIMITS(0, MOTE_MAX_LIFETIME), SLIDER(0.01, 1), .needs = {&by_age},
     .help = "The fraction of life, or the interval in seconds."},
    {FIELD(1, layer, LAYER, LIVE | REQUIRED), LIMITS(0, MOTE_MAX_LAYERS - 1),
     .help = "The layer that the children spawn in."},
    {FIELD(1, count, RANGE, LIVE), LIMITS(0, BIG), SLIDER(0, 200), .needs = {&spawning, &triggered},
     .help = "How many spawn each time."},
    {FIELD(1, inherit_velocity, FLOAT, LIVE), LIMITS(-100, 100), SLIDER(0, 1),
     .needs = {&spawning, &triggered},
     .help = "The fraction of the parent's velocity that is added."},
    {FIELD(1, inherit_color, BOOL, LIVE), .needs = {&spawning, &triggered},
     .help = "Multiplies their colour by the parent's red, green and blue."},
    {FIELD(2, one_in, FLOAT, LIVE), LIMITS(0, 1e6), SLIDER(0, 50), .needs = {&spawning, &triggered},
     .help = "A chance: it fires one time in this many, at random. Up to 1 is every time."},
    {CHOICE(2, orient, orients, LIVE), .needs = {&spawning, &triggered, &upright},
     .help = "Turns their shape and launch so that +y is along the parent's heading, or the normal "
             "of the surface that it hit."},
};
static const mote_record child_record = RECORD("child", child_fields, default_child);
#undef OWNER

// ---- Followers ----

static bool has_parent(const mote_scope *in) {
    bool found = false;
    for (int i = 0; i < in->effect->layer_count; i++) {
        const mote_layer_def *other = &in->effect->layers[i];
        for (int c = 0; other->trail.kind != MOTE_TRAIL_PATH && c < other->child_count; c++) {
            found |= other->enabled && &in->effect->layers[other->children[c].layer] == in->layer;
        }
    }
    return found;
}

CONDITION(parented, "a sub-emitter that spawns in this layer", has_parent(in));
CONDITION(attached, "follow.position", in->layer->follow.position);
CONDITION(detached, "follow.position off", !in->layer->follow.position || !has_parent(in));

#define OWNER mote_follow
static const mote_field follow_fields[] = {
    {FIELD(2, position, BOOL, LIVE), .help = "Each particle moves with its parent particle."},
    {FIELD(2, rotation, BOOL, LIVE), .needs = {&attached},
     .help = "It turns about its parent as that rotates, spins and aligns."},
    {FIELD(2, size, BOOL, LIVE), .needs = {&attached},
     .help = "It scales about its parent, by the parent's size over the most that can be."},
    {FIELD(2, death, BOOL, LIVE), .help = "It dies with its parent."},
};
static const mote_record follow_record = RECORD("follow", follow_fields, NULL);
#undef OWNER

// ---- Layers ----

static void default_layer(void *item, int kind) {
    (void)kind;
    *(mote_layer_def *)item = mote_default_layer();
}

#define USER(index)                                                                                \
    KEY(1, "user_" #index, user[index], RANGE, 0), LIMITS(-BIG, BIG), SLIDER(0, 1),                \
        .help = "Custom data: a number sampled at spawn, for shaders and update callbacks."

#define USER_CURVE(index)                                                                          \
    KEY(2, "user_" #index "_curve", user_curves[index], CURVE, LIVE), LIMITS(-1e6, 1e6),           \
        SLIDER(0, 2), .needs = {&mote_needs_particles},                                            \
                      .help = "A factor on that custom number, over life."

CONDITION(sustained, "sustain", in->layer->sustain);

#define OWNER mote_layer_def
static const mote_choice dimension_names[] = {{"2d", 1}, {"3d", 1}, {0}};
static const mote_choice spaces[] = {{"world", 1}, {"local", 1}, {0}};
static const mote_field layer_fields[] = {
    {FIELD(1, name, TEXT, 0), .help = "The layer's name, for sub-emitters and messages."},
    {CHOICE(1, dimensions, dimension_names, LIVE),
     .help = "Whether particles stay in the emitter's xy plane."},
    {CHOICE(1, space, spaces, LIVE), .needs = {&mote_needs_particles, &detached},
     .help = "The simulation space: particles stay where they are, or move with the emitter."},
    {FIELD(1, max_particles, INT, 0), LIMITS(0, MOTE_MAX_PARTICLES), SLIDER(1, 100000),
     .needs = {&mote_needs_particles},
     .help = "The capacity: the most alive for each emitter. Further spawns are dropped."},
    {FIELD(1, lifetime, RANGE, 0), LIMITS(0, MOTE_MAX_LIFETIME), SLIDER(0, 10), .unit = "s",
     .needs = {&mote_needs_particles}, .help = "How long a particle lives."},
    {GROUP(1, emission, mote_emission_record), .help = "When particles spawn."},
    {GROUP(1, shape, mote_shape_record), .help = "Where they spawn."},
    {GROUP(1, launch, mote_launch_record), .needs = {&mote_needs_particles},
     .help = "Their initial velocity."},
    {GROUP(1, motion, mote_motion_record), .needs = {&mote_needs_particles},
     .help = "How they move and collide."},
    {GROUP(1, look, mote_look_record), .help = "How they are drawn."},
    {GROUP(1, trail, mote_trail_record), .help = "The ribbons or afterimages behind them."},
    {LIST(1, children, child_record, LIVE), COUNT(child_count, 0, MOTE_MAX_CHILDREN),
     .needs = {&mote_needs_particles},
     .help = "Sub-emitters: bursts that these particles spawn in other layers."},
    {USER(0)},
    {USER(1)},
    {USER(2)},
    {USER(3)},
    {FIELD(1, custom_update, BOOL, LIVE), .needs = {&mote_needs_particles},
     .help = "Passes the particles to the program's update callback."},
    {FIELD(1, report_births, BOOL, LIVE), .needs = {&mote_needs_particles},
     .help = "Sends a spawn event to the program's event callback for each particle."},
    {FIELD(1, report_deaths, BOOL, LIVE), .needs = {&mote_needs_particles},
     .help = "Sends death events to it."},
    {FIELD(1, report_collisions, BOOL, LIVE),
     .needs = {&mote_needs_particles, &mote_needs_colliders},
     .help = "Sends collision events to it."},
    {LIST(2, bindings, mote_binding_record, LIVE), COUNT(binding_count, 0, MOTE_MAX_BINDINGS),
     .help = "The settings that the effect's parameters drive."},
    {FIELD(2, enabled, BOOL, LIVE), .help = "Switches the layer on or off."},
    {FIELD(2, sustain, BOOL, LIVE), .needs = {&mote_needs_particles},
     .help =
         "Particles last as long as the emitter plays, and then live out the rest of their lives."},
    {FIELD(2, sustain_at, FLOAT, LIVE), LIMITS(0, 1), SLIDER(0, 1),
     .needs = {&mote_needs_particles, &sustained},
     .help = "The fraction of life at which they wait for it to stop, or for the duration to end."},
    {USER_CURVE(0)},
    {USER_CURVE(1)},
    {USER_CURVE(2)},
    {USER_CURVE(3)},
    {FIELD(2, report_arrivals, BOOL, LIVE), .needs = {&mote_needs_particles, &targeted},
     .help = "Sends an event to the program's event callback for each arrival at the target."},
    {GROUP(2, follow, follow_record), .needs = {&mote_needs_particles, &parented},
     .help = "Followers: attaches the particles that sub-emitters spawn here to their parents."},
};
const mote_record mote_layer_record = RECORD("layer", layer_fields, default_layer);
#undef OWNER

// ---- Effects ----

static void default_effect(void *item, int kind) {
    (void)kind;
    *(mote_effect_def *)item = mote_default_effect(NULL, 0);
}

#define OWNER mote_effect_def
static const mote_field effect_fields[] = {
    {FIELD(1, name, TEXT, 0), .help = "The effect's name."},
    {FIELD(1, warmup, FLOAT, 0), LIMITS(0, MOTE_MAX_WARMUP), SLIDER(0, 10), .unit = "s",
     .help = "Prewarm: the time that is simulated at once when an empty emitter starts."},
    {LIST(1, layers, mote_layer_record, 0), COUNT(layer_count, 1, MOTE_MAX_LAYERS),
     .help = "The effect's particle systems, in the order that they are drawn."},
    {LIST(2, parameters, mote_parameter_record, LIVE),
     COUNT(parameter_count, 0, MOTE_MAX_PARAMETERS),
     .help = "Named numbers, colours and points that each emitter may set while it plays."},
};
const mote_record mote_effect_record = RECORD("effect", effect_fields, default_effect);
#undef OWNER
