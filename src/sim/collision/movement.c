#include "sim/collision/movement.h"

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
