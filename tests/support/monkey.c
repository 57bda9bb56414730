#include "support/monkey.h"

#include "support/allocator.h"
#include "support/digest.h"
#include "support/random_effect.h"
#include "support/walk.h"

#include <float.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { EFFECTS = 3, EMITTERS = 5, MATERIALS = 3, WORLD_CAP = 1500, CALLS_FROM_CALLBACKS = 4 };

typedef struct monkey {
    dice d;
    size_t call;
    test_heap heap;
    mote_world *world;
    mote_effect *effects[EFFECTS];
    mote_emitter emitters[EMITTERS];
    mote_material materials[MATERIALS];

    void *snapshot;
    size_t snapshot_size;
    uint64_t snapshot_checksum;
    int callback_budget;
    uint64_t hash;
} monkey;

static void require(const monkey *m, bool holds, const char *promise) {
    if (!holds) {
        fprintf(stderr, "after call %zu, it is not so that %s\n", m->call, promise);
        abort();
    }
}

static void check_result(const monkey *m, mote_result result) {
    const mote_error *error = mote_world_error(m->world);
    require(m, result == MOTE_OK || (error->code == result && error->message[0]),
            "a failure leaves its code and a message");
}

// ---- Arguments that are mostly sensible ----

static float wild_float(monkey *m, float min, float max) {
    static const float wild[] = {0,     -0.0F, -1,      1e-40F,   1e-20F,   1e-4F,     1e4F, 1e9F,
                                 -1e9F, 1e20F, FLT_MAX, -FLT_MAX, INFINITY, -INFINITY, NAN};
    return dice_one_in(&m->d, 10) ? wild[dice_int(&m->d, 0, MOTE_COUNT_OF(wild) - 1)]
                                  : dice_float(&m->d, min, max);
}

static int wild_int(monkey *m, int min, int max) {
    static const int wild[] = {0, -1, -2, 64, 1000000, INT_MAX, INT_MIN};
    return dice_one_in(&m->d, 10) ? wild[dice_int(&m->d, 0, MOTE_COUNT_OF(wild) - 1)]
                                  : dice_int(&m->d, min, max);
}

static mote_vec3 wild_vec3(monkey *m) {
    mote_vec3 v = dice_vec3(&m->d, -50, 50);
    v.x = wild_float(m, -50, 50);
    return v;
}

static mote_transform wild_transform(monkey *m) {
    mote_transform transform = random_transform(&m->d);
    transform.position = wild_vec3(m);
    transform.rotation.w = wild_float(m, -1, 1);
    transform.scale.y = wild_float(m, -2, 2);
    return transform;
}

static mote_emitter any_emitter(monkey *m) {
    mote_emitter emitter = m->emitters[dice_int(&m->d, 0, EMITTERS - 1)];
    if (dice_one_in(&m->d, 30)) {
        emitter.index = (uint32_t)wild_int(m, 0, 20);
    }
    return emitter;
}

static mote_effect **any_effect(monkey *m) {
    return &m->effects[dice_int(&m->d, 0, EFFECTS - 1)];
}

static void push_to_an_edge(void *user, const setting *s) {
    monkey *m = user;
    // Time in proportion to a long warm-up is no fault, and would only slow the run.
    if (dice_one_in(&m->d, 60) && strcmp(s->path, "warmup") != 0) {
        const double edges[] = {s->field->min, s->field->max, 0, 1e-30};
        setting_assign(s, edges[dice_int(&m->d, 0, MOTE_COUNT_OF(edges) - 1)]);
    }
}

static random_effect wild_effect(monkey *m) {
    random_effect made = random_effect_make(dice_bits(&m->d), m->materials, MATERIALS);
    if (dice_one_in(&m->d, 2)) {
        walk_settings(&made.def, push_to_an_edge, m);
    }
    return made;
}

// ---- The calls ----

static mote_result replace_effect(monkey *m) {
    mote_effect **effect = any_effect(m);
    random_effect made = wild_effect(m);
    mote_error error = {0};
    if (*effect && dice_one_in(&m->d, 2)) {
        mote_effect_update(m->world, *effect, &made.def, &error);
    } else {
        mote_effect_destroy(m->world, *effect);
        *effect = mote_effect_create(m->world, &made.def, &error);
    }
    random_effect_release(&made);
    return error.code;
}

static mote_result replace_material(monkey *m) {
    static const uint8_t pixels[8 * 8 * 4];
    const mote_image image = {8, dice_int(&m->d, 1, 8), pixels, NULL};
    mote_material_def def = mote_default_material();
    def.images = &image;
    def.image_count = 1;
    def.columns = wild_int(m, 1, 8);
    def.blend = (mote_blend)dice_int(&m->d, MOTE_BLEND_ALPHA, MOTE_BLEND_CUSTOM);
    def.fragment.source = dice_one_in(&m->d, 3) ? "age velocity user" : NULL;

    mote_material *material = &m->materials[dice_int(&m->d, 0, MATERIALS - 1)];
    if (dice_one_in(&m->d, 2)) {
        return mote_material_update(m->world, *material, &def, NULL);
    }
    mote_material made = mote_material_create(m->world, &def, NULL);
    if (made == MOTE_NO_MATERIAL) {
        return mote_world_error(m->world)->code;
    }
    mote_result result = mote_material_destroy(m->world, *material);
    *material = made;
    return result;
}

static mote_result replace_emitter(monkey *m) {
    mote_emitter *emitter = &m->emitters[dice_int(&m->d, 0, EMITTERS - 1)];
    mote_emitter_destroy(m->world, *emitter);
    mote_effect *effect = *any_effect(m);
    *emitter = mote_emitter_create(m->world, effect, wild_vec3(m));
    return emitter->generation ? MOTE_OK : mote_world_error(m->world)->code;
}

static mote_result control(monkey *m) {
    static mote_result (*const calls[])(mote_world *, mote_emitter) = {
        mote_emitter_play,   mote_emitter_play,    mote_emitter_stop,
        mote_emitter_clear,  mote_emitter_pause,   mote_emitter_resume,
        mote_emitter_resume, mote_emitter_release, mote_emitter_destroy};
    mote_emitter emitter = any_emitter(m);
    return calls[dice_int(&m->d, 0, MOTE_COUNT_OF(calls) - 1)](m->world, emitter);
}

static mote_result place(monkey *m) {
    mote_emitter emitter = any_emitter(m);
    switch (dice_int(&m->d, 0, 3)) {
    case 0:
        return mote_emitter_move(m->world, emitter, wild_vec3(m));
    case 1:
        return mote_emitter_teleport(m->world, emitter, wild_vec3(m));
    case 2:
        return mote_emitter_move_transform(m->world, emitter, wild_transform(m));
    default:
        return mote_emitter_teleport_transform(m->world, emitter, wild_transform(m));
    }
}

static mote_result adjust(monkey *m) {
    mote_emitter emitter = any_emitter(m);
    float factor = wild_float(m, 0, 2);
    switch (dice_int(&m->d, 0, 8)) {
    case 0:
        return mote_emitter_set_tint(m->world, emitter, (mote_color){1, factor, 1, 1});
    case 1:
        return mote_emitter_set_opacity(m->world, emitter, factor);
    case 2:
        return mote_emitter_set_size(m->world, emitter, factor);
    case 3:
        return mote_emitter_set_rate(m->world, emitter, factor);
    case 4:
        return mote_emitter_set_time_scale(m->world, emitter, factor);
    case 5:
        return mote_emitter_set_draw_layer(m->world, emitter, wild_int(m, -2, 2));
    case 6:
        return mote_emitter_set_visible(m->world, emitter, factor > 0.5F);
    case 7:
        return mote_emitter_seek(m->world, emitter, factor);
    default:
        return mote_emitter_reset(m->world, emitter, dice_bits(&m->d));
    }
}

static mote_result set_parameter(monkey *m) {
    static const char *const names[] = {"power", "goal", "Power", "unknown", NULL};
    mote_emitter emitter = any_emitter(m);
    const char *name = names[dice_int(&m->d, 0, MOTE_COUNT_OF(names) - 1)];
    float number = wild_float(m, -1, 3);
    switch (dice_int(&m->d, 0, 3)) {
    case 0:
        return mote_emitter_set_number(m->world, emitter, name, number);
    case 1:
        return mote_emitter_set_color(m->world, emitter, name, (mote_color){1, number, 1, 1});
    case 2:
        return mote_emitter_set_point(m->world, emitter, name, wild_vec3(m));
    default:
        return mote_emitter_unset_parameter(m->world, emitter, name);
    }
}

static mote_result set_vertices(monkey *m) {
    mote_vec3 vertices[6];
    for (int i = 0; i < MOTE_COUNT_OF(vertices); i++) {
        vertices[i] = wild_vec3(m);
    }
    mote_emitter emitter = any_emitter(m);
    const int layer = wild_int(m, 0, 1);
    const mote_vec3 *positions = dice_one_in(&m->d, 8) ? NULL : vertices;
    const mote_vec3 *normals = dice_one_in(&m->d, 2) ? NULL : vertices;
    mote_result result = MOTE_ERROR_INVALID;
    for (int count = 3; result != MOTE_OK && count <= MOTE_COUNT_OF(vertices); count++) {
        result = mote_emitter_set_vertices(m->world, emitter, layer, positions, normals, count);
    }
    return result;
}

static mote_result spawn(monkey *m) {
    mote_emitter emitter = any_emitter(m);
    int layer = wild_int(m, 0, 1);
    int count = wild_int(m, 0, 40);
    mote_particle_def particle = mote_default_particle();
    particle.position = wild_vec3(m);
    particle.velocity = wild_vec3(m);
    particle.lifetime = wild_float(m, 0, 1);
    particle.size = wild_float(m, 0, 2);
    particle.spin = wild_float(m, -5, 5);
    particle.variant = wild_int(m, -1, 3);
    switch (dice_int(&m->d, 0, 2)) {
    case 0:
        return mote_emitter_burst(m->world, emitter, layer, count);
    case 1:
        return mote_emitter_add(m->world, emitter, layer, &particle);
    default:
        return mote_world_burst(m->world, *any_effect(m), particle.position, count);
    }
}

static mote_result adjust_world(monkey *m) {
    mote_force force = random_force(&m->d);
    force.strength = wild_float(m, -100, 100);
    mote_collider collider = random_collider(&m->d);
    collider.radius = wild_float(m, 0, 100);
    int count = dice_int(&m->d, -1, 1);
    switch (dice_int(&m->d, 0, 4)) {
    case 0:
        return mote_world_set_forces(m->world, &force, count);
    case 1:
        return mote_world_set_colliders(m->world, &collider, count);
    case 2:
        return mote_world_set_quality(m->world, wild_float(m, 0, 2));
    case 3:
        return mote_world_set_draw_fraction(m->world, wild_float(m, 0, 1));
    default:
        mote_world_trim(m->world);
        return MOTE_OK;
    }
}

static mote_result update(monkey *m) {
    return mote_world_update(m->world, wild_float(m, 0, 0.1F));
}

static mote_result look(monkey *m) {
    uint64_t before = mote_world_checksum(m->world);
    mote_emitter emitter = any_emitter(m);
    const uint64_t seen[] = {before, digest_export(m->world)};
    m->hash = mote_hash_bytes(m->hash ^ digest_emitter(m->world, emitter), seen, sizeof seen);
    require(m, is_all_finite(m->world, emitter), "all that is read or exported is finite");
    require(m, mote_world_checksum(m->world) == before, "looking changes nothing");
    return MOTE_OK;
}

static mote_result save_or_restore(monkey *m) {
    if (m->snapshot && dice_one_in(&m->d, 2)) {
        uint64_t before = mote_world_checksum(m->world);
        mote_result result = mote_world_restore(m->world, m->snapshot, m->snapshot_size);
        uint64_t wanted = result == MOTE_OK ? m->snapshot_checksum : before;
        require(m, mote_world_checksum(m->world) == wanted, "a restore is whole or nothing");
        return result;
    }
    size_t size = mote_world_snapshot_size(m->world);
    void *snapshot = malloc(size);
    mote_result result = mote_world_snapshot(m->world, snapshot, size);
    if (result != MOTE_OK) {
        free(snapshot);
        return result;
    }
    free(m->snapshot);
    m->snapshot = snapshot;
    m->snapshot_size = size;
    m->snapshot_checksum = mote_world_checksum(m->world);
    return MOTE_OK;
}

static mote_result run_short_of_memory(monkey *m) {
    m->heap.fail_at = m->heap.calls + dice_int(&m->d, 1, 4);
    return MOTE_OK;
}

static void make_a_call(monkey *m) {
    static mote_result (*const calls[])(monkey *) = {update,
                                                     update,
                                                     update,
                                                     update,
                                                     update,
                                                     replace_effect,
                                                     replace_emitter,
                                                     replace_emitter,
                                                     replace_material,
                                                     control,
                                                     place,
                                                     place,
                                                     adjust,
                                                     adjust,
                                                     set_parameter,
                                                     set_vertices,
                                                     spawn,
                                                     adjust_world,
                                                     look,
                                                     look,
                                                     save_or_restore,
                                                     run_short_of_memory};
    check_result(m, calls[dice_int(&m->d, 0, MOTE_COUNT_OF(calls) - 1)](m));
}

// ---- The run ----

static void call_from_callback(monkey *m, mote_emitter cause) {
    if (m->callback_budget > 0 && dice_one_in(&m->d, 4)) {
        m->callback_budget--;
        if (dice_one_in(&m->d, 8)) {
            check_result(m, mote_emitter_destroy(m->world, cause));
        }
        make_a_call(m);
    }
}

static void on_event(void *user, mote_world *world, const mote_event *event) {
    (void)world;
    call_from_callback(user, event->emitter);
}

static void on_update(void *user, mote_world *world, const mote_particles *particles) {
    (void)world;
    monkey *m = user;
    call_from_callback(m, particles->emitter);
    require(m, particles->count > 0, "on_update is given particles");
    particles->lifetime[particles->count - 1] = dice_float(&m->d, 0, 2);
    particles->vx[0] = dice_float(&m->d, -100, 100);
}

static void check_counts(const monkey *m) {
    mote_world_stats stats = mote_world_get_stats(m->world);
    require(m, stats.live >= 0 && stats.live <= WORLD_CAP, "the world keeps within its cap");
    require(m, stats.emitters > 0 || stats.live == 0, "every particle has an emitter");
    require(m, stats.particle_bytes <= m->heap.bytes, "particle_bytes are really held");
}

monkey_report monkey_play(const uint8_t *script, size_t size, mote_simd simd) {
    monkey m = {.materials = {MOTE_DOT, MOTE_GLOW, MOTE_DOT}};
    mote_world_def def = mote_default_world();
    def.max_particles = WORLD_CAP;
    def.simd = simd;
    def.horizon = 0.5F;
    def.allocator = test_heap_allocator(&m.heap);
    def.on_event = on_event;
    def.on_update = on_update;
    def.user = &m;
    m.world = mote_world_create(&def, NULL);
    require(&m, m.world != NULL, "a world can be made");

    for (; 4 * m.call + 4 <= size; m.call++) {
        m.d = dice_seeded((uint32_t)mote_hash_bytes(0, script + 4 * m.call, 4));
        m.callback_budget = CALLS_FROM_CALLBACKS;
        make_a_call(&m);
        check_counts(&m);
    }
    uint64_t born = mote_world_get_stats(m.world).born;
    mote_world_destroy(m.world);
    free(m.snapshot);
    require(&m, m.heap.blocks == 0, "a destroyed world has given back all its memory");
    return (monkey_report){born, m.hash};
}
