// A version playing in a world of its own. It steps at a fixed rate from the start, so any moment
// can be reached again exactly, and it does so in parts, so that a heavy effect blocks nothing.
#ifndef EDITOR_DOCUMENT_PREVIEW_H
#define EDITOR_DOCUMENT_PREVIEW_H

#include "editor/document/version.h"

#include <mote/mote.h>

enum {
    EDITOR_STEPS_A_SECOND = 60,
    EDITOR_MAX_PARTICLES = 1000000, // alive in a preview; further spawns are dropped
    EDITOR_FIRST_SHOWN_LAYER = -999 // muted layers have the draw layer below this
};

typedef enum editor_motion {
    EDITOR_STILL,
    EDITOR_CIRCLE,
    EDITOR_FIGURE_OF_EIGHT,
    EDITOR_BACK_AND_FORTH
} editor_motion;

// How the emitter is played. None of it is saved with the effect.
typedef struct editor_playback {
    uint32_t seed;
    mote_vec3 origin;
    editor_motion motion;
    float radius;
    float period; // seconds
} editor_playback;

// Changes that are made to the version before it plays. Bit i of a set is layer i.
typedef struct editor_filter {
    uint64_t muted;    // simulated as ever, but below EDITOR_FIRST_SHOWN_LAYER
    uint64_t hidden;   // not packed for drawing
    uint64_t silenced; // no particle spawns
    bool overdraw;     // each fragment adds the same light
} editor_filter;

typedef struct editor_preview {
    mote_world *world;
    mote_effect *effect; // of the last valid version; at first, one that emits nothing
    mote_emitter emitter;
    editor_playback playback; // a change takes full effect at the next restart

    mote_error error;   // of the latest version; MOTE_OK if that is what plays
    int error_material; // the one that the error is in, or EDITOR_NONE

    int steps;      // played since the prewarm ended, and negative within it
    float warmup;   // seconds
    float fraction; // of the last step that is shown
    uint64_t stamp; // changes whenever the picture might

    mote_effect *backdrop;
    mote_array blank; // a snapshot of the world before anything played
    mote_material materials[MOTE_MAX_FILE_MATERIALS];
    uint64_t material_keys[MOTE_MAX_FILE_MATERIALS];
} editor_preview;

void editor_preview_open(editor_preview *preview, int64_t max_particles);
void editor_preview_close(editor_preview *preview);

// Restarts with this version. If it is not valid, `error` says why and the last one plays on.
mote_result editor_preview_load(editor_preview *preview, const editor_version *version,
                                const editor_filter *filter);

// Shows an image, `height` units tall, behind the particles. NULL removes it. It restarts.
void editor_preview_set_backdrop(editor_preview *preview, const mote_image *image, float height);

// The effect that plays, with its prewarm and materials, made again in another world.
mote_effect *editor_preview_copy_effect(const editor_preview *preview, mote_world *world);

void editor_preview_restart(editor_preview *preview);

// Plays toward `time` for about `budget` seconds of work at most, restarting first if that is in
// the past. Returns whether it has arrived.
bool editor_preview_play_to(editor_preview *preview, double time, double budget);

// Where the emitter is at `time`.
mote_transform editor_playback_pose(const editor_playback *playback, double time);

// By a rate or the like, rather than by bursts alone.
bool editor_emits_steadily(const mote_layer_def *layer);

// Seconds in which the effect shows all that it does: until its last particle dies, or a few if it
// never ends.
float editor_natural_length(const mote_effect_def *effect);

#endif
