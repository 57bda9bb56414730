#include "cli/commands.h"
#include "cli/disk.h"
#include "cli/model.h"
#include "cli/player.h"

#include "base/error.h"
#include "base/maths.h"

#include <stdio.h>
#include <string.h>

static bool is_model(const char *path) {
    return cli_ends_with(path, ".obj") || cli_ends_with(path, ".gltf") ||
           cli_ends_with(path, ".glb");
}

static mote_result set_model(mote_layer_def *layer, const char *path, mote_arena *arena,
                             mote_error *error) {
    if (!is_model(path)) {
        return mote_fail(error, MOTE_ERROR_FORMAT, "%s: a model is a .obj, .gltf or .glb", path);
    }
    layer->look.geometry.kind = MOTE_GEOMETRY_MESH;
    return cli_read_model(path, arena, &layer->look.geometry.mesh, error);
}

// An effect that throws copies of the model about, for the artist to go on from.
static mote_result start_from_model(cli_player *player, mote_arena *arena, mote_error *error) {
    mote_layer_def layer = mote_default_layer();
    layer.name = "model";
    layer.dimensions = MOTE_3D;
    layer.lifetime = (mote_range){1, 1};
    layer.emission.rate = mote_constant(12);
    layer.launch.spread = 1;
    layer.launch.speed = (mote_range){4, 5};
    layer.motion.gravity.y = -9.8F;
    layer.look.size = mote_constant(0.3F);
    layer.look.spin = layer.look.spin_x = layer.look.spin_y =
        (mote_range){-MOTE_TURN / 2, MOTE_TURN / 2};
    layer.look.geometry.depth_write = true;
    layer.look.geometry.shading = 1;
    mote_result result = set_model(&layer, player->options->files[0], arena, error);
    if (result == MOTE_OK) {
        const mote_effect_def def = mote_default_effect(&layer, 1);
        player->world = mote_world_create(NULL, error);
        player->effect = player->world ? mote_effect_create(player->world, &def, error) : NULL;
        result = player->effect ? MOTE_OK : error->code;
    }
    return result;
}

// `assignment` is LAYER=FILE.
static mote_result put_model(cli_player *player, const char *assignment, mote_arena *arena,
                             mote_error *error) {
    mote_effect_def def = *mote_effect_get(player->effect);
    const size_t length = strcspn(assignment, "=");
    mote_layer_def *layers =
        mote_arena_copy(arena, NULL, def.layers, (size_t)def.layer_count * sizeof *layers);
    if (!layers) {
        return mote_fail(error, MOTE_ERROR_MEMORY, "out of memory");
    }
    def.layers = layers;
    for (mote_layer_def *layer = layers; layer < layers + def.layer_count; layer++) {
        if (assignment[length] && layer->name && strlen(layer->name) == length &&
            memcmp(layer->name, assignment, length) == 0) {
            const mote_result result = set_model(layer, assignment + length + 1, arena, error);
            return result == MOTE_OK
                       ? mote_effect_update(player->world, player->effect, &def, error)
                       : result;
        }
    }
    return mote_fail(error, MOTE_ERROR_INVALID,
                     "--mesh takes LAYER=FILE, and %s has no layer named \"%.*s\"",
                     player->options->files[0], (int)length, assignment);
}

int cli_convert(const cli_options *options) {
    if (cli_same_file(options->files[0], options->output)) {
        // The original has what the result cannot: comments, or another engine's settings.
        fprintf(stderr, "mote convert: %s is the file being read; write to another\n",
                options->output);
        return CLI_EXIT_WRONG_CALL;
    }
    cli_load_hooks hooks = {.warnings = {cli_print_warning, NULL}};
    cli_player player = {.options = options};
    mote_error error = {0};
    mote_arena arena = {0};
    mote_result result = is_model(options->files[0])
                             ? start_from_model(&player, &arena, &error)
                             : cli_player_load(&player, options->files[0], hooks, &error);
    if (result == MOTE_OK && options->mesh) {
        result = put_model(&player, options->mesh, &arena, &error);
    }
    bool done = result == MOTE_OK &&
                mote_effect_save(player.world, player.effect, options->output, &error) == MOTE_OK;
    mote_arena_release(&arena, NULL);
    cli_player_close(&player);
    return done ? CLI_EXIT_OK : cli_report(&error);
}
