// Wrong arguments get a code and a message that names the cause, and change nothing.
#define _POSIX_C_SOURCE 200809L
#include "support/digest.h"
#include "support/scene.h"

#include <stdlib.h>

#define EXPECT_REFUSED(call, wanted, cause)                                                        \
    do {                                                                                           \
        EXPECT_EQUAL(call, wanted);                                                                \
        EXPECT_EQUAL(mote_world_error(s->world)->code, wanted);                                    \
        EXPECT_TEXT(mote_world_error(s->world)->message, cause);                                   \
    } while (0)
#define EXPECT_INVALID(call, cause) EXPECT_REFUSED(call, MOTE_ERROR_INVALID, cause)
#define EXPECT_STALE(call) EXPECT_REFUSED(call, MOTE_ERROR_STALE, "emitter")

static scene *play_a_while(void) {
    mote_layer_def layer = stream_layer(100, 1, 10);
    scene *s = scene_play(&layer, 1);
    scene_step(s, 0.1F);
    return s;
}

// Closes the scene.
static void expect_untouched(scene *s) {
    scene *plain = play_a_while();
    scene_step(plain, 0.1F);
    scene_step(s, 0.1F);
    cr_expect_eq(digest_export(s->world), digest_export(plain->world));
    EXPECT_EQUAL(mote_world_get_stats(s->world).emitters, 1);
    scene_close(plain);
    scene_close(s);
}

static void expect_stale(scene *s, mote_emitter id) {
    mote_world *world = s->world;
    const mote_transform transform = mote_transform_at(ORIGIN, 0);
    const mote_particle_def particle = mote_default_particle();
    mote_emitter_status status;
    mote_box bounds;
    cr_expect_not(mote_emitter_exists(world, id));
    EXPECT_STALE(mote_emitter_release(world, id));
    EXPECT_STALE(mote_emitter_destroy(world, id));
    EXPECT_STALE(mote_emitter_move(world, id, ORIGIN));
    EXPECT_STALE(mote_emitter_move_transform(world, id, transform));
    EXPECT_STALE(mote_emitter_teleport(world, id, ORIGIN));
    EXPECT_STALE(mote_emitter_teleport_transform(world, id, transform));
    EXPECT_STALE(mote_emitter_play(world, id));
    EXPECT_STALE(mote_emitter_stop(world, id));
    EXPECT_STALE(mote_emitter_clear(world, id));
    EXPECT_STALE(mote_emitter_pause(world, id));
    EXPECT_STALE(mote_emitter_resume(world, id));
    EXPECT_STALE(mote_emitter_reset(world, id, 1));
    EXPECT_STALE(mote_emitter_seek(world, id, 1));
    EXPECT_STALE(mote_emitter_burst(world, id, 0, 1));
    EXPECT_STALE(mote_emitter_add(world, id, 0, &particle));
    EXPECT_STALE(mote_emitter_set_tint(world, id, particle.color));
    EXPECT_STALE(mote_emitter_set_opacity(world, id, 0.5F));
    EXPECT_STALE(mote_emitter_set_size(world, id, 2));
    EXPECT_STALE(mote_emitter_set_rate(world, id, 2));
    EXPECT_STALE(mote_emitter_set_time_scale(world, id, 2));
    EXPECT_STALE(mote_emitter_set_draw_layer(world, id, 2));
    EXPECT_STALE(mote_emitter_set_visible(world, id, false));
    EXPECT_STALE(mote_emitter_set_tag(world, id, 2));
    EXPECT_STALE(mote_emitter_get_status(world, id, &status));
    EXPECT_STALE(mote_emitter_get_bounds(world, id, &bounds));
    EXPECT_EQUAL(mote_emitter_read(world, id, 0, NULL, 0), -1);
}

Test(bad_input, a_null_made_up_or_outlived_id_is_stale) {
    scene *s = play_a_while();
    mote_emitter gone = mote_emitter_create(s->world, s->effect, ORIGIN);
    MUST(mote_emitter_destroy(s->world, gone));
    expect_stale(s, gone);
    expect_stale(s, (mote_emitter){gone.index, gone.generation + 1});
    expect_stale(s, (mote_emitter){0, 0});
    expect_stale(s, (mote_emitter){UINT32_MAX, 1});
    for (int i = 0; i < 1000; i++) {
        mote_emitter heir = mote_emitter_create(s->world, s->effect, ORIGIN);
        cr_assert_not(mote_emitter_exists(s->world, gone));
        MUST(mote_emitter_destroy(s->world, heir));
    }
    expect_untouched(s);
}

Test(bad_input, negative_infinite_and_nan_numbers_are_refused) {
    const float wrong[] = {-1, INFINITY, NAN};
    scene *s = play_a_while();
    for (int i = 0; i < MOTE_COUNT_OF(wrong); i++) {
        float x = wrong[i];
        describe_case("number", x);
        EXPECT_INVALID(mote_world_update(s->world, x), "dt");
        EXPECT_INVALID(mote_world_set_quality(s->world, x), "quality");
        EXPECT_INVALID(mote_world_set_draw_fraction(s->world, x), "fraction");
        EXPECT_INVALID(mote_emitter_seek(s->world, s->emitter, x), "se");
        EXPECT_INVALID(mote_emitter_set_tint(s->world, s->emitter, (mote_color){1, 1, x, 1}),
                       "tint");
        EXPECT_INVALID(mote_emitter_set_opacity(s->world, s->emitter, x), "opacity");
        EXPECT_INVALID(mote_emitter_set_size(s->world, s->emitter, x), "size");
        EXPECT_INVALID(mote_emitter_set_rate(s->world, s->emitter, x), "rate");
        EXPECT_INVALID(mote_emitter_set_time_scale(s->world, s->emitter, x), "time");
    }
    expect_untouched(s);
}

Test(bad_input, numbers_past_their_limits_are_refused) {
    scene *s = play_a_while();
    EXPECT_INVALID(mote_world_set_quality(s->world, 16.5F), "quality");
    EXPECT_INVALID(mote_world_set_draw_fraction(s->world, 1.01F), "fraction");
    EXPECT_INVALID(mote_emitter_seek(s->world, s->emitter, MOTE_MAX_SEEK + 1), "3600");
    EXPECT_INVALID(mote_emitter_set_opacity(s->world, s->emitter, 1.01F), "opacity");
    EXPECT_INVALID(mote_emitter_set_time_scale(s->world, s->emitter, MOTE_MAX_TIME_SCALE + 1),
                   "100");
    EXPECT_INVALID(mote_emitter_set_draw_layer(s->world, s->emitter, 1001), "layer");
    EXPECT_INVALID(mote_emitter_burst(s->world, s->emitter, 1, 1), "layer");
    EXPECT_INVALID(mote_emitter_burst(s->world, s->emitter, 0, -1), "count");
    EXPECT_INVALID(mote_world_burst(s->world, s->effect, ORIGIN, -1), "count");
    EXPECT_INVALID(mote_world_reserve(s->world, s->effect, -1), "emitters");
    EXPECT_EQUAL(mote_emitter_read(s->world, s->emitter, 1, NULL, 0), -1);
    EXPECT_EQUAL(mote_emitter_read(s->world, s->emitter, -2, NULL, 0), -1);
    expect_untouched(s);
}

Test(bad_input, a_place_that_is_no_place_is_refused) {
    scene *s = play_a_while();
    const mote_vec3 nowhere = {0, 0, NAN};
    EXPECT_INVALID(mote_emitter_move(s->world, s->emitter, nowhere), "position");
    EXPECT_INVALID(mote_emitter_teleport(s->world, s->emitter, nowhere), "position");
    EXPECT_INVALID(mote_world_burst(s->world, s->effect, nowhere, 1), "position");
    EXPECT_EQUAL(mote_emitter_create(s->world, s->effect, nowhere).generation, 0);

    mote_transform transform = {{5, 5, 5}, {0, 0, 0, 0}, {1, 1, 1}};
    EXPECT_INVALID(mote_emitter_move_transform(s->world, s->emitter, transform), "rotation");
    transform.rotation.w = 1;
    transform.scale.y = 0;
    EXPECT_INVALID(mote_emitter_teleport_transform(s->world, s->emitter, transform), "scale");
    expect_untouched(s);
}

Test(bad_input, each_part_of_a_hand_made_particle_is_checked) {
    scene *s = play_a_while();
    mote_particle_def p;
    const struct {
        const char *name;
        float *part;
    } parts[] = {{"position", &p.position.y}, {"velocity", &p.velocity.x},
                 {"lifetime", &p.lifetime},   {"rotation", &p.rotation},
                 {"spin", &p.spin},           {"size", &p.size},
                 {"color", &p.color.a},       {"user", &p.user[3]}};
    for (int i = 0; i < MOTE_COUNT_OF(parts); i++) {
        p = mote_default_particle();
        *parts[i].part = NAN;
        EXPECT_INVALID(mote_emitter_add(s->world, s->emitter, 0, &p), parts[i].name);
    }
    p = mote_default_particle();
    p.variant = -2;
    EXPECT_INVALID(mote_emitter_add(s->world, s->emitter, 0, &p), "variant");
    expect_untouched(s);
}

Test(bad_input, the_worlds_forces_and_colliders_are_checked_whole) {
    scene *s = play_a_while();
    mote_force forces[] = {mote_default_force(MOTE_FORCE_WIND),
                           mote_default_force(MOTE_FORCE_WIND)};
    forces[1].strength = NAN;
    EXPECT_INVALID(mote_world_set_forces(s->world, forces, 2), "forces[1].strength");
    EXPECT_REFUSED(mote_world_set_forces(s->world, forces, MOTE_MAX_FORCES + 1), MOTE_ERROR_LIMIT,
                   "forces");
    mote_collider plane = mote_default_collider(MOTE_COLLIDER_PLANE);
    plane.normal = ORIGIN;
    EXPECT_INVALID(mote_world_set_colliders(s->world, &plane, 1), "colliders[0].normal");
    EXPECT_INVALID(mote_world_set_colliders(s->world, NULL, 1), "NULL");
    expect_untouched(s);
}

// A failed creation returns NULL, which a hurried program passes straight on.
Test(bad_input, a_null_or_foreign_effect_is_refused) {
    scene *s = play_a_while();
    scene *other = play_a_while();
    mote_effect *effects[] = {NULL, other->effect};
    for (int i = 0; i < 2; i++) {
        EXPECT_EQUAL(mote_emitter_create(s->world, effects[i], ORIGIN).generation, 0);
        mote_result code = effects[i] ? MOTE_ERROR_STALE : MOTE_ERROR_INVALID;
        EXPECT_REFUSED(mote_world_burst(s->world, effects[i], ORIGIN, 1), code, "effect");
        EXPECT_REFUSED(mote_world_reserve(s->world, effects[i], 1), code, "effect");
        EXPECT_REFUSED(mote_effect_update(s->world, effects[i], mote_effect_get(s->effect), NULL),
                       code, "effect");
    }
    mote_effect_destroy(s->world, NULL);
    mote_world_destroy(NULL);
    scene_close(other);
    expect_untouched(s);
}

static void expect_no_world(mote_world_def def, const char *cause) {
    mote_error error = {0};
    cr_expect_null(mote_world_create(&def, &error), "%s", cause);
    cr_expect_neq(error.code, MOTE_OK);
    EXPECT_TEXT(error.message, cause);
    cr_expect_null(mote_world_create(&def, NULL));
}

Test(bad_input, each_setting_of_a_world_is_checked) {
    mote_world_def defs[7];
    for (int i = 0; i < MOTE_COUNT_OF(defs); i++) {
        defs[i] = mote_default_world();
    }
    defs[0].max_particles = -1;
    defs[1].max_step = 0.0005F;
    defs[2].horizon = NAN;
    defs[3].horizon = 3601;
    defs[4].threads = MOTE_MAX_THREADS + 1;
    defs[5].threads = 0;
    defs[6].allocator.allocate = test_heap_allocator(NULL).allocate;
    const char *causes[] = {"max_particles", "max_step", "horizon",  "horizon",
                            "threads",       "threads",  "allocator"};
    for (int i = 0; i < MOTE_COUNT_OF(defs); i++) {
        expect_no_world(defs[i], causes[i]);
    }
}

#ifndef _WIN32
Test(bad_input, the_environment_picks_the_instruction_set_or_is_refused) {
    setenv("MOTE_SIMD", "scalar", 1);
    scene *s = scene_open(NULL);
    EXPECT_EQUAL(mote_world_get_stats(s->world).simd, MOTE_SIMD_SCALAR);
    scene_close(s);
    setenv("MOTE_SIMD", "mmx", 1);
    expect_no_world(mote_default_world(), "MOTE_SIMD");
}
#endif

static void count_errors(void *user, mote_log_level level, const char *message) {
    *(int *)user += level == MOTE_LOG_ERROR;
    EXPECT_TEXT(message, "dt");
}

Test(bad_input, a_failure_is_logged_once_and_asking_after_an_id_is_none) {
    int errors = 0;
    mote_world_def def = mote_default_world();
    def.log = (mote_log){count_errors, &errors};
    scene *s = scene_open(&def);
    cr_expect_not(mote_emitter_exists(s->world, (mote_emitter){3, 3}));
    EXPECT_EQUAL(mote_world_error(s->world)->code, MOTE_OK);
    EXPECT_INVALID(mote_world_update(s->world, -1), "dt");
    EXPECT_EQUAL(errors, 1);
    scene_close(s);
}

Test(bad_input, using_a_failed_creation_keeps_its_cause) {
    mote_world *world = mote_world_create(NULL, NULL);
    mote_emitter failed = mote_emitter_create(world, NULL, (mote_vec3){0, 0, 0});
    cr_expect_eq(mote_emitter_release(world, failed), MOTE_ERROR_STALE);
    cr_expect_not_null(strstr(mote_world_error(world)->message, "the effect is NULL"));
    mote_world_destroy(world);
}
