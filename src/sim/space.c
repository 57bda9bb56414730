#include "sim/space.h"

static mote_vec3 turned_over(mote_vec3 v) {
    return (mote_vec3){v.x, -v.y, v.z};
}

static void turn_collider_over(mote_collider *collider) {
    collider->normal = turned_over(collider->normal);
    collider->rotation = mote_scale(turned_over(collider->rotation), -1);
}

static void turn_layer_over(mote_layer *layer) {
    mote_look *look = &layer->def.look;
    mote_motion *motion = &layer->def.motion;
    layer->y_down = true;
    motion->gravity = turned_over(motion->gravity);
    layer->def.trail.beam.sag = turned_over(layer->def.trail.beam.sag);
    // A y-down camera puts the top of an image at the quad's -y.
    if (!mote_is_attached(layer->form)) {
        look->facing_axis = mote_scale(turned_over(look->facing_axis),
                                       look->facing == MOTE_FACE_AROUND_AXIS ? -1 : 1);
    }
    for (int i = 0; i < motion->force_count; i++) {
        mote_force *force = &layer->forces[i];
        if (force->in_world) {
            force->axis = turned_over(force->axis);
        }
    }
    for (int i = 0; i < motion->collider_count; i++) {
        if (layer->colliders[i].in_world) {
            turn_collider_over(&layer->colliders[i]);
            layer->collider_axes[i] = mote_collider_axes(&layer->colliders[i], layer->axes);
        }
    }
}

// Gives the layer lists of its own, as those that it has are the user's.
static bool copy_surroundings(mote_layer *layer, mote_arena *arena,
                              const mote_allocator *allocator) {
    mote_motion *motion = &layer->def.motion;
    const size_t force_bytes = (size_t)motion->force_count * sizeof(mote_force);
    const size_t collider_bytes = (size_t)motion->collider_count * sizeof(mote_collider);
    if (force_bytes > 0) {
        layer->forces = mote_arena_allocate(arena, allocator, force_bytes);
        if (!layer->forces) {
            return false;
        }
        motion->forces = memcpy(layer->forces, motion->forces, force_bytes);
    }
    if (collider_bytes > 0) {
        layer->colliders = mote_arena_allocate(arena, allocator, collider_bytes);
        if (!layer->colliders) {
            return false;
        }
        motion->colliders = memcpy(layer->colliders, motion->colliders, collider_bytes);
    }
    return true;
}

static mote_vec3 from_origin(const mote_world *world, mote_vec3 written) {
    const mote_vec3 point = world->def.y_down ? turned_over(written) : written;
    const double *origin = world->state.origin;
    return (mote_vec3){(float)(point.x - origin[0]), (float)(point.y - origin[1]),
                       (float)(point.z - origin[2])};
}

void mote_place_in_world(const mote_world *world, mote_compiled *compiled) {
    memcpy(compiled->origin, world->state.origin, sizeof compiled->origin);
    for (int i = 0; i < compiled->def.layer_count; i++) {
        const mote_motion *written = &compiled->def.layers[i].motion;
        mote_layer *layer = &compiled->layers[i];
        if (layer->def.motion.target.in_world) {
            layer->def.motion.target.position = from_origin(world, written->target.position);
        }
        for (int k = 0; k < layer->def.motion.force_count; k++) {
            if (layer->forces[k].in_world) {
                layer->forces[k].position = from_origin(world, written->forces[k].position);
            }
        }
        for (int k = 0; k < layer->def.motion.collider_count; k++) {
            if (layer->colliders[k].in_world) {
                layer->colliders[k].position = from_origin(world, written->colliders[k].position);
            }
        }
    }
}

bool mote_fit_to_world(const mote_world *world, mote_compiled *compiled) {
    for (int i = 0; i < compiled->def.layer_count; i++) {
        if (!copy_surroundings(&compiled->layers[i], &compiled->arena, &world->def.allocator)) {
            return false;
        }
        if (world->def.y_down) {
            turn_layer_over(&compiled->layers[i]);
        }
    }
    mote_place_in_world(world, compiled);
    return true;
}
