// The exported arrays, and the batches that the renderer is given.
#include "draw/list.h"
#include "draw/picture.h"
#include "support/random_effect.h"
#include "support/random_form.h"

#include <string.h>

Test(export, sprites_are_the_particles_that_are_read) {
    const mote_stop gentle[] = {{0, {1, 0.5F, 0.2F, 1}}, {1, {0.1F, 1, 0.8F, 0.3F}}};
    for (uint32_t seed = 0; seed < 100; seed++) {
        describe_case("seed", seed);
        scene *s = scene_open(NULL);
        mote_material sheet = scene_sheet(s, 4, 3, 16, 4);
        random_effect made = random_effect_make(seed, &sheet, 1);
        mote_layer_def layer = made.layers[0];
        layer.child_count = layer.binding_count = 0;
        layer.trail.kind = MOTE_TRAIL_NONE;
        layer.look.hidden = false;
        layer.look.order = MOTE_ORDER_NEWEST_ON_TOP;
        clear_form(&layer.look);
        layer.look.size.limit = layer.look.height.limit = (mote_range){1, 10};
        layer.look.size.curve = layer.look.height.curve = (mote_curve){0};
        // Drawn colours are sampled at 1,024 ages, which would show on a steep curve.
        layer.look.gradient = (mote_gradient){gentle, 2};
        layer.look.red.curve = layer.look.green.curve = (mote_curve){0};
        layer.look.blue.curve = layer.look.alpha.curve = (mote_curve){0};
        scene_start(s, &layer, 1);
        dice d = dice_seeded(seed);
        MUST(mote_emitter_move_transform(s->world, s->emitter, random_transform(&d)));
        scene_run(s, 0.6F, 30);

        mote_export picture = export_scene(s, NULL);
        cr_assert_eq(count_sprites(picture), scene_read(s, 0), "seed %u", seed);
        for (int i = 0; i < s->count; i++) {
            const mote_particle *p = &s->particles[i];
            sprite drawn = sprite_at(picture, i);
            EXPECT_NEAR(vec3_distance(drawn.position, p->position), 0, 1e-3);
            // A sprite's signs say how it is mirrored, which tests/sim/mirrors.c checks.
            EXPECT_NEAR(fabsf(drawn.width), p->width, p->width / 2000);
            EXPECT_NEAR(fabsf(drawn.height) * 4 / 16, p->height, p->height / 2000);
            EXPECT_COLOR(drawn.color, p->color.r, p->color.g, p->color.b, p->color.a);
            EXPECT_EQUAL(drawn.frame, p->frame);
            if (layer.look.align == MOTE_ALIGN_NONE || layer.dimensions == MOTE_2D) {
                EXPECT_ANGLE(drawn.rotation, p->rotation,
                             layer.look.align == MOTE_ALIGN_NONE ? 0.0001 : 0.002);
            }
        }
        scene_close(s);
        random_effect_release(&made);
    }
}

Test(export, sizes_keep_their_precision_from_microns_to_kilometres) {
    const float sizes[] = {1.2345e-6F, 0.012345F, 1.2345F, 1.2345e6F};
    for (int i = 0; i < MOTE_COUNT_OF(sizes); i++) {
        mote_layer_def layer = quiet_layer(1, 0);
        layer.look.size = mote_constant(sizes[i]);
        scene *s = scene_play(&layer, 1);
        scene_burst(s, 1);
        mote_export picture = export_scene(s, NULL);
        EXPECT_NEAR(sprite_at(picture, 0).width, sizes[i], sizes[i] / 2000);
        cr_expect_null(picture.runs[0].sprite_z);
        scene_close(s);
    }
}

Test(export, an_aligned_sprite_in_3d_points_along_its_travel_as_the_camera_sees_it) {
    mote_layer_def layer = quiet_layer(1, 10);
    layer.dimensions = MOTE_3D;
    layer.launch.direction = (mote_vec3){0, 1, -1};
    layer.look.align = MOTE_ALIGN_VELOCITY;
    scene *s = scene_play(&layer, 1);
    scene_burst(s, 1);
    mote_camera from_the_right = mote_camera_3d((mote_vec3){100, 0, 0}, ORIGIN, 1, 1, 1, 1000);
    EXPECT_ANGLE(sprite_at(export_scene(s, NULL), 0).rotation, PI / 2, 0.005);
    EXPECT_ANGLE(sprite_at(export_scene(s, &from_the_right), 0).rotation, PI / 4, 0.005);
    scene_close(s);
}

Test(export, each_run_names_its_own_material) {
    mote_layer_def layers[] = {shot_layer(1, 0), shot_layer(1, 0)};
    layers[1].look.material = MOTE_GLOW;
    scene *s = scene_play(layers, 2);
    EXPECT_EQUAL(export_scene(s, NULL).run_count, 0);
    scene_step(s, 0.1F);
    mote_export picture = export_scene(s, NULL);
    cr_assert_eq(picture.run_count, 2);
    EXPECT_EQUAL(picture.runs[0].material, MOTE_DOT);
    EXPECT_EQUAL(picture.runs[1].material, MOTE_GLOW);
    scene_close(s);
}

static size_t count_batches(scene *s) {
    mote_draw_list list = {0};
    MUST(mote_draw_list_plan(&list, s->world, &(mote_draw_options){0}, NULL));
    EXPECT_EQUAL(list.particles, mote_world_get_stats(s->world).live);
    size_t count = list.batches.count;
    mote_draw_list_release(&list);
    return count;
}

Test(batches, two_hundred_emitters_share_one_until_something_comes_between) {
    scene *s = scene_open(NULL);
    mote_layer_def layer = stream_layer(10, 1, 10);
    mote_emitter middle = {0};
    for (int i = 0; i < 200; i++) {
        layer.look.material = i % 3 ? MOTE_DOT : MOTE_GLOW;
        scene_start(s, &layer, 1);
        middle = i == 100 ? s->emitter : middle;
    }
    scene_run(s, 1, 20);
    EXPECT_EQUAL(count_batches(s), 1);
    MUST(mote_emitter_set_draw_layer(s->world, middle, 1));
    EXPECT_EQUAL(count_batches(s), 2);
    scene_close(s);
}

Test(batches, equal_materials_merge_and_unequal_ones_do_not) {
    scene *s = scene_open(NULL);
    mote_layer_def layer = shot_layer(1, 0);
    const int widths[] = {4, 4, 5, 4};
    for (int i = 0; i < 4; i++) {
        layer.look.material = scene_sheet(s, 1, 1, widths[i], 4);
        scene_start(s, &layer, 1);
    }
    scene_step(s, 0.1F);
    EXPECT_EQUAL(count_batches(s), 3);
    scene_close(s);
}

Test(batches, the_ribbons_of_many_emitters_share_one_under_their_quads) {
    mote_layer_def layer = stream_layer(10, 1, 10);
    layer.trail.kind = MOTE_TRAIL_RIBBON;
    scene *s = scene_play(&layer, 1);
    for (int i = 0; i < 200; i++) {
        mote_emitter_create(s->world, s->effect, ORIGIN);
    }
    scene_run(s, 0.5F, 20);
    EXPECT_EQUAL(count_batches(s), 2);
    scene_close(s);
}

static const uint32_t *plane_of(const mote_batch *batch, const void *memory, mote_plane plane) {
    return (const uint32_t *)((const char *)memory + batch->offsets[plane]);
}

// The first quad's word in `plane`, or 0 if the batch lacks that plane. Closes the scene.
static uint32_t first_word(scene *s, mote_plane plane) {
    mote_draw_list list = {0};
    MUST(mote_draw_list_plan(&list, s->world, &(mote_draw_options){0}, NULL));
    void *memory = mote_allocate(NULL, list.bytes);
    mote_draw_list_fill(&list, s->world, memory, false);
    const mote_batch *batch = list.batches.items;
    uint32_t word = batch->planes & MOTE_PLANE_BIT(plane) ? *plane_of(batch, memory, plane) : 0;
    mote_release(NULL, memory, list.bytes);
    mote_draw_list_release(&list);
    scene_close(s);
    return word;
}

Test(batches, a_cross_fade_packs_the_next_frame_and_its_share) {
    scene *s = scene_open(NULL);
    mote_layer_def layer = shot_layer(10, 0);
    layer.look.material = scene_sheet(s, 4, 2, 4, 4);
    layer.look.flipbook = (mote_flipbook){
        .first = 2, .variants = 1, .length = 3, .rate = 1, .loop = true, .cross_fade = true};
    scene_start(s, &layer, 1);
    scene_step(s, 2.25F);
    EXPECT_EQUAL(scene_only(s).frame, 4);
    uint32_t fade = first_word(s, MOTE_PLANE_FADE);
    EXPECT_EQUAL(fade & 0xffff, 2);
    EXPECT_NEAR((fade >> 16) / 65535.0, 0.25, 1e-3);
}

static uint32_t word_for_shader(const char *source, mote_plane plane) {
    scene *s = scene_open(NULL);
    mote_material_def material = mote_default_material();
    material.fragment.source = source;
    mote_layer_def layer = shot_layer(4, 2);
    layer.look.material = mote_material_create(s->world, &material, NULL);
    layer.user[1] = exactly(1);
    scene_start(s, &layer, 1);
    scene_step(s, 1);
    return first_word(s, plane);
}

Test(batches, a_shaders_inputs_are_packed_only_if_it_names_them) {
    EXPECT_NEAR((word_for_shader("p.age", MOTE_PLANE_LIFE) & 0xffff) / 65535.0, 0.25, 1e-3);
    EXPECT_EQUAL(word_for_shader("p.velocity", MOTE_PLANE_VELOCITY_X), 0x40000000); // 2.0F
    EXPECT_EQUAL(word_for_shader("p.user", MOTE_PLANE_USER_1), 0x3f800000);         // 1.0F
    EXPECT_EQUAL(word_for_shader("image + average", MOTE_PLANE_LIFE), 0);
    EXPECT_EQUAL(word_for_shader("p.age", MOTE_PLANE_USER_1), 0);
}

Test(batches, quads_in_3d_merge_only_if_they_stand_alike) {
    mote_layer_def layers[4];
    for (int i = 0; i < 4; i++) {
        layers[i] = shot_layer(1, 0);
        layers[i].dimensions = MOTE_3D;
        layers[i].look.facing = i == 0 ? MOTE_FACE_CAMERA : MOTE_FACE_ALONG_AXIS;
    }
    layers[3].look.facing_axis = (mote_vec3){1, 0, 0};
    scene *s = scene_play(layers, 4);
    scene_step(s, 0.1F);
    EXPECT_EQUAL(count_batches(s), 3);
    scene_close(s);
}

// A mapped buffer holds an older frame, which must not show through.
Test(batches, filling_writes_every_word_that_is_drawn) {
    for (uint32_t seed = 0; seed < 60; seed++) {
        scene *s = scene_open(NULL);
        mote_emitter_create(s->world, random_effect_create(s->world, seed), ORIGIN);
        scene_run(s, 0.8F, 30);
        mote_draw_list list = {0};
        MUST(mote_draw_list_plan(&list, s->world, &(mote_draw_options){0}, NULL));
        void *memories[2];
        for (int i = 0; i < 2; i++) {
            memories[i] = memset(mote_allocate(NULL, list.bytes + 64), -i, list.bytes);
            mote_draw_list_fill(&list, s->world, memories[i], i == 1);
        }
        const mote_batch *batches = list.batches.items;
        for (size_t b = 0; b < list.batches.count; b++) {
            const mote_batch *batch = &batches[b];
            size_t words =
                (size_t)batch->count * (batch->kind == MOTE_BATCH_QUADS ? 1 : 2 * batch->points);
            for (mote_plane plane = 0; plane < MOTE_PLANE_COUNT; plane++) {
                cr_expect(!(batch->planes & MOTE_PLANE_BIT(plane)) ||
                              memcmp(plane_of(batch, memories[0], plane),
                                     plane_of(batch, memories[1], plane), 4 * words) == 0,
                          "seed %u, plane %d", seed, plane);
            }
        }
        mote_release(NULL, memories[0], list.bytes + 64);
        mote_release(NULL, memories[1], list.bytes + 64);
        mote_draw_list_release(&list);
        scene_close(s);
    }
}
