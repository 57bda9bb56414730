#include "cli/graphics.h"

#include <limits.h>
#include <string.h>

// Errors come back from the calls that met them.
static void pass_on_warning(void *user, mote_log_level level, const char *message) {
    const mote_log *warnings = user;
    if (level == MOTE_LOG_WARNING && warnings->write) {
        warnings->write(warnings->user, level, message);
    }
}

mote_result cli_graphics_set_linear(cli_graphics *graphics, bool linear, mote_error *error) {
    if (graphics->renderer && graphics->linear == linear) {
        return MOTE_OK;
    }
    mote_gl_def def = mote_default_gl(host_get_loader(graphics->host));
    def.log = (mote_log){pass_on_warning, &graphics->warnings};
    def.linear_color = linear;
    mote_gl *renderer = mote_gl_create(&def, error);
    if (!renderer) {
        return error->code;
    }
    mote_gl_destroy(graphics->renderer);
    graphics->renderer = renderer;
    graphics->linear = linear;
    return MOTE_OK;
}

mote_result cli_graphics_open(cli_graphics *graphics, const host_def *def, bool linear,
                              mote_error *error) {
    *graphics = (cli_graphics){.host = host_create(def, error)};
    graphics->scene = graphics->host ? host_scene_create(graphics->host, error) : NULL;
    if (!graphics->scene || cli_graphics_set_linear(graphics, linear, error) != MOTE_OK) {
        cli_graphics_close(graphics);
        return error->code;
    }
    return MOTE_OK;
}

void cli_graphics_close(cli_graphics *graphics) {
    host_ground_destroy(graphics->ground);
    host_scene_destroy(graphics->scene);
    mote_gl_destroy(graphics->renderer);
    host_destroy(graphics->host);
    *graphics = (cli_graphics){0};
}

// Counts each layer's look and then its trail. NULL past the last.
static const mote_material_def *material_at(const cli_player *player, int index) {
    const mote_effect_def *def = mote_effect_get(player->effect);
    if (index >= 2 * def->layer_count) {
        return NULL;
    }
    const mote_layer_def *layer = &def->layers[index / 2];
    return mote_material_get(player->world,
                             index % 2 ? layer->trail.material : layer->look.material);
}

static bool is_first_use(const cli_player *player, int index) {
    for (int i = 0; i < index; i++) {
        if (material_at(player, i) == material_at(player, index)) {
            return false;
        }
    }
    return true;
}

static mote_result load_materials(const cli_graphics *graphics, const cli_player *player,
                                  mote_error *error) {
    for (int i = 0; material_at(player, i); i++) {
        if (is_first_use(player, i) &&
            mote_gl_load_material(graphics->renderer, material_at(player, i)) != MOTE_OK) {
            *error = *mote_gl_error(graphics->renderer);
            size_t length = strlen(error->message);
            if (length > 0 && error->message[length - 1] == '\n') {
                error->message[length - 1] = '\0';
            }
            return error->code;
        }
    }
    return MOTE_OK;
}

mote_result cli_graphics_load(cli_graphics *graphics, const cli_player *player, mote_log warnings,
                              mote_error *error) {
    graphics->warnings = warnings;
    mote_result result = load_materials(graphics, player, error);
    graphics->warnings = (mote_log){0};
    return result;
}

bool cli_has_shaders(const cli_player *player) {
    for (int i = 0; material_at(player, i); i++) {
        const mote_material_def *def = material_at(player, i);
        if (def->vertex.source || def->fragment.source ||
            def->uniform_count + def->texture_count > 0) {
            return true;
        }
    }
    return false;
}

int cli_next_distorting_layer(const cli_player *player, int first) {
    const mote_effect_def *def = mote_effect_get(player->effect);
    int next = INT_MAX;
    for (int i = 0; material_at(player, i); i++) {
        int layer = def->layers[i / 2].look.draw_layer;
        if (material_at(player, i)->distortion.strength != 0 && layer >= first && layer < next) {
            next = layer;
        }
    }
    return next;
}

mote_result cli_graphics_submit(const cli_graphics *graphics, const cli_player *player,
                                mote_gl_view view, mote_error *error) {
    for (int next = cli_next_distorting_layer(player, INT_MIN);;
         next = cli_next_distorting_layer(player, next + 1)) {
        view.last_layer = next - 1;
        if (mote_gl_submit(graphics->renderer, &view) != MOTE_OK) {
            *error = *mote_gl_error(graphics->renderer);
            return error->code;
        }
        if (next == INT_MAX) {
            return MOTE_OK;
        }
        if (host_scene_copy_color(graphics->scene, &view.color_texture, error) != MOTE_OK) {
            return error->code;
        }
        view.first_layer = next;
    }
}
