// What a game does to emitters and worlds while they play.
#include "effects.h"

#include <string.h>

static void fly(mote_world *world, const mote_emitter *emitters, int count, int from, int to) {
    for (int step = from + 1; step <= to; step++) {
        for (int i = 0; i < count; i += 2) {
            if (mote_emitter_exists(world, emitters[i])) {
                OK(mote_emitter_move_transform(world, emitters[i], on_the_move(i, step)));
            }
        }
        advance(world, 1);
    }
}

static void controls(const char *name) {
    mote_world *world = new_world(21);
    mote_effect *effect = make_effect(world, name);
    mote_emitter e[8];
    for (int i = 0; i < COUNT(e); i++) {
        e[i] = start(world, effect, 0, 0);
        OK(mote_emitter_teleport_transform(world, e[i], on_the_move(i, 0)));
        OK(mote_emitter_set_tag(world, e[i], (uint64_t)i << 33 | 5));
    }
    OK(mote_emitter_set_rate(world, e[0], 1.7F));
    OK(mote_emitter_set_time_scale(world, e[2], 3.7F));
    OK(mote_emitter_set_draw_layer(world, e[3], -4));
    fly(world, e, COUNT(e), 0, 37);

    mote_transform grown = on_the_move(1, 9);
    grown.scale = (mote_vec3){2, 2, 2};
    OK(mote_emitter_move_transform(world, e[1], grown));
    OK(mote_emitter_set_size(world, e[0], 1.5F));
    OK(mote_emitter_set_opacity(world, e[0], 0.6F));
    OK(mote_emitter_set_tint(world, e[1], (mote_color){0.2F, 0.5F, 1, 1}));
    OK(mote_emitter_set_time_scale(world, e[2], 0));
    OK(mote_emitter_set_visible(world, e[3], false));
    OK(mote_emitter_pause(world, e[4]));
    OK(mote_emitter_burst(world, e[4], 2, 2));
    OK(mote_emitter_stop(world, e[5]));
    OK(mote_emitter_release(world, e[5]));
    OK(mote_emitter_destroy(world, e[6]));
    OK(mote_emitter_clear(world, e[7]));
    OK(mote_world_burst(world, effect, (mote_vec3){-30, 20, 2}, 4));
    fly(world, e, COUNT(e), 37, 54);
    report_world(world, name);
    report_export(world, NULL);

    OK(mote_emitter_reset(world, e[0], 77));
    OK(mote_emitter_teleport(world, e[1], (mote_vec3){-90, 10, 0}));
    OK(mote_emitter_set_time_scale(world, e[2], 0.4F));
    OK(mote_emitter_set_visible(world, e[3], true));
    OK(mote_emitter_resume(world, e[4]));
    OK(mote_emitter_seek(world, e[7], 1.371F));
    e[6] = start(world, effect, 30, -40);
    fly(world, e, COUNT(e), 54, 65);
    OK(mote_emitter_move(world, e[3], (mote_vec3){25, 37, 0}));
    OK(mote_emitter_play(world, e[1]));
    fly(world, e, COUNT(e), 65, 71);
    report_world(world, "resumed, reset and sought");

    mote_effect_destroy(world, effect);
    for (int i = 1; i < COUNT(e); i++) {
        OK(mote_emitter_stop(world, e[i]));
        OK(i == 1 ? MOTE_OK : mote_emitter_release(world, e[i]));
    }
    advance(world, 130);
    mote_world_trim(world);
    advance(world, 3);
    report_world(world, "run out");
    mote_world_destroy(world);
}

static void updating(void) {
    mote_world *world = new_world(22);
    mote_effect *effect = make_effect(world, "mixed");
    mote_emitter e[2] = {start(world, effect, 0, 0), start(world, effect, 50, 0)};
    fly(world, e, 2, 0, 41);

    mote_layer_def l[5];
    memcpy(l, mote_effect_get(effect)->layers, 4 * sizeof l[0]);
    l[0].motion.gravity = (mote_vec3){60, 10, 0};
    l[0].look.size = mote_ramp(20, 12);
    l[0].lifetime = (mote_range){0.3F, 0.4F};
    l[1].motion.tangential = mote_constant(70);
    l[1].look.alpha = mote_random(0.2F, 0.9F);
    l[2].motion.radial = l[2].motion.tangential = mote_constant(0);
    l[4] = plain_layer();
    mote_effect_def def = mote_default_effect(l, 5);
    OK(mote_effect_update(world, effect, &def, NULL));
    fly(world, e, 2, 41, 55);
    report_world(world, "an effect updated");
    report_export(world, NULL);

    def = *mote_effect_get(effect);
    def.layer_count = 2;
    OK(mote_effect_update(world, effect, &def, NULL));
    fly(world, e, 2, 55, 58);
    report_world(world, "layers removed");
    mote_world_destroy(world);
}

static void surroundings(void) {
    mote_world *world = new_world(23);
    mote_effect *effect = make_effect(world, "mixed");
    start(world, effect, 0, 0);
    start(world, effect, 40, 5);
    advance(world, 29);
    mote_force wind = mote_default_force(MOTE_FORCE_WIND);
    wind.strength = 80;
    mote_collider ceiling = mote_default_collider(MOTE_COLLIDER_PLANE);
    ceiling.position.y = 48;
    ceiling.normal = (mote_vec3){0, -1, 0};
    OK(mote_world_set_forces(world, &wind, 1));
    OK(mote_world_set_colliders(world, &ceiling, 1));
    OK(mote_world_set_quality(world, 1.9F));
    advance(world, 26);
    report_world(world, "world forces, colliders and quality");
    OK(mote_world_set_forces(world, NULL, 0));
    OK(mote_world_set_colliders(world, NULL, 0));
    OK(mote_world_set_quality(world, 0.3F));
    advance(world, 17);
    report_world(world, "and without them");
    mote_world_destroy(world);
}

static void draw_fraction(const char *name) {
    mote_world *world = new_world(24);
    OK(mote_world_set_draw_fraction(world, 1));
    mote_effect *effect = make_effect(world, name);
    mote_emitter e[2] = {start(world, effect, 0, 0), start(world, effect, 50, 0)};
    fly(world, e, 2, 0, 52);
    OK(mote_emitter_move(world, e[0], (mote_vec3){58, -31, 0}));
    OK(mote_world_update(world, 0.093F));
    OK(mote_world_set_draw_fraction(world, 0.37F));
    report_world(world, "a draw fraction");
    report_export(world, NULL);
    mote_world_destroy(world);
}

static void caps_and_long_frames(void) {
    mote_world_def def = mote_default_world();
    def.max_particles = 23;
    def.max_step = 0.031F;
    def.horizon = 0.613F;
    mote_world *world = mote_world_create(&def, NULL);
    mote_layer_def layer = plain_layer();
    layer.max_particles = 15;
    layer.lifetime = (mote_range){3, 4};
    layer.motion.tangential = mote_constant(30);
    layer.shape.offset.x = 4;
    mote_effect_def effect_def = mote_default_effect(&layer, 1);
    mote_effect *effect = mote_effect_create(world, &effect_def, NULL);
    OK(mote_world_reserve(world, effect, 1));
    mote_emitter first = start(world, effect, 0, 0);
    start(world, effect, 9, 9);
    OK(mote_world_update(world, 5));
    OK(mote_world_update(world, 0));
    report_world(world, "past the horizon");
    OK(mote_emitter_burst(world, first, 0, 40));
    mote_particle_def particle = mote_default_particle();
    OK(mote_emitter_add(world, first, 0, &particle));
    advance(world, 20);
    report_world(world, "at the caps");
    mote_world_destroy(world);
}

static void run_backwards(void *user, mote_task *task, void *context, int count) {
    (void)user;
    while (count-- > 0) {
        task(context, count);
    }
}

// Enough particles to fill many blocks, with deaths all through them.
static void crowd(mote_simd simd, int threads, mote_tasks tasks) {
    mote_world_def def = mote_default_world();
    def.simd = simd;
    def.threads = threads;
    def.tasks = tasks;
    mote_world *world = mote_world_create(&def, NULL);
    REQUIRE(world && mote_world_get_stats(world).threads == threads);
    mote_effect *effect = make_effect(world, "mixed");
    mote_emitter e[40];
    for (int i = 0; i < COUNT(e); i++) {
        e[i] = start(world, effect, 0, 0);
        OK(mote_emitter_teleport_transform(world, e[i], on_the_move(i, 0)));
    }
    OK(mote_emitter_burst(world, e[2], 0, 6000));
    OK(mote_emitter_burst(world, e[2], 1, 2500));
    fly(world, e, COUNT(e), 0, 20);
    for (int i = 0; i < COUNT(e); i += 3) {
        OK(mote_emitter_destroy(world, e[i]));
    }
    fly(world, e, COUNT(e), 20, 43);
    printf("# a crowd\n");
    report_emitter(world, e[2]);
    report_emitter(world, e[37]);
    report_export(world, NULL);
    mote_world_destroy(world);
}

static void by_hand_and_by_depth(void) {
    mote_world *world = new_world(25);
    mote_effect *looks = make_effect(world, "looks");
    mote_emitter emitter = start(world, looks, 5, 5);
    OK(mote_emitter_stop(world, emitter));
    for (int i = 0; i < 6; i++) {
        mote_particle_def p = mote_default_particle();
        p.position = (mote_vec3){(float)i * 9, 4, 0};
        p.velocity = (mote_vec3){12, (float)i * 7 - 20, 0};
        p.lifetime = 0.9F;
        p.rotation = 0.3F;
        p.spin = -1.1F;
        p.size = 1.5F;
        p.color = (mote_color){0.9F, 0.5F, 0.3F, 0.8F};
        p.variant = i % 4 - 1;
        p.user[2] = 8;
        OK(mote_emitter_add(world, emitter, i % 2 * 4, &p));
        advance(world, 3);
    }
    mote_layer_def layer = plain_layer();
    layer.dimensions = MOTE_3D;
    layer.look.order = MOTE_ORDER_DEPTH;
    mote_effect_def def = mote_default_effect(&layer, 1);
    mote_effect *sorted = mote_effect_create(world, &def, NULL);
    start(world, sorted, 0, 0);
    start(world, sorted, 10, 0);
    start(world, sorted, 90000, 0); // culled
    advance(world, 23);
    report_world(world, "made by hand, and sorted by depth");
    mote_camera camera =
        mote_camera_3d((mote_vec3){60, 40, 300}, (mote_vec3){0, 0, 0}, 1, 1.5F, 1, 900);
    report_export(world, &camera);
    mote_world_destroy(world);
}

int main(void) {
    controls("mixed");
    controls("mixed-3d");
    updating();
    surroundings();
    draw_fraction("mixed");
    draw_fraction("trails");
    caps_and_long_frames();
    crowd(MOTE_SIMD_AUTO, 3, (mote_tasks){NULL, NULL});
    crowd(MOTE_SIMD_SCALAR, 2, (mote_tasks){.run = run_backwards, .user = NULL});
    by_hand_and_by_depth();
    return 0;
}
