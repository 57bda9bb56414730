#include "support/random_steering.h"

#include "effect/bindings.h"
#include "support/random_form.h"
#include "support/vary.h"

static void vary_parameters(maker *m, mote_effect_def *def) {
    static const char *const names[] = {"power", "team \"colour\"", "goal", "Power", "\xc3\xa9lan"};
    def->parameter_count = choice(m, MOTE_COUNT_OF(names));
    if (def->parameter_count == 0) {
        return;
    }
    mote_parameter *parameters = make_array(m, def->parameter_count, sizeof *parameters);
    for (int i = 0; i < def->parameter_count; i++) {
        parameters[i] = mote_default_parameter(
            (mote_parameter_kind)dice_int(m->d, 0, MOTE_PARAMETER_POINT), names[i]);
        vary_float(m, &parameters[i].number, 0.6F, 1.2F);
        vary_range(m, &parameters[i].limit, 0.6F, 1.2F);
        parameters[i].color = chosen(m) ? dice_color(m->d) : parameters[i].color;
        vary_vec3(m, &parameters[i].point, -50, 50);
    }
    def->parameters = parameters;
}

static void vary_bindings(maker *m, const mote_effect_def *def, mote_layer_def *layer) {
    mote_binding *bindings = make_array(m, MOTE_MAX_BINDINGS, sizeof *bindings);
    layer->bindings = bindings;
    for (int i = 0; def->parameter_count > 0 && mote_bindable_names[i].name; i++) {
        mote_binding binding =
            mote_default_binding((mote_bindable)i, dice_int(m->d, 0, def->parameter_count - 1));
        const int items = mote_bindable_items(binding.setting, layer);
        const mote_parameter_kind kind = def->parameters[binding.parameter].kind;
        if (items != 0 && mote_bindable_kinds(binding.setting) >> kind & 1 && chosen(m)) {
            binding.item = dice_int(m->d, 0, items > 0 ? items - 1 : 0);
            bindings[layer->binding_count++] = binding;
        }
    }
}

static void vary_eased_curve(maker *m, mote_curve *curve) {
    vary_curve(m, curve);
    if (curve->count > 0 && dice_one_in(m->d, 2)) {
        const mote_ease ease = (mote_ease)dice_int(m->d, 0, MOTE_EASE_IN_OUT);
        const mote_easing easing = (mote_easing)dice_int(m->d, 0, MOTE_EASING_BOUNCE);
        mote_key *keys = make_array(m, MOTE_MAX_KEYS, sizeof *keys);
        *curve =
            dice_one_in(m->d, 2) ? mote_eased(ease, easing, keys) : mote_smoothed(*curve, keys);
    }
}

static void vary_look_extras(maker *m, mote_look *look) {
    vary_float(m, &look->fade_in, 0, 0.4F);
    vary_float(m, &look->fade_out, 0, 0.4F);
    vary_gradient(m, &look->palette);
    vary_flag(m, &look->palette_blend);
    vary_range(m, &look->by_speed.speed, 0, 150);
    vary_curve(m, &look->by_speed.size);
    vary_gradient(m, &look->by_speed.gradient);
    vary_eased_curve(m, &look->spin_curve);
    vary_float(m, &look->spin_stop_speed, 0, 80);
}

static void vary_target(maker *m, mote_target_def *target) {
    target->kind = chosen(m) ? (mote_target_kind)dice_int(m->d, MOTE_TARGET_EASE, MOTE_TARGET_HOME)
                             : MOTE_TARGET_NONE;
    target->position = dice_vec3(m->d, -50, 50);
    vary_flag(m, &target->in_world);
    vary_float(m, &target->scatter, 0, 20);
    vary_eased_curve(m, &target->curve);
    vary_value(m, &target->speed, 20, 200);
    vary_float(m, &target->steering, 1, 20);
    vary_float(m, &target->delay, 0, 0.3F);
}

static mote_image random_image(maker *m) {
    mote_image image = {.width = dice_int(m->d, 1, 6)};
    image.height = dice_int(m->d, 1, 6);
    uint8_t *pixels = make_array(m, image.width * image.height, 4);
    for (int i = 0; i < 4 * image.width * image.height; i++) {
        pixels[i] = i > 3 && dice_one_in(m->d, 3) ? 0 : (uint8_t)dice_int(m->d, 1, 255);
    }
    image.pixels = pixels;
    return image;
}

static void vary_surface(maker *m, mote_shape *shape) {
    if (dice_one_in(m->d, 4)) {
        shape->kind = (mote_shape_kind)dice_int(m->d, MOTE_SHAPE_CYLINDER, MOTE_SHAPE_MESH);
        shape->image = shape->kind == MOTE_SHAPE_IMAGE && !dice_one_in(m->d, 8) ? random_image(m)
                                                                                : shape->image;
        shape->mesh = shape->kind == MOTE_SHAPE_MESH ? random_mesh(m->d, m->arena) : shape->mesh;
        vary_flag(m, &shape->inherit_color);
    }
}

static void vary_child(maker *m, const mote_layer_def *parent, mote_child *child) {
    vary_float(m, &child->one_in, 1, 3);
    child->orient = (mote_orient)choice(m, MOTE_ORIENT_NORMAL);
    if (dice_one_in(m->d, parent->motion.target.kind != MOTE_TARGET_NONE ? 3 : 30)) {
        child->trigger = MOTE_ON_ARRIVAL;
    }
}

static void vary_layer(maker *m, mote_layer_def *layer, bool is_first) {
    layer->enabled = is_first || !dice_one_in(m->d, 30);
    layer->sustain = !is_first && dice_one_in(m->d, 2 * m->odds);
    vary_float(m, &layer->sustain_at, 0, 1);
    for (int i = 0; i < MOTE_USER_FLOATS; i++) {
        vary_eased_curve(m, &layer->user_curves[i]);
    }
    vary_flag(m, &layer->report_arrivals);
    vary_flag(m, &layer->follow.position);
    vary_flag(m, &layer->follow.rotation);
    vary_flag(m, &layer->follow.size);
    vary_flag(m, &layer->follow.death);
    layer->shape.pick = (mote_pick)dice_int(m->d, 0, MOTE_PICK_IN_TURN);
    vary_surface(m, &layer->shape);
    vary_value(m, &layer->motion.force_scale, 0, 2);
    layer->motion.world_forces = dice_one_in(m->d, 10) ? 0 : layer->motion.world_forces;
    vary_target(m, &layer->motion.target);
    vary_look_extras(m, &layer->look);
    for (int i = 0; i < layer->child_count; i++) {
        vary_child(m, layer, (mote_child *)&layer->children[i]);
    }
}

void random_steering_add(mote_effect_def *def, mote_layer_def *layers, mote_arena *arena,
                         uint32_t seed) {
    dice d = dice_seeded(seed ^ 0x5bd1e995U);
    maker m = {.d = &d, .arena = arena, .odds = 2};
    vary_parameters(&m, def);
    for (int i = 0; i < def->layer_count; i++) {
        static const int odds[] = {2, 2, 4, 1000}; // so that some layers keep their short cuts
        m.odds = 2;
        vary_bindings(&m, def, &layers[i]);
        m.odds = odds[dice_int(&d, 0, MOTE_COUNT_OF(odds) - 1)];
        vary_layer(&m, &layers[i], i == 0);
    }
}
