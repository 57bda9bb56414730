#include "sim/collision/movement.h"

#include "sim/collision/level.h"
#include "sim/state.h"

mote_movement mote_movement_of(const mote_step *step, const mote_layer *layer,
                               const mote_surroundings *world) {
    const mote_instance *instance = step->instance;
    mote_movement movement = {.left = 1};
    if (step->dt > 0) {
        const dvec velocity =
            d_scale(d_sub(d_from(instance->transform.position), d_from(instance->start)),
                    1 / (double)step->dt);
        if (layer->def.space == MOTE_SPACE_LOCAL) {
            movement.fixed = d_scale(velocity, -1);
        } else {
            movement.attached = velocity;
        }
    }
    const double to_come = (double)instance->steps_left * instance->dt;
    const double whole = instance->last_update + to_come;
    if (world->is_sweeping && whole > 0) {
        movement.left = to_come / whole;
        movement.rate = step->dt > 0 ? 1 / whole : 0;
    }
    return movement;
}

void mote_place_level(mote_obstacles *all, const mote_step *step, const mote_layer *layer,
                      const mote_surroundings *world, const mote_movement *movement) {
    const mote_motion *def = &layer->def.motion;
    const int mask = def->collision_mask;
    mote_level *level = world->level;
    if (!def->world_colliders || !(world->level_groups & mask)) {
        all->tiles = NULL;
        all->field = NULL;
        all->has_caster = false;
        return;
    }
    const bool is_flat = layer->axes == 2;
    const dvec zero = {level->world_origin[0], level->world_origin[1], level->world_origin[2]};
    const dvec velocity = {movement->fixed.x, movement->fixed.y, is_flat ? 0 : movement->fixed.z};
    all->level = level;
    all->view = (mote_level_view){d_add(zero, d_from(step->origin)), velocity,
                                  (double)def->collision_radius * step->pose.scale, mask, is_flat};
    all->tiles = level->tiles.surfaces.groups & mask ? &level->tiles : NULL;
    all->field = level->field.groups & mask ? &level->field : NULL;
    all->has_caster = level->caster.surfaces.groups & mask;

    // The pool's origin is a float, which a shift of the world's rounds. The host's casts are all
    // in floats, and are allowed much more.
    const double rounded = d_largest(d_from(step->origin)) + d_largest(velocity) * step->dt;
    const double cell = all->tiles ? d_min(level->tiles.width, level->tiles.height) : 0;
    all->magnitude =
        d_max(all->magnitude, all->has_caster ? 2 * rounded + level->caster.margin / MOTE_SKIN
                                              : (rounded + cell) / 4);
}
