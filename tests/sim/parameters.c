// Parameters, and the settings that are bound to them.
#include "support/scene.h"

#include <stdlib.h>

enum { POWER, TEAM, GOAL, PARAMETERS };

// An effect whose first layer has one binding.
typedef struct bound_effect {
    mote_parameter parameters[PARAMETERS];
    mote_binding binding;
    mote_layer_def layers[2];
    mote_effect_def def;
} bound_effect;

static void bind(bound_effect *e, mote_layer_def layer, mote_bindable setting, int parameter) {
    e->parameters[POWER] = mote_default_parameter(MOTE_PARAMETER_NUMBER, "power");
    e->parameters[TEAM] = mote_default_parameter(MOTE_PARAMETER_COLOR, "team");
    e->parameters[GOAL] = mote_default_parameter(MOTE_PARAMETER_POINT, "goal");
    e->parameters[GOAL].point = (mote_vec3){10, 20, 0};
    e->binding = mote_default_binding(setting, parameter);
    e->layers[0] = layer;
    e->layers[0].bindings = &e->binding;
    e->layers[0].binding_count = 1;
    e->layers[1] = quiet_layer(10, 0);
    e->def = mote_default_effect(e->layers, 2);
    e->def.parameters = e->parameters;
    e->def.parameter_count = PARAMETERS;
}

static scene *play_bound(mote_layer_def layer, mote_bindable setting, int parameter) {
    bound_effect e;
    bind(&e, layer, setting, parameter);
    return scene_play_effect(&e.def);
}

static scene *play_with_power(mote_layer_def layer, mote_bindable setting, float power) {
    scene *s = play_bound(layer, setting, POWER);
    MUST(mote_emitter_set_number(s->world, s->emitter, "power", power));
    return s;
}

static mote_parameter get(scene *s, const char *name) {
    mote_parameter parameter;
    MUST(mote_emitter_get_parameter(s->world, s->emitter, name, &parameter));
    return parameter;
}

Test(parameters, a_rate_follows_its_number_from_the_next_step) {
    scene *s = play_bound(stream_layer(10, 100, 0), MOTE_BIND_RATE, POWER);
    const float powers[] = {3, 0, -1, 0.5F};
    const int totals[] = {40, 40, 40, 45};
    scene_run(s, 1, 60);
    EXPECT_EQUAL(scene_read(s, 0), 10);
    for (int i = 0; i < MOTE_COUNT_OF(powers); i++) {
        MUST(mote_emitter_set_number(s->world, s->emitter, "power", powers[i]));
        scene_run(s, 1, 60);
        EXPECT_EQUAL(scene_read(s, 0), totals[i]);
    }
    scene_close(s);
}

Test(parameters, scale_bursts_sub_emitters_and_emission_by_distance) {
    const mote_burst bursts[] = {mote_default_burst(0, 10), mote_default_burst(0, 100)};
    mote_layer_def layer = quiet_layer(10, 0);
    layer.emission.bursts = bursts;
    layer.emission.burst_count = 2;
    bound_effect e;
    bind(&e, layer, MOTE_BIND_BURST_COUNT, POWER);
    e.binding.item = 1;
    e.parameters[POWER].number = 0.25F;
    scene *s = scene_play_effect(&e.def);
    scene_step(s, 0.01F);
    EXPECT_EQUAL(scene_read(s, 0), 10 + 25);
    scene_close(s);

    const mote_child child = mote_default_child(MOTE_ON_BIRTH, 1, 4);
    layer = shot_layer(10, 0);
    layer.children = &child;
    layer.child_count = 1;
    s = play_with_power(layer, MOTE_BIND_CHILD_COUNT, 3);
    scene_step(s, 0.01F);
    EXPECT_EQUAL(scene_read(s, 1), 12);
    scene_close(s);

    layer = quiet_layer(10, 0);
    layer.emission.per_distance = 1;
    s = play_with_power(layer, MOTE_BIND_PER_DISTANCE, 2);
    scene_travel(s, (mote_vec3){50, 0, 0}, 1, 60);
    EXPECT_NEAR(scene_read(s, 0), 100, 1);
    scene_close(s);
}

Test(parameters, lifetime_speed_and_shape_are_those_at_birth) {
    const mote_vec3 point = {0, 5, 0};
    mote_layer_def layer = shot_layer(2, 10);
    layer.shape.kind = MOTE_SHAPE_POINTS;
    layer.shape.points = &point;
    layer.shape.point_count = 1;
    const mote_bindable settings[] = {MOTE_BIND_LIFETIME, MOTE_BIND_SPEED, MOTE_BIND_SHAPE_SCALE};
    for (int i = 0; i < MOTE_COUNT_OF(settings); i++) {
        scene *s = play_with_power(layer, settings[i], 3);
        scene_run(s, 0.5F, 60);
        MUST(mote_emitter_set_number(s->world, s->emitter, "power", 0));
        scene_run(s, 0.5F, 60);
        EXPECT_NEAR(scene_only(s).lifetime, i == 0 ? 6 : 2, 1e-6);
        EXPECT_VEC3(scene_only(s).position, i == 1 ? 30 : 10, i == 2 ? 15 : 5, 0, 1e-3);
        scene_close(s);
    }
}

Test(parameters, a_lifetime_shorter_than_a_step_still_has_its_death) {
    mote_layer_def layer = stream_layer(100, 2, 0);
    layer.report_deaths = true;
    scene *s = play_with_power(layer, MOTE_BIND_LIFETIME, 0.001F);
    scene_run(s, 1, 20);
    EXPECT_EQUAL(scene_count_events(s, MOTE_EVENT_DIED), 100);
    scene_close(s);
}

Test(parameters, gravity_and_forces_change_under_living_particles) {
    mote_force wind = mote_default_force(MOTE_FORCE_WIND);
    wind.strength = 4;
    mote_layer_def layer = shot_layer(10, 0);
    layer.motion.gravity.y = -10;
    for (int of_wind = 0; of_wind < 2; of_wind++) {
        layer.motion.forces = &wind;
        layer.motion.force_count = of_wind;
        scene *s = play_bound(layer, of_wind ? MOTE_BIND_FORCE_STRENGTH : MOTE_BIND_GRAVITY, POWER);
        scene_run(s, 1, 60);
        MUST(mote_emitter_set_number(s->world, s->emitter, "power", -3));
        scene_run(s, 1, 60);
        EXPECT_VEC3(scene_only(s).velocity, of_wind ? 4 - 12 : 0, of_wind ? -20 : -10 + 30, 0,
                    1e-3);
        scene_close(s);
    }
}

Test(parameters, a_point_is_the_emitters_until_it_is_set_in_the_world) {
    const mote_force pull = mote_default_force(MOTE_FORCE_ATTRACTOR);
    mote_layer_def layer = shot_layer(10, 0);
    layer.motion.forces = &pull;
    layer.motion.force_count = 1;
    for (int is_set = 0; is_set < 2; is_set++) {
        scene *s = play_bound(layer, MOTE_BIND_FORCE_POSITION, GOAL);
        if (is_set) {
            MUST(mote_emitter_set_point(s->world, s->emitter, "goal", (mote_vec3){130, -40, 0}));
        }
        MUST(mote_emitter_teleport_transform(s->world, s->emitter,
                                             mote_transform_at((mote_vec3){100, 0, 0}, PI / 2)));
        MUST(mote_world_shift_origin(s->world, (mote_vec3){60, 0, 0}));
        const mote_vec3 way = is_set ? (mote_vec3){30, -40, 0} : (mote_vec3){-20, 10, 0};
        const double distance = vec3_length(way);
        EXPECT_VEC3(get(s, "goal").point, 40 + way.x, way.y, 0, 1e-4);
        scene_run(s, 1, 60);
        EXPECT_VEC3(scene_only(s).velocity, way.x / distance, way.y / distance, 0, 1e-4);
        scene_close(s);
    }
}

Test(parameters, each_emitter_has_its_own_look_in_one_run) {
    mote_layer_def layer = shot_layer(10, 0);
    layer.look.red = mote_constant(0.5F);
    bound_effect e;
    bind(&e, layer, MOTE_BIND_SIZE, POWER);
    const mote_binding bindings[] = {mote_default_binding(MOTE_BIND_SIZE, POWER),
                                     mote_default_binding(MOTE_BIND_ALPHA, POWER),
                                     mote_default_binding(MOTE_BIND_GRADIENT, TEAM)};
    e.layers[0].bindings = bindings;
    e.layers[0].binding_count = MOTE_COUNT_OF(bindings);
    scene *s = scene_play_effect(&e.def);
    mote_emitter_create(s->world, s->effect, ORIGIN);
    scene_step(s, 0.1F);
    MUST(mote_emitter_set_number(s->world, s->emitter, "power", 0.5F));
    MUST(mote_emitter_set_color(s->world, s->emitter, "team", (mote_color){0.5F, 0, 1, 0.8F}));
    EXPECT_COLOR(scene_only(s).color, 0.25, 0, 1, 0.4);
    const mote_camera camera = mote_camera_2d(-100, 100, -100, 100);
    mote_export out;
    MUST(mote_world_export(s->world, &camera, &out));
    cr_assert(out.run_count == 1 && out.runs[0].sprite_count == 2);
    EXPECT_NEAR(out.runs[0].sprites[3], 4, 0.01);
    EXPECT_NEAR(out.runs[0].sprites[MOTE_SPRITE_FLOATS + 3], 8, 0.01);
    cr_expect_neq(out.runs[0].sprite_colors[0], out.runs[0].sprite_colors[1]);
    scene_close(s);
}

Test(parameters, children_inherit_a_bound_colour_but_not_the_tint_twice) {
    mote_child child = mote_default_child(MOTE_ON_BIRTH, 1, 1);
    child.inherit_color = true;
    mote_layer_def layer = shot_layer(10, 0);
    layer.children = &child;
    layer.child_count = 1;
    scene *s = play_bound(layer, MOTE_BIND_GRADIENT, TEAM);
    MUST(mote_emitter_set_color(s->world, s->emitter, "team", (mote_color){0.5F, 1, 0, 1}));
    MUST(mote_emitter_set_tint(s->world, s->emitter, (mote_color){1, 0.5F, 1, 1}));
    scene_step(s, 0.1F);
    cr_assert_eq(scene_read(s, 1), 1);
    EXPECT_COLOR(s->particles[0].color, 0.5, 0.5, 0, 1);
    scene_close(s);
}

Test(parameters, of_each_kind_are_added_to_the_user_floats) {
    mote_layer_def layer = shot_layer(10, 0);
    layer.user[0] = exactly(100);
    const float wanted[PARAMETERS][4] = {{107, 0, 0, 0}, {100.5F, 0.25F, 0, 1}, {110, 20, 0, 0}};
    for (int parameter = 0; parameter < PARAMETERS; parameter++) {
        scene *s = play_bound(layer, MOTE_BIND_USER_0, parameter);
        scene_step(s, 0.1F);
        MUST(mote_emitter_set_number(s->world, s->emitter, "power", 7));
        MUST(mote_emitter_set_color(s->world, s->emitter, "team", (mote_color){0.5F, 0.25F, 0, 1}));
        for (int i = 0; i < 4; i++) {
            EXPECT_EQUAL(scene_only(s).user[i], wanted[parameter][i]);
        }
        scene_close(s);
    }
}

Test(parameters, values_last_through_a_reset_an_update_and_a_snapshot) {
    bound_effect e;
    bind(&e, shot_layer(10, 0), MOTE_BIND_SIZE, POWER);
    scene *s = scene_play_effect(&e.def);
    MUST(mote_emitter_set_number(s->world, s->emitter, "power", 5));
    MUST(mote_emitter_set_point(s->world, s->emitter, "goal", (mote_vec3){1, 2, 3}));
    MUST(mote_emitter_reset(s->world, s->emitter, 1));

    e.parameters[TEAM] = e.parameters[POWER]; // it moves, and is given a limit
    e.parameters[TEAM].limit = (mote_range){0, 4};
    e.parameters[POWER] = mote_default_parameter(MOTE_PARAMETER_NUMBER, "team");
    e.binding.parameter = TEAM;
    MUST(mote_effect_update(s->world, s->effect, &e.def, NULL));
    EXPECT_EQUAL(get(s, "team").number, 1);
    scene_step(s, 0.1F);

    const size_t size = mote_world_snapshot_size(s->world);
    void *saved = malloc(size);
    MUST(mote_world_snapshot(s->world, saved, size));
    MUST(mote_emitter_unset_parameter(s->world, s->emitter, "power"));
    EXPECT_EQUAL(scene_only(s).width, 8);
    MUST(mote_world_shift_origin(s->world, (mote_vec3){50, 0, 0}));
    MUST(mote_world_restore(s->world, saved, size));
    EXPECT_EQUAL(scene_only(s).width, 32);
    EXPECT_VEC3(get(s, "goal").point, 1, 2, 3, 0);
    free(saved);
    scene_close(s);
}

Test(parameters, a_wrong_name_kind_or_value_is_refused_and_named) {
    scene *s = play_with_power(shot_layer(1, 0), MOTE_BIND_SIZE, 2);
    const char *message = mote_world_error(s->world)->message;
    cr_expect_eq(mote_emitter_set_number(s->world, s->emitter, "pwoer", 1), MOTE_ERROR_INVALID);
    EXPECT_TEXT(message, "no parameter named \"pwoer\"; it has \"power\", \"team\", \"goal\"");
    cr_expect_eq(mote_emitter_set_point(s->world, s->emitter, "power", ORIGIN), MOTE_ERROR_INVALID);
    EXPECT_TEXT(message, "\"power\" is a number, not a point");
    cr_expect_eq(mote_emitter_set_number(s->world, s->emitter, "power", NAN), MOTE_ERROR_INVALID);
    EXPECT_TEXT(message, "power");
    cr_expect_eq(mote_emitter_unset_parameter(s->world, s->emitter, NULL), MOTE_ERROR_INVALID);
    cr_expect_eq(mote_emitter_set_number(s->world, (mote_emitter){0}, "power", 1),
                 MOTE_ERROR_STALE);
    EXPECT_EQUAL(get(s, "power").number, 2);
    scene_close(s);
}

Test(parameters, a_wrong_declaration_or_binding_is_refused_and_named) {
    const char *const causes[] = {
        "parameters[1].name is empty", "\"power\", which an earlier one has",
        "bindings[0].parameter is 3",  "\"team\", a color, but look.size takes a number",
        "bindings[0].item is 0",       "look.size, which is bound already"};
    const mote_binding twice[] = {mote_default_binding(MOTE_BIND_SIZE, POWER),
                                  mote_default_binding(MOTE_BIND_SIZE, POWER)};
    bound_effect e[MOTE_COUNT_OF(causes)];
    for (int i = 0; i < MOTE_COUNT_OF(causes); i++) {
        bind(&e[i], shot_layer(1, 0), MOTE_BIND_SIZE, POWER);
    }
    e[0].parameters[TEAM].name = NULL;
    e[1].parameters[TEAM].name = "power";
    e[2].binding.parameter = PARAMETERS;
    e[3].binding.parameter = TEAM;
    e[4].binding.setting = MOTE_BIND_FORCE_STRENGTH;
    e[5].layers[0].bindings = twice;
    e[5].layers[0].binding_count = 2;
    scene *s = scene_open(NULL);
    for (int i = 0; i < MOTE_COUNT_OF(causes); i++) {
        cr_expect_null(mote_effect_create(s->world, &e[i].def, NULL));
        EXPECT_TEXT(mote_world_error(s->world)->message, causes[i]);
    }
    scene_close(s);
}

Test(parameters, a_point_is_where_a_shape_spawns_however_its_emitter_moves) {
    scene *s = play_bound(stream_layer(100, 10, 0), MOTE_BIND_SHAPE_OFFSET, GOAL);
    scene_step(s, 0.001F);
    EXPECT_VEC3(scene_only(s).position, 10, 20, 0, 1e-5);
    MUST(mote_emitter_set_point(s->world, s->emitter, "goal", (mote_vec3){-5, 7, 0}));
    scene_travel(s, (mote_vec3){300, 0, 0}, 0.5F, 20);
    cr_assert_gt(scene_read(s, 0), 40);
    for (int i = 1; i < s->count; i++) {
        EXPECT_VEC3(s->particles[i].position, -5, 7, 0, 1e-4);
    }
    scene_close(s);
}
