// What each layer costs at the playhead, found by playing it alone in a second preview.
#ifndef EDITOR_SESSION_COSTS_H
#define EDITOR_SESSION_COSTS_H

#include "editor/session/stage.h"

typedef struct editor_cost {
    uint32_t layer_id; // 0 until it has been measured
    int64_t draws;
    double microseconds; // to update it and pack it for drawing, once
} editor_cost;

// A zeroed one is ready.
typedef struct editor_costs {
    editor_cost layers[MOTE_MAX_LAYERS];
    editor_preview preview;
    uint64_t revision; // that this round is of
    double time;       // likewise
    double began_at;
    int next; // two for each layer: its ancestors alone, and then with it
    bool is_loaded;
    double ancestors; // microseconds
} editor_costs;

// Works for a part of a frame. Returns whether there is more to do.
bool editor_measure_costs(editor_costs *costs, const editor_version *version, editor_stage *stage);
void editor_costs_close(editor_costs *costs);

#endif
