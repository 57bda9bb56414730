#include "editor/session/export.h"

#include "base/file.h"
#include "editor/document/format.h"
#include "editor/document/memory.h"
#include "effect/bindings.h"
#include "effect/table/conditions.h"

#include <ctype.h>
#include <math.h>

editor_path editor_numbered_path(const char *path, int frame) {
    editor_path numbered;
    const int stem = (int)(strlen(path) - strlen(".png"));
    EDITOR_PRINT(numbered.chars, "%.*s-%04d%s", stem, path, frame + 1, path + stem);
    return numbered;
}

static cli_options options_for(const editor_export_settings *settings, const editor_stage *stage) {
    cli_options options = editor_stage_options(stage);
    const bool single = settings->kind == EDITOR_PICTURE;
    options.width = settings->width;
    options.height = settings->height;
    options.fps = settings->fps;
    // Nothing has spawned at 0, so the first frame is one in.
    options.at = single ? stage->time : fmax(settings->start, 1.0 / settings->fps);
    options.frames = single ? 0 : settings->frames;
    options.sheet_columns = settings->kind == EDITOR_SHEET ? settings->columns : 0;
    options.background = settings->transparent ? (mote_color){0} : options.background;
    options.ground = options.ground && !settings->transparent;
    if (settings->as_viewport) {
        const mote_vec3 target = stage->scenery.view.target;
        const mote_vec3 origin = stage->preview.playback.origin;
        options.centre = (mote_vec3){target.x - origin.x, target.y - origin.y, target.z - origin.z};
        options.seen_height = stage->scenery.view.height;
    }
    return options;
}

mote_result editor_begin_export(editor_export *job, const char *path, const editor_version *version,
                                const editor_stage *stage, editor_canvas *canvas,
                                const char *scratch_folder, mote_error *error) {
    *job = (editor_export){.settings = job->settings,
                           .path = editor_path_of(path),
                           .effect_path = editor_join(scratch_folder, "export.mote.json"),
                           .options = options_for(&job->settings, stage)};
    const cli_options *options = &job->options;
    job->frame_count = options->frames > 0 ? options->frames : 1;
    const int64_t columns = options->sheet_columns > 0 ? options->sheet_columns : 1;
    const int64_t rows = options->sheet_columns > 0 ? (options->frames + columns - 1) / columns : 1;
    const editor_write_options whole = {job->effect_path.chars, EDITOR_EMBED_WHOLE,
                                        EDITOR_HASH_IMAGES, NULL};
    mote_array text = {0};
    job->is_running =
        editor_write(version, &whole, &text, error) == MOTE_OK &&
        mote_file_write(job->effect_path.chars, text.items, text.count, error) == MOTE_OK &&
        cli_canvas_create(&job->picture, columns * options->width, rows * options->height, error) ==
            MOTE_OK &&
        editor_canvas_bind(canvas, options->width, options->height, options->linear, error) ==
            MOTE_OK &&
        cli_capture_open(&job->capture, options, job->effect_path.chars, &canvas->graphics,
                         error) == MOTE_OK;
    mote_array_release(&text, NULL);
    if (!job->is_running) {
        editor_end_export(job);
        return error->code;
    }
    return MOTE_OK;
}

mote_result editor_continue_export(editor_export *job, editor_canvas *canvas, mote_error *error) {
    const cli_options *options = &job->options;
    const int columns = options->sheet_columns;
    const int frame = job->frame++;
    const bool is_last = job->frame == job->frame_count;
    mote_result result =
        editor_canvas_bind(canvas, options->width, options->height, options->linear, error);
    if (result == MOTE_OK) {
        result = cli_capture_frame(&job->capture, frame, &job->picture,
                                   columns > 0 ? frame % columns * options->width : 0,
                                   columns > 0 ? frame / columns * options->height : 0, error);
    }
    job->written.chars[0] = '\0';
    const bool numbered = job->settings.kind == EDITOR_SEQUENCE;
    if (result == MOTE_OK && (is_last || numbered)) {
        const editor_path path =
            numbered ? editor_numbered_path(job->path.chars, frame) : job->path;
        result = cli_canvas_save(&job->picture, path.chars, error);
        job->written = result == MOTE_OK ? path : job->written;
    }
    if (is_last || result != MOTE_OK) {
        editor_end_export(job);
    }
    return result;
}

void editor_end_export(editor_export *job) {
    cli_capture_close(&job->capture);
    free(job->picture.pixels);
    job->capture = (cli_capture){0};
    job->picture = (cli_canvas){0};
    job->is_running = false;
}

// ---- C ----

bool editor_is_endless(const editor_version *version) {
    bool endless = false;
    for (int i = 0; i < version->effect.layer_count; i++) {
        const mote_layer_def *layer = &version->effect.layers[i];
        const mote_emission *emission = &layer->emission;
        bool goes_on = !mote_value_is(&emission->rate, 0) || emission->per_distance > 0 ||
                       emission->min_alive > 0 || layer->sustain ||
                       layer->trail.kind == MOTE_TRAIL_PATH;
        for (int k = 0; k < emission->burst_count; k++) {
            goes_on |= emission->bursts[k].repeats == MOTE_UNLIMITED;
        }
        endless |= emission->duration.min < MOTE_FOREVER ? emission->loop : goes_on;
    }
    return endless;
}

MOTE_PRINTF(2, 3)
static void append(mote_array *text, const char *format, ...) {
    enum { LONGEST = 1024 };
    editor_require_memory(mote_array_reserve(text, NULL, text->count + LONGEST, 1));
    char *end = (char *)text->items + text->count;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(end, LONGEST, format, arguments);
    va_end(arguments);
    text->count += strlen(end);
}

static void append_literal(mote_array *text, const char *string) {
    append(text, "\"");
    for (const unsigned char *at = (const unsigned char *)string; *at; at++) {
        const bool is_plain = *at >= ' ' && *at < 127 && !strchr("\"\\?", *at);
        append(text, is_plain ? "%c" : "\\%03o", *at);
    }
    append(text, "\"");
}

// With its default, for the programmer to change.
static void append_setter(mote_array *text, const mote_parameter *parameter) {
    append(text, "    mote_emitter_set_%s(world, emitter, ",
           mote_parameter_kind_names[parameter->kind].name);
    append_literal(text, parameter->name);
    const mote_color color = parameter->color;
    const mote_vec3 point = parameter->point;
    if (parameter->kind == MOTE_PARAMETER_NUMBER) {
        append(text, ", %#.4gF);\n", (double)parameter->number);
    } else if (parameter->kind == MOTE_PARAMETER_COLOR) {
        append(text, ", (mote_color){%.2fF, %.2fF, %.2fF, %.2fF});\n", (double)color.r,
               (double)color.g, (double)color.b, (double)color.a);
    } else {
        append(text,
               ",\n        (mote_vec3){position.x + %#.4gF, position.y + %#.4gF, position.z + "
               "%#.4gF});\n",
               (double)point.x, (double)point.y, (double)point.z);
    }
}

void editor_write_code(const editor_version *version, const char *path, mote_array *text) {
    const bool endless = editor_is_endless(version);
    char name[48];
    EDITOR_PRINT(name, "%.40s", editor_stem(path).chars);
    for (char *at = name; *at; at++) {
        *at = (char)((unsigned char)*at < 128 && isalnum(*at) ? tolower(*at) : '_');
    }
    append(text,
           "#include <mote/file.h>\n#include <mote/gl.h>\n#include <mote/mote.h>\n\n"
           "#include <stdio.h>\n\n"
           "// Once, with the world from mote_world_create(NULL, NULL).\n"
           "mote_effect *load_%s(mote_world *world) {\n"
           "    mote_error error;\n"
           "    mote_effect *effect = mote_effect_load(world, ",
           name);
    append_literal(text, mote_path_file_name(path));
    append(text,
           ", NULL, &error);\n"
           "    if (!effect) {\n"
           "        fprintf(stderr, \"%%s\\n\", error.message);\n"
           "    }\n"
           "    return effect;\n"
           "}\n\n"
           "// Each time that it should play. %s\n"
           "mote_emitter play_%s(mote_world *world, mote_effect *effect, mote_vec3 position) {\n"
           "    mote_emitter emitter = mote_emitter_create(world, effect, position);\n",
           endless ? "Keep the id, to move the emitter and to stop it."
                   : "The emitter frees itself when it has finished.",
           name);
    for (int i = 0; i < version->effect.parameter_count; i++) {
        append_setter(text, &version->effect.parameters[i]);
    }
    append(text, "%s    return emitter;\n}\n\n",
           endless ? "" : "    mote_emitter_release(world, emitter);\n");
    if (endless) {
        append(text,
               "// The particles that are alive play out, and the emitter then frees itself.\n"
               "void stop_%s(mote_world *world, mote_emitter emitter) {\n"
               "    mote_emitter_stop(world, emitter);\n"
               "    mote_emitter_release(world, emitter);\n"
               "}\n\n",
               name);
    }
    append(text,
           "// Each frame, once for all effects, with the renderer from mote_gl_create().\n"
           "void run_particles(mote_world *world, mote_gl *renderer, const mote_camera *camera, "
           "float dt) {\n"
           "    mote_world_update(world, dt);\n"
           "    mote_gl_draw(renderer, world, camera);\n"
           "}\n");
}
