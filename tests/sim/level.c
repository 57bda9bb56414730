// What holds for a tile grid, a height field and a collision callback alike.
#include "base/maths.h"
#include "support/scene.h"

#include <string.h>

enum { TILES, HEIGHTS, CASTS, PARTS };

typedef struct ground {
    float y, up;
    mote_hit hit; // but for its fraction
} ground;

static void cast_at_ground(void *user, const mote_moves *moves, mote_hit *hits) {
    const ground *floor = user;
    for (int i = 0; i < moves->count; i++) {
        const float from = floor->up * (moves->from[i].y - floor->y) - moves->radius;
        const float to = floor->up * (moves->to[i].y - floor->y) - moves->radius;
        if (from >= 0 && to < 0) {
            hits[i] = floor->hit;
            hits[i].fraction += from / (from - to);
        }
    }
}

// 10 below the origin, from x = -1000 to 1000 at least.
static ground floor_for(float up) {
    return (ground){-10 * up, up, {.surface = 1, .normal = {0, up, 0}}};
}

static void lay(mote_world *world, int part, ground *floor, mote_level_surface surface) {
    if (part == TILES) {
        uint8_t cells[500];
        memset(cells, 1, sizeof cells);
        mote_tile_grid_def grid = mote_default_tile_grid(sizeof cells, 1);
        grid.cells = cells;
        grid.cell_count = sizeof cells;
        grid.position = (mote_vec3){-1000, floor->y, 0};
        grid.cell_width = 4;
        grid.cell_height = -floor->up;
        grid.surfaces = &surface;
        grid.surface_count = 1;
        MUST(mote_world_set_tile_grid(world, &grid));
    } else if (part == HEIGHTS) {
        mote_height_field_def field = mote_default_height_field(100, 3);
        field.position = (mote_vec3){-20, floor->y, -1};
        field.surface = surface;
        MUST(mote_world_set_height_field(world, &field));
    } else {
        mote_collision_callback_def callback = mote_default_collision_callback();
        callback.cast = cast_at_ground;
        callback.user = floor;
        callback.margin = 0.001F; // more than a step's fall at 240 Hz
        callback.surfaces = &surface;
        callback.surface_count = 1;
        MUST(mote_world_set_collision_callback(world, &callback));
    }
}

static mote_layer_def falling_layer(void) {
    mote_layer_def layer = quiet_layer(100, 0);
    layer.motion.gravity.y = -20;
    layer.report_collisions = layer.report_deaths = true;
    return layer;
}

// It lands at 14 a second after half a second, and so leaves at 7 and loses 0.25 * 21 sideways.
Test(level, a_floor_bounces_and_rubs_in_either_space) {
    for (int i = 0; i < 4 * PARTS; i++) {
        describe_case("case", i);
        mote_world_def def = mote_default_world();
        def.y_down = i / PARTS % 2;
        const float up = def.y_down ? -1 : 1;
        mote_layer_def layer = falling_layer();
        layer.dimensions = i < 2 * PARTS ? MOTE_2D : MOTE_3D;
        layer.motion.gravity.y = 0;
        layer.motion.collision_radius = 3;
        scene *s = scene_open(&def);
        scene_start(s, &layer, 1);
        ground floor = floor_for(up);
        lay(s->world, i % PARTS, &floor, (mote_level_surface){0.5F, 0.25F, false, 0});
        scene_throw(s, ORIGIN, (mote_vec3){10, -14 * up, 0});
        scene_run(s, 1, 13);
        EXPECT_VEC3(scene_only(s).velocity, 4.75, 7 * up, 0, 0.001);
        EXPECT_VEC3(scene_only(s).position, 5 + 4.75 / 2, -3.5 * up, 0, 0.01);
        cr_assert_eq(s->event_count, 1);
        EXPECT_VEC3(s->events[0].normal, 0, up, 0, 1e-6);
        EXPECT_VEC3(s->events[0].particle.position, 5, -7 * up, 0, 0.01);
        scene_close(s);
    }
}

Test(level, particles_slide_as_on_one_surface_with_no_events) {
    const float rates[] = {10, 60, 240};
    for (int i = 0; i < 3 * PARTS; i++) {
        describe_case("case", i);
        const mote_layer_def layer = falling_layer();
        scene *s = scene_play(&layer, 1);
        ground floor = floor_for(1);
        lay(s->world, i % PARTS, &floor, (mote_level_surface){0});
        for (int p = 0; p < 21; p++) { // from the very surface, at a seam
            scene_throw(s, (mote_vec3){0, -10, 0}, (mote_vec3){20 * (float)(p - 10), 0, 0});
        }
        scene_run(s, 2, rates[i / PARTS]);
        scene_step(s, 1);
        cr_assert_eq(scene_read(s, 0), 21);
        for (int p = 0; p < 21; p++) {
            EXPECT_VEC3(s->particles[p].position, 60 * (p - 10), -10, 0, 0.02);
        }
        EXPECT_EQUAL(s->event_count, 0);
        scene_close(s);
    }
}

// A fall of 10 takes a second.
Test(level, a_surface_or_a_layer_kills_and_starts_children_where_it_is_hit) {
    for (int i = 0; i < 2 * PARTS; i++) {
        describe_case("case", i);
        const mote_child splash = mote_default_child(MOTE_ON_COLLISION, 1, 3);
        mote_layer_def layers[] = {falling_layer(), quiet_layer(100, 0)};
        layers[0].children = &splash;
        layers[0].child_count = 1;
        layers[0].motion.kill_on_contact = i >= PARTS;
        layers[1].motion.world_colliders = false;
        scene *s = scene_play(layers, 2);
        ground floor = floor_for(1);
        lay(s->world, i % PARTS, &floor, (mote_level_surface){.kill = i < PARTS});
        MUST(mote_world_set_colliders(s->world, NULL, 0));
        scene_throw(s, ORIGIN, (mote_vec3){7, 0, 0});
        scene_run(s, 2, 47.5F);
        EXPECT_EQUAL(scene_read(s, 0), 0);
        cr_assert_eq(scene_count_events(s, MOTE_EVENT_DIED), 1);
        EXPECT_NEAR(s->events[0].particle.age, 1, 0.001);
        cr_assert_eq(scene_read(s, 1), 3);
        EXPECT_VEC3(s->particles[2].position, 7, -10, 0, 0.01);
        scene_close(s);
    }
}

Test(level, a_layer_hits_only_its_groups_and_only_what_is_still_there) {
    enum { HITS, MASKED, OPTED_OUT, REMOVED, CASES };
    for (int i = 0; i < CASES * PARTS; i++) {
        describe_case("case", i);
        mote_layer_def layer = falling_layer();
        layer.motion.collision_mask = i / PARTS == MASKED ? 0x7FFF : 0x8000;
        layer.motion.world_colliders = i / PARTS != OPTED_OUT;
        scene *s = scene_play(&layer, 1);
        scene_throw(s, ORIGIN, ORIGIN);
        scene_run(s, 0.5F, 60);
        ground floor = floor_for(1);
        lay(s->world, i % PARTS, &floor, (mote_level_surface){.group = 15});
        if (i / PARTS == REMOVED) {
            MUST(mote_world_set_tile_grid(s->world, NULL));
            MUST(mote_world_set_height_field(s->world, NULL));
            MUST(mote_world_set_collision_callback(s->world, NULL));
        }
        scene_run(s, 1.5F, 60);
        EXPECT_NEAR(scene_only(s).position.y, i / PARTS == HITS ? -10 : -40, 0.01);
        scene_close(s);
    }
}

Test(level, it_follows_the_origin_through_a_shift_and_a_restore) {
    for (int i = 0; i < 2 * CASTS; i++) {
        describe_case("case", i);
        const mote_layer_def layer = falling_layer();
        scene *s = scene_play(&layer, 1);
        scene_throw(s, ORIGIN, ORIGIN);
        static char saved[1 << 14];
        const size_t size = mote_world_snapshot_size(s->world);
        MUST(mote_world_snapshot(s->world, saved, sizeof saved));
        const bool is_laid_after = i >= CASTS;
        ground floor = floor_for(1);
        if (!is_laid_after) {
            lay(s->world, i % CASTS, &floor, (mote_level_surface){0});
        }
        MUST(mote_world_shift_origin(s->world, (mote_vec3){is_laid_after ? 500 : 5000, 300, 0}));
        if (is_laid_after) {
            floor.y -= 300;
            lay(s->world, i % CASTS, &floor, (mote_level_surface){0});
        }
        scene_run(s, 2, 60);
        EXPECT_NEAR(scene_only(s).position.y, -310, 0.01);
        MUST(mote_world_restore(s->world, saved, size));
        scene_run(s, 2, 60);
        EXPECT_VEC3(scene_only(s).position, 0, -10, 0, 0.01);
        scene_close(s);
    }
}

static uint64_t play_shower(mote_simd simd, int threads, int part) {
    mote_world_def def = mote_default_world();
    def.simd = simd;
    def.threads = threads;
    mote_layer_def layer = quiet_layer(100, 0);
    layer.dimensions = MOTE_3D;
    layer.launch.speed = (mote_range){0, 100};
    layer.launch.spread = 2 * PI;
    layer.motion.gravity.y = -200;
    scene *s = scene_open(&def);
    scene_start(s, &layer, 1);
    ground floor = floor_for(1);
    lay(s->world, part, &floor, mote_default_level_surface());
    if (part == HEIGHTS) {
        MUST(mote_world_set_heights(s->world, 22, 1, 4, 1, (const float[]){3, 9, -4, 6}));
    }
    scene_burst(s, 9000);
    scene_run(s, 0.4F, 20);
    const long calls = s->heap.calls;
    scene_step(s, 0.05F);
    EXPECT_EQUAL(s->heap.calls, calls);
    const uint64_t checksum = mote_world_checksum(s->world);
    scene_close(s);
    return checksum;
}

Test(threads, a_level_gives_the_same_bits_everywhere) {
    for (int part = 0; part < PARTS; part++) {
        cr_expect_eq(play_shower(MOTE_SIMD_AUTO, 3, part), play_shower(MOTE_SIMD_SCALAR, 1, part),
                     "part %d", part);
    }
}

// ---- The callback alone ----

Test(level, a_bad_hit_is_named_and_ignored) {
    const mote_vec3 up = {0, 1, 0};
    const struct {
        mote_hit hit;
        const char *cause;
    } cases[] = {{{.surface = 2, .normal = up}, "surface"},
                 {{.surface = -1, .normal = up}, "surface"},
                 {{.surface = 1, .normal = up, .fraction = NAN}, "fraction is NaN"},
                 {{.surface = 1, .normal = up, .fraction = 2}, "fraction"},
                 {{.surface = 1, .normal = {0, NAN, 0}}, "normal is NaN"},
                 {{.surface = 1}, "normal"},
                 {{.surface = 1, .normal = up, .depth = NAN}, "depth is NaN"},
                 {{.surface = 1, .normal = up, .velocity = {INFINITY, 0, 0}}, "velocity"}};
    for (int i = 0; i < MOTE_COUNT_OF(cases); i++) {
        describe_case("case", i);
        const mote_layer_def layer = falling_layer();
        scene *s = scene_play(&layer, 1);
        ground floor = {-5, 1, cases[i].hit};
        lay(s->world, CASTS, &floor, mote_default_level_surface());
        scene_throw(s, ORIGIN, ORIGIN);
        EXPECT_EQUAL(mote_world_update(s->world, 1), MOTE_ERROR_INVALID);
        EXPECT_TEXT(mote_world_error(s->world)->message, "collision callback");
        EXPECT_TEXT(mote_world_error(s->world)->message, cases[i].cause);
        scene_step(s, 1);
        EXPECT_VEC3(scene_only(s).position, 0, -40, 0, 0.01);
        scene_close(s);
    }
}

typedef struct piston {
    float x;
    mote_moves seen;
} piston;

static void cast_at_piston(void *user, const mote_moves *moves, mote_hit *hits) {
    piston *wall = user;
    wall->seen = *moves;
    for (int i = 0; i < moves->count; i++) {
        const float from = moves->from[i].x - wall->x;
        const float to = moves->to[i].x - wall->x;
        if (to < 0) {
            hits[i] = (mote_hit){
                1, from > 0 ? from / (from - to) : 0, {2, 0, 0}, fmaxf(-from, 0), {300, 0, 0}};
        }
    }
}

Test(level, the_callback_gets_batches_and_its_surfaces_hand_on_velocity) {
    const mote_layer_def layer = quiet_layer(100, 0);
    scene *s = scene_play(&layer, 1);
    piston wall = {.x = 0};
    mote_collision_callback_def callback = mote_default_collision_callback();
    callback.cast = cast_at_piston;
    callback.user = &wall;
    MUST(mote_world_set_collision_callback(s->world, &callback));
    for (int p = 0; p < 10; p++) {
        scene_throw(s, (mote_vec3){102, (float)p, 0}, ORIGIN);
    }
    scene_step(s, 0.01F);
    EXPECT_EQUAL(wall.seen.count, 10);
    EXPECT_EQUAL(wall.seen.emitter.index, s->emitter.index);
    EXPECT_VEC3(wall.seen.bounds.min, 102, 0, 0, 0);
    EXPECT_VEC3(wall.seen.bounds.max, 102, 9, 0, 0);
    for (int frame = 1; frame <= 60; frame++) {
        wall.x = 5 * (float)frame;
        scene_step(s, 1.0F / 60);
        scene_read(s, 0);
        cr_assert_geq(s->particles[9].position.x, wall.x);
    }
    EXPECT_VEC3(s->particles[9].velocity, 450, 0, 0, 0.01);
    scene_close(s);
}
