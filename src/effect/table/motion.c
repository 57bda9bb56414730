// How particles move: accelerations, forces and colliders.
#include "effect/table/motion.h"
#include "effect/table/conditions.h"
#include "effect/table/rows.h"

// ---- Forces ----

#define FORCE ((const mote_force *)in->owner)

CONDITION(placed, "a falloff, a reach, or a kind other than wind",
          FORCE->kind != MOTE_FORCE_WIND || FORCE->falloff != MOTE_FALLOFF_NONE ||
              FORCE->reach < MOTE_MAX_MAGNITUDE);
CONDITION(axial, "a kind of wind or vortex",
          FORCE->kind == MOTE_FORCE_WIND || FORCE->kind == MOTE_FORCE_VORTEX);
// A vortex in 2D turns about +z or -z.
CONDITION(axis_in_xy, "a kind of wind, or a layer whose dimensions are 3d",
          FORCE->kind != MOTE_FORCE_VORTEX || in->layer->dimensions == MOTE_3D);
CONDITION(axis_in_z, "a kind of vortex, or a layer whose dimensions are 3d",
          FORCE->kind == MOTE_FORCE_VORTEX || in->layer->dimensions == MOTE_3D);
CONDITION(distanced, "a falloff, or a kind of attractor or vortex",
          FORCE->falloff != MOTE_FALLOFF_NONE || FORCE->kind == MOTE_FORCE_ATTRACTOR ||
              FORCE->kind == MOTE_FORCE_VORTEX);
CONDITION(noise, "a kind of noise", FORCE->kind == MOTE_FORCE_NOISE);

static void default_force(void *item, int kind) {
    *(mote_force *)item = mote_default_force((mote_force_kind)kind);
}

#define OWNER mote_force
static const mote_choice force_kinds[] = {
    {"wind", 1}, {"attractor", 1}, {"vortex", 1}, {"noise", 1}, {0}};
static const mote_choice falloffs[] = {{"none", 1}, {"inverse", 1}, {"inverse_square", 1}, {0}};
static const mote_field force_fields[] = {
    {CHOICE(1, kind, force_kinds, LIVE | REQUIRED),
     .help = "A directional wind, a point attractor, a vortex, or curl noise (turbulence)."},
    {FIELD(1, strength, FLOAT, LIVE), LIMITS(-BIG, BIG), SLIDER(-1000, 1000), .unit = "unit/s^2",
     .help = "The acceleration; a negative one acts the other way, so an attractor repels."},
    {FIELD(1, position, VEC3, LIVE), LIMITS(-BIG, BIG), SLIDER(-500, 500), .unit = "unit",
     .needs = {&placed}, Z_IN_3D, .help = "The force's centre."},
    {FIELD(1, axis, VEC3, LIVE | DIRECTION), LIMITS(-BIG, BIG), SLIDER(-1, 1), .needs = {&axial},
     .part_needs = {&axis_in_xy, &axis_in_xy, &axis_in_z},
     .help = "A wind's direction, or the axis that a vortex turns about."},
    {CHOICE(1, falloff, falloffs, LIVE),
     .help = "How the strength attenuates with distance from the centre."},
    {FIELD(1, min_distance, FLOAT, LIVE), LIMITS(1e-6F, BIG), SLIDER(0.001, 100), .unit = "unit",
     .needs = {&distanced}, .help = "Nearer particles count as this far away."},
    {FIELD(1, reach, FLOAT, LIVE), LIMITS(0, BIG), SLIDER(0, 1000), .unit = "unit",
     .help = "The range: beyond this distance it has no effect."},
    {FIELD(1, frequency, FLOAT, LIVE), LIMITS(0, 1e6), SLIDER(0, 1), .unit = "1/unit",
     .needs = {&noise}, .help = "Noise cells in one unit; more makes smaller swirls."},
    {FIELD(1, scroll, FLOAT, LIVE), LIMITS(-1e3, 1e3), SLIDER(0, 4), .unit = "1/s",
     .needs = {&noise}, .help = "How fast the noise changes, in cells a second."},
    {FIELD(1, in_world, BOOL, LIVE),
     .help = "Places it in world space, rather than relative to the emitter."},
};
const mote_record mote_force_record = RECORD("force", force_fields, default_force);
#undef OWNER

// ---- Colliders ----

#define COLLIDER ((const mote_collider *)in->owner)

CONDITION(plane, "a kind of plane", COLLIDER->kind == MOTE_COLLIDER_PLANE);
CONDITION(capsule, "a kind of capsule", COLLIDER->kind == MOTE_COLLIDER_CAPSULE);
CONDITION(rounded, "a kind of sphere or capsule",
          COLLIDER->kind == MOTE_COLLIDER_SPHERE || COLLIDER->kind == MOTE_COLLIDER_CAPSULE);
CONDITION(oriented, "a kind of box or capsule",
          COLLIDER->kind == MOTE_COLLIDER_BOX || COLLIDER->kind == MOTE_COLLIDER_CAPSULE);
CONDITION(box, "a kind of box", COLLIDER->kind == MOTE_COLLIDER_BOX);
CONDITION(bouncing, "a collider that does not kill", !COLLIDER->kill);

static void default_collider(void *item, int kind) {
    *(mote_collider *)item = mote_default_collider((mote_collider_kind)kind);
}

#define OWNER mote_collider
static const mote_choice collider_kinds[] = {
    {"plane", 1}, {"sphere", 1}, {"box", 1}, {"capsule", 2}, {0}};
static const mote_field collider_fields[] = {
    {CHOICE(1, kind, collider_kinds, LIVE | REQUIRED), .help = "The collider's shape."},
    {FIELD(1, position, VEC3, LIVE), LIMITS(-BIG, BIG), SLIDER(-500, 500), .unit = "unit", Z_IN_3D,
     .help = "Its centre, or a point on the plane."},
    {FIELD(1, normal, VEC3, LIVE | DIRECTION), LIMITS(-BIG, BIG), SLIDER(-1, 1), .needs = {&plane},
     Z_IN_3D, .help = "The direction that a plane faces; it is solid behind."},
    {FIELD(1, radius, FLOAT, LIVE), LIMITS(0, BIG), SLIDER(0, 500), .unit = "unit",
     .needs = {&rounded}, .help = "A sphere's or capsule's radius."},
    {FIELD(1, size, VEC3, LIVE), LIMITS(0, BIG), SLIDER(0, 1000), .unit = "unit", .needs = {&box},
     Z_IN_3D, .help = "A box's full extents."},
    {FIELD(1, rotation, VEC3, LIVE | ANGLE), ANY_ANGLE, SLIDER(TURNS(-0.5), TURNS(0.5)),
     .needs = {&oriented}, XY_IN_3D, .help = "Rotates a box or capsule about x, then y, then z."},
    {FIELD(1, hollow, BOOL, LIVE), .help = "Makes the outside solid, so that it is a container."},
    {FIELD(1, bounce, FLOAT, LIVE), LIMITS(0, 2), SLIDER(0, 1), .needs = {&bouncing},
     .help = "The restitution: the fraction of the speed into the surface that comes back."},
    {FIELD(1, friction, FLOAT, LIVE), LIMITS(0, 1e3), SLIDER(0, 1), .needs = {&bouncing},
     .help = "The coefficient of friction: sliding speed lost for each unit of impact."},
    {FIELD(1, kill, BOOL, LIVE), .help = "Makes it a kill zone: particles die on contact."},
    {FIELD(1, in_world, BOOL, LIVE),
     .help = "Places it in world space, rather than relative to the emitter."},
    {FIELD(2, length, FLOAT, LIVE), LIMITS(0, BIG), SLIDER(0, 500), .unit = "unit",
     .needs = {&capsule},
     .help = "The distance between the centres of a capsule's ends, along its own y."},
    {FIELD(2, group, INT, LIVE), LIMITS(0, MOTE_COLLISION_GROUPS - 1),
     SLIDER(0, MOTE_COLLISION_GROUPS - 1),
     .help = "Which bit of a layer's collision_mask lets its particles hit this."},
};
const mote_record mote_collider_record = RECORD("collider", collider_fields, default_collider);
#undef OWNER

// ---- Targets ----

#define TARGET_IS(name) (in->layer->motion.target.kind == MOTE_TARGET_##name)

CONDITION(targeted, "a target.kind", !TARGET_IS(NONE));
CONDITION(easing, "a target.kind of ease", TARGET_IS(EASE));
CONDITION(homing, "a target.kind of home", TARGET_IS(HOME));

#define OWNER mote_target_def
static const mote_choice target_kinds[] = {{"none", 2}, {"ease", 2}, {"home", 2}, {0}};
static const mote_field target_fields[] = {
    {CHOICE(2, kind, target_kinds, LIVE),
     .help = "Particles ease to the target over their lives, or home on it until they get there."},
    {FIELD(2, position, VEC3, LIVE), LIMITS(-BIG, BIG), SLIDER(-500, 500), .unit = "unit",
     .needs = {&targeted}, Z_IN_3D, .help = "Where the target is."},
    {FIELD(2, in_world, BOOL, LIVE), .needs = {&targeted},
     .help = "Places it in world space, rather than relative to the emitter."},
    {FIELD(2, scatter, FLOAT, LIVE), LIMITS(0, BIG), SLIDER(0, 200), .unit = "unit",
     .needs = {&targeted}, .help = "Each particle has a point of its own within this radius."},
    {FIELD(2, curve, CURVE, LIVE), LIMITS(-10, 10), SLIDER(0, 1), .needs = {&easing},
     .help = "The share of the way there, over life."},
    {FIELD(2, speed, VALUE, LIVE), LIMITS(0, BIG), SLIDER(0, 1000), .unit = "unit/s",
     .needs = {&homing},
     .help = "The speed toward the target that a particle tends to, over life."},
    {FIELD(2, steering, FLOAT, LIVE), LIMITS(0, 1000), SLIDER(0, 30), .unit = "1/s",
     .needs = {&homing}, .help = "How quickly it takes on that velocity; less makes wider turns."},
    {FIELD(2, delay, FLOAT, LIVE), LIMITS(0, MOTE_MAX_LIFETIME), SLIDER(0, 2), .unit = "s",
     .needs = {&homing}, .help = "The age at which homing begins."},
};
static const mote_record target_record = RECORD("target", target_fields, NULL);
#undef OWNER

// ---- Motion ----

#define USES(member) (!mote_value_is(&in->layer->motion.member, 0))

CONDITION(orbiting, "an orbit.radius", USES(orbit.radius));
CONDITION(forced, "forces, or world_forces other than 0",
          in->layer->motion.force_count > 0 || in->layer->motion.world_forces != 0);
CONDITION(thrusting, "a thrust", USES(thrust));
CONDITION(following, "a thrust, a cruise, or a look.align of heading",
          mote_follows_heading(in->layer));
CONDITION(steerable, "a cruise, or a look.align of heading",
          USES(cruise) || in->layer->look.align == MOTE_ALIGN_HEADING);
CONDITION(turning, "a tangential, a steer or an orbit.radius",
          USES(tangential) || USES(orbit.radius) || (USES(steer) && steerable_holds(in)));

#define OWNER mote_orbit
static const mote_field orbit_fields[] = {
    {FIELD(1, radius, VALUE, LIVE), LIMITS(-BIG, BIG), SLIDER(0, 500), .unit = "unit",
     .help = "The circle's radius, over life."},
    {FIELD(1, angle, RANGE, LIVE | ANGLE), ANY_ANGLE, SLIDER(0, TURNS(1)), .needs = {&orbiting},
     .help = "Where on the circle a particle starts, from +x."},
    {FIELD(1, speed, RANGE, LIVE | ANGLE), LIMITS(-1e6, 1e6), SLIDER(TURNS(-2), TURNS(2)),
     .unit = "degrees/s", .needs = {&orbiting}, .help = "The angular speed round the circle."},
};
static const mote_record orbit_record = RECORD("orbit", orbit_fields, NULL);
#undef OWNER

#define ACCELERATION LIMITS(-BIG, BIG), SLIDER(-1000, 1000), .unit = "unit/s^2"
#define VELOCITY LIMITS(-BIG, BIG), SLIDER(-500, 500), .unit = "unit/s"

#define OWNER mote_motion
static const mote_field motion_fields[] = {
    {FIELD(1, gravity, VEC3, LIVE), ACCELERATION, Z_IN_3D,
     .help = "A constant acceleration, along the world's axes."},
    {FIELD(1, drag, VALUE, LIVE), LIMITS(0, 1000), SLIDER(0, 10), .unit = "1/s",
     .help = "Damping, or air resistance: velocity decays as exp(-drag * seconds)."},
    {FIELD(1, thrust, VALUE, LIVE), ACCELERATION,
     .help = "Acceleration along the initial heading."},
    {FIELD(1, thrust_scale, VEC3, LIVE), LIMITS(-1e6, 1e6), SLIDER(-2, 2), .needs = {&thrusting},
     Z_IN_3D, .help = "Factors on each component of the thrust."},
    {FIELD(1, radial, VALUE, LIVE), ACCELERATION,
     .help = "Radial acceleration, away from where the emitter was when the particle spawned."},
    {FIELD(1, tangential, VALUE, LIVE), ACCELERATION,
     .help = "Tangential acceleration, anticlockwise round that place."},
    {LIST(1, forces, mote_force_record, LIVE), COUNT(force_count, 0, MOTE_MAX_FORCES),
     .help = "Force fields: wind, attractors, vortices and curl noise."},
    {FIELD(1, world_forces, FLOAT, LIVE), LIMITS(-100, 100), SLIDER(0, 2),
     .help = "A factor on the world's forces."},
    {FIELD(1, velocity_jitter, FLOAT, LIVE), LIMITS(0, 10), SLIDER(0, 2), .unit = "1/sqrt(s)",
     .help = "A random walk in the logarithm of each component of the velocity."},
    {FIELD(1, heading_jitter, FLOAT, LIVE), LIMITS(0, 10), SLIDER(0, 2), .unit = "1/sqrt(s)",
     .needs = {&following}, .help = "The same for the heading that thrust and cruise follow."},
    {FIELD(1, speed_limit, FLOAT, LIVE), LIMITS(0, BIG), SLIDER(0, 1000), .unit = "unit/s",
     .help = "The maximum speed, or terminal velocity; cruise, drift and orbit come on top."},
    {FIELD(1, cruise, VALUE, LIVE), VELOCITY,
     .help = "Speed over life: a velocity along the heading that is added, unaffected by drag."},
    {FIELD(1, steer, VALUE, LIVE | ANGLE), ANY_ANGLE, SLIDER(TURNS(-1), TURNS(1)),
     .needs = {&steerable}, .help = "Rotates the heading that cruise and alignment follow."},
    {FIELD(1, drift_x, VALUE, LIVE), VELOCITY,
     .help = "Velocity over life along the world's x, which is added, unaffected by drag."},
    {FIELD(1, drift_y, VALUE, LIVE), VELOCITY, .help = "The same along the world's y."},
    {FIELD(1, drift_z, VALUE, LIVE), VELOCITY, .needs = {&mote_needs_3d},
     .help = "The same along the world's z."},
    {GROUP(1, orbit, orbit_record), .help = "Circular motion that is added to the rest."},
    {FIELD(1, speed_scale, VALUE, LIVE), LIMITS(-1e3, 1e3), SLIDER(0, 4),
     .help = "A factor on all movement but the orbit."},
    {FIELD(1, axis, VEC3, LIVE | DIRECTION), LIMITS(-BIG, BIG), SLIDER(-1, 1),
     .needs = {&mote_needs_3d, &turning},
     .help = "The axis that tangential, steer and orbit turn about."},
    {LIST(1, colliders, mote_collider_record, LIVE), COUNT(collider_count, 0, MOTE_MAX_COLLIDERS),
     .help = "Collision shapes to bounce off, and kill zones."},
    {FIELD(1, world_colliders, BOOL, LIVE),
     .help = "Whether particles also collide with the world's colliders."},
    {FIELD(1, collision_radius, FLOAT, LIVE), LIMITS(0, BIG), SLIDER(0, 50), .unit = "unit",
     .needs = {&mote_needs_colliders}, .help = "How far a particle's centre stays from a surface."},
    {FIELD(2, collision_mask, INT, LIVE), LIMITS(0, (1 << MOTE_COLLISION_GROUPS) - 1),
     SLIDER(0, (1 << MOTE_COLLISION_GROUPS) - 1), .needs = {&mote_needs_colliders},
     .help = "The groups of colliders that particles hit: the sum of 2 to the power of each."},
    {FIELD(2, kill_on_contact, BOOL, LIVE), .needs = {&mote_needs_colliders},
     .help = "Particles die on whatever they hit, as rain does."},
    {FIELD(2, force_scale, VALUE, LIVE), LIMITS(-1e3, 1e3), SLIDER(0, 4), .needs = {&forced},
     .help = "Force strength over life: a factor on its forces and the world's."},
    {GROUP(2, target, target_record), .help = "A point that particles fly to."},
};
const mote_record mote_motion_record = RECORD("motion", motion_fields, NULL);
#undef OWNER
