#include "support/scene.h"

#include <stdlib.h>

static void record_event(void *user, mote_world *world, const mote_event *event) {
    (void)world;
    scene *s = user;
    mote_event *slot = mote_array_push(&s->event_memory, NULL, sizeof *slot);
    if (!slot) {
        abort();
    }
    *slot = *event;
    s->events = s->event_memory.items;
    s->event_count++;
}

static void check(const scene *s, bool succeeded) {
    if (!succeeded) {
        cr_assert_fail("%s", mote_world_error(s->world)->message);
    }
}

scene *scene_open(const mote_world_def *def) {
    scene *s = calloc(1, sizeof *s);
    if (!s) {
        abort();
    }
    mote_world_def own = def ? *def : mote_default_world();
    own.allocator = test_heap_allocator(&s->heap);
    if (!own.on_event && !own.user) {
        own.on_event = record_event;
        own.user = s;
    }
    mote_error error = {0};
    s->world = mote_world_create(&own, &error);
    cr_assert(s->world, "%s", error.message);
    return s;
}

void scene_start_effect(scene *s, const mote_effect_def *def) {
    s->effect = mote_effect_create(s->world, def, NULL);
    check(s, s->effect != NULL);
    s->emitter = mote_emitter_create(s->world, s->effect, ORIGIN);
    check(s, s->emitter.generation != 0);
}

void scene_start(scene *s, const mote_layer_def *layers, int layer_count) {
    mote_effect_def def = mote_default_effect(layers, layer_count);
    scene_start_effect(s, &def);
}

scene *scene_play_effect(const mote_effect_def *def) {
    scene *s = scene_open(NULL);
    scene_start_effect(s, def);
    return s;
}

scene *scene_play(const mote_layer_def *layers, int layer_count) {
    scene *s = scene_open(NULL);
    scene_start(s, layers, layer_count);
    return s;
}

void scene_close(scene *s) {
    mote_world_destroy(s->world);
    EXPECT_EQUAL(s->heap.blocks, 0);
    mote_array_release(&s->particle_memory, NULL);
    mote_array_release(&s->event_memory, NULL);
    free(s);
}

void scene_change(scene *s, const mote_layer_def *layers, int layer_count) {
    mote_effect_def def = mote_default_effect(layers, layer_count);
    check(s, mote_effect_update(s->world, s->effect, &def, NULL) == MOTE_OK);
}

void scene_step(scene *s, float dt) {
    check(s, mote_world_update(s->world, dt) == MOTE_OK);
}

void scene_run(scene *s, float seconds, float hz) {
    for (long steps = lroundf(seconds * hz); steps > 0; steps--) {
        scene_step(s, 1 / hz);
    }
}

void scene_travel(scene *s, mote_vec3 to, float seconds, float hz) {
    mote_vec3 from = scene_status(s).transform.position;
    long steps = lroundf(seconds * hz);
    for (long step = 1; step <= steps; step++) {
        double t = (double)step / (double)steps;
        mote_vec3 at = {(float)(from.x + (to.x - from.x) * t),
                        (float)(from.y + (to.y - from.y) * t),
                        (float)(from.z + (to.z - from.z) * t)};
        MUST(mote_emitter_move(s->world, s->emitter, at));
        scene_step(s, 1 / hz);
    }
}

int scene_read(scene *s, int layer) {
    int64_t count = mote_emitter_read(s->world, s->emitter, layer, NULL, 0);
    check(s, count >= 0);
    // Zeroed spare room lets a test that finds too few particles fail rather than crash.
    size_t room = (size_t)count + 64;
    mote_array_release(&s->particle_memory, NULL);
    s->particles = mote_allocate_zeroed(NULL, room * sizeof *s->particles);
    s->particle_memory = (mote_array){s->particles, room, room * sizeof *s->particles};
    EXPECT_EQUAL(mote_emitter_read(s->world, s->emitter, layer, s->particles, count), count);
    s->count = (int)count;
    return s->count;
}

mote_particle scene_only(scene *s) {
    EXPECT_EQUAL(scene_read(s, 0), 1);
    return s->particles[0];
}

mote_emitter_status scene_status(scene *s) {
    mote_emitter_status status = {0};
    check(s, mote_emitter_get_status(s->world, s->emitter, &status) == MOTE_OK);
    return status;
}

int scene_count_events(const scene *s, mote_event_kind kind) {
    int count = 0;
    for (int i = 0; i < s->event_count; i++) {
        count += s->events[i].kind == kind;
    }
    return count;
}

void scene_throw(scene *s, mote_vec3 position, mote_vec3 velocity) {
    mote_particle_def particle = mote_default_particle();
    particle.position = position;
    particle.velocity = velocity;
    particle.lifetime = 100;
    check(s, mote_emitter_add(s->world, s->emitter, 0, &particle) == MOTE_OK);
}

void scene_burst(scene *s, int count) {
    check(s, mote_emitter_burst(s->world, s->emitter, 0, count) == MOTE_OK);
    scene_read(s, 0);
}

void scene_expect_same_paths(scene *s, scene *reference, float seconds, float hz,
                             double tolerance) {
    scene_burst(s, 100);
    scene_burst(reference, 100);
    scene_run(s, seconds, hz);
    scene_run(reference, seconds, hz);
    cr_assert_eq(scene_read(s, 0), scene_read(reference, 0));
    for (int p = 0; p < s->count; p++) {
        const mote_vec3 wanted = reference->particles[p].position;
        EXPECT_VEC3(s->particles[p].position, wanted.x, wanted.y, wanted.z, tolerance);
    }
}

mote_material scene_sheet(scene *s, int columns, int rows, int width, int height) {
    mote_image image = {.width = columns * width, .height = rows * height};
    uint8_t *pixels = calloc((size_t)image.width * (size_t)image.height, 4);
    image.pixels = pixels;
    mote_material_def def = mote_default_material();
    def.images = &image;
    def.image_count = 1;
    def.columns = columns;
    def.rows = rows;
    mote_material material = mote_material_create(s->world, &def, NULL);
    free(pixels);
    check(s, material != MOTE_NO_MATERIAL);
    return material;
}

mote_layer_def quiet_layer(float lifetime, float speed) {
    mote_layer_def layer = mote_default_layer();
    layer.lifetime = exactly(lifetime);
    layer.launch.direction = (mote_vec3){1, 0, 0};
    layer.launch.speed = exactly(speed);
    return layer;
}

mote_layer_def stream_layer(float rate, float lifetime, float speed) {
    mote_layer_def layer = quiet_layer(lifetime, speed);
    layer.emission.rate = mote_constant(rate);
    return layer;
}

mote_layer_def shot_layer(float lifetime, float speed) {
    static const mote_burst one = {.count = {1, 1}, .repeats = 1, .interval = 1};
    mote_layer_def layer = quiet_layer(lifetime, speed);
    layer.emission.bursts = &one;
    layer.emission.burst_count = 1;
    return layer;
}
