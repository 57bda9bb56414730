#include "editor/session/costs.h"

#include "editor/document/layers.h"
#include "host/clock.h"

#include <math.h>

#define BUDGET 0.006               // seconds of each frame
#define SECONDS_BETWEEN_ROUNDS 1.0 // while the playhead moves

// The least of a few is taken, since whatever else the machine does can only add.
enum { TIMINGS = 4 };

void editor_costs_close(editor_costs *costs) {
    editor_preview_close(&costs->preview);
}

static double time_updates(editor_costs *costs) {
    double least = INFINITY;
    for (int i = 0; i < TIMINGS && (i == 0 || least < BUDGET); i++) {
        const double start = host_seconds();
        editor_preview_play_to(&costs->preview,
                               (costs->preview.steps + 1.0) / EDITOR_STEPS_A_SECOND, 0);
        least = fmin(least, host_seconds() - start);
    }
    return least * 1e6;
}

static double time_packing(editor_costs *costs, mote_gl *renderer) {
    double least = INFINITY;
    for (int i = 0; i < TIMINGS && (i < 2 || least < BUDGET); i++) {
        const double start = host_seconds();
        mote_gl_prepare(renderer, costs->preview.world, NULL, 0);
        least = fmin(least, host_seconds() - start);
    }
    return least * 1e6;
}

static void measure_next(editor_costs *costs, const editor_version *version, editor_stage *stage) {
    const int layer = costs->next / 2;
    const uint64_t own = costs->next % 2 ? UINT64_C(1) << layer : 0;
    const uint64_t playing = editor_layer_ancestors(version, layer) | own;
    if (playing != 0 && !costs->is_loaded) {
        costs->preview.playback = stage->preview.playback;
        editor_preview_load(&costs->preview, version,
                            &(editor_filter){.hidden = ~own, .silenced = ~playing});
        costs->is_loaded = true;
    }
    if (playing != 0 && !editor_preview_play_to(&costs->preview, costs->time, BUDGET)) {
        return;
    }
    if (own) {
        mote_gl *renderer = stage->canvas.graphics.renderer;
        const double packing = time_packing(costs, renderer);
        costs->layers[layer] =
            (editor_cost){version->layer_ids[layer], mote_gl_get_stats(renderer).batches,
                          packing + fmax(time_updates(costs) - costs->ancestors, 0)};
    } else {
        costs->ancestors = playing != 0 ? time_updates(costs) : 0;
    }
    costs->is_loaded = false;
    costs->next++;
}

bool editor_measure_costs(editor_costs *costs, const editor_version *version, editor_stage *stage) {
    if (stage->preview.error.code != MOTE_OK) {
        return false;
    }
    if (!costs->preview.world) {
        editor_preview_open(&costs->preview, EDITOR_MAX_PARTICLES);
    }
    const bool is_done = costs->next >= 2 * version->effect.layer_count;
    const bool is_due =
        !stage->playing || host_seconds() > costs->began_at + SECONDS_BETWEEN_ROUNDS;
    if (costs->revision != version->revision || (is_done && is_due && costs->time != stage->time)) {
        costs->revision = version->revision;
        costs->time = stage->time;
        costs->began_at = host_seconds();
        costs->next = 0;
        costs->is_loaded = false;
    }
    if (costs->next >= 2 * version->effect.layer_count) {
        return false;
    }
    measure_next(costs, version, stage);
    return true;
}
