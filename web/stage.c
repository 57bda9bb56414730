#include "stage.h"

#include <stdio.h>

cli_options web_options;
cli_viewer web_viewer = {.player = {.options = &web_options}};

static struct {
    int frames;
    double update, draw; // sums
    mote_world_stats world;
    int64_t draws;
} readout;

const char *web_open(void) {
    char *arguments[] = {"--help"}; // which needs no file, and leaves `mote view`'s defaults
    const host_def def = host_default();
    mote_error *error = &web_viewer.error;
    if (cli_parse_options(CLI_VIEW, 1, arguments, &web_options, error)) {
        web_options.files = NULL;
        cli_graphics_open(&web_viewer.graphics, &def, false, error);
    }
    return error->message;
}

void web_count_frame(const mote_world *world, const mote_gl *renderer, double update, double draw) {
    readout.frames++;
    readout.update += update;
    readout.draw += draw;
    readout.world = mote_world_get_stats(world);
    readout.draws = mote_gl_get_stats(renderer).draws;
}

// Means, since a browser's clock may tick only once a millisecond.
const char *web_take_readout(void) {
    static char json[256];
    const double scale = readout.frames > 0 ? 1e3 / readout.frames : 0;
    (void)snprintf(json, sizeof json,
                   "{\"frames\": %d, \"alive\": %lld, \"emitters\": %lld, \"draws\": %lld, "
                   "\"updateMs\": %.3f, \"drawMs\": %.3f, \"simd\": \"%s\"}",
                   readout.frames, (long long)readout.world.live, (long long)readout.world.emitters,
                   (long long)readout.draws, readout.update * scale, readout.draw * scale,
                   mote_simd_name(readout.world.simd));
    readout.frames = 0;
    readout.update = readout.draw = 0;
    return json;
}
