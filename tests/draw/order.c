// What is drawn over what.
#include "draw/picture.h"
#include "support/dice.h"

static void add(scene *s, float x, float z, float lifetime) {
    mote_particle_def particle = mote_default_particle();
    particle.position = (mote_vec3){x, 0, z};
    particle.lifetime = lifetime;
    MUST(mote_emitter_add(s->world, s->emitter, 0, &particle));
}

// Each sprite is named by the digit that is its x.
static void expect_order(scene *s, const mote_camera *camera, const char *digits) {
    mote_export picture = export_scene(s, camera);
    char drawn[16] = {0};
    for (int i = 0; i < count_sprites(picture) && i < 15; i++) {
        drawn[i] = (char)('0' + lroundf(sprite_at(picture, i).position.x));
    }
    cr_expect_str_eq(drawn, digits, "drawn %s, not %s", drawn, digits);
}

static scene *play_in_order(mote_order order) {
    mote_layer_def layer = quiet_layer(1, 0);
    layer.dimensions = order == MOTE_ORDER_DEPTH ? MOTE_3D : MOTE_2D;
    layer.look.order = order;
    return scene_play(&layer, 1);
}

Test(order, a_death_leaves_the_others_in_order) {
    for (mote_order order = MOTE_ORDER_NEWEST_ON_TOP; order <= MOTE_ORDER_DEPTH; order++) {
        bool reversed = order == MOTE_ORDER_OLDEST_ON_TOP;
        scene *s = play_in_order(order);
        add(s, 1, 0, 1);
        add(s, 2, 0, 9);
        add(s, 3, 0, 9);
        expect_order(s, NULL, reversed ? "321" : "123");
        scene_run(s, 2, 20);
        expect_order(s, NULL, reversed ? "32" : "23");
        scene_close(s);
    }
}

Test(order, a_crowd_stays_in_birth_order_through_many_deaths) {
    for (mote_order order = MOTE_ORDER_NEWEST_ON_TOP; order < MOTE_ORDER_DEPTH; order++) {
        scene *s = play_in_order(order);
        dice d = dice_seeded(order);
        for (int step = 0; step < 40; step++) {
            for (int i = 0; i < 1001; i++) {
                add(s, (float)(step * 1001 + i), 0, dice_float(&d, 0, 1));
            }
            scene_step(s, 0.05F);
            mote_export picture = export_scene(s, NULL);
            EXPECT_EQUAL(count_sprites(picture), scene_status(s).live);
            for (int i = count_sprites(picture) - 1; i > 0; i--) {
                float gap = sprite_at(picture, i).position.x - sprite_at(picture, i - 1).position.x;
                EXPECT_BETWEEN(order == MOTE_ORDER_NEWEST_ON_TOP ? gap : -gap, 1, 1e5);
            }
        }
        scene_close(s);
    }
}

Test(order, depth_is_far_to_near_across_emitters_with_stable_ties) {
    scene *s = play_in_order(MOTE_ORDER_DEPTH);
    add(s, 1, 5, 1);
    add(s, 2, -3, 1);
    add(s, 3, 5, 1);
    s->emitter = mote_emitter_create(s->world, s->effect, ORIGIN);
    add(s, 4, 0, 1);
    add(s, 5, 5, 1);
    expect_order(s, NULL, "24135");
    mote_camera behind = mote_camera_3d((mote_vec3){0, 0, -50}, ORIGIN, 1, 1, 1, 100);
    expect_order(s, &behind, "13542");
    scene_close(s);
}

Test(order, a_deep_crowd_is_sorted_whole) {
    mote_layer_def layer = quiet_layer(1, 0);
    layer.dimensions = MOTE_3D;
    layer.shape.kind = MOTE_SHAPE_SPHERE;
    layer.shape.radius.max = 100;
    layer.look.order = MOTE_ORDER_DEPTH;
    scene *s = scene_play(&layer, 1);
    scene_burst(s, 20003);
    mote_camera camera = mote_camera_3d((mote_vec3){300, 0, 400}, ORIGIN, 1, 1, 1, 1000);
    mote_export picture = export_scene(s, &camera);
    cr_assert_eq(count_sprites(picture), s->count);
    double nearest = -INFINITY;
    double sum = 0;
    for (int i = 0; i < s->count; i++) {
        mote_vec3 p = sprite_at(picture, i).position;
        nearest = fmax(nearest, 0.6 * p.x + 0.8 * p.z);
        EXPECT_NEAR(0.6 * p.x + 0.8 * p.z, nearest, 0.01);
        sum += p.y - s->particles[i].position.y;
    }
    EXPECT_NEAR(sum, 0, 0.01);
    scene_close(s);
}

Test(order, draw_layers_come_first_then_effects_then_layers_then_emitters) {
    mote_layer_def layers[] = {shot_layer(10, 0), shot_layer(10, 0)};
    layers[1].shape.offset.x = 2;
    scene *s = scene_play(layers, 2);
    mote_effect *first = s->effect;
    mote_emitter gone = mote_emitter_create(s->world, first, ORIGIN);
    layers[0].shape.offset.x = 4;
    layers[1].shape.offset.x = 5;
    layers[1].look.draw_layer = -1;
    scene_start(s, layers, 2);
    MUST(mote_emitter_destroy(s->world, gone));
    mote_emitter late = mote_emitter_create(s->world, first, (mote_vec3){1, 0, 0});
    scene_step(s, 0.1F);
    expect_order(s, NULL, "501234");

    MUST(mote_emitter_set_draw_layer(s->world, late, -1));
    expect_order(s, NULL, "135024");
    mote_export picture = export_scene(s, NULL);
    cr_assert_geq(picture.run_count, 2);
    EXPECT_EQUAL(picture.runs[0].draw_layer, -1);
    EXPECT_EQUAL(picture.runs[picture.run_count - 1].draw_layer, 0);
    scene_close(s);
}
