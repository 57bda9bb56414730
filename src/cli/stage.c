#include "cli/stage.h"

#include "file/assets.h"
#include "file/text.h"

#include <math.h>
#include <string.h>

#define TURN 6.283185307179586
#define NO_TIME 1e-7         // seconds: what is left of a whole number of steps by rounding
#define CIRCLE_IN_SIZES 8.0F // the radius that is chosen, over the particles' size

// The shader is of the kind whose function it has. `holder` owns the text.
static mote_result supply_shader(mote_document *holder, const char *path, mote_load_options *load) {
    mote_opened file;
    mote_text text = {0};
    mote_result result =
        mote_document_open(holder, path, MOTE_MAX_SHADER_BYTES, &file, holder->error);
    if (result != MOTE_OK) {
        return result;
    }
    result = mote_text_decode(holder, file.asset.bytes, file.asset.size, &text);
    mote_document_close(holder, &file);
    if (result != MOTE_OK) {
        return mote_fail(holder->error, result, "%s: cannot be read as text", path);
    }
    bool vertex = strstr(text.chars, "void mote_vertex") ||
                  (strstr(text.chars, "mote_vertex") && !strstr(text.chars, "mote_fragment"));
    mote_shader *shader = vertex ? &load->vertex : &load->fragment;
    if (shader->source) {
        return mote_fail(holder->error, MOTE_ERROR_INVALID, "%s and %s are both %s shaders",
                         shader->name, path, vertex ? "vertex" : "fragment");
    }
    *shader = (mote_shader){text.chars, path};
    return MOTE_OK;
}

static mote_result load_or_reload(cli_stage *stage, const char *path, const mote_load_options *load,
                                  mote_error *error) {
    if (stage->effect) {
        return mote_effect_reload(stage->world, stage->effect, path, load, error);
    }
    mote_world *world = mote_world_create(NULL, error);
    mote_effect *effect = world ? mote_effect_load(world, path, load, error) : NULL;
    mote_emitter emitter = {0};
    if (effect) {
        emitter = mote_emitter_create(world, effect, (mote_vec3){0, 0, 0});
        *error = *mote_world_error(world);
    }
    if (emitter.generation == 0) {
        mote_world_destroy(world);
        return error->code;
    }
    *stage = (cli_stage){stage->options, world, effect, emitter, .circle = -1};
    cli_stage_restart(stage);
    return MOTE_OK;
}

mote_result cli_stage_load(cli_stage *stage, const char *path, cli_listener listener,
                           mote_error *error) {
    const cli_options *options = stage->options;
    mote_load_options load = mote_default_load_options();
    load.warnings = listener.warnings;
    load.dependencies = listener.dependencies;
    load.flip_y = options->flip_y;

    mote_result result = MOTE_OK;
    mote_image texture = {0};
    if (options->texture) {
        if (load.dependencies.visit) {
            load.dependencies.visit(load.dependencies.user, options->texture);
        }
        result = mote_image_load(options->texture, &texture, NULL, error);
        load.texture = &texture;
    }
    mote_document shaders;
    mote_document_init(&shaders, NULL, NULL, &load, error);
    for (int i = 0; result == MOTE_OK && i < options->shader_count; i++) {
        result = supply_shader(&shaders, options->shaders[i], &load);
    }
    if (result == MOTE_OK) {
        result = load_or_reload(stage, path, &load, error);
    }
    mote_document_release(&shaders);
    mote_image_release(&texture, NULL);
    return result;
}

void cli_stage_close(cli_stage *stage) {
    mote_world_destroy(stage->world);
    *stage = (cli_stage){.options = stage->options};
}

// ---- Moving ----

// The radius that shows a layer that bears only as the emitter moves, or else -1.
static float circle_for(const mote_layer_def *layer) {
    mote_vec3 offset = layer->shape.offset;
    bool path = layer->trail.kind == MOTE_TRAIL_PATH;
    if (path && (offset.x != 0 || offset.y != 0)) {
        return 0; // a blade, which turning alone swings
    }
    if (!path && layer->emission.per_distance == 0) {
        return -1;
    }
    const mote_value *size = &layer->look.size;
    float largest = fmaxf(size->from.max, size->change == MOTE_HOLD ? 0 : size->to.max);
    for (int i = 0; size->from.max == 0 && i < size->curve.count; i++) {
        largest = fmaxf(largest, size->to.max * size->curve.keys[i].value);
    }
    return fminf(largest * CIRCLE_IN_SIZES, 1e8F);
}

void cli_stage_choose_motion(cli_stage *stage) {
    const cli_options *options = stage->options;
    const mote_effect_def *def = mote_effect_get(stage->effect);
    stage->circle = options->still ? -1 : (float)options->circle;
    for (int i = 0; !options->still && options->circle < 0 && i < def->layer_count; i++) {
        float wanted = circle_for(&def->layers[i]);
        stage->circle = wanted == 0 || stage->circle == 0 ? 0 : fmaxf(stage->circle, wanted);
    }
    cli_stage_restart(stage);
}

// The emitter's +y points the way that it is going.
static mote_transform place_on_circle(const cli_stage *stage) {
    float angle = (float)(TURN * fmod(stage->time, 1));
    return mote_transform_at(
        (mote_vec3){stage->circle * cosf(angle), stage->circle * sinf(angle), 0}, angle);
}

void cli_stage_restart(cli_stage *stage) {
    stage->time = 0;
    stage->box = (mote_box){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    if (stage->circle >= 0) {
        mote_emitter_teleport_transform(stage->world, stage->emitter, place_on_circle(stage));
    }
    mote_emitter_reset(stage->world, stage->emitter, stage->options->seed);
}

static void measure(cli_stage *stage) {
    mote_box now;
    if (mote_emitter_get_bounds(stage->world, stage->emitter, &now) != MOTE_OK ||
        now.min.x > now.max.x) {
        return;
    }
    mote_vec3 min = stage->box.min;
    mote_vec3 max = stage->box.max;
    stage->box =
        (mote_box){{fminf(min.x, now.min.x), fminf(min.y, now.min.y), fminf(min.z, now.min.z)},
                   {fmaxf(max.x, now.max.x), fmaxf(max.y, now.max.y), fmaxf(max.z, now.max.z)}};
}

mote_result cli_stage_play_to(cli_stage *stage, double time, mote_error *error) {
    double step = 1 / stage->options->hz;
    while (time - stage->time > NO_TIME) {
        double dt = time - stage->time > step - NO_TIME ? step : time - stage->time;
        stage->time += dt;
        if (stage->circle >= 0) {
            mote_emitter_move_transform(stage->world, stage->emitter, place_on_circle(stage));
        }
        if (mote_world_update(stage->world, (float)dt) != MOTE_OK) {
            *error = *mote_world_error(stage->world);
            return error->code;
        }
        if (stage->measured) {
            measure(stage);
        }
    }
    return MOTE_OK;
}

mote_emitter_status cli_stage_status(const cli_stage *stage) {
    mote_emitter_status status = {0};
    mote_emitter_get_status(stage->world, stage->emitter, &status);
    return status;
}

bool cli_stage_is_3d(const cli_stage *stage) {
    const mote_effect_def *def = mote_effect_get(stage->effect);
    for (int i = 0; i < def->layer_count; i++) {
        if (def->layers[i].dimensions == MOTE_3D) {
            return true;
        }
    }
    return false;
}
