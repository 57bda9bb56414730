// The public functions that make values and default definitions. A new field's default must keep
// the behaviour from before it was added.
#include "base/maths.h"

#include <mote/effect.h>

mote_value mote_random(float min, float max) {
    return (mote_value){.from = {min, max}, .limit = {-MOTE_MAX_MAGNITUDE, MOTE_MAX_MAGNITUDE}};
}

mote_value mote_constant(float value) {
    return mote_random(value, value);
}

mote_value mote_ramp(float start, float end) {
    mote_value value = mote_constant(start);
    value.to = (mote_range){end, end};
    value.change = MOTE_CHANGE_TO;
    return value;
}

mote_value mote_curved(float min, float max, const mote_key *keys, int count) {
    mote_value value = mote_constant(0);
    value.to = (mote_range){min, max};
    value.change = MOTE_CHANGE_TO;
    value.curve = (mote_curve){keys, count};
    return value;
}

mote_material_def mote_default_material(void) {
    const mote_uv still = {.tiling = {1, 1, 1}};
    return (mote_material_def){
        .columns = 1,
        .rows = 1,
        .roundness = 1,
        .custom_blend = {.source = MOTE_FACTOR_SRC_ALPHA,
                         .destination = MOTE_FACTOR_ONE_MINUS_SRC_ALPHA},
        .uv = still,
        .mask = {.uv = still},
        .dissolve = {.uv = still, .edge_intensity = 1},
        .rim = {.power = 2},
        .distortion = {.uv = still},
    };
}

mote_burst mote_default_burst(float time, int count) {
    return (mote_burst){
        .time = time, .count = {(float)count, (float)count}, .repeats = 1, .interval = 1};
}

mote_force mote_default_force(mote_force_kind kind) {
    return (mote_force){
        .kind = kind,
        .strength = 1,
        .axis = kind == MOTE_FORCE_WIND ? (mote_vec3){1, 0, 0} : (mote_vec3){0, 0, 1},
        .min_distance = 0.001F,
        .reach = MOTE_MAX_MAGNITUDE,
        .frequency = 1,
        .scroll = 0.5F,
    };
}

mote_collider mote_default_collider(mote_collider_kind kind) {
    return (mote_collider){.kind = kind,
                           .normal = {0, 1, 0},
                           .radius = 1,
                           .size = {1, 1, 1},
                           .bounce = 0.5F,
                           .length = 1};
}

mote_child mote_default_child(mote_trigger trigger, int layer, int count) {
    return (mote_child){
        .trigger = trigger, .at = 0.5F, .layer = layer, .count = {(float)count, (float)count}};
}

mote_parameter mote_default_parameter(mote_parameter_kind kind, const char *name) {
    return (mote_parameter){.kind = kind,
                            .name = name,
                            .number = 1,
                            .limit = {-MOTE_MAX_PARAMETER_NUMBER, MOTE_MAX_PARAMETER_NUMBER},
                            .color = {1, 1, 1, 1}};
}

mote_binding mote_default_binding(mote_bindable setting, int parameter) {
    return (mote_binding){.setting = setting, .parameter = parameter};
}

static mote_motion default_motion(void) {
    mote_value zero = mote_constant(0);
    return (mote_motion){
        .drag = zero,
        .thrust = zero,
        .thrust_scale = {1, 1, 1},
        .radial = zero,
        .tangential = zero,
        .world_forces = 1,
        .speed_limit = MOTE_MAX_MAGNITUDE,
        .cruise = zero,
        .steer = zero,
        .drift_x = zero,
        .drift_y = zero,
        .drift_z = zero,
        .orbit = {.radius = zero, .angle = {0, MOTE_TURN}},
        .speed_scale = mote_constant(1),
        .axis = {0, 0, 1},
        .world_colliders = true,
        .collision_mask = (1 << MOTE_COLLISION_GROUPS) - 1,
        .force_scale = mote_constant(1),
        .target = {.speed = mote_constant(200), .steering = 8},
    };
}

static mote_look default_look(void) {
    mote_value one = mote_constant(1);
    return (mote_look){
        .material = MOTE_DOT,
        .size = mote_constant(8),
        .height = mote_constant(8),
        .rotation = mote_constant(0),
        .facing_axis = {0, 1, 0},
        .red = one,
        .green = one,
        .blue = one,
        .alpha = one,
        .flipbook = {.variants = 1, .length = 1},
        .by_speed = {.speed = {0, 100}},
        .intensity = one,
        .rotation_x = mote_constant(0),
        .rotation_y = mote_constant(0),
        .geometry = {.segments = 32,
                     .arc = {0, MOTE_TURN},
                     .inner = mote_constant(0.5F),
                     .outer = one,
                     .bottom = one,
                     .top = one,
                     .two_sided = true},
        .depth = one,
    };
}

mote_layer_def mote_default_layer(void) {
    mote_value one = mote_constant(1);
    return (mote_layer_def){
        .max_particles = 100000,
        .lifetime = {1, 1},
        .enabled = true,
        .sustain_at = 0.5F,
        .emission = {.rate = mote_constant(0),
                     .chance = 1,
                     .duration = {MOTE_FOREVER, MOTE_FOREVER},
                     .lifetime_scale = one,
                     .width_scale = one,
                     .height_scale = one},
        .shape = {.size = {1, 1, 1},
                  .radius = {0, 1},
                  .arc = {0, MOTE_TURN},
                  .scale = {1, 1, 1},
                  .inherit_color = true},
        .launch = {.direction = {0, 1, 0}, .scale_x = {1, 1}, .scale_y = {1, 1}, .scale_z = {1, 1}},
        .motion = default_motion(),
        .look = default_look(),
        .trail = {.length = 0.25F,
                  .points = 16,
                  .head_width = 1,
                  .head_alpha = 1,
                  .inherit_color = true,
                  .linger = true,
                  .material = MOTE_DOT,
                  .mitre_limit = 2,
                  .beam = {.end = {100, 0, 0}, .jitter_rate = 20}},
    };
}

mote_effect_def mote_default_effect(const mote_layer_def *layers, int layer_count) {
    return (mote_effect_def){.layers = layers, .layer_count = layer_count};
}
