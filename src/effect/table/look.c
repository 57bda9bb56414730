// How particles are drawn: their quads, flipbooks and trails.
#include "effect/table/look.h"
#include "effect/table/conditions.h"
#include "effect/table/geometry.h"
#include "effect/table/rows.h"

#define LOOK (in->layer->look)
#define TRAIL_IS(name) (in->layer->trail.kind == MOTE_TRAIL_##name)

// ---- Flipbooks ----

static bool has_several_frames(const mote_material_def *material) {
    return material && (material->frame_count > 0
                            ? material->frame_count > 1
                            : material->image_count * material->columns * material->rows > 1);
}

CONDITION(framed, "a look.material with more than one frame",
          has_several_frames(in->materials.find(in->materials.user, LOOK.material)));
CONDITION(varied, "variants above 1", LOOK.flipbook.variants > 1);
CONDITION(animated, "a flipbook length above 1", LOOK.flipbook.length > 1);
CONDITION(timed, "a flipbook rate", LOOK.flipbook.rate > 0);
CONDITION(from_first, "random_start off, as that always loops", !LOOK.flipbook.random_start);
// Stamps are quads too.
CONDITION(has_quads, "quads to draw: a layer that is not hidden or a path, or a trail of stamps",
          (!LOOK.hidden && !TRAIL_IS(PATH)) || TRAIL_IS(STAMPS));

#define OWNER mote_flipbook
static const mote_choice picks[] = {{"random", 1}, {"in_turn", 1}, {0}};
static const mote_field flipbook_fields[] = {
    {FIELD(1, first, INT, LIVE), LIMITS(0, MOTE_MAX_FRAMES - 1), SLIDER(0, 63),
     .help = "The first of the material's frames that is used."},
    {FIELD(1, variants, INT, 0), LIMITS(1, MOTE_MAX_FRAMES), SLIDER(1, 16),
     .needs = {&mote_needs_particles},
     .help = "How many animations, or single frames, there are to pick from."},
    {FIELD(1, length, INT, LIVE), LIMITS(1, MOTE_MAX_FRAMES), SLIDER(1, 64),
     .help = "The frames in each animation."},
    {CHOICE(1, pick, picks, 0), .needs = {&mote_needs_particles, &varied},
     .help = "How a particle picks its variant."},
    {FIELD(1, rate, FLOAT, LIVE), LIMITS(0, 1e4), SLIDER(0, 60), .unit = "1/s",
     .needs = {&animated}, .help = "The frame rate; 0 plays the animation once over the life."},
    {FIELD(1, loop, BOOL, LIVE), .needs = {&animated, &timed, &from_first},
     .help = "Repeats the animation, rather than holding its last frame."},
    {FIELD(1, random_start, BOOL, LIVE), .needs = {&animated},
     .help = "Starts at a random frame of the animation, and loops."},
    {FIELD(1, cross_fade, BOOL, LIVE), .needs = {&animated, &has_quads},
     .help = "Frame blending: interpolates each frame into the next."},
};
static const mote_record flipbook_record = RECORD("flipbook", flipbook_fields, NULL);
#undef OWNER

// ---- By speed ----

CONDITION(speed_used, "a by_speed.size or by_speed.gradient",
          LOOK.by_speed.size.count > 0 || LOOK.by_speed.gradient.count > 0);

#define OWNER mote_by_speed
static const mote_field by_speed_fields[] = {
    {FIELD(2, speed, RANGE, LIVE), LIMITS(0, BIG), SLIDER(0, 500), .unit = "unit/s",
     .needs = {&speed_used}, .help = "The speeds at which the curve and gradient start and end."},
    {FIELD(2, size, CURVE, LIVE), LIMITS(0, 1e3), SLIDER(0, 4), .help = "A factor on the size."},
    {FIELD(2, gradient, GRADIENT, LIVE), .help = "A factor on the colour."},
};
static const mote_record by_speed_record = RECORD("by_speed", by_speed_fields, NULL);
#undef OWNER

// ---- Quads ----

CONDITION(two_sizes, "a sizing of both or aspect",
          LOOK.sizing == MOTE_SIZE_BOTH || LOOK.sizing == MOTE_SIZE_ASPECT);
CONDITION(on_axis, "a facing other than camera", LOOK.facing != MOTE_FACE_CAMERA);
CONDITION(colored, "trail.inherit_color, or a trail.kind other than path",
          !TRAIL_IS(PATH) || in->layer->trail.inherit_color);
CONDITION(solid, "a geometry.kind of cylinder, cone, sphere or mesh",
          LOOK.geometry.kind >= MOTE_GEOMETRY_CYLINDER);
CONDITION(tilting, "quads to draw, or followers of its rotation",
          has_quads_holds(in) || mote_turns_followers(in->effect, in->layer));
CONDITION(many_colors, "a palette of several colours", LOOK.palette.count > 1);
CONDITION(drawn, "a layer that is not hidden, or a trail", !LOOK.hidden || !TRAIL_IS(NONE));

// A path trail takes its size and colour from the start of each curve.
#define OVER_LIFE .change_needs = (&mote_needs_particles)
#define CHANNEL LIMITS(-1e3, 1e3), SLIDER(0, 1), .needs = {&colored}, OVER_LIFE

#define OWNER mote_look
static const mote_choice sizings[] = {{"width", 1},  {"square", 1}, {"both", 1},
                                      {"pixels", 1}, {"aspect", 1}, {0}};
static const mote_choice aligns[] = {{"none", 1}, {"heading", 1}, {"velocity", 1}, {0}};
static const mote_choice facings[] = {{"camera", 1}, {"around_axis", 1}, {"along_axis", 1}, {0}};
static const mote_choice orders[] = {{"newest_on_top", 1}, {"oldest_on_top", 1}, {"depth", 1}, {0}};
static const mote_field look_fields[] = {
    {FIELD(1, material, MATERIAL, LIVE),
     .help = "The texture, blend mode and shaders of the particles' quads (sprites)."},
    {FIELD(1, hidden, BOOL, LIVE), .needs = {&mote_needs_particles},
     .help = "Draws only the trail, or nothing."},
    {CHOICE(1, sizing, sizings, LIVE),
     .help = "Size is the width, both sides, the width beside a height, a factor on the frame's "
             "pixels, or the width with height as a factor on it."},
    {FIELD(1, size, VALUE, LIVE_CURVE), LIMITS(0, BIG), SLIDER(0, 200), .unit = "unit", OVER_LIFE,
     .help = "The size, over life."},
    {FIELD(1, height, VALUE, LIVE_CURVE), LIMITS(0, BIG), SLIDER(0, 200), .unit = "unit",
     .needs = {&two_sizes}, OVER_LIFE, .help = "The height or aspect ratio, over life."},
    {FIELD(1, stretch, FLOAT, LIVE), LIMITS(0, 1e3), SLIDER(0, 0.2), .unit = "s",
     .needs = {&mote_needs_particles},
     .help = "For a stretched billboard: the width grows by the distance covered in this time."},
    {FIELD(1, rotation, VALUE, LIVE_CURVE | ANGLE), ANY_ANGLE, SLIDER(TURNS(-1), TURNS(1)),
     .needs = {&mote_needs_particles}, .help = "The quad's angle, over life."},
    {FIELD(1, spin, RANGE, ANGLE), LIMITS(-1e6, 1e6), SLIDER(TURNS(-2), TURNS(2)),
     .unit = "degrees/s", .needs = {&mote_needs_particles}, .help = "The angular velocity."},
    {FIELD(1, spin_acceleration, FLOAT, LIVE | ANGLE), LIMITS(-1e6, 1e6),
     SLIDER(TURNS(-2), TURNS(2)), .unit = "degrees/s^2", .needs = {&mote_needs_particles},
     .help = "The angular acceleration."},
    {CHOICE(1, align, aligns, LIVE), .needs = {&mote_needs_particles},
     .help = "Points the image's +x along the heading or velocity, before the rotation is added."},
    {CHOICE(1, facing, facings, LIVE), .needs = {&mote_needs_3d, &has_quads},
     .help = "The billboard mode: facing the camera, turning to it about an axis (cylindrical), or "
             "lying in a fixed plane."},
    {FIELD(1, facing_axis, VEC3, LIVE | DIRECTION), LIMITS(-BIG, BIG), SLIDER(-1, 1),
     .needs = {&mote_needs_3d, &has_quads, &on_axis},
     .help = "The axis that a billboard turns about, or the normal of its plane."},
    {FIELD(1, gradient, GRADIENT, LIVE), .needs = {&colored}, OVER_LIFE,
     .help = "The colour, over life."},
    {FIELD(1, red, VALUE, LIVE_CURVE), CHANNEL, .help = "A factor on red, over life."},
    {FIELD(1, green, VALUE, LIVE_CURVE), CHANNEL, .help = "A factor on green, over life."},
    {FIELD(1, blue, VALUE, LIVE_CURVE), CHANNEL, .help = "A factor on blue, over life."},
    {FIELD(1, alpha, VALUE, LIVE_CURVE), CHANNEL, .help = "A factor on opacity, over life."},
    {FIELD(1, fade, FLOAT, LIVE), LIMITS(0, 1000), SLIDER(0, 10), .unit = "1/s",
     .needs = {&colored}, .help = "An exponential fade out: alpha decays as exp(-fade * age)."},
    {GROUP(1, flipbook, flipbook_record), .needs = {&framed},
     .help = "Sprite sheet animation: which of the material's frames are shown."},
    {CHOICE(1, order, orders, LIVE), .needs = {&has_quads},
     .help = "The sort mode: which particles are drawn over which."},
    {FIELD(1, draw_layer, INT, LIVE), LIMITS(-1000, 1000), SLIDER(-10, 10), .needs = {&drawn},
     .help = "The sorting layer, added to the emitter's; lower ones are drawn first."},
    {FIELD(2, intensity, VALUE, LIVE), LIMITS(0, MOTE_MAX_INTENSITY), SLIDER(0, 10),
     .needs = {&drawn}, OVER_LIFE,
     .help = "HDR: a factor on the light of particles and trails, over life. Above 1 it blooms."},
    {FIELD(2, facing_follows_emitter, BOOL, LIVE), .needs = {&mote_needs_3d, &has_quads, &on_axis},
     .help = "Turns the facing axis with the emitter, as for a mark on a slope."},
    {FIELD(2, rotation_x, VALUE, LIVE | ANGLE), ANY_ANGLE, SLIDER(TURNS(-1), TURNS(1)),
     .needs = {&tilting}, .help = "The 3D rotation about x, over life. It comes first."},
    {FIELD(2, rotation_y, VALUE, LIVE | ANGLE), ANY_ANGLE, SLIDER(TURNS(-1), TURNS(1)),
     .needs = {&tilting}, .help = "The angle about y, over life. It comes before `rotation`."},
    {FIELD(2, spin_x, RANGE, LIVE | ANGLE), LIMITS(-1e6, 1e6), SLIDER(TURNS(-2), TURNS(2)),
     .unit = "degrees/s", .needs = {&tilting}, .help = "The angular velocity about x."},
    {FIELD(2, spin_y, RANGE, LIVE | ANGLE), LIMITS(-1e6, 1e6), SLIDER(TURNS(-2), TURNS(2)),
     .unit = "degrees/s", .needs = {&tilting}, .help = "The angular velocity about y."},
    {FIELD(2, pivot, VEC3, LIVE), LIMITS(-1e3, 1e3), SLIDER(-1, 1), .needs = {&has_quads},
     .help = "The point that it turns and grows about, in sizes from the centre: y = -0.5 is the "
             "bottom edge."},
    {GROUP(2, geometry, mote_geometry_record), .needs = {&has_quads},
     .help = "Mesh particles: a ring, a solid or your own model in place of the quad."},
    {FIELD(2, depth, VALUE, LIVE), LIMITS(0, 1e3), SLIDER(0, 4), .needs = {&has_quads, &solid},
     .help = "A solid's size along z over life, as a factor on its width."},
    {FIELD(2, fade_in, FLOAT, LIVE), LIMITS(0, MOTE_MAX_LIFETIME), SLIDER(0, 2), .unit = "s",
     .needs = {&mote_needs_particles},
     .help = "Alpha rises from 0 over this much of the start of life."},
    {FIELD(2, fade_out, FLOAT, LIVE), LIMITS(0, MOTE_MAX_LIFETIME), SLIDER(0, 2), .unit = "s",
     .needs = {&mote_needs_particles},
     .help = "Alpha falls to 0 over this much of the end of life."},
    {FIELD(2, palette, GRADIENT, LIVE), .needs = {&colored},
     .help = "Each particle is tinted by one of these colours, picked at random."},
    {FIELD(2, palette_blend, BOOL, LIVE), .needs = {&colored, &many_colors},
     .help = "Also picks the colours between those."},
    {GROUP(2, by_speed, by_speed_record), .needs = {&mote_needs_particles},
     .help = "Size and colour by speed."},
    {FIELD(2, spin_curve, CURVE, LIVE), LIMITS(-1e3, 1e3), SLIDER(0, 2),
     .needs = {&mote_needs_particles}, .help = "A factor on all spin, over life."},
    {FIELD(2, spin_stop_speed, FLOAT, LIVE), LIMITS(0, BIG), SLIDER(0, 200), .unit = "unit/s",
     .needs = {&mote_needs_particles},
     .help = "Below this speed all spin slows in proportion, so that debris stops turning as it "
             "lands."},
};
const mote_record mote_look_record = RECORD("look", look_fields, NULL);
#undef OWNER

// ---- Trails ----

CONDITION(trailed, "a trail.kind", !TRAIL_IS(NONE));
CONDITION(ribbon, "a trail.kind of ribbon, path, beam or chain",
          !TRAIL_IS(NONE) && !TRAIL_IS(STAMPS));
CONDITION(recorded, "a trail.kind of ribbon, stamps or path",
          TRAIL_IS(RIBBON) || TRAIL_IS(STAMPS) || TRAIL_IS(PATH));
CONDITION(not_chain, "a trail.kind other than chain, whose points are its particles",
          !TRAIL_IS(CHAIN));
CONDITION(untiled, "a trail.tile_length of 0", in->layer->trail.tile_length == 0);
CONDITION(beamed, "a trail.kind of beam", TRAIL_IS(BEAM));
CONDITION(jagged, "a beam.jitter", in->layer->trail.beam.jitter > 0);

#define OWNER mote_beam
#define PLACE LIMITS(-BIG, BIG), SLIDER(-300, 300), .unit = "unit", .part_needs[2] = &mote_needs_3d
static const mote_field beam_fields[] = {
    {FIELD(2, start, VEC3, LIVE), PLACE,
     .help = "Where it starts, for a particle that is at the emitter."},
    {FIELD(2, end, VEC3, LIVE), PLACE, .help = "Where it ends, relative to the emitter."},
    {FIELD(2, scatter, FLOAT, LIVE), LIMITS(0, BIG), SLIDER(0, 200), .unit = "unit",
     .help = "Each beam ends at its own random point within this distance of the end."},
    {FIELD(2, sag, VEC3, LIVE), PLACE, .help = "How far its middle hangs, in the world's axes."},
    {FIELD(2, jitter, FLOAT, LIVE), LIMITS(0, BIG), SLIDER(0, 50), .unit = "unit",
     .help = "How far its middle typically strays to each side, in a jagged line."},
    {FIELD(2, jitter_rate, FLOAT, LIVE), LIMITS(0, 1e3), SLIDER(0, 60), .unit = "1/s",
     .needs = {&jagged}, .help = "How often it takes a new jagged line; 0 keeps the first."},
};
static const mote_record beam_record = RECORD("beam", beam_fields, NULL);
#undef OWNER

#define OWNER mote_trail
static const mote_choice trail_kinds[] = {
    {"none", 1}, {"ribbon", 1}, {"stamps", 1}, {"path", 1}, {"beam", 2}, {"chain", 2}, {0}};
static const mote_field trail_fields[] = {
    {CHOICE(1, kind, trail_kinds, LIVE),
     .help = "A ribbon or afterimages behind each particle; one ribbon along the emitter's path in "
             "place "
             "of particles; a beam from each particle to a point; or one ribbon through them all."},
    {FIELD(1, length, FLOAT, LIVE), LIMITS(1e-3F, 1e3), SLIDER(0.01, 2), .unit = "s",
     .needs = {&recorded}, .help = "How far back in time it reaches."},
    {FIELD(1, points, INT, LIVE), LIMITS(3, MOTE_MAX_TRAIL_POINTS),
     SLIDER(3, MOTE_MAX_TRAIL_POINTS), .needs = {&trailed, &not_chain},
     .help = "How many points it has, counting the head."},
    {FIELD(1, head_width, FLOAT, LIVE), LIMITS(0, 1e6), SLIDER(0, 4), .needs = {&trailed},
     .help = "A factor on the particle's height, at the head."},
    {FIELD(1, tail_width, FLOAT, LIVE), LIMITS(0, 1e6), SLIDER(0, 4), .needs = {&trailed},
     .help = "A factor on the particle's height, at the tail."},
    {FIELD(1, head_alpha, FLOAT, LIVE), LIMITS(0, 1), SLIDER(0, 1), .needs = {&trailed},
     .help = "A factor on alpha, at the head."},
    {FIELD(1, tail_alpha, FLOAT, LIVE), LIMITS(0, 1), SLIDER(0, 1), .needs = {&trailed},
     .help = "A factor on alpha, at the tail."},
    {FIELD(1, profile, CURVE, LIVE), LIMITS(0, 1e3), SLIDER(0, 2), .needs = {&trailed},
     .help = "A width curve: a further factor, from head to tail."},
    {FIELD(1, gradient, GRADIENT, LIVE), .needs = {&trailed},
     .help = "The colour, from head to tail."},
    {FIELD(1, inherit_color, BOOL, LIVE), .needs = {&trailed},
     .help = "Multiplies that by the particle's colour."},
    {FIELD(1, linger, BOOL, LIVE), .needs = {&recorded},
     .help = "Lets the trail run out after its particle dies, rather than vanish."},
    {FIELD(1, material, MATERIAL, LIVE), .needs = {&ribbon},
     .help = "The texture, blend mode and shaders of a ribbon."},
    {FIELD(1, tile_length, FLOAT, LIVE), LIMITS(0, BIG), SLIDER(0, 500), .unit = "unit",
     .needs = {&ribbon}, .help = "A ribbon's image repeats at this length; 0 stretches it."},
    {FIELD(1, mitre_limit, FLOAT, LIVE), LIMITS(1, 100), SLIDER(1, 8), .needs = {&ribbon},
     .help = "The miter limit: the most that a bend widens a ribbon, as a factor."},
    {FIELD(2, fit_image, BOOL, LIVE), .needs = {&ribbon, &not_chain, &untiled},
     .help = "Stretches the image over the ribbon's present length, however young it is."},
    {GROUP(2, beam, beam_record), .needs = {&beamed}, .help = "The ends and shape of a beam."},
};
const mote_record mote_trail_record = RECORD("trail", trail_fields, NULL);
#undef OWNER
