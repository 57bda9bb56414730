// Plays every setting of an effect on three emitters at once: one still, one that moves and turns,
// and one that is scaled, tinted and slowed.
#include "effects.h"

static void play(const recipe *each, uint32_t seed) {
    mote_world *world = new_world(seed);
    mote_effect *effect = make_effect(world, each->name);
    mote_emitter mover = {0, 0};
    start(world, effect, 3, -2);
    if (!each->still) {
        mover = start(world, effect, 7, 11);
        OK(mote_emitter_teleport_transform(world, mover, on_the_move(1, 0)));
    }
    mote_emitter scaled = start(world, effect, 0, 0);
    mote_transform place = mote_transform_at((mote_vec3){-40, 6, 5}, 0.4F);
    place.scale = each->still ? (mote_vec3){1.4F, 1.4F, 1.4F} : (mote_vec3){1.6F, 0.7F, 1.2F};
    if (each->solid) {
        place.rotation = mote_quat_about((mote_vec3){1, 0.5F, 2}, 0.5F);
    }
    OK(mote_emitter_teleport_transform(world, scaled, place));
    OK(mote_emitter_set_tint(world, scaled,
                             (mote_color){.r = 0.9F, .g = 0.6F, .b = 0.8F, .a = 0.7F}));
    OK(mote_emitter_set_time_scale(world, scaled, 0.83F));

    for (int step = 1; step <= 67; step++) {
        if (!each->still) {
            OK(mote_emitter_move_transform(world, mover, on_the_move(1, step)));
        }
        advance(world, 1);
    }
    report_world(world, each->name);
    mote_camera camera =
        mote_camera_3d((mote_vec3){90, 120, 700}, (mote_vec3){0, 0, 0}, 1, 1, 1, 5000);
    report_export(world, each->solid ? &camera : NULL);
    mote_world_destroy(world);
}

int main(void) {
    for (int i = 0; i < recipe_count; i++) {
        play(&recipes[i], (uint32_t)i);
    }
    return 0;
}
