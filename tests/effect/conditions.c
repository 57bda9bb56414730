// The table's conditions agree with the simulator: a setting that it says does not apply changes
// neither the particles, their events nor what is drawn.
#include "support/digest.h"
#include "support/random_effect.h"
#include "support/scene.h"

#include "effect/fields.h"

#include <stdio.h>

enum { SEEDS = 400, MOST_PARTICLES = 4000, MOST_CLAIMS = 1024, MATERIALS = 4 };

// ---- Playing ----

#define REFUSED 0U // in place of a hash, for an effect that is not valid

// The direction of a speed of 0 decides only between 0 and -0, whose bits differ.
static void clear_negative_zeros(mote_vec3 *v) {
    *v = (mote_vec3){v->x + 0.0F, v->y + 0.0F, v->z + 0.0F};
}

static void add_event(void *user, mote_world *world, const mote_event *event) {
    (void)world;
    mote_event plain = *event;
    clear_negative_zeros(&plain.particle.velocity);
    *(uint64_t *)user += digest_event(0, &plain); // in any order, as layers may run in any
}

static const mote_material_def *find_material(const void *world, mote_material id) {
    return mote_material_get(world, id);
}

// Every such world gives its materials the same ids.
static mote_world *open_world(uint64_t *events, mote_material materials[MATERIALS]) {
    static const uint8_t pixels[16 * 12 * 4];
    const mote_image image = {16, 12, pixels, NULL};
    mote_world_def def = mote_default_world();
    def.on_event = add_event;
    def.user = events;
    mote_world *world = mote_world_create(&def, NULL);
    mote_material_def material = mote_default_material();
    material.images = &image;
    material.image_count = 1;
    materials[0] = MOTE_DOT;
    materials[1] = mote_material_create(world, &material, NULL);
    material.columns = material.rows = 4;
    materials[2] = mote_material_create(world, &material, NULL);
    material.rows = 3;
    materials[3] = mote_material_create(world, &material, NULL);
    return world;
}

// A hash of all that can be seen of an effect on an emitter that moves, turns and scales, among
// the world's own force and collider.
static uint64_t play(const mote_effect_def *def, uint32_t seed) {
    static mote_particle particles[MOST_PARTICLES];
    uint64_t hash = 0;
    mote_material materials[MATERIALS];
    mote_world *world = open_world(&hash, materials);
    dice d = dice_seeded(seed);
    const mote_force force = random_force(&d);
    const mote_collider collider = random_collider(&d);
    MUST(mote_world_set_forces(world, &force, 1));
    MUST(mote_world_set_colliders(world, &collider, 1));
    mote_effect *effect = mote_effect_create(world, def, NULL);
    if (!effect) {
        mote_world_destroy(world);
        return REFUSED;
    }
    mote_emitter emitter = mote_emitter_create(world, effect, ORIGIN);
    for (int part = 0; part < 3; part++) {
        mote_transform transform = random_transform(&d);
        MUST(mote_emitter_move_transform(world, emitter, transform));
        MUST(mote_world_update(world, 0.33F));
        int64_t count =
            mote_emitter_read(world, emitter, MOTE_ALL_LAYERS, particles, MOST_PARTICLES);
        cr_assert(count >= 0 && count <= MOST_PARTICLES);
        for (int i = 0; i < count; i++) {
            clear_negative_zeros(&particles[i].velocity);
        }
        hash = mote_hash_bytes(hash ^ digest_export(world), particles,
                               (size_t)count * sizeof *particles);
    }
    mote_world_destroy(world);
    return hash;
}

// ---- Changing settings ----

// That one field, or a part of it, has no effect when one condition fails.
typedef struct claim {
    const mote_field *field;
    const mote_condition *condition;
    bool tested;
} claim;

typedef struct changer {
    dice dice;
    const mote_material *materials;
    int changes_left;
    claim *probed;  // when not NULL, this alone is changed, and only where its condition holds
    char last[128]; // the last change
    claim claims[MOST_CLAIMS];
    int claim_count;
} changer;

static float new_number(changer *c, const mote_field *field) {
    return dice_float(&c->dice, (float)field->slider_min, (float)field->slider_max);
}

static void change_choice(const mote_field *field, int *choice) {
    *choice = field->choices[*choice + 1].name ? *choice + 1 : 0;
}

// The curve stays, since emission is integrated in pieces that end at the keys of all its curves.
static void change_value(mote_value *value, float from, float to) {
    mote_curve curve = value->curve;
    *value = mote_ramp(from, to);
    value->curve = curve;
}

// Gives a field another valid value. A list only loses its items; the random effects supply them.
static void change(changer *c, const mote_field *field, char *owner) {
    static const mote_key key = {0, 0.5F};
    static const mote_stop stop = {0, {0.25F, 0.5F, 0.75F, 0.5F}};
    static const mote_vec3 points[] = {{1, 2, 3}, {40, 50, 60}};
    static const uint32_t triangle[] = {0, 1, 1};
    void *place = owner + field->offset;
    float numbers[3];
    for (int i = 0; i < 3; i++) {
        numbers[i] = new_number(c, field);
    }
    mote_range range = {fminf(numbers[0], numbers[1]), fmaxf(numbers[0], numbers[1])};
    switch (field->type) {
    case MOTE_FIELD_BOOL:
        *(bool *)place = !*(bool *)place;
        break;
    case MOTE_FIELD_INT:
        *(int *)place = (int)numbers[0];
        break;
    case MOTE_FIELD_ENUM:
        change_choice(field, place);
        break;
    case MOTE_FIELD_FLOAT:
    case MOTE_FIELD_VEC3:
        memcpy(place, numbers, mote_plain_size(field));
        break;
    case MOTE_FIELD_RANGE:
        *(mote_range *)place = range;
        break;
    case MOTE_FIELD_VALUE:
        change_value(place, numbers[0], numbers[1]);
        break;
    case MOTE_FIELD_CURVE:
        *(mote_curve *)place = (mote_curve){&key, 1};
        break;
    case MOTE_FIELD_GRADIENT:
        *(mote_gradient *)place = (mote_gradient){&stop, 1};
        break;
    case MOTE_FIELD_COLOR:
        *(mote_color *)place = stop.color;
        break;
    case MOTE_FIELD_MATERIAL:
        *(mote_material *)place = c->materials[dice_int(&c->dice, 0, MATERIALS - 1)];
        break;
    case MOTE_FIELD_POINTS:
        mote_field_set_items(field, owner, points, MOTE_COUNT_OF(points));
        break;
    case MOTE_FIELD_IMAGE: {
        static const uint8_t pixels[] = {9, 99, 199, 255, 0, 0, 0, 0};
        *(mote_image *)place = (mote_image){2, 1, pixels, NULL};
        break;
    }
    case MOTE_FIELD_TRIANGLES:
        mote_field_set_items(field, owner, triangle, 1);
        break;
    case MOTE_FIELD_PER_VERTEX:
    case MOTE_FIELD_LIST:
        mote_field_set_items(field, owner, NULL, 0);
        break;
    case MOTE_FIELD_RECORD:
        for (int i = 0; i < field->record->field_count; i++) {
            change(c, &field->record->fields[i], place);
        }
        break;
    default:
        cr_assert_fail("this test cannot yet change a field of %s's type", field->name);
    }
}

static void change_part(changer *c, const mote_field *field, float *parts, int part) {
    float number = new_number(c, field);
    bool in_order =
        field->type == MOTE_FIELD_VEC3 || (part == 0 ? number <= parts[1] : number >= parts[0]);
    parts[part] = in_order ? number : parts[1 - part];
}

// Changes where a value or gradient ends, but not where it starts.
static void change_end(changer *c, const mote_field *field, void *place) {
    if (field->type == MOTE_FIELD_GRADIENT) {
        const mote_gradient *gradient = place;
        mote_stop *last =
            gradient->count > 1 ? (mote_stop *)&gradient->stops[gradient->count - 1] : NULL;
        if (last && last[-1].time > 0) {
            last->color = dice_color(&c->dice);
        }
        return;
    }
    mote_value *value = place;
    if (value->curve.count == 0) {
        value->to.min = value->to.max = new_number(c, field);
        value->change = MOTE_CHANGE_TO;
    }
}

static bool should_change(changer *c, const mote_field *field, const mote_condition *condition,
                          const mote_scope *in) {
    if (!condition) {
        return false;
    }
    claim *made = c->claims;
    while (made < c->claims + c->claim_count &&
           (made->field != field || made->condition != condition)) {
        made++;
    }
    if (made == c->claims + c->claim_count) {
        cr_assert_lt(c->claim_count, MOST_CLAIMS);
        c->claims[c->claim_count++] = (claim){field, condition, false};
    }
    bool wanted = c->probed ? made == c->probed && condition->holds(in) : !condition->holds(in);
    if (!wanted || c->changes_left == 0) {
        return false;
    }
    c->changes_left--;
    made->tested = true;
    snprintf(c->last, sizeof c->last, "%.30s, which needs %.80s", field->name, condition->text);
    return true;
}

static void change_record(changer *c, const mote_record *record, mote_scope in, void *item);

static void change_field(changer *c, const mote_field *field, const mote_scope *in, char *owner) {
    void *place = owner + field->offset;
    for (int i = 0; i < MOTE_MOST_CONDITIONS; i++) {
        if (should_change(c, field, field->needs[i], in)) {
            change(c, field, owner);
        }
    }
    for (int i = 0; i < 3; i++) {
        if (should_change(c, field, field->part_needs[i], in)) {
            change_part(c, field, place, i);
        }
    }
    // Over an endless cycle a value does creep, by a billionth a second, which is tested below.
    if (field->change_needs == &mote_needs_particles &&
        should_change(c, field, field->change_needs, in)) {
        change_end(c, field, place);
    }
    if (field->type == MOTE_FIELD_RECORD) {
        change_record(c, field->record, *in, place);
    }
    for (int i = 0; field->type == MOTE_FIELD_LIST && i < mote_field_count(field, owner); i++) {
        change_record(c, field->record, *in, (void *)mote_field_item(field, owner, i));
    }
}

// Each condition is asked of the effect as the changes before it have left it.
static void change_record(changer *c, const mote_record *record, mote_scope in, void *item) {
    in.owner = item;
    in.layer = record == &mote_layer_record ? item : in.layer;
    for (int i = 0; i < record->field_count; i++) {
        change_field(c, &record->fields[i], &in, item);
    }
}

// ---- The tests ----

// A random effect, with some of the mistakes that the generator avoids.
static random_effect make_effect(uint32_t seed, const mote_material *materials) {
    random_effect made = random_effect_make(seed, materials, MATERIALS);
    dice d = dice_seeded(~seed);
    for (int i = 0; i < made.def.layer_count; i++) {
        mote_layer_def *layer = &made.layers[i];
        layer->trail.kind = dice_one_in(&d, 8) ? MOTE_TRAIL_PATH : layer->trail.kind;
        layer->look.hidden |= dice_one_in(&d, 8);
        layer->max_particles = layer->max_particles / 8 + 1;
        // A setting with no effect may still switch off a shortcut, which changes the rounding. So
        // these two are always off: closed-form motion, and emission that is constant over a cycle.
        layer->custom_update = true;
        layer->emission.lifetime_scale = mote_ramp(1, 0.8F);
        if (layer->emission.duration.min < 1 && dice_one_in(&d, 2)) {
            layer->emission.duration = exactly(0.3F); // before some bursts
        }
    }
    return made;
}

// Plays a random effect after the first `changes` of those that should have no effect.
static uint64_t play_changed(changer *c, const mote_world *world, uint32_t seed, int changes) {
    random_effect made = make_effect(seed, c->materials);
    c->dice = dice_seeded(seed);
    c->changes_left = changes;
    change_record(c, &mote_effect_record,
                  (mote_scope){.effect = &made.def, .materials = {find_material, world}},
                  &made.def);
    uint64_t hash = play(&made.def, seed);
    random_effect_release(&made);
    return hash;
}

Test(conditions, a_setting_that_does_not_apply_changes_nothing) {
    static changer c;
    mote_material materials[MATERIALS];
    mote_world *world = open_world(NULL, materials);
    c.materials = materials;
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        uint64_t unchanged = play_changed(&c, world, seed, 0);
        cr_assert_neq(unchanged, REFUSED, "seed %u", seed);
        if (play_changed(&c, world, seed, MOTE_UNLIMITED) != unchanged) {
            int changes = 1;
            // Part of the way, one change may be invalid until the next is made.
            for (uint64_t hash = unchanged;
                 hash == unchanged || (hash == REFUSED && c.changes_left == 0);) {
                hash = play_changed(&c, world, seed, changes++);
            }
            cr_expect_fail("seed %u is changed by %s", seed, c.last);
        }
    }
    cr_expect_gt(c.claim_count, 150);
    for (const claim *made = c.claims; made < c.claims + c.claim_count; made++) {
        cr_expect(made->tested, "%s always had %s", made->field->name, made->condition->text);
    }
    mote_world_destroy(world);
}

static bool ever_shows(changer *c, const mote_world *world, claim *probed) {
    c->probed = probed;
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        uint64_t changed = play_changed(c, world, seed, MOTE_UNLIMITED);
        if (c->changes_left < MOTE_UNLIMITED && changed != REFUSED &&
            changed != play_changed(c, world, seed, 0)) {
            return true;
        }
    }
    return false;
}

// Without this, the test above could pass by being blind to a setting.
Test(conditions, the_same_change_shows_where_the_setting_applies) {
    static changer c;
    mote_material materials[MATERIALS];
    mote_world *world = open_world(NULL, materials);
    c.materials = materials;
    for (uint32_t seed = 0; seed < 20; seed++) {
        play_changed(&c, world, seed, 0); // to list the claims
    }
    cr_expect_gt(c.claim_count, 150);
    for (claim *made = c.claims; made < c.claims + c.claim_count; made++) {
        // These two reach the renderer's shaders, and no array of an export.
        bool renderer_only = strcmp(made->field->name, "facing_axis") == 0 ||
                             strcmp(made->field->name, "cross_fade") == 0;
        cr_expect(renderer_only || ever_shows(&c, world, made), "%s never shows with %s",
                  made->field->name, made->condition->text);
    }
    mote_world_destroy(world);
}

Test(conditions, a_value_holds_through_a_cycle_that_never_ends) {
    mote_layer_def layer = quiet_layer(10, 0);
    layer.shape.kind = MOTE_SHAPE_BOX;
    layer.emission.rate = mote_ramp(100, 0);
    layer.emission.lifetime_scale = mote_ramp(1, 4);
    layer.emission.width_scale = layer.emission.height_scale = mote_ramp(0, 4);
    scene *s = scene_play(&layer, 1);
    scene_run(s, 5, 60);
    EXPECT_NEAR(scene_read(s, 0), 500, 1);
    const mote_particle *newest = &s->particles[s->count - 1];
    EXPECT_NEAR(newest->lifetime, 10, 1e-5);
    EXPECT_VEC3(newest->position, 0, 0, 0, 1e-6);
    scene_close(s);
}
