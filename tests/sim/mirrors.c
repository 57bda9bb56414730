// Negative scales and y-down worlds give mirror images.
#include "support/random_effect.h"
#include "support/scene.h"

#include <stdlib.h>

static const mote_vec3 same = {1, 1, 1};
static const mote_vec3 left_right = {-1, 1, 1};
static const mote_vec3 top_bottom = {1, -1, 1};

static mote_vec3 times(mote_vec3 a, mote_vec3 b) {
    return (mote_vec3){a.x * b.x, a.y * b.y, a.z * b.z};
}

static void expect_mirrored(mote_vec3 seen, mote_vec3 original, mote_vec3 mirror, double within) {
    const mote_vec3 wanted = times(original, mirror);
    EXPECT_VEC3(seen, wanted.x, wanted.y, wanted.z, within);
}

// The same turning, seen in the mirror.
static mote_transform reflected(mote_transform place, mote_vec3 mirror) {
    place.position = times(place.position, mirror);
    place.rotation.x *= mirror.y * mirror.z;
    place.rotation.y *= mirror.x * mirror.z;
    place.rotation.z *= mirror.x * mirror.y;
    return place;
}

// Every container leaves its particles some room. In a sphere that leaves none they lie at its very
// centre, where no normal is the right one.
static random_effect roomy_effect(uint32_t seed) {
    random_effect effect = random_effect_make(seed, NULL, 0);
    for (int i = 0; i < effect.def.layer_count; i++) {
        effect.layers[i].motion.collision_radius *= 0.05F;
    }
    return effect;
}

// Plays the effect on an emitter that wanders, in a mirror that is the world's if it is `y_down`
// and otherwise the emitter's.
static scene *play(const random_effect *effect, uint32_t seed, mote_vec3 mirror, bool y_down) {
    mote_world_def def = mote_default_world();
    def.y_down = y_down;
    scene *s = scene_open(&def);
    scene_start_effect(s, &effect->def);
    dice d = dice_seeded(seed);
    for (int leg = 0; leg < 4; leg++) {
        mote_transform place = reflected(random_transform(&d), mirror);
        place.scale.x = fabsf(place.scale.x);
        place.scale = times(place.scale, y_down ? same : mirror);
        MUST((leg == 0 ? mote_emitter_teleport_transform
                       : mote_emitter_move_transform)(s->world, s->emitter, place));
        scene_step(s, 0.2F);
    }
    return s;
}

static int expect_mirrored_particles(scene *seen, scene *original, mote_vec3 mirror) {
    const int count = scene_read(original, MOTE_ALL_LAYERS);
    cr_assert_eq(scene_read(seen, MOTE_ALL_LAYERS), count);
    for (int i = 0; i < count; i++) {
        expect_mirrored(seen->particles[i].position, original->particles[i].position, mirror, 1e-3);
        expect_mirrored(seen->particles[i].velocity, original->particles[i].velocity, mirror, 1e-3);
    }
    return count;
}

// Where the image's x or y axis points. A y-down camera has `up` at -1.
static mote_vec3 image_axis(const float *sprite, int axis, float up) {
    const float sign = copysignf(1, sprite[3 + axis]) * (axis == 1 ? up : 1);
    const float angle = sprite[2] + (float)axis * PI / 2;
    return (mote_vec3){cosf(angle) * sign, sinf(angle) * sign, 0};
}

static void expect_mirrored_run(const mote_run *seen, const mote_run *original, mote_vec3 mirror,
                                float up) {
    cr_assert_eq(seen->sprite_count, original->sprite_count);
    cr_assert_eq(seen->vertex_count, original->vertex_count);
    for (size_t i = 0; i < (size_t)seen->sprite_count; i++) {
        const float *a = seen->sprites + i * MOTE_SPRITE_FLOATS;
        const float *b = original->sprites + i * MOTE_SPRITE_FLOATS;
        expect_mirrored((mote_vec3){a[0], a[1], 0}, (mote_vec3){b[0], b[1], 0}, mirror, 1e-3);
        expect_mirrored(image_axis(a, 0, up), image_axis(b, 0, 1), mirror, 1e-3);
        expect_mirrored(image_axis(a, 1, up), image_axis(b, 1, 1), mirror, 1e-3);
        EXPECT_NEAR(fabsf(a[3] * a[4]), b[3] * b[4], 1e-3);
        cr_expect_eq(seen->sprite_colors[i], original->sprite_colors[i]);
    }
    for (size_t i = 0; i < (size_t)seen->vertex_count; i++) { // left and right change places
        const float *a = seen->vertices + i * MOTE_TRAIL_VERTEX_FLOATS;
        const float *b = original->vertices + (i ^ 1) * MOTE_TRAIL_VERTEX_FLOATS;
        expect_mirrored((mote_vec3){a[0], a[1], 0}, (mote_vec3){b[0], b[1], 0}, mirror, 1e-3);
        EXPECT_NEAR(a[2], b[2], 1e-3);
        EXPECT_EQUAL(up < 0 ? 1 - a[3] : a[3], b[3]);
    }
}

static void expect_mirrored_meshes(const mote_run *seen, const mote_run *original,
                                   mote_vec3 mirror) {
    cr_assert_eq(seen->mesh_particle_count, original->mesh_particle_count);
    for (int i = 0; i < seen->mesh_particle_count; i++) {
        const float *a = seen->mesh_particles[i].transform;
        const float *b = original->mesh_particles[i].transform;
        for (int at = 0; at < 16; at += 4) {
            expect_mirrored((mote_vec3){a[at], a[at + 1], a[at + 2]},
                            (mote_vec3){b[at], b[at + 1], b[at + 2]}, mirror, 0.02);
        }
    }
}

static mote_export export_through(scene *s, float up) {
    const mote_camera camera = mote_camera_2d(-1e5F, 1e5F, -1e5F * up, 1e5F * up);
    mote_export out;
    MUST(mote_world_export(s->world, &camera, &out));
    return out;
}

static void expect_mirrored_picture(scene *seen, scene *original, mote_vec3 mirror, float up) {
    const mote_export a = export_through(seen, up);
    const mote_export b = export_through(original, 1);
    cr_assert_eq(a.run_count, b.run_count);
    for (int i = 0; i < a.run_count; i++) {
        expect_mirrored_run(&a.runs[i], &b.runs[i], mirror, up);
        expect_mirrored_meshes(&a.runs[i], &b.runs[i], mirror);
    }
}

// Leaves nothing that belongs to the world but gravity, and no facing that an export cannot say.
static void attach_to_emitter(random_effect *effect) {
    for (int i = 0; i < effect->def.layer_count; i++) {
        mote_motion *motion = &effect->layers[i].motion;
        motion->target.in_world = false;
        for (int k = 0; k < motion->force_count; k++) {
            ((mote_force *)motion->forces)[k].in_world = false;
        }
        for (int k = 0; k < motion->collider_count; k++) {
            ((mote_collider *)motion->colliders)[k].in_world = false;
        }
        effect->layers[i].look.facing = MOTE_FACE_CAMERA;
    }
}

Test(mirrors, of_any_effect_are_its_mirror_image) {
    const mote_vec3 mirrors[] = {left_right, top_bottom, {1, 1, -1}};
    int compared = 0;
    for (uint32_t seed = 0; seed < 240; seed++) {
        describe_case("seed", seed);
        const mote_vec3 mirror = mirrors[seed % 3];
        random_effect effect = roomy_effect(seed);
        attach_to_emitter(&effect);
        scene *original = play(&effect, seed, same, false);
        for (int i = 0; i < effect.def.layer_count; i++) {
            effect.layers[i].motion.gravity = times(effect.layers[i].motion.gravity, mirror);
            effect.layers[i].trail.beam.sag = times(effect.layers[i].trail.beam.sag, mirror);
        }
        scene *seen = play(&effect, seed, mirror, false);
        compared += expect_mirrored_particles(seen, original, mirror);
        if (mirror.z > 0) {
            expect_mirrored_picture(seen, original, mirror, 1);
        }
        if (mirror.y < 0) { // as a way to suit a y-down camera
            expect_mirrored_picture(seen, original, mirror, -1);
        }
        scene_close(seen);
        scene_close(original);
        random_effect_release(&effect);
    }
    cr_expect_gt(compared, 10000);
}

Test(mirrors, a_y_down_world_gives_any_effect_its_y_up_picture) {
    int compared = 0;
    for (uint32_t seed = 1000; seed < 1200; seed++) {
        describe_case("seed", seed);
        random_effect effect = roomy_effect(seed);
        scene *original = play(&effect, seed, same, false);
        scene *seen = play(&effect, seed, top_bottom, true);
        compared += expect_mirrored_particles(seen, original, top_bottom);
        expect_mirrored_picture(seen, original, top_bottom, -1);
        scene_close(seen);
        scene_close(original);
        random_effect_release(&effect);
    }
    cr_expect_gt(compared, 10000);
}

static void face_left(scene *s) {
    MUST(mote_emitter_move_transform(s->world, s->emitter,
                                     (mote_transform){ORIGIN, {0, 0, 0, 1}, left_right}));
}

Test(mirrors, flip_local_particles_and_leave_those_in_the_world_alone) {
    for (int space = MOTE_SPACE_WORLD; space <= MOTE_SPACE_LOCAL; space++) {
        mote_layer_def layer = quiet_layer(10, 0);
        layer.space = (mote_space)space;
        layer.look.rotation = mote_constant(0.5F);
        layer.look.spin = exactly(0.25F);
        layer.motion.drift_x = mote_constant(10);
        scene *s = scene_play(&layer, 1);
        mote_particle_def particle = mote_default_particle();
        particle.lifetime = 10;
        particle.rotation = 0.125F;
        MUST(mote_emitter_add(s->world, s->emitter, 0, &particle));
        scene_run(s, 1, 60);
        face_left(s);
        scene_run(s, 1, 60);
        const double sign = space == MOTE_SPACE_LOCAL ? -1 : 1;
        EXPECT_NEAR(scene_only(s).position.x, 20 * sign, 1e-3);
        EXPECT_NEAR(scene_only(s).rotation, 1.125 * sign, 1e-4);
        scene_close(s);
    }
}

Test(mirrors, an_emitter_that_flips_sprays_nothing_in_between) {
    mote_layer_def layer = stream_layer(1000, 10, 10);
    layer.launch.direction = (mote_vec3){3, 4, 0};
    scene *s = scene_play(&layer, 1);
    face_left(s);
    scene_step(s, 0.02F);
    cr_assert_geq(scene_read(s, 0), 20);
    for (int i = 0; i < s->count; i++) {
        EXPECT_VEC3(s->particles[i].velocity, -6, 8, 0, 1e-4);
    }
    scene_close(s);
}

Test(mirrors, are_kept_by_a_snapshot_which_fits_only_its_own_kind_of_world) {
    mote_layer_def layer = shot_layer(10, 0);
    layer.look.rotation = mote_constant(0.5F);
    scene *s = scene_play(&layer, 1);
    face_left(s);
    scene_step(s, 0.01F);
    MUST(mote_emitter_teleport_transform(s->world, s->emitter, mote_transform_at(ORIGIN, 0)));
    const size_t size = mote_world_snapshot_size(s->world);
    void *saved = malloc(size);
    MUST(mote_world_snapshot(s->world, saved, size));
    scene_close(s);

    s = scene_play(&layer, 1);
    MUST(mote_world_restore(s->world, saved, size));
    EXPECT_NEAR(scene_only(s).rotation, -0.5, 1e-6);
    scene_close(s);

    mote_world_def def = mote_default_world();
    def.y_down = true;
    s = scene_open(&def);
    scene_start(s, &layer, 1);
    cr_expect_eq(mote_world_restore(s->world, saved, size), MOTE_ERROR_FORMAT);
    EXPECT_TEXT(mote_world_error(s->world)->message, "y_down");
    scene_close(s);
    free(saved);
}
