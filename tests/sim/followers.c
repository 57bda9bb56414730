// Children that move, turn, scale and die with their parent particles, or launch along them.
#include "support/scene.h"

// A parent that flies along +x, and a follower that starts 10 units to its +x.
typedef struct family {
    mote_child children[2];
    mote_layer_def layers[3];
} family;

static void make_family(family *f, mote_follow follow, mote_dimensions dimensions) {
    f->layers[0] = shot_layer(4, 100);
    for (int i = 0; i < 2; i++) {
        f->children[i] = mote_default_child(MOTE_ON_BIRTH, i + 1, 1);
        f->layers[i + 1] = quiet_layer(100, 0);
        f->layers[i + 1].shape.offset.x = 10;
        f->layers[i + 1].follow = follow;
        f->layers[i].children = &f->children[i];
    }
    f->layers[0].child_count = 1;
    f->layers[0].dimensions = f->layers[1].dimensions = f->layers[2].dimensions = dimensions;
}

static mote_particle only_in(scene *s, int layer) {
    cr_assert_eq(scene_read(s, layer), 1);
    return s->particles[0];
}

Test(followers, each_keeps_to_its_own_parent_as_others_die_and_are_born) {
    family f;
    make_family(&f, (mote_follow){.position = true, .death = true}, MOTE_3D);
    f.layers[0].emission.rate = mote_constant(3000);
    f.layers[0].lifetime = (mote_range){0, 1};
    f.layers[0].launch.spread = 2 * PI;
    f.layers[0].motion.gravity.y = -100;
    f.children[0].count = exactly(3);
    for (int space = MOTE_SPACE_WORLD; space <= MOTE_SPACE_LOCAL; space++) {
        f.layers[0].space = (mote_space)space;
        scene *s = scene_play(f.layers, 2);
        scene_travel(s, (mote_vec3){500, 0, 0}, 1, 30);
        MUST(mote_world_shift_origin(s->world, (mote_vec3){400, 0, 0}));
        scene_step(s, 0.01F);
        scene_burst(s, 5);
        static mote_particle parents[4000];
        const int64_t count = mote_emitter_read(s->world, s->emitter, 0, parents, 4000);
        cr_assert(count > 1000 && scene_read(s, 1) == 3 * count);
        for (int i = 0; i < s->count; i++) {
            const mote_vec3 parent = parents[i / 3].position;
            EXPECT_VEC3(s->particles[i].position, parent.x + 10, parent.y, parent.z, 2e-3);
        }
        EXPECT_EQUAL(mote_world_get_stats(s->world).live, 4 * count);
        scene_close(s);
    }
}

Test(followers, turn_with_their_parent_and_their_own_motion_turns_too) {
    for (int solid = 0; solid < 2; solid++) {
        family f;
        make_family(&f, (mote_follow){.position = true, .rotation = true},
                    solid ? MOTE_3D : MOTE_2D);
        f.layers[0].look.rotation = mote_constant(1);
        f.layers[0].look.spin = exactly(2);
        f.layers[1].launch.speed = exactly(5);
        scene *s = scene_play(f.layers, 2);
        scene_run(s, 3, 60);
        const mote_particle follower = only_in(s, 1);
        EXPECT_VEC3(follower.position, 300 + 25 * cos(7), 25 * sin(7), 0, 5e-3);
        EXPECT_VEC3(follower.velocity, 5 * cos(7), 5 * sin(7), 0, 1e-3);
        EXPECT_ANGLE(follower.rotation, 7, 1e-4);
        scene_close(s);
    }
}

Test(followers, keep_their_distance_through_an_hour_of_turning) {
    family f;
    make_family(&f, (mote_follow){.position = true, .rotation = true}, MOTE_3D);
    f.layers[0].lifetime = f.layers[1].lifetime = exactly(4000);
    f.layers[0].launch.speed = exactly(0);
    f.layers[0].look.spin = f.layers[0].look.spin_x = exactly(0.7F);
    scene *s = scene_play(f.layers, 2);
    scene_run(s, 3600, 0.1F);
    EXPECT_NEAR(vec3_length(only_in(s, 1).position), 10, 0.02);
    scene_close(s);
}

Test(followers, of_an_aligned_parent_stay_at_its_nose) {
    family f;
    make_family(&f, (mote_follow){.position = true, .rotation = true}, MOTE_2D);
    f.layers[0].look.align = MOTE_ALIGN_VELOCITY;
    f.layers[0].motion.gravity.y = -75;
    scene *s = scene_play(f.layers, 2);
    scene_run(s, 1, 60);
    EXPECT_VEC3(only_in(s, 1).position, 100 + 8, -37.5 - 6, 0, 1e-3);
    EXPECT_ANGLE(only_in(s, 1).rotation, atan2(-3, 4), 1e-5);
    scene_close(s);
}

Test(followers, circle_a_hidden_pivot_or_a_mark_on_the_ground_and_have_followers_themselves) {
    for (int is_pivot = 0; is_pivot < 2; is_pivot++) {
        family f;
        make_family(&f, (mote_follow){.position = true, .rotation = true}, MOTE_3D);
        f.layers[0].look.hidden = is_pivot;
        f.layers[0].look.facing = is_pivot ? MOTE_FACE_CAMERA : MOTE_FACE_ALONG_AXIS;
        *(is_pivot ? &f.layers[0].look.spin_y : &f.layers[0].look.spin) = exactly(PI / 2);
        f.layers[1].child_count = 1;
        f.layers[1].look.rotation = mote_constant(PI / 2);
        scene *s = scene_play(f.layers, 3);
        scene_run(s, 1, 60);
        EXPECT_VEC3(only_in(s, 1).position, 100, 0, -10, 1e-3);
        EXPECT_VEC3(only_in(s, 2).position, 100, 10, -10, 1e-3);
        scene_close(s);
    }
}

Test(followers, that_are_solid_take_their_parents_whole_orientation) {
    family f;
    make_family(&f, (mote_follow){.position = true, .rotation = true}, MOTE_3D);
    for (int i = 0; i < 2; i++) {
        f.layers[i].look.geometry.kind = MOTE_GEOMETRY_CONE;
    }
    f.layers[0].look.spin = f.layers[0].look.spin_x = f.layers[0].look.spin_y = exactly(2);
    scene *s = scene_play(f.layers, 2);
    MUST(mote_emitter_teleport_transform(
        s->world, s->emitter,
        (mote_transform){ORIGIN, mote_quat_about((mote_vec3){1, 2, 3}, 1), {-1, 1, 1}}));
    for (int step = 0; step < 12; step++) {
        scene_step(s, 0.3F);
        mote_export out;
        MUST(mote_world_export(s->world, NULL, &out));
        mote_mesh_particle drawn[2] = {0};
        int count = 0;
        for (const mote_run *run = out.runs; run < out.runs + out.run_count; run++) {
            for (int i = 0; i < run->mesh_particle_count && count < 2; i++) {
                drawn[count++] = run->mesh_particles[i];
            }
        }
        cr_assert_eq(count, 2);
        for (int i = 0; i < 12; i++) {
            EXPECT_NEAR(drawn[1].transform[i], drawn[0].transform[i], 0.01);
        }
        for (int i = 0; i < 3; i++) { // 10 along the parent's x, which is 8 long
            EXPECT_NEAR(drawn[1].transform[12 + i] - drawn[0].transform[12 + i],
                        drawn[0].transform[i] * 10 / 8, 0.01);
        }
    }
    scene_close(s);
}

Test(followers, scale_with_their_parent_even_from_nothing) {
    const mote_key arch[] = {{0, 0}, {0.5F, 1}, {1, 0}};
    family f;
    make_family(&f, (mote_follow){.position = true, .size = true}, MOTE_2D);
    f.layers[0].look.size = mote_curved(40, 40, arch, 3);
    scene *s = scene_play(f.layers, 2);
    const double scales[] = {0.5, 1, 0.5};
    for (int i = 0; i < 3; i++) {
        scene_run(s, 1, 60);
        EXPECT_NEAR(only_in(s, 1).position.x - 100.0 * (i + 1), 10 * scales[i], 5e-3);
        EXPECT_NEAR(only_in(s, 1).width, 8 * scales[i], 1e-3);
    }
    scene_close(s);
}

Test(followers, die_when_and_where_their_parent_does_or_stay_there) {
    for (int dies = 0; dies < 2; dies++) {
        family f;
        make_family(&f, (mote_follow){.position = true, .death = dies}, MOTE_2D);
        f.layers[0].lifetime = exactly(1.013F);
        f.layers[1].report_deaths = true;
        scene *s = scene_play(f.layers, 2);
        scene_run(s, 2, 20);
        cr_assert_eq(scene_count_events(s, MOTE_EVENT_DIED), dies);
        const mote_particle last = dies ? s->events[0].particle : only_in(s, 1);
        EXPECT_VEC3(last.position, 111.3, 0, 0, 1e-3);
        EXPECT_NEAR(last.age, dies ? 1.013 : 2, 1e-5);
        EXPECT_EQUAL(scene_status(s).finished, dies);
        scene_close(s);
    }
}

Test(followers, are_emitted_steadily_and_drawn_smoothly_between_steps) {
    family f;
    make_family(&f, (mote_follow){.position = true}, MOTE_2D);
    f.children[0].trigger = MOTE_ON_INTERVAL;
    f.children[0].at = 0.007F;
    f.layers[1].launch.direction = (mote_vec3){0, 1, 0};
    f.layers[1].launch.speed = exactly(50);
    scene *s = scene_play(f.layers, 2);
    MUST(mote_world_set_draw_fraction(s->world, 0.5F));
    scene_run(s, 1, 20);
    cr_assert_eq(scene_read(s, 1), (int)(0.975 / 0.007));
    for (int i = 0; i < s->count; i++) {
        EXPECT_VEC3(s->particles[i].position, 107.5, 50 * (0.975 - 0.007 * (i + 1)), 0, 2e-3);
    }
    scene_close(s);
}

Test(followers, leave_their_trails_along_the_whole_path) {
    family f;
    make_family(&f, (mote_follow){.position = true}, MOTE_2D);
    f.layers[0].look.hidden = f.layers[1].look.hidden = true;
    f.layers[1].trail.kind = MOTE_TRAIL_RIBBON;
    f.layers[1].trail.length = 0.2F;
    f.layers[1].trail.points = 22;
    scene *s = scene_play(f.layers, 2);
    scene_run(s, 1, 20);
    scene_step(s, 0.045F);
    mote_export out;
    MUST(mote_world_export(s->world, NULL, &out));
    cr_assert(out.run_count == 1 && out.runs[0].vertex_count == 44);
    for (size_t i = 1; i < 21; i++) {
        EXPECT_NEAR(out.runs[0].vertices[2 * i * MOTE_TRAIL_VERTEX_FLOATS], 115 - (double)i, 1e-2);
    }
    scene_close(s);
}

Test(followers, children_launch_along_the_heading_or_the_normal) {
    mote_collider wall = mote_default_collider(MOTE_COLLIDER_PLANE);
    wall.position.x = 50;
    wall.normal = (mote_vec3){-3, -4, 0};
    wall.kill = true;
    const mote_vec3 wanted[] = {{0, 1, 0}, {1, 0, 0}, {-0.6F, -0.8F, 0}};
    for (int choice = 0; choice < 6; choice++) {
        family f;
        make_family(&f, (mote_follow){0}, choice < 3 ? MOTE_2D : MOTE_3D);
        f.layers[0].motion.colliders = &wall;
        f.layers[0].motion.collider_count = 1;
        f.children[0].orient = (mote_orient)(choice % 3);
        f.children[0].trigger = choice % 3 == MOTE_ORIENT_NORMAL ? MOTE_ON_DEATH : MOTE_ON_BIRTH;
        f.layers[1].shape.offset = (mote_vec3){0, 5, 0};
        f.layers[1].launch.direction = (mote_vec3){0, 1, 0};
        f.layers[1].launch.speed = exactly(10);
        scene *s = scene_play(f.layers, 2);
        scene_run(s, 1, 60);
        const mote_vec3 way = wanted[choice % 3];
        const bool at_wall = choice % 3 == MOTE_ORIENT_NORMAL;
        const double gone = at_wall ? 10 : 15;
        EXPECT_VEC3(only_in(s, 1).velocity, 10 * way.x, 10 * way.y, 0, 1e-4);
        EXPECT_VEC3(only_in(s, 1).position, 50 * at_wall + gone * way.x, gone * way.y, 0, 1e-2);
        scene_close(s);
    }
}
