// What the viewport shows: the preview, its playhead, the camera and the surroundings.
#ifndef EDITOR_SESSION_STAGE_H
#define EDITOR_SESSION_STAGE_H

#include "editor/document/problems.h"
#include "editor/session/canvas.h"
#include "host/view.h"

#define EDITOR_LONGEST_TIMELINE 600.0F // seconds

// All that the picture depends on, besides the preview.
typedef struct editor_scenery {
    host_view view;
    mote_color background;
    float ground_y;
    float exposure, bloom_strength;
    int width, height; // pixels
    bool ground, linear, bloom, overdraw;
} editor_scenery;

// What the compiler said of a material.
typedef struct editor_compiled {
    uint64_t revision;
    char log[512];
    char warning[512];
} editor_compiled;

typedef struct editor_stage {
    editor_preview preview;
    editor_canvas canvas;
    editor_scenery scenery;
    bool grid, handles;
    mote_image backdrop;
    float backdrop_height;
    float unit; // a length that is to this effect what 1 is to one in pixels; a power of ten
    bool knows_unit;

    double time; // the playhead, in seconds
    float length;
    bool has_own_length; // the user has set it
    float speed;
    bool playing, looping;
    bool is_scrubbed; // in this frame, so that it does not play on
    bool has_arrived; // the preview is at the playhead
    bool is_steered;  // the user holds the emitter, so the playhead runs on past the end
    bool wants_framing;
    double seconds_behind; // of real time, since it last arrived
    double typed_at;       // by the clock, in a shader
    int64_t draws;         // of the latest picture

    mote_array problems; // editor_problem
    editor_compiled compiled[MOTE_MAX_FILE_MATERIALS];
    mote_error draw_error;

    uint64_t loaded_revision, loaded_muted, drawn_stamp;
    bool loaded_overdraw;
    editor_scenery drawn;
} editor_stage;

mote_result editor_stage_open(editor_stage *stage, host_context *host, mote_error *error);
void editor_stage_close(editor_stage *stage);

// For a document that has just been opened: plays it from the start, and frames it.
void editor_stage_reset(editor_stage *stage, const editor_version *version);

// Has the preview play this version, with these layers muted, if it does not already. Returns false
// if that is put off.
bool editor_stage_load(editor_stage *stage, const editor_version *version, uint64_t muted);

// Moves the playhead on by `dt` seconds of real time, and spends a part of a frame on reaching it.
void editor_stage_advance(editor_stage *stage, double dt);

// Puts loading off for a moment, so that a shader is compiled at each pause and not at each key.
void editor_stage_wait_for_typing(editor_stage *stage);

// Sets the picture's size in pixels, and returns the texture that it will be drawn into.
unsigned editor_stage_texture(editor_stage *stage, int width, int height);

// Draws into the canvas, unless the picture there is still right.
void editor_stage_draw(editor_stage *stage);

void editor_stage_seek(editor_stage *stage, double time);
// Pauses, and moves by whole steps of the simulation.
void editor_stage_step(editor_stage *stage, int steps);
void editor_stage_toggle_playing(editor_stage *stage);

// A NULL path removes it.
mote_result editor_stage_set_backdrop(editor_stage *stage, const char *path, mote_error *error);

// `mote render`'s, with this stage's seed, light and ground.
cli_options editor_stage_options(const editor_stage *stage);

#endif
