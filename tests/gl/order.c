// Order by depth, and ranges of it. The camera looks along -z from z = 0, so depth is -z.
#include "busy_scene.h"
#include "support/dice.h"

#include <string.h>

// Each kind has a material that cannot share a draw with another's.
static mote_layer_def layer_of(int kind, float size, mote_order order) {
    mote_material_def def = image_def(kind == 1 ? &compass : NULL);
    def.fragment.source = kind > 0 ? "vec4 mote_fragment(mote_particle p) { return p.color; }" : 0;
    mote_layer_def layer = quad_layer(add_material(&def), size);
    layer.dimensions = MOTE_3D;
    layer.look.order = order;
    return layer;
}

static void sort_emitters(void) {
    mote_world_def def = mote_default_world();
    def.sort_emitters = true;
    scene_close(fixture.scene);
    fixture.scene = scene_open(&def);
    fixture.world = fixture.scene->world;
}

static mote_gl_view between(float min_depth, float max_depth) {
    mote_gl_view view = mote_default_gl_view(&fixture.camera);
    view.use_depth_range = true;
    view.min_depth = min_depth;
    view.max_depth = max_depth;
    return view;
}

static void draw_between(float min_depth, float max_depth) {
    const mote_gl_view view = between(min_depth, max_depth);
    fixture_draw_view(BLACK, &view);
}

// A staircase of two materials, in which each nearer quad covers half of the last.
static void expect_staircase(void) {
    const mote_layer_def layers[] = {layer_of(0, 8, MOTE_ORDER_DEPTH),
                                     layer_of(1, 8, MOTE_ORDER_DEPTH)};
    const mote_emitter emitters[] = {add_emitter(&layers[0]), add_emitter(&layers[1])};
    for (int i = 11; i >= 0; i--) {
        add_particle(emitters[i / 2 % 2], (mote_vec3){(float)(4 * i + 4), 32, (float)i}, ORIGIN,
                     (mote_color){(float)i / 15, 0, 1, 1});
    }
    fixture_draw(BLACK);
    for (int i = 0; i < 12; i++) {
        EXPECT_RGB(4 * i + 2, 32, 17 * i, 0, 255);
    }
    EXPECT_EQUAL(mote_gl_get_stats(fixture.renderer).draws, 6);
    EXPECT_EQUAL(mote_gl_get_stats(fixture.renderer).batches, 6);
}

TEST_EACH_TIER(order, is_far_to_near_across_materials) {
    expect_staircase();
}

TEST_GL(order, holds_with_planes_in_the_overflow_texture) {
    driver_override(GL_MAX_VERTEX_ATTRIBS, 5);
    driver_override(GL_MAX_TEXTURE_BUFFER_SIZE, 1);
    fixture_renew();
    expect_staircase();
}

TEST_BOTH_PATHS(order, a_depth_range_has_its_near_end_and_not_its_far_end) {
    const mote_layer_def layer = layer_of(0, 8, MOTE_ORDER_DEPTH);
    const mote_emitter emitter = add_emitter(&layer);
    for (int i = 0; i < 8; i++) {
        add_particle(emitter, (mote_vec3){(float)(8 * i + 4), 4, (float)-i}, ORIGIN, WHITE);
    }
    draw_between(2, 5);
    EXPECT_LIT(16, 0, 40, 8);
    fixture.camera.view[14] = -3; // the eye moves back to z = 3
    draw_between(2, 5);
    EXPECT_LIT(0, 0, 16, 8);
    draw_between(5, 5);
    EXPECT_EQUAL(fixture_count_lit(), 0);
    EXPECT_EQUAL(mote_gl_get_stats(fixture.renderer).draws, 0);
}

TEST_GL(order, unsorted_layers_are_at_depth_0_or_with_their_sorted_emitter) {
    for (int sorted = 0; sorted < 2; sorted++) {
        const mote_layer_def layer = layer_of(0, 8, MOTE_ORDER_NEWEST_ON_TOP);
        add_quad(&layer, (mote_vec3){4, 4, -1}, WHITE);
        add_quad(&layer, (mote_vec3){12, 4, -9}, WHITE);
        draw_between(0, 5);
        EXPECT_LIT(0, 0, sorted ? 8 : 16, 8);
        draw_between(5, INFINITY);
        EXPECT_EQUAL(fixture_count_lit(), sorted ? 64 : 0);
        fixture_draw(BLACK);
        EXPECT_EQUAL(mote_gl_get_stats(fixture.renderer).draws, 1);
        sort_emitters();
    }
}

TEST_BOTH_PATHS(order, ranges_that_meet_give_the_whole_picture_with_no_allocation) {
    sort_emitters();
    dice d = dice_seeded(1);
    for (int effect = 0; effect < 12; effect++) {
        mote_layer_def layer =
            layer_of(effect % 3, 12, effect % 2 ? MOTE_ORDER_DEPTH : MOTE_ORDER_NEWEST_ON_TOP);
        layer.trail.kind = effect % 4 < 2 ? MOTE_TRAIL_RIBBON : MOTE_TRAIL_NONE;
        const mote_emitter emitter = add_emitter(&layer);
        MUST(mote_emitter_teleport(fixture.world, emitter,
                                   (mote_vec3){0, 0, dice_float(&d, -20, 0)}));
        for (int i = 0; i < 11; i++) {
            const mote_vec3 at = {dice_float(&d, 0, SIDE), dice_float(&d, 0, SIDE),
                                  floorf(dice_float(&d, -20, 0))};
            add_particle(emitter, at, (mote_vec3){40, 0, 0},
                         (mote_color){dice_float(&d, 0, 1), dice_float(&d, 0, 1), 1, 0.6F});
        }
    }
    MUST(mote_world_update(fixture.world, 0.2F));
    fixture_draw(BLACK);
    cr_assert_gt(fixture_count_lit(), SIDE * SIDE / 2);
    uint8_t whole[sizeof fixture.pixels];
    memcpy(whole, fixture.pixels, sizeof whole);

    const test_heap before = fixture.heap;
    const float limits[] = {INFINITY, 15, 9.5F, 4, -INFINITY};
    host_clear(fixture.host, BLACK);
    MUST(mote_gl_prepare(fixture.renderer, fixture.world, &fixture.camera, 1));
    for (int i = 0; i + 1 < MOTE_COUNT_OF(limits); i++) {
        const mote_gl_view view = between(limits[i + 1], limits[i]);
        MUST(mote_gl_submit(fixture.renderer, &view));
        fixture_read();
        // A driver may blend more precisely than it stores, until the pixels are read.
        cr_expect_eq(fixture_difference(whole) <= 2, i + 2 == MOTE_COUNT_OF(limits));
    }
    EXPECT_EQUAL(fixture.heap.calls, before.calls);
}

TEST_GL(order, sorted_emitters_each_draw_their_own_ribbons) {
    sort_emitters();
    mote_layer_def layer = layer_of(0, 8, MOTE_ORDER_NEWEST_ON_TOP);
    layer.trail.kind = MOTE_TRAIL_RIBBON;
    layer.look.hidden = true;
    for (int i = 0; i < 2; i++) {
        const mote_vec3 at = {8, i ? 48 : 16, i ? -1 : -9};
        const mote_emitter emitter = add_emitter(&layer);
        MUST(mote_emitter_teleport(fixture.world, emitter, at));
        add_particle(emitter, at, (mote_vec3){200, 0, 0}, WHITE);
    }
    MUST(mote_world_update(fixture.world, 0.2F));
    for (int i = 0; i < 2; i++) {
        draw_between(i ? 0 : 5, i ? 5 : 10);
        cr_expect_gt(fixture_pixel(44, i ? 48 : 16)[0], 0);
        EXPECT_RGB(44, i ? 16 : 48, 0, 0, 0);
    }
}

TEST_GL(order, a_bad_depth_range_is_refused_by_name) {
    const mote_gl_view views[] = {between(2, 1), between(NAN, 1), between(0, NAN)};
    for (int i = 0; i < MOTE_COUNT_OF(views); i++) {
        EXPECT_EQUAL(mote_gl_submit(fixture.renderer, &views[i]), MOTE_ERROR_INVALID);
        cr_expect(strstr(mote_gl_error(fixture.renderer)->message, "min_depth"));
    }
}
