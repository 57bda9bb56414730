// Ribbons and stamps.
#include "draw/picture.h"

// One particle along +x, 8 units high, with a ribbon of even width and alpha.
static mote_layer_def ribbon_layer(float speed, float length) {
    mote_layer_def layer = shot_layer(10, speed);
    layer.trail.kind = MOTE_TRAIL_RIBBON;
    layer.trail.length = length;
    layer.trail.tail_width = layer.trail.tail_alpha = 1;
    return layer;
}

static ribbon ribbon_after(const mote_layer_def *layer, float seconds) {
    scene *s = scene_play(layer, 1);
    scene_run(s, seconds, 100);
    ribbon r = only_ribbon(s, NULL);
    scene_close(s);
    return r;
}

static section tail_of(ribbon r) {
    return r.sections[r.count > 0 ? r.count - 1 : 0];
}

Test(trails, the_length_is_in_seconds_and_the_tail_moves_smoothly) {
    const float rates[] = {7, 30, 240};
    for (int k = 0; k < 2 * MOTE_COUNT_OF(rates); k++) {
        float hz = rates[k / 2];
        describe_case(k % 2 ? "few points, Hz" : "Hz", hz);
        mote_layer_def layer = ribbon_layer(100, 0.5F);
        layer.trail.points = k % 2 ? 3 : 16;
        scene *s = scene_play(&layer, 1);
        for (int step = 1; step <= 2 * (int)hz; step++) {
            scene_step(s, 1 / hz);
            double x = 100.0 * step / hz;
            ribbon r = only_ribbon(s, NULL);
            EXPECT_VEC3(r.sections[0].centre, x, 0, 0, 0.01);
            EXPECT_VEC3(tail_of(r).centre, fmax(0, x - 50), 0, 0, 0.1);
            EXPECT_NEAR(r.length, fmin(x, 50), 0.1);
        }
        scene_close(s);
    }
}

Test(trails, a_ribbon_is_drawn_under_its_particle_with_its_own_material) {
    mote_layer_def layer = ribbon_layer(100, 0.5F);
    layer.trail.material = MOTE_GLOW;
    scene *s = scene_play(&layer, 1);
    scene_run(s, 1, 60);
    mote_export picture = export_scene(s, NULL);
    cr_assert_eq(picture.run_count, 2);
    EXPECT_EQUAL(picture.runs[0].material, MOTE_GLOW);
    EXPECT_EQUAL(picture.runs[0].index_count, 6 * (16 - 1));
    EXPECT_EQUAL(picture.runs[1].material, MOTE_DOT);
    EXPECT_EQUAL(picture.runs[1].sprite_count, 1);

    layer.look.hidden = true;
    scene_change(s, &layer, 1);
    EXPECT_EQUAL(count_sprites(export_scene(s, NULL)), 0);
    EXPECT_NEAR(only_ribbon(s, NULL).length, 50, 0.1);
    scene_close(s);
}

Test(trails, width_alpha_and_colour_run_from_head_to_tail) {
    const mote_key halving[] = {{0, 1}, {1, 0.5F}};
    const mote_stop white_to_red[] = {{0, {1, 1, 1, 1}}, {1, {1, 0, 0, 1}}};
    for (int inherit = 0; inherit < 2; inherit++) {
        mote_layer_def layer = ribbon_layer(100, 0.5F);
        layer.look.sizing = MOTE_SIZE_BOTH;
        layer.look.height = mote_constant(4);
        layer.look.red = mote_constant(0.5F);
        layer.trail.head_width = 2;
        layer.trail.head_alpha = 0.8F;
        layer.trail.tail_alpha = 0.2F;
        layer.trail.profile = (mote_curve){halving, 2};
        layer.trail.gradient = (mote_gradient){white_to_red, 2};
        layer.trail.inherit_color = inherit;
        ribbon r = ribbon_after(&layer, 1.01F);
        for (const section *cut = r.sections; cut < r.sections + r.count; cut++) {
            double along = (101 - cut->centre.x) / 50;
            EXPECT_NEAR(cut->u, along, 1e-3);
            EXPECT_NEAR(cut->sides[0].y, 2 * (2 - along) * (1 - along / 2), 0.01);
            EXPECT_NEAR(cut->sides[1].y, -cut->sides[0].y, 1e-3);
            EXPECT_COLOR(cut->color, inherit ? 0.5 : 1, 1 - along, 1 - along, 0.8 - 0.6 * along);
        }
    }
}

Test(trails, a_tiled_image_repeats_by_distance) {
    mote_layer_def layer = ribbon_layer(100, 0.5F);
    layer.motion.drag = mote_constant(1);
    layer.trail.tile_length = 4;
    ribbon r = ribbon_after(&layer, 1);
    for (int i = 1; i < r.count; i++) {
        EXPECT_NEAR(r.sections[i].u - r.sections[0].u,
                    (r.sections[0].centre.x - r.sections[i].centre.x) / 4, 0.01);
    }
}

// Leads the emitter 40 along x, rests it, and leads it 40 on at `degrees`.
static ribbon draw_corner(float degrees, float rest, float mitre_limit) {
    mote_layer_def layer = ribbon_layer(0, 2);
    layer.trail.kind = MOTE_TRAIL_PATH;
    layer.trail.points = 42; // which puts a sample on the corner
    layer.trail.mitre_limit = mitre_limit;
    scene *s = scene_play(&layer, 1);
    float angle = degrees * PI / 180;
    scene_travel(s, (mote_vec3){40, 0, 0}, 0.5F, 20);
    scene_run(s, rest, 20);
    scene_travel(s, (mote_vec3){40 + 40 * cosf(angle), 40 * sinf(angle), 0}, 0.5F, 20);
    ribbon r = only_ribbon(s, NULL);
    scene_close(s);
    return r;
}

Test(trails, bends_and_repeated_points_keep_the_width_within_the_mitre_limit) {
    const float turns[] = {30, 90, -90, 179, 180};
    for (int k = 0; k < 4 * MOTE_COUNT_OF(turns); k++) {
        describe_case("case", k);
        float limit = k % 2 ? 1.2F : 3;
        ribbon r = draw_corner(turns[k / 4], k % 4 < 2 ? 0 : 0.3F, limit);
        EXPECT_NEAR(r.length, 80, 0.1);
        for (int i = 1; i < r.count; i++) {
            EXPECT_BETWEEN(r.sections[i].width, 0, 8 * limit + 0.01);
            // A path that folds right back has no side to be mitred to, and comes to a point.
            if (turns[k / 4] < 180 &&
                vec3_distance(r.sections[i].centre, r.sections[i - 1].centre) > 1) {
                EXPECT_BETWEEN(r.sections[i].width, 7.99, 8 * limit + 0.01);
                EXPECT_BETWEEN(r.sections[i - 1].width, 7.99, 8 * limit + 0.01);
            }
        }
    }
}

Test(trails, a_mitre_keeps_both_arms_at_full_width) {
    const float turns[] = {30, 90};
    for (int k = 0; k < 2; k++) {
        ribbon r = draw_corner(turns[k], 0, 3);
        tally widths = {0};
        for (int i = 0; i < r.count; i++) {
            tally_add(&widths, r.sections[i].width);
        }
        EXPECT_NEAR(widths.max, 8 / cosf(turns[k] * PI / 360), 0.02);
    }
}

enum { PATH_FRAMES = 120, PATH_PARTICLES = 256 };

// Where each particle was at the end of each frame, after its place of birth.
typedef struct path {
    uint32_t seed;
    int count;
    mote_vec3 points[PATH_FRAMES + 1];
} path;

static path *extend_path(path *paths, const mote_particle *particle) {
    path *p = paths;
    while (p->count > 0 && p->seed != particle->seed) {
        p++;
    }
    if (p->count == 0) {
        *p = (path){particle->seed, 1, {{1000, 1000, 0}}};
    }
    p->points[p->count++] = particle->position;
    return p;
}

static double distance_from_path(const path *p, mote_vec3 at) {
    double nearest = INFINITY;
    for (int i = 1; i < p->count; i++) {
        mote_vec3 a = p->points[i - 1];
        double dx = p->points[i].x - a.x;
        double dy = p->points[i].y - a.y;
        double t = ((at.x - a.x) * dx + (at.y - a.y) * dy) / (dx * dx + dy * dy + 1e-30);
        t = fmin(1, fmax(0, t));
        nearest = fmin(nearest, hypot(a.x + t * dx - at.x, a.y + t * dy - at.y));
    }
    return nearest;
}

Test(trails, each_ribbon_stays_on_its_own_particles_path_as_slots_are_reused) {
    mote_force noise = mote_default_force(MOTE_FORCE_NOISE);
    noise.strength = 300;
    noise.frequency = 0.05F;
    mote_layer_def layer = stream_layer(100, 1, 100);
    layer.lifetime = (mote_range){0.05F, 0.5F};
    layer.max_particles = 20;
    layer.launch.spread = 2 * PI;
    layer.motion.forces = &noise;
    layer.motion.force_count = 1;
    layer.trail.kind = MOTE_TRAIL_RIBBON;
    layer.trail.linger = false;
    scene *s = scene_play(&layer, 1);
    MUST(mote_emitter_teleport(s->world, s->emitter, (mote_vec3){1000, 1000, 0}));
    static path paths[PATH_PARTICLES];
    for (int frame = 0; frame < PATH_FRAMES; frame++) {
        describe_case("frame", frame);
        scene_step(s, 1 / 61.0F);
        scene_read(s, 0);
        const mote_run *run = export_scene(s, NULL).runs;
        ribbon r;
        int index = 0;
        for (int i = 0; i < s->count; i++) {
            const path *own = extend_path(paths, &s->particles[i]);
            cr_assert(next_ribbon(run, &index, &r));
            EXPECT_NEAR(vec3_distance(r.sections[0].centre, s->particles[i].position), 0, 0.01);
            for (int k = 0; k < r.count; k++) {
                EXPECT_NEAR(distance_from_path(own, r.sections[k].centre), 0, 0.1);
            }
        }
        EXPECT_EQUAL(index, run->index_count);
    }
    cr_expect_gt(scene_status(s).born, 100);
    scene_close(s);
}

Test(trails, a_ribbon_runs_out_after_its_particle_dies_or_vanishes_with_it) {
    mote_layer_def layer = ribbon_layer(100, 0.5F);
    layer.lifetime = exactly(1.005F);
    ribbon r = ribbon_after(&layer, 1.3F);
    EXPECT_VEC3(r.sections[0].centre, 100.5, 0, 0, 0.01);
    EXPECT_VEC3(tail_of(r).centre, 80, 0, 0, 0.1);

    for (int linger = 0; linger < 2; linger++) {
        layer.trail.linger = linger;
        scene *s = scene_play(&layer, 1);
        scene_run(s, 1.1F, 60);
        EXPECT_EQUAL(count_sprites(export_scene(s, NULL)), 0);
        EXPECT_EQUAL(export_scene(s, NULL).run_count, linger);
        scene_run(s, 0.45F, 60);
        EXPECT_EQUAL(export_scene(s, NULL).run_count, 0);
        scene_close(s);
    }
}

// A fifth of a second after the death of a particle whose ribbon is half a second long.
static void expect_lingering(mote_layer_def layer, bool lingers) {
    layer.lifetime = exactly(1);
    layer.emission.loop = false;
    scene *s = scene_play(&layer, 1);
    scene_run(s, 1.2F, 60);
    EXPECT_EQUAL(export_scene(s, NULL).run_count, lingers);
    EXPECT_EQUAL(scene_status(s).finished, !lingers);
    scene_close(s);
}

Test(trails, an_emitter_waits_only_for_ribbons_that_can_still_be_seen) {
    const mote_stop fading[] = {{0, {1, 1, 1, 1}}, {1, {1, 1, 1, 0}}};
    mote_layer_def layer = ribbon_layer(100, 0.5F);
    layer.look.alpha = mote_ramp(1, 0.1F);
    expect_lingering(layer, true);
    layer.look.alpha = mote_ramp(1, 0);
    expect_lingering(layer, false);

    const mote_key there_and_back[] = {{0, 0}, {0.5F, 1}, {1, 0}};
    layer.look.alpha.curve = (mote_curve){there_and_back, 3};
    expect_lingering(layer, true);
    layer.look.gradient = (mote_gradient){fading, 2};
    expect_lingering(layer, false);
    layer.trail.inherit_color = false;
    expect_lingering(layer, true);
}

Test(trails, a_killed_particles_ribbon_runs_out_in_the_colour_it_had) {
    const mote_stop fading[] = {{0, {1, 1, 1, 1}}, {1, {1, 1, 1, 0}}};
    mote_collider wall = mote_default_collider(MOTE_COLLIDER_PLANE);
    wall.position.x = 100;
    wall.normal = (mote_vec3){-1, 0, 0};
    wall.kill = true;
    mote_layer_def layer = ribbon_layer(100, 0.5F);
    layer.lifetime = exactly(4);
    layer.look.gradient = (mote_gradient){fading, 2};
    layer.motion.colliders = &wall;
    layer.motion.collider_count = 1;
    ribbon r = ribbon_after(&layer, 1.3F);
    EXPECT_VEC3(r.sections[0].centre, 100, 0, 0, 0.01);
    EXPECT_COLOR(tail_of(r).color, 1, 1, 1, 0.75);
}

Test(trails, a_ribbon_follows_an_orbit) {
    mote_layer_def layer = ribbon_layer(0, 0.5F);
    layer.motion.orbit.radius = mote_constant(50);
    layer.motion.orbit.speed = exactly(2);
    ribbon r = ribbon_after(&layer, 1);
    EXPECT_NEAR(r.length, 50, 0.1);
    for (int i = 0; i < r.count; i++) {
        EXPECT_NEAR(vec3_length(r.sections[i].centre), 50, 0.05);
    }
}

Test(trails, a_ribbon_keeps_to_its_particle_at_a_draw_fraction) {
    mote_layer_def layer = ribbon_layer(100, 0.1F);
    scene *s = scene_play(&layer, 1);
    MUST(mote_world_set_draw_fraction(s->world, 0.25F));
    scene_run(s, 1, 25);
    ribbon r = only_ribbon(s, NULL);
    EXPECT_VEC3(r.sections[0].centre, 97, 0, 0, 0.01);
    EXPECT_NEAR(r.length, 10, 0.1);
    scene_close(s);
}

Test(trails, a_local_ribbon_turns_with_its_emitter) {
    mote_layer_def layer = ribbon_layer(100, 0.5F);
    layer.space = MOTE_SPACE_LOCAL;
    scene *s = scene_play(&layer, 1);
    scene_run(s, 1, 60);
    MUST(mote_emitter_teleport_transform(s->world, s->emitter,
                                         mote_transform_at((mote_vec3){7, 0, 0}, PI / 2)));
    EXPECT_VEC3(only_ribbon(s, NULL).sections[0].centre, 7, 100, 0, 0.01);
    EXPECT_VEC3(tail_of(only_ribbon(s, NULL)).centre, 7, 50, 0, 0.1);
    scene_close(s);
}

Test(trails, a_trail_that_is_switched_on_or_reshaped_stays_on_the_path) {
    mote_layer_def layer = shot_layer(10, 100);
    layer.shape.offset.y = 500;
    scene *s = scene_play(&layer, 1);
    scene_run(s, 1, 60);
    const int points[] = {16, 64, 5, 5};
    for (int k = 0; k < 4; k++) {
        layer.trail.kind = MOTE_TRAIL_RIBBON;
        layer.trail.points = points[k];
        layer.trail.length = k < 3 ? 0.25F : 0.5F;
        scene_change(s, &layer, 1);
        for (int step = 0; step < 40; step++) {
            scene_step(s, 1 / 60.0F);
            ribbon r = only_ribbon(s, NULL);
            EXPECT_BETWEEN(r.length, step < 39 ? 0 : 100 * layer.trail.length - 0.1,
                           100 * layer.trail.length + 0.1);
            EXPECT_NEAR(tail_of(r).centre.y, 500, 0.01);
        }
    }
    scene_close(s);
}

Test(trails, a_ribbon_in_3d_turns_its_face_to_the_camera) {
    mote_layer_def layer = ribbon_layer(100, 0.5F);
    layer.dimensions = MOTE_3D;
    scene *s = scene_play(&layer, 1);
    scene_run(s, 1, 60);
    mote_camera camera =
        mote_camera_3d((mote_vec3){75, 300, 400}, (mote_vec3){75, 0, 0}, 1, 1, 1, 1000);
    ribbon r = only_ribbon(s, &camera);
    EXPECT_NEAR(r.length, 50, 0.1);
    for (int i = 1; i < r.count; i++) {
        const section *a = &r.sections[i - 1];
        const section *b = &r.sections[i];
        if (vec3_distance(a->centre, b->centre) > 0.01) {
            EXPECT_VEC3(a->sides[0], a->centre.x, 3.2, -2.4, 0.02);
            EXPECT_VEC3(b->sides[0], b->centre.x, 3.2, -2.4, 0.02);
        }
    }
    scene_close(s);
}

Test(trails, a_path_ribbon_follows_the_offset_point_and_runs_out_when_stopped) {
    mote_layer_def layer = stream_layer(100, 1, 50);
    layer.shape.offset.x = 20;
    layer.trail.kind = MOTE_TRAIL_PATH;
    layer.trail.length = 0.5F;
    scene *s = scene_play(&layer, 1);
    for (int step = 1; step <= 120; step++) {
        MUST(mote_emitter_move_transform(s->world, s->emitter,
                                         mote_transform_at(ORIGIN, (float)step / 60)));
        scene_step(s, 1 / 60.0F);
    }
    ribbon r = only_ribbon(s, NULL);
    EXPECT_VEC3(r.sections[0].centre, 20 * cos(2), 20 * sin(2), 0, 0.01);
    EXPECT_VEC3(tail_of(r).centre, 20 * cos(1.5), 20 * sin(1.5), 0, 0.05);
    EXPECT_EQUAL(count_sprites(export_scene(s, NULL)), 0);

    MUST(mote_emitter_stop(s->world, s->emitter));
    scene_run(s, 0.25F, 60);
    EXPECT_NEAR(only_ribbon(s, NULL).length, 5, 0.1);
    cr_expect_not(scene_status(s).finished);
    scene_run(s, 0.3F, 60);
    cr_expect(scene_status(s).finished);
    scene_close(s);
}

Test(trails, a_path_ribbon_does_not_span_a_teleport) {
    mote_layer_def layer = quiet_layer(1, 0);
    layer.trail.kind = MOTE_TRAIL_PATH;
    scene *s = scene_play(&layer, 1);
    scene_travel(s, (mote_vec3){40, 0, 0}, 1, 60);
    MUST(mote_emitter_teleport(s->world, s->emitter, (mote_vec3){1000, 0, 0}));
    scene_travel(s, (mote_vec3){1004, 0, 0}, 0.1F, 60);
    mote_export picture = export_scene(s, NULL);
    cr_assert_eq(picture.run_count, 1);
    ribbon r;
    for (int index = 0; next_ribbon(picture.runs, &index, &r);) {
        EXPECT_BETWEEN(r.length, 0, 10);
    }
    scene_close(s);
}

Test(trails, stamps_are_shrinking_fading_copies_under_the_particle) {
    mote_layer_def layer = shot_layer(10, 100);
    layer.look.rotation = mote_constant(1);
    layer.trail.kind = MOTE_TRAIL_STAMPS;
    layer.trail.length = 0.4F;
    layer.trail.points = 5;
    layer.trail.tail_width = 0.5F;
    layer.trail.tail_alpha = 0.2F;
    scene *s = scene_play(&layer, 1);
    scene_run(s, 1.05F, 60);
    mote_export picture = export_scene(s, NULL);
    int count = count_sprites(picture);
    EXPECT_BETWEEN(count, 5, 6);
    EXPECT_NEAR(sprite_at(picture, 0).position.x, 65, 0.1);
    EXPECT_NEAR(sprite_at(picture, count - 1).position.x, 105, 0.01);
    for (int i = 0; i < count; i++) {
        sprite stamp = sprite_at(picture, i);
        double along = (105 - stamp.position.x) / 40;
        EXPECT_NEAR(stamp.width, 8 - 4 * along, 0.02);
        EXPECT_NEAR(stamp.height, 8 - 4 * along, 0.02);
        EXPECT_COLOR(stamp.color, 1, 1, 1, 1 - 0.8 * along);
        EXPECT_ANGLE(stamp.rotation, 1, 1e-3);
    }
    scene_close(s);
}
