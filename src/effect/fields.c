#include "effect/fields.h"

#include "base/memory.h"

#define BIG MOTE_MAX_MAGNITUDE
#define MANY_TURNS 1e6   // radians
#define FULL_TURN 6.2832 // a shade over, so that every spelling of 2 pi passes
#define ANGLE MOTE_FIELD_ANGLE
#define LIVE MOTE_FIELD_LIVE
#define LIVE_CURVE MOTE_FIELD_LIVE_CURVE
#define DIRECTION MOTE_FIELD_DIRECTION

// Each table sets OWNER to the struct that it describes.
#define MEMBER(member, kind)                                                                       \
    .name = #member, .type = MOTE_FIELD_##kind, .offset = offsetof(OWNER, member)
#define NUMBER(member, kind, low, high, traits, unit_name, text)                                   \
    {                                                                                              \
        MEMBER(member, kind), .min = (low), .max = (high), .flags = (traits), .unit = (unit_name), \
                              .help = (text)                                                       \
    }
#define PLAIN(member, kind, traits, text) NUMBER(member, kind, 0, 0, traits, "", text)
#define CHOICE(member, names, traits, text)                                                        \
    { MEMBER(member, ENUM), .flags = (traits), .unit = "", .help = (text), .choices = (names) }
#define GROUP(member, inner, text)                                                                 \
    { MEMBER(member, RECORD), .unit = "", .help = (text), .record = &(inner) }
#define LIST(member, counter, inner, low, high, traits, text)                                      \
    {                                                                                              \
        MEMBER(member, LIST), .min = (low), .max = (high), .flags = (traits), .unit = "",          \
                              .help = (text), .record = &(inner),                                  \
                              .count_offset = offsetof(OWNER, counter)                             \
    }
#define USER(index)                                                                                \
    {                                                                                              \
        .name = "user_" #index, .type = MOTE_FIELD_RANGE,                                          \
        .offset = offsetof(OWNER, user) + (index) * sizeof(mote_range), .min = -BIG, .max = BIG,   \
        .unit = "", .help = "A number drawn at birth, for shaders and update callbacks."           \
    }
#define RECORD(title, table, defaults)                                                             \
    { (title), sizeof(OWNER), (table), MOTE_COUNT_OF(table), (defaults) }

static void default_burst(void *item, int kind) {
    (void)kind;
    *(mote_burst *)item = mote_default_burst(0, 1);
}

static void default_force(void *item, int kind) {
    *(mote_force *)item = mote_default_force((mote_force_kind)kind);
}

static void default_collider(void *item, int kind) {
    *(mote_collider *)item = mote_default_collider((mote_collider_kind)kind);
}

static void default_child(void *item, int kind) {
    (void)kind;
    *(mote_child *)item = mote_default_child(MOTE_ON_DEATH, 0, 1);
}

static void default_layer(void *item, int kind) {
    (void)kind;
    *(mote_layer_def *)item = mote_default_layer();
}

static void default_effect(void *item, int kind) {
    (void)kind;
    *(mote_effect_def *)item = mote_default_effect(NULL, 0);
}

#define OWNER mote_burst
static const mote_field burst_fields[] = {
    NUMBER(time, FLOAT, 0, BIG, 0, "s", "When it first fires, into the cycle."),
    NUMBER(count, RANGE, 0, BIG, 0, "", "How many are born each time."),
    NUMBER(repeats, INT, 1, MOTE_UNLIMITED, 0, "", "How many times it fires in a cycle."),
    NUMBER(interval, FLOAT, 1e-4F, BIG, 0, "s", "The time between repeats."),
};
static const mote_record burst_record = RECORD("burst", burst_fields, default_burst);
#undef OWNER

#define OWNER mote_emission
static const mote_field emission_fields[] = {
    NUMBER(rate, VALUE, 0, BIG, 0, "1/s", "Births a second, over the cycle."),
    NUMBER(per_distance, FLOAT, 0, BIG, 0, "1/unit",
           "Births for each unit that the emitter moves."),
    LIST(bursts, burst_count, burst_record, 0, MOTE_MAX_BURSTS, 0, "Births at set times."),
    NUMBER(min_alive, INT, 0, MOTE_MAX_PARTICLES, 0, "",
           "While emitting, the layer is topped up to this many."),
    NUMBER(chance, FLOAT, 0, 1, 0, "", "The chance that each birth takes place."),
    NUMBER(delay, RANGE, 0, BIG, 0, "s", "The wait before each cycle."),
    NUMBER(duration, RANGE, 0, MOTE_FOREVER, 0, "s",
           "How long each cycle emits; the default never ends."),
    PLAIN(loop, BOOL, 0, "Starts the next cycle when one ends."),
    NUMBER(lifetime_scale, VALUE, 0, 1e6, 0, "", "A factor on the lifetime, over the cycle."),
    NUMBER(width_scale, VALUE, -1e6, 1e6, 0, "", "A factor on the shape's x, over the cycle."),
    NUMBER(height_scale, VALUE, -1e6, 1e6, 0, "", "A factor on the shape's y, over the cycle."),
    NUMBER(head_start, RANGE, 0, MOTE_MAX_LIFETIME, 0, "s",
           "The age that particles are born with."),
};
static const mote_record emission_record = RECORD("emission", emission_fields, NULL);
#undef OWNER

#define OWNER mote_shape
static const char *const shape_kinds[] = {"point", "line",   "box",  "circle", "sphere",
                                          "cone",  "points", "path", "lines",  NULL};
static const mote_field shape_fields[] = {
    CHOICE(kind, shape_kinds, 0, "What births are spread over."),
    NUMBER(size, VEC3, 0, BIG, 0, "unit",
           "A box's extents, a line's length (x) or a cone's height (y)."),
    NUMBER(radius, RANGE, 0, BIG, 0, "unit",
           "The inner and outer radius of a circle or sphere, or a cone's base."),
    NUMBER(arc, RANGE, -MANY_TURNS, MANY_TURNS, ANGLE, "degrees",
           "The part of a circle that is used, from +x."),
    PLAIN(surface, BOOL, 0, "Uses only a box's faces, or a rectangle's edges."),
    PLAIN(even_in_radius, BOOL, 0, "Gives each radius as many births, which crowds the centre."),
    NUMBER(spacing, FLOAT, -MANY_TURNS, MANY_TURNS, ANGLE, "degrees",
           "When not 0, a burst's births stand this far apart on a circle."),
    {MEMBER(points, POINTS), .max = MOTE_MAX_POINTS, .unit = "unit",
     .help = "The points of the kinds points, path and lines.",
     .count_offset = offsetof(OWNER, point_count)},
    NUMBER(scale, VEC3, -1e6, 1e6, 0, "", "Factors on the shape's axes."),
    NUMBER(rotation, VEC3, -MANY_TURNS, MANY_TURNS, ANGLE, "degrees",
           "Turns the shape about x, then y, then z."),
    NUMBER(offset, VEC3, -BIG, BIG, 0, "unit", "The shape's centre, from the emitter."),
};
static const mote_record shape_record = RECORD("shape", shape_fields, NULL);
#undef OWNER

#define OWNER mote_launch
static const char *const headings[] = {"direction", "outward", NULL};
static const mote_field launch_fields[] = {
    CHOICE(heading, headings, 0,
           "Whether particles set off along the direction or away from the shape."),
    NUMBER(direction, VEC3, -BIG, BIG, DIRECTION, "", "The heading, which turns with the emitter."),
    NUMBER(spread, FLOAT, 0, FULL_TURN, ANGLE, "degrees",
           "The whole angle of the fan or cone about the heading."),
    NUMBER(turn, RANGE, -MANY_TURNS, MANY_TURNS, ANGLE, "degrees",
           "Added to the heading, about z."),
    NUMBER(speed, RANGE, -BIG, BIG, 0, "unit/s",
           "The speed at birth; a negative one goes backward."),
    NUMBER(scale_x, RANGE, -1e6, 1e6, 0, "", "A factor on the velocity's x."),
    NUMBER(scale_y, RANGE, -1e6, 1e6, 0, "", "A factor on the velocity's y."),
    NUMBER(scale_z, RANGE, -1e6, 1e6, 0, "", "A factor on the velocity's z."),
    NUMBER(inherit_velocity, FLOAT, -100, 100, 0, "",
           "The share of the emitter's velocity that is added."),
};
static const mote_record launch_record = RECORD("launch", launch_fields, NULL);
#undef OWNER

#define OWNER mote_force
static const char *const force_kinds[] = {"wind", "attractor", "vortex", "noise", NULL};
static const char *const falloffs[] = {"none", "inverse", "inverse_square", NULL};
static const mote_field force_fields[] = {
    CHOICE(kind, force_kinds, LIVE, "What sort of force it is."),
    NUMBER(strength, FLOAT, -BIG, BIG, LIVE, "unit/s^2",
           "The acceleration; a negative one acts the other way."),
    NUMBER(position, VEC3, -BIG, BIG, LIVE, "unit", "The force's centre."),
    NUMBER(axis, VEC3, -BIG, BIG, LIVE | DIRECTION, "",
           "The way a wind blows, or the line a vortex turns about."),
    CHOICE(falloff, falloffs, LIVE, "How the strength drops with distance from the centre."),
    NUMBER(min_distance, FLOAT, 1e-6F, BIG, LIVE, "unit",
           "Nearer particles count as this far away."),
    NUMBER(reach, FLOAT, 0, BIG, LIVE, "unit", "The distance past which it has no effect."),
    NUMBER(frequency, FLOAT, 0, 1e6, LIVE, "1/unit", "Noise cells in one unit."),
    NUMBER(scroll, FLOAT, -1e3, 1e3, LIVE, "1/s", "Noise cells that drift past in a second."),
    PLAIN(in_world, BOOL, LIVE, "Places it in the world rather than with the emitter."),
};
const mote_record mote_force_record = RECORD("force", force_fields, default_force);
#undef OWNER

#define OWNER mote_collider
static const char *const collider_kinds[] = {"plane", "sphere", "box", NULL};
static const mote_field collider_fields[] = {
    CHOICE(kind, collider_kinds, LIVE, "The collider's shape."),
    NUMBER(position, VEC3, -BIG, BIG, LIVE, "unit", "Its centre, or a point of the plane."),
    NUMBER(normal, VEC3, -BIG, BIG, LIVE | DIRECTION, "", "The way a plane faces."),
    NUMBER(radius, FLOAT, 0, BIG, LIVE, "unit", "A sphere's radius."),
    NUMBER(size, VEC3, 0, BIG, LIVE, "unit", "A box's whole extents."),
    NUMBER(rotation, VEC3, -MANY_TURNS, MANY_TURNS, LIVE | ANGLE, "degrees",
           "Turns a box about x, then y, then z."),
    PLAIN(hollow, BOOL, LIVE, "Makes the outside solid, so that it holds particles in."),
    NUMBER(bounce, FLOAT, 0, 2, LIVE, "",
           "The share of the speed into the surface that comes back."),
    NUMBER(friction, FLOAT, 0, 1e3, LIVE, "", "Sliding speed lost for each unit of impact."),
    PLAIN(kill, BOOL, LIVE, "Ends each particle that touches it."),
    PLAIN(in_world, BOOL, LIVE, "Places it in the world rather than with the emitter."),
};
const mote_record mote_collider_record = RECORD("collider", collider_fields, default_collider);
#undef OWNER

#define OWNER mote_orbit
static const mote_field orbit_fields[] = {
    NUMBER(radius, VALUE, -BIG, BIG, LIVE, "unit", "The circle's radius, over life."),
    NUMBER(angle, RANGE, -MANY_TURNS, MANY_TURNS, LIVE | ANGLE, "degrees",
           "Where on it a particle starts, from +x."),
    NUMBER(speed, RANGE, -MANY_TURNS, MANY_TURNS, LIVE | ANGLE, "degrees/s",
           "How fast it goes round."),
};
static const mote_record orbit_record = RECORD("orbit", orbit_fields, NULL);
#undef OWNER

#define OWNER mote_motion
static const mote_field motion_fields[] = {
    NUMBER(gravity, VEC3, -BIG, BIG, LIVE, "unit/s^2",
           "A steady acceleration, in the world's axes."),
    NUMBER(drag, VALUE, 0, 1000, LIVE, "1/s", "Velocity decays as exp(-drag * seconds)."),
    NUMBER(thrust, VALUE, -BIG, BIG, LIVE, "unit/s^2", "Acceleration along the heading at birth."),
    NUMBER(thrust_scale, VEC3, -1e6, 1e6, LIVE, "", "Factors on each part of the thrust."),
    NUMBER(radial, VALUE, -BIG, BIG, LIVE, "unit/s^2",
           "Acceleration away from where the emitter was at birth."),
    NUMBER(tangential, VALUE, -BIG, BIG, LIVE, "unit/s^2",
           "Acceleration anticlockwise round that place."),
    LIST(forces, force_count, mote_force_record, 0, MOTE_MAX_FORCES, LIVE,
         "Wind, attractors, vortices and noise."),
    NUMBER(world_forces, FLOAT, -100, 100, LIVE, "", "How much the world's forces count."),
    NUMBER(velocity_jitter, FLOAT, 0, 10, LIVE, "1/sqrt(s)",
           "A random walk in the logarithm of each part of the velocity."),
    NUMBER(heading_jitter, FLOAT, 0, 10, LIVE, "1/sqrt(s)",
           "The same for the heading that thrust and cruise follow."),
    NUMBER(speed_limit, FLOAT, 0, BIG, LIVE, "unit/s",
           "The most that accelerations can bring the speed to."),
    NUMBER(cruise, VALUE, -BIG, BIG, LIVE, "unit/s", "A speed along the heading, set outright."),
    NUMBER(steer, VALUE, -MANY_TURNS, MANY_TURNS, LIVE | ANGLE, "degrees",
           "Turns the heading that cruise follows."),
    NUMBER(drift_x, VALUE, -BIG, BIG, LIVE, "unit/s",
           "A velocity along the world's x, set outright."),
    NUMBER(drift_y, VALUE, -BIG, BIG, LIVE, "unit/s",
           "A velocity along the world's y, set outright."),
    NUMBER(drift_z, VALUE, -BIG, BIG, LIVE, "unit/s",
           "A velocity along the world's z, set outright."),
    GROUP(orbit, orbit_record, "A circle that is added to the motion."),
    NUMBER(speed_scale, VALUE, -1e3, 1e3, LIVE, "", "A factor on all movement but the orbit."),
    NUMBER(axis, VEC3, -BIG, BIG, LIVE | DIRECTION, "",
           "What tangential, steer and orbit turn about in 3D."),
    LIST(colliders, collider_count, mote_collider_record, 0, MOTE_MAX_COLLIDERS, LIVE,
         "Surfaces to bounce off, and kill zones."),
    PLAIN(world_colliders, BOOL, LIVE, "Whether the world's colliders count too."),
    NUMBER(collision_radius, FLOAT, 0, BIG, LIVE, "unit",
           "How far a particle's centre stays from a surface."),
};
static const mote_record motion_record = RECORD("motion", motion_fields, NULL);
#undef OWNER

#define OWNER mote_flipbook
static const char *const picks[] = {"random", "in_turn", NULL};
static const mote_field flipbook_fields[] = {
    NUMBER(first, INT, 0, MOTE_MAX_FRAMES - 1, LIVE, "",
           "The first of the material's frames that is used."),
    NUMBER(variants, INT, 1, MOTE_MAX_FRAMES, 0, "",
           "How many animations, or single frames, there are to pick from."),
    NUMBER(length, INT, 1, MOTE_MAX_FRAMES, LIVE, "", "The frames in each animation."),
    CHOICE(pick, picks, 0, "How a particle picks its variant."),
    NUMBER(rate, FLOAT, 0, 1e4, LIVE, "1/s", "Frames a second; 0 plays them once over the life."),
    PLAIN(loop, BOOL, LIVE, "At a rate, goes round rather than holding the last frame."),
    PLAIN(random_start, BOOL, LIVE, "Starts anywhere in the animation, and goes round."),
    PLAIN(cross_fade, BOOL, LIVE, "Blends each frame into the next."),
};
static const mote_record flipbook_record = RECORD("flipbook", flipbook_fields, NULL);
#undef OWNER

#define OWNER mote_look
static const char *const sizings[] = {"width", "square", "both", "pixels", "aspect", NULL};
static const char *const aligns[] = {"none", "heading", "velocity", NULL};
static const char *const facings[] = {"camera", "around_axis", "along_axis", NULL};
static const char *const orders[] = {"newest_on_top", "oldest_on_top", "depth", NULL};
static const mote_field look_fields[] = {
    PLAIN(material, MATERIAL, LIVE, "What the quads are painted with."),
    PLAIN(hidden, BOOL, LIVE, "Draws the trail alone, or nothing."),
    CHOICE(sizing, sizings, LIVE,
           "Size is the width, both sides, the width beside a height, a factor on the frame's "
           "pixels, or the width with height as a factor on it."),
    NUMBER(size, VALUE, 0, BIG, LIVE_CURVE, "unit", "The size, over life."),
    NUMBER(height, VALUE, 0, BIG, LIVE_CURVE, "unit",
           "The height, over life, when sizing is both or aspect."),
    NUMBER(stretch, FLOAT, 0, 1e3, LIVE, "s",
           "The width grows by the distance covered in this time."),
    NUMBER(rotation, VALUE, -MANY_TURNS, MANY_TURNS, LIVE_CURVE | ANGLE, "degrees",
           "The quad's angle, over life."),
    NUMBER(spin, RANGE, -MANY_TURNS, MANY_TURNS, ANGLE, "degrees/s", "How fast the quad turns."),
    NUMBER(spin_acceleration, FLOAT, -MANY_TURNS, MANY_TURNS, LIVE | ANGLE, "degrees/s^2",
           "How fast the spin changes."),
    CHOICE(align, aligns, LIVE, "Where the image's +x points before the rotation is added."),
    CHOICE(facing, facings, LIVE, "How the quads of a 3D layer stand."),
    NUMBER(facing_axis, VEC3, -BIG, BIG, LIVE | DIRECTION, "",
           "The axis that they turn about or face along."),
    PLAIN(gradient, GRADIENT, LIVE, "The colour, over life."),
    NUMBER(red, VALUE, -1e3, 1e3, LIVE_CURVE, "", "A factor on red, over life."),
    NUMBER(green, VALUE, -1e3, 1e3, LIVE_CURVE, "", "A factor on green, over life."),
    NUMBER(blue, VALUE, -1e3, 1e3, LIVE_CURVE, "", "A factor on blue, over life."),
    NUMBER(alpha, VALUE, -1e3, 1e3, LIVE_CURVE, "", "A factor on alpha, over life."),
    NUMBER(fade, FLOAT, 0, 1000, LIVE, "1/s", "Alpha also decays as exp(-fade * age)."),
    GROUP(flipbook, flipbook_record, "Which of the material's frames are shown."),
    CHOICE(order, orders, LIVE, "Which particles are drawn over which."),
    NUMBER(draw_layer, INT, -1000, 1000, LIVE, "",
           "Added to the emitter's; lower ones are drawn first."),
};
static const mote_record look_record = RECORD("look", look_fields, NULL);
#undef OWNER

#define OWNER mote_trail
static const char *const trail_kinds[] = {"none", "ribbon", "stamps", "path", NULL};
static const mote_field trail_fields[] = {
    CHOICE(kind, trail_kinds, LIVE,
           "A ribbon or copies behind each particle, or one ribbon along the emitter's path."),
    NUMBER(length, FLOAT, 1e-3F, 1e3, LIVE, "s", "How far back in time it reaches."),
    NUMBER(points, INT, 3, MOTE_MAX_TRAIL_POINTS, LIVE, "", "Its points, with the head."),
    NUMBER(head_width, FLOAT, 0, 1e6, LIVE, "", "A factor on the particle's height, at the head."),
    NUMBER(tail_width, FLOAT, 0, 1e6, LIVE, "", "A factor on the particle's height, at the tail."),
    NUMBER(head_alpha, FLOAT, 0, 1, LIVE, "", "A factor on alpha, at the head."),
    NUMBER(tail_alpha, FLOAT, 0, 1, LIVE, "", "A factor on alpha, at the tail."),
    NUMBER(profile, CURVE, 0, 1e3, LIVE, "", "A further factor on the width, from head to tail."),
    PLAIN(gradient, GRADIENT, LIVE, "The colour, from head to tail."),
    PLAIN(inherit_color, BOOL, LIVE, "Multiplies that by the particle's colour."),
    PLAIN(linger, BOOL, LIVE, "Lets the trail run out after its particle dies."),
    PLAIN(material, MATERIAL, LIVE, "What a ribbon is painted with."),
    NUMBER(tile_length, FLOAT, 0, BIG, LIVE, "unit",
           "A ribbon's image repeats at this length; 0 stretches it."),
    NUMBER(mitre_limit, FLOAT, 1, 100, LIVE, "",
           "The most that a bend widens a ribbon, as a factor."),
};
static const mote_record trail_record = RECORD("trail", trail_fields, NULL);
#undef OWNER

#define OWNER mote_child
static const char *const triggers[] = {"birth", "death", "collision", "fraction", "interval", NULL};
static const mote_field child_fields[] = {
    CHOICE(trigger, triggers, LIVE, "What sets it off."),
    NUMBER(at, FLOAT, 0, MOTE_MAX_LIFETIME, LIVE, "",
           "The fraction of life, or the interval in seconds."),
    NUMBER(layer, LAYER, 0, MOTE_MAX_LAYERS - 1, LIVE, "",
           "The layer that the children are born in."),
    NUMBER(count, RANGE, 0, BIG, LIVE, "", "How many are born each time."),
    NUMBER(inherit_velocity, FLOAT, -100, 100, LIVE, "",
           "The share of the parent's velocity that is added."),
    PLAIN(inherit_color, BOOL, LIVE,
          "Multiplies their colour by the parent's red, green and blue."),
};
static const mote_record child_record = RECORD("child", child_fields, default_child);
#undef OWNER

#define OWNER mote_layer_def
static const char *const dimension_names[] = {"2d", "3d", NULL};
static const char *const spaces[] = {"world", "local", NULL};
static const mote_field layer_fields[] = {
    PLAIN(name, TEXT, 0, "What the layer is called."),
    CHOICE(dimensions, dimension_names, LIVE, "Whether particles stay in the emitter's xy plane."),
    CHOICE(space, spaces, LIVE, "Whether particles stay behind or follow the emitter."),
    NUMBER(max_particles, INT, 0, MOTE_MAX_PARTICLES, 0, "",
           "The most alive for each emitter; further births are dropped."),
    NUMBER(lifetime, RANGE, 0, MOTE_MAX_LIFETIME, 0, "s", "How long a particle lives."),
    GROUP(emission, emission_record, "When particles are born."),
    GROUP(shape, shape_record, "Where they are born."),
    GROUP(launch, launch_record, "How they set off."),
    GROUP(motion, motion_record, "How they move."),
    GROUP(look, look_record, "How they look."),
    GROUP(trail, trail_record, "What they leave behind."),
    LIST(children, child_count, child_record, 0, MOTE_MAX_CHILDREN, LIVE,
         "Bursts that they set off in other layers."),
    USER(0),
    USER(1),
    USER(2),
    USER(3),
    PLAIN(custom_update, BOOL, LIVE, "Hands the particles to the program's update callback."),
    PLAIN(report_births, BOOL, LIVE, "Sends each birth to the program's event callback."),
    PLAIN(report_deaths, BOOL, LIVE, "Sends each death to it."),
    PLAIN(report_collisions, BOOL, LIVE, "Sends each collision to it."),
};
static const mote_record layer_record = RECORD("layer", layer_fields, default_layer);
#undef OWNER

#define OWNER mote_effect_def
static const mote_field effect_fields[] = {
    PLAIN(name, TEXT, 0, "What the effect is called."),
    NUMBER(warmup, FLOAT, 0, MOTE_MAX_WARMUP, 0, "s",
           "Time that has already passed when an empty emitter starts."),
    LIST(layers, layer_count, layer_record, 1, MOTE_MAX_LAYERS, 0,
         "The effect's parts, in the order that they are drawn."),
};
const mote_record mote_effect_record = RECORD("effect", effect_fields, default_effect);
#undef OWNER
