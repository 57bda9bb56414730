#include "busy_scene.h"

#include <pthread.h>
#include <string.h>

static mote_layer_def square_layer(float size) {
    mote_material_def def = image_def(NULL);
    return quad_layer(add_material(&def), size);
}

TEST_GL(embedding, draws_chosen_layers_so_that_the_host_can_go_between) {
    const mote_color colors[] = {BLUE, GREEN, RED};
    for (int i = 0; i < 3; i++) {
        mote_layer_def layer = square_layer(16 + 16 * (float)i);
        layer.look.draw_layer = 1 - i;
        add_quad(&layer, CENTER, colors[i]);
    }
    mote_gl_view view = mote_default_gl_view(&fixture.camera);
    view.last_layer = 0;
    fixture_draw_view(BLACK, &view);
    EXPECT_RGB(32, 32, 0, 255, 0);
    EXPECT_RGB(52, 32, 255, 0, 0);
    host_clear(fixture.host, WHITE);
    view.first_layer = view.last_layer = 1;
    MUST(mote_gl_submit(fixture.renderer, &view));
    fixture_read();
    EXPECT_RGB(32, 32, 0, 0, 255);
    EXPECT_RGB(44, 32, 255, 255, 255);
    EXPECT_EQUAL(mote_gl_get_stats(fixture.renderer).draws, 3);
}

TEST_GL(embedding, draws_one_prepare_from_several_cameras) {
    mote_layer_def layer = square_layer(16);
    add_quad(&layer, CENTER, RED);
    add_quad(&layer, (mote_vec3){1032, 32, 0}, GREEN);
    add_quad(&layer, (mote_vec3){500, 32, 0}, BLUE);
    const mote_camera cameras[] = {fixture.camera, mote_camera_2d(1000, 1064, 0, 64)};
    host_clear(fixture.host, BLACK);
    MUST(mote_gl_prepare(fixture.renderer, fixture.world, cameras, 2));
    for (int i = 0; i < 2; i++) {
        mote_gl_view view = mote_default_gl_view(&cameras[i]);
        GL.Viewport(32 * i, 0, 32, 64);
        MUST(mote_gl_submit(fixture.renderer, &view));
    }
    fixture_read();
    EXPECT_RGB(16, 32, 255, 0, 0);
    EXPECT_RGB(48, 32, 0, 255, 0);
    EXPECT_EQUAL(mote_gl_get_stats(fixture.renderer).particles, 2);
}

TEST_GL(embedding, keeps_the_order_of_live_particles_when_one_dies) {
    mote_layer_def layer = square_layer(16);
    mote_emitter emitter = add_emitter(&layer);
    mote_particle_def first = mote_default_particle();
    first.position = CENTER;
    MUST(mote_emitter_add(fixture.world, emitter, 0, &first));
    add_particle(emitter, CENTER, ORIGIN, RED);
    add_particle(emitter, (mote_vec3){36, 32, 0}, ORIGIN, GREEN);
    for (int step = 0; step < 4; step++) {
        scene_step(fixture.scene, 0.4F);
        fixture_draw(BLACK);
        EXPECT_RGB(26, 32, 255, 0, 0);
        EXPECT_RGB(32, 32, 0, 255, 0);
    }
    EXPECT_EQUAL(mote_gl_get_stats(fixture.renderer).particles, 2);
}

TEST_BOTH_PATHS(embedding, takes_one_draw_call_for_two_hundred_emitters) {
    mote_layer_def layer = square_layer(1);
    add_emitter(&layer);
    for (int i = 0; i < 2000; i += 10) {
        mote_emitter emitter = mote_emitter_create(fixture.world, fixture.scene->effect, ORIGIN);
        for (int j = i; j < i + 10; j++) {
            int row = j / SIDE;
            add_particle(emitter, (mote_vec3){(float)(j % SIDE) + 0.5F, (float)row + 0.5F, 0},
                         ORIGIN, WHITE);
        }
    }
    fixture_draw(BLACK);
    mote_gl_stats stats = mote_gl_get_stats(fixture.renderer);
    EXPECT_EQUAL(fixture_count_lit(), 2000);
    EXPECT_EQUAL(stats.particles, 2000);
    EXPECT_EQUAL(stats.batches, 1);
    EXPECT_EQUAL(stats.draws, 1);
    EXPECT_BETWEEN(stats.bytes, 2000 * 12, 2000 * 40);
    cr_expect(stats.buffer_bytes >= stats.bytes);
}

static void *update_and_destroy(void *world) {
    for (int i = 0; i < 100; i++) {
        mote_world_update(world, 0.05F);
    }
    mote_world_destroy(world);
    return NULL;
}

TEST_BOTH_PATHS(embedding, submits_while_another_thread_updates_and_destroys_the_world) {
    build_busy_scene();
    fixture_draw(BLACK);
    uint8_t expected[sizeof fixture.pixels];
    memcpy(expected, fixture.pixels, sizeof expected);
    pthread_t thread;
    cr_assert(pthread_create(&thread, NULL, update_and_destroy, fixture.world) == 0);
    mote_gl_view view = mote_default_gl_view(&fixture.camera);
    for (int i = 0; i < 10; i++) {
        if (i == 9) {
            pthread_join(thread, NULL);
            fixture.scene->world = NULL;
        }
        host_clear(fixture.host, BLACK);
        MUST(mote_gl_submit(fixture.renderer, &view));
        fixture_read();
        EXPECT_EQUAL(fixture_difference(expected), 0);
    }
}

TEST_GL(embedding, draws_worlds_side_by_side_though_their_ids_are_equal) {
    scene *first = fixture.scene;
    mote_layer_def layer = quad_layer(add_compass(), 16);
    add_quad(&layer, CENTER, WHITE);
    fixture.scene = scene_open(NULL);
    fixture.world = fixture.scene->world;
    layer = square_layer(8);
    add_quad(&layer, (mote_vec3){8, 8, 0}, WHITE);
    for (int frame = 0; frame < 4; frame++) {
        fixture_draw(BLACK);
        MUST(mote_gl_draw(fixture.renderer, first->world, &fixture.camera));
        fixture_read();
        EXPECT_COMPASS("RGBW");
        EXPECT_RGB(5, 10, 255, 255, 255);
    }
    scene_close(first);
}

TEST_GL(embedding, draws_the_same_world_in_a_second_context_and_after_losing_the_first) {
    build_busy_scene();
    fixture_draw(BLACK);
    mote_sprite_batch *batch = mote_sprite_batch_create(fixture.renderer);
    MUST(mote_sprite_batch_set_data(batch, (float[MOTE_SPRITE_FLOATS]){0}, NULL, 1, NULL));
    host_context *first = fixture.host;
    mote_gl *first_renderer = fixture.renderer;

    host_def def = host_default_headless(SIDE, SIDE);
    fixture.host = host_create(&def, NULL);
    fixture.renderer = mote_gl_create(&fixture.def, NULL);
    cr_assert(fixture.host && fixture.renderer);
    for (int lost = 0; lost < 2; lost++) {
        if (lost) {
            host_destroy(first);
            cr_assert(host_make_current(fixture.host));
            // Its names mean other objects here, so a GL call would spoil the next picture.
            mote_gl_abandon(first_renderer);
        }
        host_clear(fixture.host, BLACK);
        MUST(draw_busy_scene(fixture.renderer));
        expect_busy_scene();
    }
}

TEST_BOTH_PATHS(embedding, allocates_nothing_in_a_steady_frame) {
    build_busy_scene();
    mote_layer_def layer = stream_layer(200, 0.5F, 20);
    layer.lifetime.min = 0.2F;
    layer.trail.kind = MOTE_TRAIL_RIBBON;
    add_emitter(&layer);
    scene_burst(fixture.scene, 100); // any new peak may need memory, so the highest comes first
    mote_sprite_batch *batch = mote_sprite_batch_create(fixture.renderer);
    long calls = 0;
    for (int frame = 0; frame < 150; frame++) {
        calls = frame == 75 ? fixture.heap.calls + fixture.scene->heap.calls : calls;
        scene_step(fixture.scene, 1.0F / 60);
        MUST(mote_gl_draw(fixture.renderer, fixture.world, &fixture.camera));
        MUST(mote_sprite_batch_set_data(batch, (float[]){1, 1, 0, 1, 1, 1, 0}, NULL, 1, NULL));
        MUST(mote_sprite_batch_draw(batch, &fixture.camera));
    }
    EXPECT_EQUAL(fixture.heap.calls + fixture.scene->heap.calls, calls);
}
