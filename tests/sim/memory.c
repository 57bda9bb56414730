// How much memory a load holds, and what reserving and trimming do about it.
#include "sim/snapshot/archive.h"
#include "support/random_effect.h"
#include "support/scene.h"

#include <stdlib.h>
#include <string.h>

enum { KB = 1000, MB = 1000 * KB };

static mote_effect *create_effect(scene *s, const mote_layer_def *layers, int layer_count) {
    mote_effect_def def = mote_default_effect(layers, layer_count);
    mote_effect *effect = mote_effect_create(s->world, &def, NULL);
    cr_assert(effect, "%s", mote_world_error(s->world)->message);
    return effect;
}

static mote_world_stats stats_of(const scene *s) {
    return mote_world_get_stats(s->world);
}

// ---- What a load holds ----

static size_t bytes_of_small_bursts(float rate) {
    const mote_layer_def layer = stream_layer(rate, 1, 10);
    scene *s = scene_open(NULL);
    mote_effect *effect = create_effect(s, &layer, 1);
    for (int i = 0; i < 5000; i++) {
        MUST(mote_world_burst(s->world, effect, ORIGIN, 3));
    }
    scene_run(s, 0.1F, 60);
    EXPECT_EQUAL(stats_of(s).live, 5000 * 3);
    size_t bytes = s->heap.peak_bytes;
    scene_close(s);
    return bytes;
}

Test(memory, a_small_burst_costs_the_same_whatever_its_effects_rate) {
    size_t with_no_rate = bytes_of_small_bursts(0);
    EXPECT_BETWEEN(with_no_rate, 0, 9 * MB);
    EXPECT_BETWEEN(bytes_of_small_bursts(100000), 0, with_no_rate);
}

Test(memory, an_emitter_of_five_particles_holds_under_a_kilobyte) {
    enum { EMITTERS = 2000 };
    const mote_layer_def layer = stream_layer(5, 1, 10);
    scene *s = scene_open(NULL);
    mote_effect *effect = create_effect(s, &layer, 1);
    size_t before = s->heap.bytes;
    for (int i = 0; i < EMITTERS; i++) {
        mote_emitter_create(s->world, effect, ORIGIN);
    }
    scene_run(s, 3.1F, 60);
    EXPECT_EQUAL(stats_of(s).live, 5 * EMITTERS);
    EXPECT_BETWEEN(s->heap.peak_bytes - before, 0, EMITTERS * KB);
    scene_close(s);
}

// 10,000 particles die each second, and each leaves a trail that would last for 250.
static void expect_trails_at_most(int64_t world_cap, int trails) {
    mote_layer_def layer = stream_layer(10000, 0.1F, 100);
    layer.max_particles = 1000;
    layer.trail.kind = MOTE_TRAIL_RIBBON;
    layer.trail.length = 250;
    mote_world_def def = mote_default_world();
    def.max_particles = world_cap;
    scene *s = scene_open(&def);
    scene_start(s, &layer, 1);
    scene_run(s, 4, 60);
    size_t early_bytes = s->heap.peak_bytes;
    scene_run(s, 36, 60);
    EXPECT_EQUAL(s->heap.peak_bytes, early_bytes);

    mote_export out;
    MUST(mote_world_export(s->world, NULL, &out));
    int vertices = 0;
    for (int i = 0; i < out.run_count; i++) {
        vertices += out.runs[i].vertex_count;
    }
    EXPECT_BETWEEN(vertices, 1, trails * 2 * layer.trail.points);
    scene_close(s);
}

Test(memory, lingering_trails_keep_to_their_budget_and_to_the_worlds_cap) {
    expect_trails_at_most(mote_default_world().max_particles, 1000 + MOTE_MIN_LINGERING_BUDGET);
    // Trails never take room from a spawn, so the last step's spawns come on top of the cap.
    expect_trails_at_most(1200, 1200 + 10000 / 60 + 1);
}

// ---- Trimming ----

enum { MILLION = 1000000 };

static void count_deaths(void *user, mote_world *world, const mote_event *event) {
    (void)world;
    *(int *)user += event->kind == MOTE_EVENT_DIED;
}

static void expect_trimmed_once_all_die(scene *s, int born) {
    scene_run(s, 0.3F, 20);
    EXPECT_EQUAL(stats_of(s).born, born);
    EXPECT_EQUAL(stats_of(s).live, 0);
    mote_world_trim(s->world);
    EXPECT_BETWEEN(s->heap.bytes, 0, MB);
    scene_close(s);
}

// Plays 4,000 small emitters, and destroys all but four that lie far apart in memory.
static scene *scene_with_few_survivors(void) {
    enum { EMITTERS = 4000 };
    const mote_layer_def layer = stream_layer(20, 0.5F, 10);
    scene *s = scene_open(NULL);
    mote_effect *effect = create_effect(s, &layer, 1);
    mote_emitter emitters[EMITTERS];
    for (int i = 0; i < EMITTERS; i++) {
        emitters[i] = mote_emitter_create(s->world, effect, ORIGIN);
    }
    scene_run(s, 0.5F, 20);
    for (int i = 0; i < EMITTERS; i++) {
        MUST(i % 1000 == 500 ? MOTE_OK : mote_emitter_destroy(s->world, emitters[i]));
    }
    return s;
}

Test(memory, trimming_around_a_few_survivors_frees_most_and_disturbs_none) {
    scene *trimmed = scene_with_few_survivors();
    scene *twin = scene_with_few_survivors();
    mote_world_trim(trimmed->world);
    EXPECT_BETWEEN(10 * stats_of(trimmed).particle_bytes, 1, stats_of(twin).particle_bytes);
    scene_run(trimmed, 2, 20);
    scene_run(twin, 2, 20);
    EXPECT_NEAR(stats_of(trimmed).live, 4 * 10, 4);
    cr_expect_eq(mote_world_checksum(trimmed->world), mote_world_checksum(twin->world));
    scene_close(trimmed);
    scene_close(twin);
}

static mote_layer_def roomy_layer(void) {
    mote_layer_def layer = quiet_layer(0.08F, 10);
    layer.max_particles = MILLION;
    return layer;
}

Test(memory, trimming_frees_what_a_million_death_events_took) {
    int deaths = 0;
    mote_world_def def = mote_default_world();
    def.on_event = count_deaths;
    def.user = &deaths;
    mote_layer_def layer = roomy_layer();
    layer.report_deaths = true;
    scene *s = scene_open(&def);
    scene_start(s, &layer, 1);
    MUST(mote_emitter_burst(s->world, s->emitter, 0, MILLION));
    expect_trimmed_once_all_die(s, MILLION);
    EXPECT_EQUAL(deaths, MILLION);
}

Test(memory, trimming_frees_what_a_million_sub_emitters_took) {
    const mote_child child = mote_default_child(MOTE_ON_DEATH, 1, 1);
    mote_layer_def layers[] = {roomy_layer(), roomy_layer()};
    layers[0].children = &child;
    layers[0].child_count = 1;
    scene *s = scene_play(layers, 2);
    MUST(mote_emitter_burst(s->world, s->emitter, 0, MILLION));
    expect_trimmed_once_all_die(s, 2 * MILLION);
}

Test(memory, trimming_frees_what_an_export_of_a_million_took) {
    const mote_layer_def layer = roomy_layer();
    scene *s = scene_play(&layer, 1);
    MUST(mote_emitter_burst(s->world, s->emitter, 0, MILLION));
    mote_export out;
    MUST(mote_world_export(s->world, NULL, &out));
    cr_expect_geq(s->heap.bytes, (size_t)MILLION * MOTE_SPRITE_FLOATS * sizeof(float));
    expect_trimmed_once_all_die(s, MILLION);
}

// ---- Reserving ----

static long allocations_after_reserving(float scale, bool interpolates) {
    enum { EMITTERS = 50 };
    mote_layer_def layer = stream_layer(2000, 1, 10);
    layer.max_particles = 1000;
    layer.motion.drag = mote_ramp(0, 1); // rules out the closed form, which interpolates for free
    scene *s = scene_open(NULL);
    mote_effect *effect = create_effect(s, &layer, 1);
    MUST(mote_world_reserve(s->world, effect, EMITTERS));
    long before = s->heap.calls;
    if (interpolates) {
        MUST(mote_world_set_draw_fraction(s->world, 0.5F));
    }
    mote_transform transform = mote_transform_at(ORIGIN, 0);
    transform.scale = (mote_vec3){scale, scale, scale};
    for (int i = 0; i < EMITTERS; i++) {
        mote_emitter emitter = mote_emitter_create(s->world, effect, ORIGIN);
        MUST(mote_emitter_teleport_transform(s->world, emitter, transform));
    }
    scene_run(s, 2.8F, 60);
    EXPECT_EQUAL(stats_of(s).live, EMITTERS * layer.max_particles);
    long calls = s->heap.calls - before;
    scene_close(s);
    return calls;
}

Test(memory, a_reserve_covers_scaled_emitters_and_interpolation) {
    EXPECT_EQUAL(allocations_after_reserving(1, false), 0);
    EXPECT_EQUAL(allocations_after_reserving(2, false), 0);
    EXPECT_EQUAL(allocations_after_reserving(1, true), 0);
    EXPECT_EQUAL(allocations_after_reserving(2, true), 0);
}

Test(memory, reserves_for_several_effects_add_up) {
    enum { EFFECTS = 12, EMITTERS = 20 };
    const mote_layer_def layer = stream_layer(100, 1, 10);
    scene *s = scene_open(NULL);
    mote_effect *effects[EFFECTS];
    for (int i = 0; i < EFFECTS; i++) {
        effects[i] = create_effect(s, &layer, 1);
        MUST(mote_world_reserve_peak(s->world, effects[i], EMITTERS, MOTE_MAX_PARTICLES));
    }
    long before = s->heap.calls;
    for (int i = 0; i < EFFECTS * EMITTERS; i++) {
        mote_emitter_create(s->world, effects[i % EFFECTS], ORIGIN);
    }
    scene_run(s, 2, 60);
    EXPECT_NEAR(stats_of(s).live, EFFECTS * EMITTERS * 100, EFFECTS * EMITTERS);
    EXPECT_EQUAL(s->heap.calls, before);
    EXPECT_EQUAL(mote_world_reserve(s->world, effects[0], -1), MOTE_ERROR_INVALID);
    EXPECT_TEXT(mote_world_error(s->world)->message, "emitters is -1");
    scene_close(s);
}

Test(memory, the_peak_of_a_firework_is_reserved_and_not_its_caps) {
    const mote_child from_rockets[] = {mote_default_child(MOTE_ON_DEATH, 1, 130),
                                       mote_default_child(MOTE_ON_INTERVAL, 2, 1)};
    const mote_child from_stars = mote_default_child(MOTE_ON_FRACTION, 2, 2);
    mote_layer_def layers[] = {stream_layer(1.5F, 1, 600), quiet_layer(2, 200), quiet_layer(1, 20)};
    layers[0].children = from_rockets;
    layers[0].child_count = 2;
    layers[1].children = &from_stars;
    layers[1].child_count = 1;
    layers[0].trail.kind = layers[1].trail.kind = MOTE_TRAIL_RIBBON;
    scene *s = scene_open(NULL);
    mote_effect *effect = create_effect(s, layers, 3);
    MUST(mote_world_reserve_peak(s->world, effect, 1, MOTE_MAX_PARTICLES));
    size_t reserved = stats_of(s).particle_bytes;
    EXPECT_BETWEEN(reserved, 1, 3 * MB); // a hundredth of what 100,000 in each layer would take
    mote_emitter_create(s->world, effect, ORIGIN);
    scene_run(s, 20, 60);
    cr_expect_geq(stats_of(s).live, 390); // three rockets' stars
    EXPECT_EQUAL(stats_of(s).particle_bytes, reserved);
    scene_close(s);
}

// Takes out emission by distance and on collision, which have no peak.
static void give_a_peak(random_effect *made) {
    for (int i = 0; i < made->def.layer_count; i++) {
        mote_layer_def *layer = &made->layers[i];
        mote_child *children = (mote_child *)layer->children;
        layer->emission.per_distance = 0;
        for (int c = 0; c < layer->child_count; c++) {
            if (children[c].trigger == MOTE_ON_COLLISION) {
                children[c].trigger = MOTE_ON_DEATH;
            }
        }
    }
}

Test(memory, the_reserved_peak_is_enough_for_random_effects) {
    enum { EMITTERS = 3 };
    // The last ones have a kill zone in a layer with trails and a low cap.
    static const uint32_t rare[] = {255, 658};
    for (uint32_t n = 0; n < 150 + MOTE_COUNT_OF(rare); n++) {
        const uint32_t seed = n < 150 ? n : rare[n - 150];
        describe_case("seed", seed);
        random_effect made = random_effect_make(seed, NULL, 0);
        give_a_peak(&made);
        scene *s = scene_open(NULL);
        mote_effect *effect = mote_effect_create(s->world, &made.def, NULL);
        random_effect_release(&made);
        MUST(mote_world_reserve_peak(s->world, effect, EMITTERS, MOTE_MAX_PARTICLES));
        size_t reserved = stats_of(s).particle_bytes;
        for (int i = 0; i < EMITTERS; i++) {
            mote_emitter_create(s->world, effect, ORIGIN);
        }
        scene_run(s, 4, seed % 2 ? 20 : 60);
        cr_expect_gt(stats_of(s).born, 0);
        EXPECT_EQUAL(stats_of(s).particle_bytes, reserved);
        scene_close(s);
    }
}

// ---- Many effects ----

typedef struct cost_of_each {
    double bytes, allocations, snapshot_bytes;
} cost_of_each;

// Makes effects with a material and an emitter each, then saves, restores, lists and destroys them.
static cost_of_each cost_of_effects(int count) {
    scene *s = scene_open(NULL);
    mote_emitter *ids = calloc(2 * (size_t)count, sizeof *ids);
    cr_assert(ids);
    const mote_material_def material = mote_default_material();
    mote_layer_def layer = shot_layer(1, 10);
    for (int i = 0; i < count; i++) {
        layer.look.material = mote_material_create(s->world, &material, NULL);
        ids[i] = mote_emitter_create(s->world, create_effect(s, &layer, 1), ORIGIN);
        MUST(mote_material_destroy(s->world, layer.look.material));
    }
    scene_step(s, 0.01F);
    size_t size = mote_world_snapshot_size(s->world);
    void *saved = malloc(size);
    MUST(mote_world_snapshot(s->world, saved, size));
    MUST(mote_world_restore(s->world, saved, size));
    EXPECT_EQUAL(stats_of(s).live, count);
    EXPECT_EQUAL(mote_world_list_emitters(s->world, ids + count, count), count);
    EXPECT_EQUAL(memcmp(ids, ids + count, (size_t)count * sizeof *ids), 0);
    for (int i = 0; i < count; i++) {
        s->emitter = ids[i];
        mote_effect_destroy(s->world, scene_status(s).effect);
        MUST(mote_emitter_destroy(s->world, ids[i]));
    }
    cr_expect_null(mote_material_get(s->world, layer.look.material));
    cost_of_each cost = {(double)s->heap.peak_bytes / count, (double)s->heap.calls / count,
                         (double)size / count};
    free(saved);
    free(ids);
    scene_close(s);
    return cost;
}

Test(memory, the_cost_of_an_effect_does_not_grow_with_their_number) {
    const cost_of_each few = cost_of_effects(200);
    for (int count = 1000; count <= 5000; count *= 5) {
        describe_case("effects", count);
        const cost_of_each many = cost_of_effects(count);
        EXPECT_BETWEEN(many.bytes, 0, 1.1 * few.bytes);
        EXPECT_BETWEEN(many.allocations, 0, 1.1 * few.allocations);
        EXPECT_BETWEEN(many.snapshot_bytes, 0, 1.1 * few.snapshot_bytes);
    }
}

// The C library's allocator is the one that hands a freed address straight back.
Test(memory, a_destroyed_effect_is_refused_after_a_new_one_is_made) {
    const mote_layer_def layer = shot_layer(1, 10);
    const mote_effect_def def = mote_default_effect(&layer, 1);
    mote_world *world = mote_world_create(NULL, NULL);
    mote_effect *effect = mote_effect_create(world, &def, NULL);
    for (int i = 0; i < 1000; i++) {
        mote_effect *destroyed = effect;
        mote_effect_destroy(world, destroyed);
        effect = mote_effect_create(world, &def, NULL);
        EXPECT_EQUAL(mote_world_burst(world, destroyed, ORIGIN, 1), MOTE_ERROR_STALE);
        EXPECT_EQUAL(mote_world_reserve(world, destroyed, 1), MOTE_ERROR_STALE);
        EXPECT_EQUAL(mote_emitter_create(world, destroyed, ORIGIN).generation, 0);
        EXPECT_TEXT(mote_world_error(world)->message, "destroyed");
    }
    MUST(mote_world_burst(world, effect, ORIGIN, 1));
    mote_world_destroy(world);
}

Test(memory, a_snapshot_from_a_later_version_is_refused_as_such) {
    static uint8_t saved[1 << 14];
    const mote_layer_def layer = shot_layer(1, 10);
    scene *s = scene_play(&layer, 1);
    MUST(mote_world_snapshot(s->world, saved, sizeof saved));
    mote_snapshot_header header;
    memcpy(&header, saved, sizeof header);
    header.version++;
    memcpy(saved, &header, sizeof header);
    scene_step(s, 0.5F);
    EXPECT_EQUAL(mote_world_restore(s->world, saved, sizeof saved), MOTE_ERROR_FORMAT);
    EXPECT_TEXT(mote_world_error(s->world)->message, "later version");
    EXPECT_NEAR(scene_only(s).age, 0.5, 1e-5);
    scene_close(s);
}
