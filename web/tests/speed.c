// Prints how many times faster SIMD128 updates and packs a fountain than plain C. The two take
// turns, and each one's fastest frame counts, so that a busy machine changes little.
#include "draw/list.h"
#include "host/clock.h"

#include <math.h>
#include <mote/mote.h>
#include <stdio.h>
#include <stdlib.h>

enum { PARTICLES = 100000, WARM_FRAMES = 200, FRAMES = 3000, MOST_BYTES = 8 << 20 };

// The benchmark's: gravity, drag, spin, a size ramp and a gradient.
static mote_world *create_fountain(mote_simd simd) {
    const mote_stop colors[] = {{0, {1, 1, 1, 1}}, {0.3F, {1, 0.5F, 0, 1}}, {1, {1, 0, 0, 0}}};
    mote_layer_def layer = mote_default_layer();
    layer.max_particles = 2 * PARTICLES;
    layer.lifetime = (mote_range){1, 3};
    layer.emission.rate = mote_constant(PARTICLES / 2.0F);
    layer.launch.spread = 1;
    layer.launch.speed = (mote_range){100, 300};
    layer.motion.gravity.y = -200;
    layer.motion.drag = mote_constant(0.5F);
    layer.look.size = mote_ramp(4, 1);
    layer.look.spin = (mote_range){-3, 3};
    layer.look.gradient = (mote_gradient){colors, 3};
    const mote_effect_def effect = mote_default_effect(&layer, 1);
    mote_world_def def = mote_default_world();
    def.simd = simd;
    mote_world *world = mote_world_create(&def, NULL);
    if (world) {
        mote_emitter_create(world, mote_effect_create(world, &effect, NULL), (mote_vec3){0, 0, 0});
    }
    return world;
}

// In seconds; NaN on failure.
static double time_frame(mote_world *world, mote_draw_list *list, void *memory) {
    const double start = host_seconds();
    if (mote_world_update(world, 1.0F / 60) != MOTE_OK ||
        mote_draw_list_plan(list, world, &(mote_draw_options){0}, NULL) != MOTE_OK ||
        list->bytes > MOST_BYTES) {
        return NAN;
    }
    mote_draw_list_fill(list, world, memory, false);
    return host_seconds() - start;
}

int main(void) {
    static _Alignas(64) char memory[MOST_BYTES];
    mote_world *worlds[] = {create_fountain(MOTE_SIMD_SCALAR), create_fountain(MOTE_SIMD_SIMD128)};
    double best[] = {INFINITY, INFINITY};
    mote_draw_list list = {0};
    for (int i = 0; i < 2 * FRAMES; i++) {
        const double seconds = time_frame(worlds[i % 2], &list, memory);
        best[i % 2] = i < 2 * WARM_FRAMES ? INFINITY : fmin(best[i % 2], seconds);
    }
    printf("%lld particles: %.2f ms in plain C, %.2f ms with SIMD128, %.1f times faster\n",
           (long long)list.particles, best[0] * 1e3, best[1] * 1e3, best[0] / best[1]);
    return list.particles > PARTICLES * 9 / 10 ? 0 : 1;
}
