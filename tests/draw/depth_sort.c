// Sorting crowds by depth, down to the packed words.
#include "draw/list.h"
#include "support/dice.h"
#include "support/scene.h"

typedef struct crowd {
    int count;
    int depths;    // how many whole numbers they are drawn from, so that some tie
    float outlier; // the first one's depth, which can squeeze the rest into one bucket
    bool every_input;
} crowd;

typedef struct packed {
    mote_batch batch;
    char *memory;
    size_t bytes;
} packed;

static mote_material asking_for_every_input(const scene *s) {
    mote_material_def def = mote_default_material();
    def.fragment.source = "vec4 mote_fragment(mote_particle p) {"
                          "    return p.user * p.age + p.velocity.xyzz; }";
    return mote_material_create(s->world, &def, NULL);
}

// Each particle's x is its number.
static packed pack(const crowd *of, mote_world_def def, mote_order order) {
    scene *s = scene_open(&def);
    mote_layer_def layer = quiet_layer(1, 0);
    layer.max_particles = of->count;
    layer.dimensions = MOTE_3D;
    layer.look.order = order;
    layer.look.material = of->every_input ? asking_for_every_input(s) : layer.look.material;
    scene_start(s, &layer, 1);
    dice d = dice_seeded(1);
    for (int i = 0; i < of->count; i++) {
        mote_particle_def particle = mote_default_particle();
        float depth = floorf(dice_float(&d, 0, (float)of->depths));
        particle.position = (mote_vec3){(float)i, dice_float(&d, 0, 1), i ? depth : of->outlier};
        particle.velocity.z = particle.user[3] = particle.color.g = dice_float(&d, 0, 1);
        particle.rotation = particle.size = dice_float(&d, 1, 2);
        MUST(mote_emitter_add(s->world, s->emitter, 0, &particle));
    }
    mote_draw_list list = {0};
    MUST(mote_draw_list_plan(&list, s->world, &(mote_draw_options){0}, NULL));
    cr_assert_eq(list.batches.count, 1);
    packed out = {*(mote_batch *)list.batches.items, mote_allocate_zeroed(NULL, list.bytes),
                  list.bytes};
    mote_draw_list_fill(&list, s->world, out.memory, true);
    mote_draw_list_release(&list);
    scene_close(s);
    return out;
}

static uint32_t word_at(const packed *from, int plane, size_t quad) {
    return ((const uint32_t *)(from->memory + from->batch.offsets[plane]))[quad];
}

static float float_at(const packed *from, int plane, size_t quad) {
    return ((const float *)(from->memory + from->batch.offsets[plane]))[quad];
}

// Depths must rise, and ties keep their order of birth. No quad can then appear twice.
static int count_rightly_sorted(const packed *sorted, const packed *born, const size_t *places) {
    int right = 0;
    float last_x = -1;
    float last_z = -INFINITY;
    for (size_t i = 0; i < sorted->batch.count; i++) {
        if (word_at(sorted, MOTE_PLANE_SIZE, i) == 0) {
            continue;
        }
        float x = float_at(sorted, MOTE_PLANE_X, i);
        float z = float_at(sorted, MOTE_PLANE_Z, i);
        bool sound = z > last_z || (z == last_z && x > last_x);
        for (int plane = 0; plane < MOTE_PLANE_COUNT; plane++) {
            sound &= !(born->batch.planes & MOTE_PLANE_BIT(plane)) ||
                     word_at(sorted, plane, i) == word_at(born, plane, places[(size_t)x]);
        }
        right += sound;
        last_x = x;
        last_z = z;
    }
    return right;
}

static bool runs_here(const mote_world_def *def) {
    mote_world *world = mote_world_create(def, NULL);
    const bool runs = world != NULL;
    mote_world_destroy(world);
    return runs;
}

static void expect_sorted_in(crowd of, mote_world_def def) {
    packed born = pack(&of, def, MOTE_ORDER_NEWEST_ON_TOP);
    packed sorted = pack(&of, def, MOTE_ORDER_DEPTH);
    EXPECT_EQUAL(mote_count_planes(born.batch.planes), of.every_input ? 14 : 6);
    size_t *places = calloc((size_t)of.count, sizeof *places);
    for (size_t i = 0; i < born.batch.count; i++) {
        if (word_at(&born, MOTE_PLANE_SIZE, i) != 0) {
            places[(size_t)float_at(&born, MOTE_PLANE_X, i)] = i;
        }
    }
    cr_expect_eq(count_rightly_sorted(&sorted, &born, places), of.count, "%s, %d threads",
                 mote_simd_name(def.simd), def.threads);
    free(places);
    mote_release(NULL, sorted.memory, sorted.bytes);
    mote_release(NULL, born.memory, born.bytes);
}

static void expect_sorted(crowd of) {
    mote_world_def def = mote_default_world();
    for (def.simd = MOTE_SIMD_SCALAR; def.simd <= MOTE_SIMD_NEON; def.simd++) {
        for (def.threads = 1; def.threads <= 7 && runs_here(&def); def.threads += 3) {
            expect_sorted_in(of, def);
        }
    }
}

Test(depth_sort, a_few_quads_keep_all_their_words) {
    expect_sorted((crowd){.count = 1, .depths = 1});
    expect_sorted((crowd){.count = 13, .depths = 5, .every_input = true});
}

Test(depth_sort, a_crowd_keeps_all_its_words_on_any_threads_and_instructions) {
    expect_sorted((crowd){.count = 50003, .depths = 1 << 21});
    expect_sorted((crowd){.count = 13001, .depths = 3000, .every_input = true});
}

Test(depth_sort, a_crowd_too_large_for_the_cache_is_sorted_too) {
    mote_world_def def = mote_default_world();
    def.threads = 3;
    expect_sorted_in((crowd){.count = 770001, .depths = 1 << 21}, def);
}

Test(depth_sort, a_crowd_at_few_depths_or_far_from_one_stray_is_sorted_too) {
    expect_sorted((crowd){.count = 13001, .depths = 1});
    expect_sorted((crowd){.count = 13001, .depths = 3});
    expect_sorted((crowd){.count = 13001, .depths = 1000, .outlier = -2e6F});
    expect_sorted((crowd){.count = 13001, .depths = 1000, .outlier = 2e6F});
}
