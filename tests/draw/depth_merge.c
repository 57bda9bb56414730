// Order by depth across materials, effects and emitters, as export shows it.
#include "draw/picture.h"
#include "support/dice.h"

enum { MOST_SPRITES = 1 << 16 };

static mote_layer_def layer_of(mote_material material, mote_order order) {
    mote_layer_def layer = quiet_layer(1, 0);
    layer.dimensions = MOTE_3D;
    layer.look.material = material;
    layer.look.order = order;
    return layer;
}

// Each is of a different size, so that none shares a draw with another.
static mote_layer_def sorted_layer(scene *s, int kind) {
    return layer_of(scene_sheet(s, 1, 1, kind + 1, kind + 1), MOTE_ORDER_DEPTH);
}

static void add(scene *s, int layer, float x, float z, float lifetime) {
    mote_particle_def particle = mote_default_particle();
    particle.position = (mote_vec3){x, 0, z};
    particle.lifetime = lifetime;
    MUST(mote_emitter_add(s->world, s->emitter, layer, &particle));
}

// Each sprite is named by the digit that is its x, and a space parts the runs. A ribbon is "r".
static void expect_runs(scene *s, const mote_camera *camera, const char *expected) {
    mote_export picture = export_scene(s, camera);
    char drawn[64] = {0};
    size_t length = 0;
    cr_assert_lt(count_sprites(picture) + 2 * picture.run_count, 64);
    for (const mote_run *run = picture.runs; run < picture.runs + picture.run_count; run++) {
        for (size_t i = 0; i < (size_t)run->sprite_count; i++) {
            drawn[length++] = (char)('0' + lroundf(run->sprites[i * MOTE_SPRITE_FLOATS]));
        }
        if (run->vertex_count > 0) {
            drawn[length++] = 'r';
        }
        drawn[length++] = run + 1 < picture.runs + picture.run_count ? ' ' : '\0';
    }
    cr_expect_str_eq(drawn, expected, "drawn \"%s\", not \"%s\"", drawn, expected);
}

static mote_camera from_behind(void) {
    return mote_camera_3d((mote_vec3){0, 0, -90}, ORIGIN, 1, 1, 1, 200);
}

Test(depth_merge, the_nearer_effect_is_on_top_whichever_was_made_later) {
    scene *s = scene_open(NULL);
    const mote_layer_def layers[] = {sorted_layer(s, 0), sorted_layer(s, 1)};
    scene_start(s, &layers[0], 1);
    add(s, 0, 1, 11, 1);
    add(s, 0, 2, 12, 1);
    scene_start(s, &layers[1], 1);
    add(s, 0, 3, -11, 1);
    expect_runs(s, NULL, "3 12");
    const mote_camera behind = from_behind();
    expect_runs(s, &behind, "21 3");
    add(s, 0, 4, 11.5F, 1);
    expect_runs(s, NULL, "3 1 4 2");
    MUST(mote_emitter_set_draw_layer(s->world, s->emitter, 1));
    expect_runs(s, NULL, "12 34");
    scene_close(s);
}

Test(depth_merge, unsorted_layers_stay_on_their_side_of_their_effects_sorted_ones) {
    scene *s = scene_open(NULL);
    const mote_layer_def plain = layer_of(scene_sheet(s, 1, 1, 9, 9), MOTE_ORDER_NEWEST_ON_TOP);
    const mote_layer_def layers[] = {plain, sorted_layer(s, 0), plain};
    for (int effect = 0; effect < 2; effect++) {
        scene_start(s, layers, 3);
        for (int i = 0; i < 3; i++) {
            add(s, i, (float)(3 * effect + i + 1), effect ? -11 : 11, 1);
        }
    }
    expect_runs(s, NULL, "14 52 36");
    scene_close(s);
}

Test(depth_merge, ribbons_stay_under_their_heads) {
    scene *s = scene_open(NULL);
    mote_layer_def layers[] = {sorted_layer(s, 0), sorted_layer(s, 1)};
    layers[1].trail.kind = MOTE_TRAIL_RIBBON;
    scene_start(s, layers, 2);
    add(s, 0, 1, 5, 1);
    add(s, 1, 2, -5, 1);
    scene_step(s, 0.1F);
    expect_runs(s, NULL, "r 2 1");
    scene_close(s);
}

Test(depth_merge, layers_at_one_depth_keep_their_order) {
    for (int flat = 0; flat < 2; flat++) {
        scene *s = scene_open(NULL);
        mote_layer_def layers[] = {sorted_layer(s, 0), sorted_layer(s, 1), sorted_layer(s, 2)};
        layers[2] = layers[0];
        layers[1].look.order = flat ? MOTE_ORDER_NEWEST_ON_TOP : MOTE_ORDER_DEPTH;
        for (int i = 0; i < 3; i++) {
            layers[i].dimensions = flat ? MOTE_2D : MOTE_3D;
        }
        scene_start(s, layers, 3);
        for (int i = 0; i < 6; i++) {
            add(s, i % 3, (float)(i + 1), 0, 1);
        }
        expect_runs(s, NULL, "14 25 36");
        scene_close(s);
    }
}

Test(depth_merge, emitters_are_ordered_whole_and_among_sorted_particles) {
    mote_world_def def = mote_default_world();
    def.sort_emitters = true;
    scene *s = scene_open(&def);
    mote_layer_def layers[] = {sorted_layer(s, 0), sorted_layer(s, 1)};
    layers[0].look.order = layers[1].look.order = MOTE_ORDER_NEWEST_ON_TOP;
    scene_start(s, layers, 2);
    for (int i = 0; i < 2; i++) {
        s->emitter = mote_emitter_create(s->world, s->effect, (mote_vec3){0, 0, i ? -10 : 10});
        add(s, 0, (float)(2 * i + 1), 0, 1);
        add(s, 1, (float)(2 * i + 2), 0, 1);
    }
    expect_runs(s, NULL, "3 4 1 2");
    const mote_layer_def smoke = sorted_layer(s, 2);
    scene_start(s, &smoke, 1);
    add(s, 0, 5, 20, 1);
    add(s, 0, 6, 0, 1);
    add(s, 0, 7, -20, 1);
    add(s, 0, 8, 1, 1);
    expect_runs(s, NULL, "7 3 4 68 1 2 5");
    const mote_camera behind = from_behind();
    expect_runs(s, &behind, "5 1 2 86 3 4 7");
    scene_close(s);
}

typedef struct outcome {
    int sprites, runs;
    int material_changes; // plus one: the fewest runs that this order can take
    double worst;         // the most by which a sprite is farther than one drawn before it
    uint64_t digest;      // of the order
} outcome;

// Six effects of three materials, with depths up to 100. Half the particles die and leave gaps.
static outcome mingle(int each, int threads, uint32_t seed) {
    mote_world_def def = mote_default_world();
    def.threads = threads;
    scene *s = scene_open(&def);
    const mote_layer_def layers[] = {sorted_layer(s, 0), sorted_layer(s, 1), sorted_layer(s, 2)};
    dice d = dice_seeded(seed);
    for (int effect = 0; effect < 6; effect++) {
        scene_start(s, &layers[effect % 3], 1);
        for (int i = 0; i < 2 * each; i++) {
            add(s, 0, (float)(effect * MOST_SPRITES + i), dice_float(&d, 0, 100), i % 2 ? 9 : 0.1F);
        }
    }
    scene_step(s, 0.2F);
    const mote_export picture = export_scene(s, NULL);
    outcome out = {.runs = picture.run_count};
    double nearest = 0;
    for (int r = 0; r < picture.run_count; r++) {
        const mote_run *run = &picture.runs[r];
        out.material_changes += r == 0 || run->material != run[-1].material;
        for (size_t i = 0; i < (size_t)run->sprite_count; i++, out.sprites++) {
            const int name = (int)run->sprites[i * MOTE_SPRITE_FLOATS];
            cr_assert_eq(run->material, layers[name / MOST_SPRITES % 3].look.material);
            nearest = fmax(nearest, run->sprite_z[i]);
            out.worst = fmax(out.worst, nearest - run->sprite_z[i]);
            out.digest = out.digest * 31 + (uint64_t)name;
        }
    }
    scene_close(s);
    return out;
}

Test(depth_merge, within_the_bound_the_order_is_exact_in_the_fewest_runs) {
    for (uint32_t seed = 1; seed <= 20; seed++) {
        const outcome out = mingle(2 * (int)seed, 1, seed);
        EXPECT_EQUAL(out.sprites, 12 * (int)seed);
        EXPECT_BETWEEN(out.worst, 0, 100.0 / (1 << 21));
        EXPECT_EQUAL(out.runs, out.material_changes);
    }
}

Test(depth_merge, past_the_bound_only_near_neighbours_swap_on_any_thread_count) {
    const outcome out = mingle(15000, 1, 1);
    EXPECT_EQUAL(out.sprites, 90000);
    EXPECT_BETWEEN(out.runs, 3, 3 + MOTE_MAX_EXTRA_SORTED_DRAWS);
    EXPECT_BETWEEN(out.worst, 0, 100.0 * 3 / 128); // as docs/embedding.md says
    for (int threads = 2; threads <= 3; threads++) {
        const outcome shared = mingle(15000, threads, 1);
        cr_expect_eq(shared.digest, out.digest);
        EXPECT_EQUAL(shared.runs, out.runs);
    }
}
