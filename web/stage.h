// What the site's player and its stress scenes share: the canvas, and the figures of the readout.
// site/engine.js calls the functions that are marked WEB_API, and describes them.
#ifndef WEB_STAGE_H
#define WEB_STAGE_H

#include "cli/viewer.h"

#define WEB_API __attribute__((used)) // which has Emscripten export it

// The page has one of each.
extern cli_options web_options;
extern cli_viewer web_viewer;

// Adds a frame to the readout. `update` and `draw` are the seconds that each took the processor.
void web_count_frame(const mote_world *world, const mote_gl *renderer, double update, double draw);

// These and the other calls that can fail return the message, which is empty on success.
WEB_API const char *web_open(void);
WEB_API const char *web_take_readout(void);

#endif
