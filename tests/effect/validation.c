// Validating and copying an effect's definition.
#include "support/digest.h"
#include "support/random_effect.h"
#include "support/scene.h"
#include "support/walk.h"

#include <string.h>

enum { SEEDS = 400, MOST_FIELDS = 512 };

static void expect_refused(mote_world *world, const mote_effect_def *def, mote_result code,
                           const char *cause) {
    mote_error error = {0};
    cr_expect_null(mote_effect_create(world, def, &error), "a bad %s was accepted", cause);
    EXPECT_EQUAL(error.code, code);
    EXPECT_TEXT(error.message, cause);
    cr_expect_str_eq(mote_world_error(world)->message, error.message);
}

static void expect_layer_refused(mote_layer_def layer, mote_result code, const char *cause) {
    scene *s = scene_open(NULL);
    const mote_layer_def layers[] = {mote_default_layer(), layer};
    mote_effect_def def = mote_default_effect(layers, 2);
    expect_refused(s->world, &def, code, cause);
    EXPECT_TEXT(mote_world_error(s->world)->message, "layers[1]");
    scene_close(s);
}

// The fields met so far, each with the first value that it had and whether it has had another.
typedef struct coverage {
    const mote_field *fields[MOST_FIELDS];
    uint64_t first_values[MOST_FIELDS];
    bool varied[MOST_FIELDS];
    unsigned choices[MOST_FIELDS];
    int count;
    scene *scene;
    mote_effect_def *def;
} coverage;

// Returns the field's place, which is `count` - 1 if it is new.
static int note_field(coverage *c, const mote_field *field, bool *is_new) {
    int i = 0;
    while (i < c->count && c->fields[i] != field) {
        i++;
    }
    cr_assert_lt(i, MOST_FIELDS);
    *is_new = i == c->count;
    c->count += *is_new;
    c->fields[i] = field;
    return i;
}

static uint64_t leading_value(const setting *s) {
    uint64_t value = 0;
    switch (s->field->type) {
    case MOTE_FIELD_BOOL:
        return *(bool *)s->value;
    case MOTE_FIELD_TEXT:
        return *(const char **)s->value ? strlen(*(const char **)s->value) : 0;
    case MOTE_FIELD_LIST:
    case MOTE_FIELD_POINTS:
    case MOTE_FIELD_PER_VERTEX:
    case MOTE_FIELD_TRIANGLES:
        return (uint64_t)mote_field_count(s->field, s->owner);
    case MOTE_FIELD_CURVE:
    case MOTE_FIELD_GRADIENT:
        return (uint64_t)((mote_curve *)s->value)->count;
    default:
        memcpy(&value, s->value, sizeof(float));
        return value;
    }
}

static void count_setting(void *user, const setting *s) {
    coverage *c = user;
    bool is_new = false;
    int i = note_field(c, s->field, &is_new);
    c->first_values[i] = is_new ? leading_value(s) : c->first_values[i];
    c->varied[i] = c->varied[i] || leading_value(s) != c->first_values[i];
    c->choices[i] |= s->field->type == MOTE_FIELD_ENUM ? 1U << *(int *)s->value : 0;
}

// The property tests are only as wide as this.
Test(validation, random_effects_are_valid_and_reach_every_setting_and_choice) {
    coverage c = {.scene = scene_open(NULL)};
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        random_effect made = random_effect_make(seed, NULL, 0);
        mote_error error = {0};
        mote_effect *effect = mote_effect_create(c.scene->world, &made.def, &error);
        cr_assert(effect, "seed %u: %s", seed, error.message);
        mote_effect_destroy(c.scene->world, effect);
        walk_settings(&made.def, count_setting, &c);
        random_effect_release(&made);
    }
    cr_expect_gt(c.count, 130);
    for (int i = 0; i < c.count; i++) {
        cr_expect(c.varied[i], "%s never varies", c.fields[i]->name);
        for (int k = 0; c.fields[i]->choices && c.fields[i]->choices[k].name; k++) {
            cr_expect(c.choices[i] >> k & 1, "%s is never picked", c.fields[i]->choices[k].name);
        }
    }
    scene_close(c.scene);
}

// Visits the settings of random effects, each field the first time that it is met.
static void try_each_field(void (*visit)(void *user, const setting *s)) {
    coverage c = {.scene = scene_open(NULL)};
    for (uint32_t seed = 0; seed < 20; seed++) {
        random_effect made = random_effect_make(seed, NULL, 0);
        c.def = &made.def;
        walk_settings(&made.def, visit, &c);
        random_effect_release(&made);
    }
    cr_expect_gt(c.count, 130);
    scene_close(c.scene);
}

// Gives the setting each number in turn, and then its own value back.
static void try_numbers(coverage *c, const setting *s, const double *numbers, int count,
                        void (*check)(coverage *c, const setting *s)) {
    bool is_new = false;
    note_field(c, s->field, &is_new);
    size_t size = setting_size(s);
    mote_value saved;
    memcpy(&saved, s->value, size);
    for (int i = 0; is_new && i < count; i++) {
        describe_case(s->path, numbers[i]);
        if (setting_assign(s, numbers[i])) {
            check(c, s);
        }
    }
    memcpy(s->value, &saved, size);
}

static void check_refused(coverage *c, const setting *s) {
    expect_refused(c->scene->world, c->def, MOTE_ERROR_INVALID, s->path);
}

static void try_invalid_numbers(void *user, const setting *s) {
    double above = s->field->type == MOTE_FIELD_ENUM ? 99 : 2 * s->field->max + 1;
    const double wrong[] = {NAN, INFINITY, -INFINITY, -2 * fabs(s->field->min) - 1, above};
    try_numbers(user, s, wrong, MOTE_COUNT_OF(wrong), check_refused);
}

Test(validation, nan_infinity_and_numbers_out_of_range_name_their_field) {
    try_each_field(try_invalid_numbers);
}

// Some edges break a rule that spans fields, such as a direction of zero, and may be refused.
static void check_playable(coverage *c, const setting *s) {
    mote_world *world = c->scene->world;
    mote_effect *effect = mote_effect_create(world, c->def, NULL);
    if (effect) {
        c->scene->emitter = mote_emitter_create(world, effect, ORIGIN);
        scene_travel(c->scene, (mote_vec3){5, 0, 0}, 0.6F, 20);
        cr_expect(is_all_finite(world, c->scene->emitter), "%s at an edge", s->path);
        MUST(mote_emitter_destroy(world, c->scene->emitter));
        mote_effect_destroy(world, effect);
    }
}

static void try_limits(void *user, const setting *s) {
    const double edges[] = {s->field->min, s->field->max, 1e-30};
    try_numbers(user, s, edges, MOTE_COUNT_OF(edges), check_playable);
}

Test(validation, any_setting_at_its_limit_plays_finitely) {
    try_each_field(try_limits);
}

Test(validation, a_reversed_range_says_so) {
    mote_layer_def layer = mote_default_layer();
    layer.lifetime = (mote_range){3, 1};
    expect_layer_refused(layer, MOTE_ERROR_INVALID, "lifetime is reversed");
    layer = mote_default_layer();
    layer.look.size = mote_random(3, 1);
    expect_layer_refused(layer, MOTE_ERROR_INVALID, "look.size.from is reversed");
}

Test(validation, curves_and_gradients_must_be_in_order_and_in_range) {
    const mote_key wrong_keys[][2] = {{{0.5F, 0}, {0.4F, 0}}, {{0, 0}, {2, 0}}, {{0, 0}, {1, NAN}}};
    const mote_stop wrong_stops[][2] = {{{.time = 0.5F}, {.time = 0.4F}},
                                        {{.time = 0}, {.time = NAN}},
                                        {{.time = 0}, {1, {255, 0, 0, 1}}}};
    for (int i = 0; i < 3; i++) {
        mote_layer_def layer = mote_default_layer();
        layer.motion.drag = mote_curved(1, 1, wrong_keys[i], 2);
        expect_layer_refused(layer, MOTE_ERROR_INVALID, "motion.drag.curve");
        layer = mote_default_layer();
        layer.look.gradient = (mote_gradient){wrong_stops[i], 2};
        expect_layer_refused(layer, MOTE_ERROR_INVALID, "look.gradient");
    }
}

Test(validation, a_list_too_long_is_refused_unread_and_a_missing_one_too) {
    const mote_burst burst = mote_default_burst(0, 1);
    mote_layer_def layer = mote_default_layer();
    layer.emission.burst_count = 1;
    expect_layer_refused(layer, MOTE_ERROR_INVALID, "emission.bursts");
    layer.emission.bursts = &burst;
    layer.emission.burst_count = MOTE_MAX_BURSTS + 1;
    expect_layer_refused(layer, MOTE_ERROR_LIMIT, "emission.bursts");

    scene *s = scene_open(NULL);
    mote_effect_def def = mote_default_effect(&layer, MOTE_MAX_LAYERS + 1);
    expect_refused(s->world, &def, MOTE_ERROR_LIMIT, "layers");
    def.layer_count = 0;
    expect_refused(s->world, &def, MOTE_ERROR_INVALID, "layers");
    expect_refused(s->world, NULL, MOTE_ERROR_INVALID, "NULL");
    scene_close(s);
}

Test(validation, rules_across_fields_name_one_of_them) {
    const mote_vec3 points[3] = {{0, 0, 0}};
    mote_child child = mote_default_child(MOTE_ON_INTERVAL, 0, 1);
    child.at = 0;
    mote_layer_def layers[6];
    for (int i = 0; i < MOTE_COUNT_OF(layers); i++) {
        layers[i] = mote_default_layer();
    }
    layers[0].emission.loop = true;
    layers[0].emission.duration = exactly(0);
    layers[1].shape.kind = MOTE_SHAPE_POINTS;
    layers[2].shape.kind = MOTE_SHAPE_LINES;
    layers[2].shape.points = points;
    layers[2].shape.point_count = 3;
    layers[3].children = &child;
    layers[3].child_count = 1;
    layers[4].launch.direction = ORIGIN;
    layers[5].look.material = MOTE_NO_MATERIAL;
    const char *causes[] = {"emission.duration", "shape.points",     "shape.points",
                            "children[0].at",    "launch.direction", "look.material"};
    for (int i = 0; i < MOTE_COUNT_OF(layers); i++) {
        expect_layer_refused(layers[i], MOTE_ERROR_INVALID, causes[i]);
    }
}

Test(validation, a_cycle_or_too_deep_a_chain_of_children_is_refused) {
    enum { LAYERS = MOTE_MAX_CHILD_DEPTH + 2 };
    mote_layer_def layers[LAYERS];
    mote_child children[LAYERS];
    for (int i = 0; i < LAYERS; i++) {
        children[i] = mote_default_child(MOTE_ON_DEATH, i + 1, 1);
        layers[i] = mote_default_layer();
        layers[i].children = &children[i];
        layers[i].child_count = i + 1 < LAYERS;
    }
    scene *s = scene_open(NULL);
    mote_effect_def def = mote_default_effect(layers, LAYERS);
    expect_refused(s->world, &def, MOTE_ERROR_LIMIT, "children");
    def.layer_count = 2;
    for (int back = 0; back < 2; back++) {
        children[1].layer = back;
        expect_refused(s->world, &def, MOTE_ERROR_LIMIT, "cycle");
    }
    scene_close(s);
}

Test(copying, an_effect_owns_all_that_it_was_given) {
    char name[] = "flash";
    mote_key key = {0, 5};
    mote_vec3 point = {1, 2, 0};
    mote_layer_def layer = shot_layer(1, 0);
    layer.name = name;
    layer.look.size = mote_curved(1, 1, &key, 1);
    layer.shape.kind = MOTE_SHAPE_POINTS;
    layer.shape.points = &point;
    layer.shape.point_count = 1;
    scene *s = scene_play(&layer, 1);
    name[0] = 'c';
    key.value = point.x = 0;
    scene_step(s, 0.1F);
    cr_expect_str_eq(mote_effect_get(s->effect)->layers[0].name, "flash");
    EXPECT_EQUAL(scene_only(s).width, 5);
    EXPECT_EQUAL(scene_only(s).position.x, 1);
    scene_close(s);
}
