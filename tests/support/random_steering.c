#include "support/random_steering.h"

#include "effect/bindings.h"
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

void random_steering_add(mote_effect_def *def, mote_layer_def *layers, mote_arena *arena,
                         uint32_t seed) {
    dice d = dice_seeded(seed ^ 0x5bd1e995U);
    maker m = {.d = &d, .arena = arena, .odds = 2};
    vary_parameters(&m, def);
    for (int i = 0; i < def->layer_count; i++) {
        vary_bindings(&m, def, &layers[i]);
    }
}
