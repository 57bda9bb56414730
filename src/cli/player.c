#include "cli/player.h"

#include "cli/parameters.h"

#include "file/assets.h"
#include "file/text.h"

#include <math.h>
#include <string.h>

#define TURN 6.283185307179586
#define TIME_EPSILON 1e-7    // seconds: what is left of a whole number of steps by rounding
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
    result = mote_text_decode_named(holder, path, file.asset.bytes, file.asset.size, &text);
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

static mote_result load_or_reload(cli_player *player, const char *path,
                                  const mote_load_options *load, mote_error *error) {
    if (player->effect) {
        return mote_effect_reload(player->world, player->effect, path, load, error);
    }
    mote_world *world = mote_world_create(NULL, error);
    mote_effect *effect = world ? mote_effect_load(world, path, load, error) : NULL;
    mote_emitter emitter = {0};
    if (effect) {
        emitter = mote_emitter_create(world, effect, (mote_vec3){0, 0, 0});
        *error = *mote_world_error(world);
    }
    bool ready = emitter.generation != 0;
    for (int i = 0; ready && i < player->options->assignment_count; i++) {
        ready =
            cli_set_parameter(world, emitter, player->options->assignments[i], error) == MOTE_OK;
    }
    if (!ready) {
        mote_world_destroy(world);
        return error->code;
    }
    *player = (cli_player){player->options, world, effect, emitter, .circle = -1};
    cli_player_restart(player);
    return MOTE_OK;
}

mote_result cli_player_load(cli_player *player, const char *path, cli_load_hooks hooks,
                            mote_error *error) {
    const cli_options *options = player->options;
    mote_load_options load = mote_default_load_options();
    load.warnings = hooks.warnings;
    load.dependencies = hooks.dependencies;
    load.resolver = hooks.resolver;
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
        result = load_or_reload(player, path, &load, error);
    }
    mote_document_release(&shaders);
    mote_image_release(&texture, NULL);
    return result;
}

void cli_player_close(cli_player *player) {
    mote_world_destroy(player->world);
    *player = (cli_player){.options = player->options};
}

// ---- Moving ----

// The radius that shows a layer that spawns only as the emitter moves, or else -1.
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

float cli_player_wanted_circle(const cli_player *player) {
    const cli_options *options = player->options;
    const mote_effect_def *def = mote_effect_get(player->effect);
    float circle = options->still ? -1 : (float)options->circle;
    for (int i = 0; !options->still && options->circle < 0 && i < def->layer_count; i++) {
        float wanted = circle_for(&def->layers[i]);
        circle = wanted == 0 || circle == 0 ? 0 : fmaxf(circle, wanted);
    }
    return circle;
}

void cli_player_choose_motion(cli_player *player) {
    player->circle = cli_player_wanted_circle(player);
    cli_player_restart(player);
}

// The emitter's +y points the way that it is going.
static mote_transform place_on_circle(const cli_player *player) {
    float angle = (float)(TURN * fmod(player->time, 1));
    return mote_transform_at(
        (mote_vec3){player->circle * cosf(angle), player->circle * sinf(angle), 0}, angle);
}

void cli_player_restart(cli_player *player) {
    player->time = 0;
    if (player->circle >= 0) {
        mote_emitter_teleport_transform(player->world, player->emitter, place_on_circle(player));
    }
    mote_emitter_reset(player->world, player->emitter, player->options->seed);
}

bool cli_player_has_reached(const cli_player *player, double time) {
    return time - player->time <= TIME_EPSILON;
}

mote_result cli_player_step(cli_player *player, double time, mote_error *error) {
    double step = 1 / player->options->hz;
    double dt = time - player->time > step - TIME_EPSILON ? step : time - player->time;
    if (player->options->stop > 0 && cli_player_has_reached(player, player->options->stop)) {
        mote_emitter_stop(player->world, player->emitter);
    }
    player->time += dt;
    if (player->circle >= 0) {
        mote_emitter_move_transform(player->world, player->emitter, place_on_circle(player));
    }
    if (mote_world_update(player->world, (float)dt) != MOTE_OK) {
        *error = *mote_world_error(player->world);
        return error->code;
    }
    return MOTE_OK;
}

mote_result cli_player_play_to(cli_player *player, double time, mote_error *error) {
    mote_result result = MOTE_OK;
    while (result == MOTE_OK && !cli_player_has_reached(player, time)) {
        result = cli_player_step(player, time, error);
    }
    return result;
}

mote_emitter_status cli_player_status(const cli_player *player) {
    mote_emitter_status status = {0};
    mote_emitter_get_status(player->world, player->emitter, &status);
    return status;
}

bool cli_player_is_3d(const cli_player *player) {
    const mote_effect_def *def = mote_effect_get(player->effect);
    for (int i = 0; i < def->layer_count; i++) {
        if (def->layers[i].dimensions == MOTE_3D) {
            return true;
        }
    }
    return false;
}
