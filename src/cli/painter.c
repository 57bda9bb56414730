#include "cli/painter.h"

#include <string.h>

// Errors come back from the calls that met them.
static void pass_on_warning(void *user, mote_log_level level, const char *message) {
    const mote_log *warnings = user;
    if (level == MOTE_LOG_WARNING && warnings->write) {
        warnings->write(warnings->user, level, message);
    }
}

mote_result cli_painter_open(cli_painter *painter, const host_def *def, mote_error *error) {
    *painter = (cli_painter){.host = host_create(def, error)};
    if (painter->host) {
        mote_gl_def gl = mote_default_gl(host_get_loader(painter->host));
        gl.log = (mote_log){pass_on_warning, &painter->warnings};
        painter->renderer = mote_gl_create(&gl, error);
    }
    if (!painter->renderer) {
        cli_painter_close(painter);
        return error->code;
    }
    return MOTE_OK;
}

void cli_painter_close(cli_painter *painter) {
    mote_gl_destroy(painter->renderer);
    host_destroy(painter->host);
    *painter = (cli_painter){0};
}

// Counts each layer's look and then its trail. NULL past the last.
static const mote_material_def *material_at(const cli_stage *stage, int index) {
    const mote_effect_def *def = mote_effect_get(stage->effect);
    if (index >= 2 * def->layer_count) {
        return NULL;
    }
    const mote_layer_def *layer = &def->layers[index / 2];
    return mote_material_get(stage->world,
                             index % 2 ? layer->trail.material : layer->look.material);
}

static bool is_first_use(const cli_stage *stage, int index) {
    for (int i = 0; i < index; i++) {
        if (material_at(stage, i) == material_at(stage, index)) {
            return false;
        }
    }
    return true;
}

static mote_result load_materials(const cli_painter *painter, const cli_stage *stage,
                                  mote_error *error) {
    for (int i = 0; material_at(stage, i); i++) {
        if (is_first_use(stage, i) &&
            mote_gl_load_material(painter->renderer, material_at(stage, i)) != MOTE_OK) {
            *error = *mote_gl_error(painter->renderer);
            size_t length = strlen(error->message);
            if (length > 0 && error->message[length - 1] == '\n') {
                error->message[length - 1] = '\0';
            }
            return error->code;
        }
    }
    return MOTE_OK;
}

mote_result cli_painter_load(cli_painter *painter, const cli_stage *stage, mote_log warnings,
                             mote_error *error) {
    painter->warnings = warnings;
    mote_result result = load_materials(painter, stage, error);
    painter->warnings = (mote_log){0};
    return result;
}

bool cli_has_shaders(const cli_stage *stage) {
    for (int i = 0; material_at(stage, i); i++) {
        const mote_material_def *def = material_at(stage, i);
        if (def->vertex.source || def->fragment.source ||
            def->uniform_count + def->texture_count > 0) {
            return true;
        }
    }
    return false;
}
