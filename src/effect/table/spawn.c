// When and where particles spawn, and their initial velocity.
#include "effect/table/spawn.h"
#include "effect/table/conditions.h"
#include "effect/table/rows.h"

// ---- Emission ----

static bool emits_by_itself(const mote_emission *emission) {
    return !mote_value_is(&emission->rate, 0) || emission->per_distance > 0 ||
           emission->burst_count > 0 || emission->min_alive > 0;
}

// Sub-emitters and the program spawn particles outside the layer's own cycle.
CONDITION(emitting, "an emission.rate, per_distance, bursts or min_alive",
          emits_by_itself(&in->layer->emission));
CONDITION(cycling, "an emission.rate, per_distance, bursts or min_alive",
          emits_by_itself(&in->layer->emission) || in->layer->sustain ||
              in->layer->trail.kind == MOTE_TRAIL_PATH);
CONDITION(ending, "an emission.duration other than forever",
          in->layer->emission.duration.min < MOTE_FOREVER);
CONDITION(in_time, "a burst time within emission.duration",
          ((const mote_burst *)in->owner)->time <= in->layer->emission.duration.max);
CONDITION(repeating, "repeats above 1", ((const mote_burst *)in->owner)->repeats > 1);
CONDITION(any_shape, "a shape.kind other than point", in->layer->shape.kind != MOTE_SHAPE_POINT);

static void default_burst(void *item, int kind) {
    (void)kind;
    *(mote_burst *)item = mote_default_burst(0, 1);
}

#define OWNER mote_burst
static const mote_field burst_fields[] = {
    {FIELD(1, time, FLOAT, 0), LIMITS(0, BIG), SLIDER(0, 5), .unit = "s",
     .help = "When it first fires, from the start of the cycle's duration."},
    {FIELD(1, count, RANGE, 0), LIMITS(0, BIG), SLIDER(0, 500), .needs = {&in_time},
     .help = "How many particles spawn each time."},
    {FIELD(1, repeats, INT, 0), LIMITS(1, MOTE_UNLIMITED), SLIDER(1, 20), .max_word = "unlimited",
     .needs = {&in_time}, .help = "How many times it fires in a cycle."},
    {FIELD(1, interval, FLOAT, 0), LIMITS(1e-4F, BIG), SLIDER(0.01, 2), .unit = "s",
     .needs = {&in_time, &repeating}, .help = "The time between repeats."},
};
static const mote_record burst_record = RECORD("burst", burst_fields, default_burst);
#undef OWNER

#define OWNER mote_emission
static const mote_field emission_fields[] = {
    {FIELD(1, rate, VALUE, 0), LIMITS(0, BIG), SLIDER(0, 1000), .unit = "1/s",
     .needs = {&mote_needs_particles}, .change_needs = &ending,
     .help = "The spawn rate: particles a second, over the cycle."},
    {FIELD(1, per_distance, FLOAT, 0), LIMITS(0, BIG), SLIDER(0, 5), .unit = "1/unit",
     .needs = {&mote_needs_particles},
     .help = "The rate over distance: particles for each unit that the emitter moves."},
    {LIST(1, bursts, burst_record, 0), COUNT(burst_count, 0, MOTE_MAX_BURSTS),
     .needs = {&mote_needs_particles}, .help = "Particles that spawn together at set times."},
    {FIELD(1, min_alive, INT, 0), LIMITS(0, MOTE_MAX_PARTICLES), SLIDER(0, 200),
     .needs = {&mote_needs_particles},
     .help = "While emitting, the layer spawns enough to keep this many alive."},
    {FIELD(1, chance, FLOAT, 0), LIMITS(0, 1), SLIDER(0, 1), .needs = {&mote_needs_particles},
     .help = "The probability that each particle spawns."},
    {FIELD(1, delay, RANGE, 0), LIMITS(0, BIG), SLIDER(0, 5), .unit = "s", .needs = {&cycling},
     .help = "The start delay before each cycle."},
    {FIELD(1, duration, RANGE, 0), LIMITS(0, MOTE_FOREVER), SLIDER(0.01, 10), .max_word = "forever",
     .unit = "s", .needs = {&cycling}, .help = "How long each cycle emits."},
    {FIELD(1, loop, BOOL, 0), .needs = {&cycling, &ending},
     .help = "Starts the next cycle when one ends."},
    {FIELD(1, lifetime_scale, VALUE, 0), LIMITS(0, 1e6), SLIDER(0, 4),
     .needs = {&mote_needs_particles, &emitting}, .change_needs = &ending,
     .help = "A factor on the lifetime, over the cycle."},
    {FIELD(1, width_scale, VALUE, 0), LIMITS(-1e6, 1e6), SLIDER(0, 4),
     .needs = {&mote_needs_particles, &emitting, &any_shape}, .change_needs = &ending,
     .help = "A factor on the shape's x, over the cycle."},
    {FIELD(1, height_scale, VALUE, 0), LIMITS(-1e6, 1e6), SLIDER(0, 4),
     .needs = {&mote_needs_particles, &emitting, &any_shape}, .change_needs = &ending,
     .help = "A factor on the shape's y, over the cycle."},
    {FIELD(1, head_start, RANGE, 0), LIMITS(0, MOTE_MAX_LIFETIME), SLIDER(0, 2), .unit = "s",
     .needs = {&mote_needs_particles},
     .help = "The age that particles spawn with, as if they had moved for that long."},
};
const mote_record mote_emission_record = RECORD("emission", emission_fields, NULL);
#undef OWNER

// ---- Shape ----

#define SHAPE_IS(name) (in->layer->shape.kind == MOTE_SHAPE_##name)

CONDITION(sized, "a shape.kind of line, box, cone, cylinder or image",
          SHAPE_IS(LINE) || SHAPE_IS(BOX) || SHAPE_IS(CONE) || SHAPE_IS(CYLINDER) ||
              SHAPE_IS(IMAGE));
CONDITION(sized_in_x, "a shape.kind of line, box or image",
          SHAPE_IS(LINE) || SHAPE_IS(BOX) || SHAPE_IS(IMAGE));
CONDITION(sized_in_y, "a shape.kind of box, cone, cylinder or image",
          SHAPE_IS(BOX) || SHAPE_IS(CONE) || SHAPE_IS(CYLINDER) || SHAPE_IS(IMAGE));
CONDITION(sized_in_z, "a box in a 3d layer", SHAPE_IS(BOX) && in->layer->dimensions == MOTE_3D);
CONDITION(round_shape, "a shape.kind of circle, sphere, cone or cylinder",
          SHAPE_IS(CIRCLE) || SHAPE_IS(SPHERE) || SHAPE_IS(CONE) || SHAPE_IS(CYLINDER));
CONDITION(radial_shape, "a shape.kind of circle, sphere or cylinder",
          SHAPE_IS(CIRCLE) || SHAPE_IS(SPHERE) || SHAPE_IS(CYLINDER));
CONDITION(thick, "a radius whose min is below its max",
          in->layer->shape.radius.min < in->layer->shape.radius.max);
CONDITION(circle, "a shape.kind of circle, or of cylinder in 3d",
          SHAPE_IS(CIRCLE) || (SHAPE_IS(CYLINDER) && in->layer->dimensions == MOTE_3D));
// A sphere in 2D is a whole circle.
CONDITION(flat_circle, "a shape.kind of circle, or of cylinder in 3d",
          circle_holds(in) || (SHAPE_IS(SPHERE) && in->layer->dimensions == MOTE_2D));
CONDITION(unspaced, "a spacing of 0", in->layer->shape.spacing == 0);
CONDITION(box, "a shape.kind of box", SHAPE_IS(BOX));
CONDITION(listed, "a shape.kind of points, path or lines",
          SHAPE_IS(POINTS) || SHAPE_IS(PATH) || SHAPE_IS(LINES));

CONDITION(single_points, "a shape.kind of points", SHAPE_IS(POINTS));
CONDITION(pictured, "a shape.kind of image", SHAPE_IS(IMAGE));
CONDITION(meshed, "a shape.kind of mesh", SHAPE_IS(MESH));
CONDITION(colorful, "a shape.kind of image or mesh", SHAPE_IS(IMAGE) || SHAPE_IS(MESH));

#define OWNER mote_shape
static const mote_choice shape_kinds[] = {
    {"point", 1}, {"line", 1},   {"box", 1},  {"circle", 1}, {"sphere", 1},
    {"cone", 1},  {"points", 1}, {"path", 1}, {"lines", 1},  {"cylinder", 2},
    {"image", 2}, {"mesh", 2},   {0}};
static const mote_choice picks[] = {{"random", 2}, {"in_turn", 2}, {0}};
static const mote_field shape_fields[] = {
    {CHOICE(1, kind, shape_kinds, 0), .needs = {&mote_needs_particles},
     .help = "The emitter shape that particles spawn in, spread evenly."},
    {FIELD(1, size, VEC3, 0), LIMITS(0, BIG), SLIDER(0, 1000), .unit = "unit",
     .needs = {&mote_needs_particles, &sized},
     .part_needs = {&sized_in_x, &sized_in_y, &sized_in_z},
     .help = "The full extents of a box or an image, a line's length (x), or a cone's or "
             "cylinder's height (y)."},
    {FIELD(1, radius, RANGE, 0), LIMITS(0, BIG), SLIDER(0, 500), .unit = "unit",
     .needs = {&mote_needs_particles, &round_shape}, .part_needs = {&radial_shape},
     .help = "The inner and outer radius of a circle (disc, ring), sphere (shell) or cylinder "
             "(tube), or the radius of a cone's base."},
    {FIELD(1, arc, RANGE, ANGLE), ANY_ANGLE, SLIDER(0, TURNS(1)),
     .needs = {&mote_needs_particles, &circle}, .part_needs = {NULL, &unspaced},
     .help = "The part of a circle or cylinder that is used, from +x."},
    {FIELD(1, surface, BOOL, 0), .needs = {&mote_needs_particles, &box},
     .help = "Spawns only on a box's faces, or a rectangle's edges."},
    {FIELD(1, even_in_radius, BOOL, 0), .needs = {&mote_needs_particles, &radial_shape, &thick},
     .help = "Spawns as many particles at each radius, which crowds the centre."},
    {FIELD(1, spacing, FLOAT, ANGLE), ANY_ANGLE, SLIDER(0, TURNS(0.5)),
     .needs = {&mote_needs_particles, &flat_circle},
     .help = "When not 0, particles spawn in turn this far apart round the circle."},
    {FIELD(1, points, POINTS, 0), COUNT(point_count, 0, MOTE_MAX_POINTS), .unit = "unit",
     .needs = {&mote_needs_particles, &listed},
     .help = "The points to spawn at, or the vertices of a path (polyline) or of separate lines."},
    {FIELD(1, scale, VEC3, 0), LIMITS(-1e6, 1e6), SLIDER(0, 4),
     .needs = {&mote_needs_particles, &any_shape}, Z_IN_3D,
     .help = "Factors on the shape's axes, which make an ellipse of a circle."},
    {FIELD(1, rotation, VEC3, ANGLE), ANY_ANGLE, SLIDER(TURNS(-0.5), TURNS(0.5)),
     .needs = {&mote_needs_particles, &any_shape}, XY_IN_3D,
     .help = "Rotates the shape about x, then y, then z."},
    {FIELD(1, offset, VEC3, 0), LIMITS(-BIG, BIG), SLIDER(-500, 500), .unit = "unit", Z_IN_3D,
     .help = "The shape's centre, from the emitter."},
    {CHOICE(2, pick, picks, 0), .needs = {&mote_needs_particles, &single_points},
     .help =
         "How a particle picks its point. In turn, each is used once before any is used again."},
    {FIELD(2, image, IMAGE, 0), .needs = {&mote_needs_particles, &pictured},
     .help = "The picture to spawn in, such as a logo: most where it is most opaque."},
    {GROUP(2, mesh, mote_mesh_record), .needs = {&mote_needs_particles, &meshed},
     .help = "The surface to spawn on. A launch.heading of outward follows its normals."},
    {FIELD(2, inherit_color, BOOL, 0), .needs = {&mote_needs_particles, &colorful},
     .help = "Multiplies each particle's colour by that of the image or mesh where it spawns."},
};
const mote_record mote_shape_record = RECORD("shape", shape_fields, NULL);
#undef OWNER

// ---- Launch ----

// A particle at the very centre of its shape has no outward heading, and takes the direction.
static bool always_has_outward(const mote_scope *in) {
    const mote_layer_def *layer = in->layer;
    mote_vec3 size = layer->shape.size;
    bool flattened = layer->shape.scale.x == 0 || layer->shape.scale.y == 0 ||
                     !mote_value_is(&layer->emission.width_scale, 1) ||
                     !mote_value_is(&layer->emission.height_scale, 1);
    return !flattened && (SHAPE_IS(LINE) || SHAPE_IS(CIRCLE) || SHAPE_IS(SPHERE) ||
                          (SHAPE_IS(BOX) && size.x > 0) || (SHAPE_IS(CONE) && size.y > 0));
}

CONDITION(moving, "a launch.speed", !mote_range_is(in->layer->launch.speed, 0));
CONDITION(headed, "a launch.speed, motion.thrust, motion.cruise or look.align",
          moving_holds(in) || mote_follows_heading(in->layer) ||
              in->layer->look.align != MOTE_ALIGN_NONE);
CONDITION(directed, "a launch.heading of direction",
          in->layer->launch.heading == MOTE_HEADING_DIRECTION || !always_has_outward(in));

#define OWNER mote_launch
static const mote_choice headings[] = {{"direction", 1}, {"outward", 1}, {0}};
static const mote_field launch_fields[] = {
    {CHOICE(1, heading, headings, 0), .needs = {&headed, &any_shape},
     .help = "Whether particles start along the direction, or outward from the shape."},
    {FIELD(1, direction, VEC3, DIRECTION), LIMITS(-BIG, BIG), SLIDER(-1, 1),
     .needs = {&headed, &directed}, Z_IN_3D,
     .help = "The initial direction, which rotates with the emitter."},
    // The limit is a little over 2 pi, so that every spelling of that passes.
    {FIELD(1, spread, FLOAT, ANGLE), LIMITS(0, 6.2832), SLIDER(0, TURNS(1)), .unit = "degrees",
     .needs = {&headed}, .help = "The full angle of the fan (2D) or cone (3D) about the heading."},
    {FIELD(1, turn, RANGE, ANGLE), ANY_ANGLE, SLIDER(TURNS(-0.5), TURNS(0.5)), .needs = {&headed},
     .help = "An angle that is added to the heading, about z."},
    {FIELD(1, speed, RANGE, 0), LIMITS(-BIG, BIG), SLIDER(0, 1000), .unit = "unit/s",
     .help = "The initial speed; a negative one goes backward."},
    {FIELD(1, scale_x, RANGE, 0), LIMITS(-1e6, 1e6), SLIDER(-2, 2), .needs = {&moving},
     .help = "A factor on the initial velocity's x."},
    {FIELD(1, scale_y, RANGE, 0), LIMITS(-1e6, 1e6), SLIDER(-2, 2), .needs = {&moving},
     .help = "A factor on the initial velocity's y."},
    {FIELD(1, scale_z, RANGE, 0), LIMITS(-1e6, 1e6), SLIDER(-2, 2),
     .needs = {&moving, &mote_needs_3d}, .help = "A factor on the initial velocity's z."},
    {FIELD(1, inherit_velocity, FLOAT, 0), LIMITS(-100, 100), SLIDER(0, 1), .needs = {&emitting},
     .help = "The fraction of the emitter's velocity that is added."},
};
const mote_record mote_launch_record = RECORD("launch", launch_fields, NULL);
#undef OWNER
