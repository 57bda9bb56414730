// Bounds and culling.
#include "draw/picture.h"
#include "support/random_effect.h"
#include "support/random_form.h"

static void include(mote_box *box, mote_vec3 p) {
    box->min = (mote_vec3){fminf(box->min.x, p.x), fminf(box->min.y, p.y), fminf(box->min.z, p.z)};
    box->max = (mote_vec3){fmaxf(box->max.x, p.x), fmaxf(box->max.y, p.y), fmaxf(box->max.z, p.z)};
}

static const mote_box nothing = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};

// Of every corner and vertex, for square frames that face along z.
static mote_box measure(mote_export picture) {
    mote_box box = nothing;
    for (int i = count_sprites(picture) * 4 - 1; i >= 0; i--) {
        sprite q = sprite_at(picture, i / 4);
        float x = q.width * (i & 1 ? 0.5F : -0.5F);
        float y = q.height * (i & 2 ? 0.5F : -0.5F);
        include(&box, (mote_vec3){q.position.x + x * cosf(q.rotation) - y * sinf(q.rotation),
                                  q.position.y + x * sinf(q.rotation) + y * cosf(q.rotation),
                                  q.position.z});
    }
    for (int r = 0; r < picture.run_count; r++) {
        const mote_run *run = &picture.runs[r];
        for (int i = 0; i < run->index_count; i++) {
            include(&box, vertex_at(run, run->indices[i]));
        }
        for (int i = 0; i < run->mesh_particle_count; i++) {
            for (int k = 0; k < run->mesh->vertex_count; k++) {
                include(&box, mote_run_mesh_vertex(run, i, k));
            }
        }
    }
    return box;
}

// Each face of `box` must lie outside that of `drawn`, by `slack` at most.
static void expect_holds(mote_box box, mote_box drawn, double slack) {
    double rounding = 0.01 + 1e-3 * vec3_distance(drawn.min, drawn.max);
    const double margins[] = {drawn.min.x - box.min.x, drawn.min.y - box.min.y,
                              drawn.min.z - box.min.z, box.max.x - drawn.max.x,
                              box.max.y - drawn.max.y, box.max.z - drawn.max.z};
    for (int i = 0; i < 6; i++) {
        EXPECT_BETWEEN(margins[i], -rounding, slack + rounding);
    }
}

static mote_box bounds_of(scene *s) {
    mote_box box;
    MUST(mote_emitter_get_bounds(s->world, s->emitter, &box));
    return box;
}

Test(bounds, a_turned_and_stretched_quad_is_boxed_exactly) {
    mote_layer_def layer = shot_layer(10, 50);
    layer.launch.direction = (mote_vec3){3, 4, 0};
    layer.look.align = MOTE_ALIGN_VELOCITY;
    layer.look.size = mote_constant(10);
    layer.look.stretch = 0.2F;
    scene *s = scene_play(&layer, 1);
    cr_expect_gt(bounds_of(s).min.x, bounds_of(s).max.x);
    scene_run(s, 1, 60);
    EXPECT_VEC3(bounds_of(s).min, 30 - 10, 40 - 11, 0,
                0.002 * 20); // an aligned angle is exact to 0.002
    EXPECT_VEC3(bounds_of(s).max, 30 + 10, 40 + 11, 0, 0.002 * 20);
    scene_close(s);
}

Test(bounds, a_quad_in_3d_is_held_however_the_camera_turns_it) {
    mote_layer_def layer = quiet_layer(1, 0);
    layer.dimensions = MOTE_3D;
    layer.look.sizing = MOTE_SIZE_BOTH;
    layer.look.height = mote_constant(6);
    scene *s = scene_play(&layer, 1);
    scene_burst(s, 1);
    expect_holds(bounds_of(s), (mote_box){{-5, -5, -5}, {5, 5, 5}}, 2);
    scene_close(s);
}

Test(bounds, every_corner_and_vertex_of_a_random_effect_is_held_and_in_2d_exactly) {
    int drawn = 0;
    for (uint32_t seed = 0; seed < 150; seed++) {
        describe_case("seed", seed);
        bool flat = seed % 2;
        random_effect made = random_effect_make(seed, NULL, 0);
        for (int i = 0; flat && i < made.def.layer_count; i++) {
            made.layers[i].dimensions = MOTE_2D;
            clear_form(&made.layers[i].look); // whose bounds are a circle
        }
        scene *s = scene_play_effect(&made.def);
        MUST(mote_world_set_draw_fraction(s->world, seed % 3 ? 1 : 0.5F));
        scene_travel(s, (mote_vec3){80, -30, 0}, 0.9F, 30);
        mote_box box = bounds_of(s);
        mote_export picture = export_scene(s, NULL);
        if (picture.run_count > 0) {
            drawn++;
            expect_holds(box, measure(picture), flat ? 0 : 1e4);
        }
        for (int i = 0; i < picture.run_count; i++) {
            expect_holds(picture.runs[i].bounds, measure((mote_export){&picture.runs[i], 1}), 1e4);
        }
        scene_close(s);
        random_effect_release(&made);
    }
    cr_expect_gt(drawn, 120);
}

static int runs_seen(scene *s, float left, float right) {
    mote_camera camera = mote_camera_2d(left, right, 50, -50);
    return export_scene(s, &camera).run_count;
}

Test(bounds, particles_in_view_are_drawn_when_their_emitter_is_not) {
    mote_layer_def layer = shot_layer(10, 100);
    layer.look.size = mote_constant(20);
    scene *s = scene_play(&layer, 1);
    scene_run(s, 1, 60);
    MUST(mote_emitter_teleport(s->world, s->emitter, (mote_vec3){-5000, 0, 0}));
    scene_run(s, 1, 60);
    EXPECT_EQUAL(runs_seen(s, 150, 250), 1);
    EXPECT_EQUAL(runs_seen(s, 209, 250), 1);
    EXPECT_EQUAL(runs_seen(s, 400, 500), 0);
    scene_close(s);
}

Test(bounds, a_ribbon_in_view_is_drawn_when_its_particle_is_not) {
    mote_layer_def layer = shot_layer(10, 1000);
    layer.trail.kind = MOTE_TRAIL_RIBBON;
    layer.trail.length = 0.5F;
    scene *s = scene_play(&layer, 1);
    scene_run(s, 1, 60);
    cr_expect_gt(runs_seen(s, 500, 520), 0);
    scene_close(s);
}

Test(bounds, a_perspective_camera_culls_what_is_behind_it) {
    mote_layer_def layer = quiet_layer(1, 0);
    layer.dimensions = MOTE_3D;
    scene *s = scene_play(&layer, 1);
    scene_burst(s, 1);
    const mote_vec3 eye = {0, 0, 100};
    mote_camera toward = mote_camera_3d(eye, ORIGIN, 1, 1, 1, 1000);
    mote_camera away = mote_camera_3d(eye, (mote_vec3){0, 0, 200}, 1, 1, 1, 1000);
    EXPECT_EQUAL(export_scene(s, &toward).run_count, 1);
    EXPECT_EQUAL(export_scene(s, &away).run_count, 0);
    scene_close(s);
}

// Culling works from cheap, generous bounds, which must never be too small.
Test(bounds, a_sliver_of_any_random_effect_is_not_culled) {
    for (uint32_t seed = 200; seed < 350; seed++) {
        random_effect made = random_effect_make(seed, NULL, 0);
        dice d = dice_seeded(seed);
        scene *s = scene_play_effect(&made.def);
        MUST(mote_world_set_draw_fraction(s->world, seed % 3 ? 1 : 0));
        MUST(mote_emitter_teleport_transform(s->world, s->emitter, random_transform(&d)));
        MUST(mote_emitter_set_size(s->world, s->emitter, dice_float(&d, 0.5F, 5)));
        scene_travel(s, (mote_vec3){80, -30, 0}, 0.9F, 30);
        mote_box box = measure(export_scene(s, NULL));
        const mote_camera views[] = {mote_camera_2d(box.max.x - 0.1F, box.max.x + 99, -1e5F, 1e5F),
                                     mote_camera_2d(-1e5F, 1e5F, box.min.y - 99, box.min.y + 0.1F)};
        for (int i = 0; i < 2 && box.min.x <= box.max.x; i++) {
            cr_expect_gt(export_scene(s, &views[i]).run_count, 0, "seed %u, view %d", seed, i);
        }
        scene_close(s);
        random_effect_release(&made);
    }
}
