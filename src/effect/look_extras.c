#include "effect/look_extras.h"

mote_look_extras mote_compile_look_extras(const mote_layer_def *layer, mote_arena *arena,
                                          const mote_allocator *allocator) {
    const mote_look *look = &layer->look;
    mote_look_extras extras = {
        .colors = look->fade_in > 0 || look->fade_out > 0 || look->palette.count > 0 ||
                  look->by_speed.gradient.count > 0,
        .speed_size = mote_compile_curve(look->by_speed.size, arena, allocator),
        .spin = mote_compile_curve(look->spin_curve, arena, allocator),
    };
    extras.any = extras.colors || extras.speed_size.count > 0 || extras.spin.count > 0 ||
                 look->spin_stop_speed > 0 || layer->sustain;
    extras.spin_area = mote_compile_area(extras.spin, arena, allocator);
    if (look->palette.count > 0) {
        mote_compile_gradient(extras.palette, look->palette, arena, allocator);
    }
    if (look->by_speed.gradient.count > 0) {
        mote_compile_gradient(extras.speed_gradient, look->by_speed.gradient, arena, allocator);
    }
    for (int i = 0; i < MOTE_USER_FLOATS; i++) {
        extras.user[i] = mote_compile_curve(layer->user_curves[i], arena, allocator);
    }
    return extras;
}
