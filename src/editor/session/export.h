// Pictures of the effect as `mote render` draws them, a frame at a time, and the C that plays it.
#ifndef EDITOR_SESSION_EXPORT_H
#define EDITOR_SESSION_EXPORT_H

#include "cli/capture.h"
#include "editor/document/paths.h"
#include "editor/session/stage.h"

typedef enum editor_export_kind {
    EDITOR_PICTURE,
    EDITOR_SEQUENCE,
    EDITOR_SHEET
} editor_export_kind;

typedef struct editor_export_settings {
    int kind; // an editor_export_kind
    int width, height;
    int frames, fps, columns;
    float start; // seconds; a picture is of the playhead
    bool transparent;
    bool as_viewport; // with its camera, rather than one that fits the frames
} editor_export_settings;

// It must not move while it runs.
typedef struct editor_export {
    editor_export_settings settings;
    bool is_running;
    int frame, frame_count;
    editor_path path, effect_path;
    editor_path written; // by the latest call, or empty
    cli_options options;
    cli_capture capture;
    cli_canvas picture;
} editor_export;

// The path of a frame of a sequence, counting from 0.
editor_path editor_numbered_path(const char *path, int frame);

// The effect is written into `scratch_folder` and played from there, so it is what a game gets.
mote_result editor_begin_export(editor_export *job, const char *path, const editor_version *version,
                                const editor_stage *stage, editor_canvas *canvas,
                                const char *scratch_folder, mote_error *error);
// Draws one frame, and ends the job after the last or a failure.
mote_result editor_continue_export(editor_export *job, editor_canvas *canvas, mote_error *error);
void editor_end_export(editor_export *job);

// Whether it plays until it is stopped.
bool editor_is_endless(const editor_version *version);

// Appends functions that load, start and draw the effect at `path`, to an array of chars.
void editor_write_code(const editor_version *version, const char *path, mote_array *text);

#endif
