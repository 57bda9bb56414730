#include "cli/rehearsal.h"

#include <math.h>

#define SECONDS_WATCHED 4.0 // from when something first shows
#define LONGEST_WAIT 60.0   // seconds for that to happen

enum {
    STEPS_BETWEEN_LOOKS = 2,
    SAMPLE_SIZE = 256,        // particles of a layer that stand for the rest
    MOST_PARTICLES = 20000000 // summed over the looks, so that a huge effect opens promptly
};

// How much of a layer shows, as the sum of its particles' sizes times their alpha.
static double ink_of_layer(const cli_stage *stage, int layer) {
    mote_particle sample[SAMPLE_SIZE];
    int64_t live = mote_emitter_read(stage->world, stage->emitter, layer, sample, SAMPLE_SIZE);
    int count = live < SAMPLE_SIZE ? (int)live : SAMPLE_SIZE;
    double ink = 0;
    for (int i = 0; i < count; i++) {
        ink += sample[i].color.a * sqrt(fabs((double)sample[i].width * sample[i].height));
    }
    return count > 0 ? ink * (double)live / count : 0;
}

// Spread counts as well as ink, or a burst would be best at the instant of its birth.
static double appeal(const cli_stage *stage) {
    mote_box box;
    if (mote_emitter_get_bounds(stage->world, stage->emitter, &box) != MOTE_OK ||
        box.min.x > box.max.x) {
        return 0;
    }
    double spread = hypot((double)box.max.x - box.min.x, (double)box.max.y - box.min.y);
    double ink = spread * 1e-6; // a path's ribbon has no particles
    for (int i = 0; i < mote_effect_get(stage->effect)->layer_count; i++) {
        ink += ink_of_layer(stage, i);
    }
    return ink * sqrt(spread);
}

mote_result cli_rehearse(cli_stage *stage, double *best_time, mote_error *error) {
    stage->measured = true;
    cli_stage_restart(stage);
    double interval = STEPS_BETWEEN_LOOKS / stage->options->hz;
    double end = LONGEST_WAIT;
    double best = 0;
    int64_t particles = 0;
    *best_time = interval;
    while (stage->time < end && particles < MOST_PARTICLES) {
        mote_result result = cli_stage_play_to(stage, stage->time + interval, error);
        if (result != MOTE_OK) {
            return result;
        }
        double now = appeal(stage);
        if (now > best) {
            end = best > 0 ? end : stage->time + SECONDS_WATCHED;
            best = now;
            *best_time = stage->time;
        }
        mote_emitter_status status = cli_stage_status(stage);
        particles += status.live;
        end = status.finished ? 0 : end;
    }
    return MOTE_OK;
}

host_view cli_frame(const cli_stage *stage, float aspect) {
    host_view view = host_view_of(stage->box, cli_stage_is_3d(stage), aspect);
    if (stage->options->seen_height > 0) {
        view.target = stage->options->centre;
        view.height = stage->options->seen_height;
    }
    return view;
}
