#include "cli/known_pictures.h"

const cli_known_picture cli_known_pictures[] = {
    {"alpha blending",
     "{\"layers\": [{\"emission\": {\"bursts\": [{}]}, \"lifetime\": 2, \"look\": {\"size\": "
     "40, \"gradient\": \"#f00\", \"material\": {\"image\": \"mote:disc\"}}}, {\"emission\": "
     "{\"bursts\": [{}]}, \"lifetime\": 2, \"look\": {\"size\": 20, \"gradient\": "
     "\"#0000ff80\", \"material\": {\"image\": \"mote:disc\"}}}]}",
     {{0, 0, {127, 0, 128}}, {15, 0, {255, 0, 0}}, {18, 18, {0, 0, 0}}}},
    // More than fit in one instance.
    {"many additive quads",
     "{\"layers\": [{\"emission\": {\"bursts\": [{\"count\": 200}]}, \"lifetime\": 2, "
     "\"look\": {\"size\": 40, \"gradient\": \"#000100\", \"material\": {\"image\": "
     "\"mote:disc\", \"blend\": \"additive\"}}}]}",
     {{0, 0, {0, 200, 0}}, {-15, 0, {0, 200, 0}}, {18, 18, {0, 0, 0}}}},
    // The disc's top right quarter.
    {"a sprite sheet",
     "{\"layers\": [{\"emission\": {\"bursts\": [{}]}, \"lifetime\": 2, \"look\": {\"size\": "
     "40, \"flipbook\": {\"first\": 1}, \"material\": {\"image\": \"mote:disc\", \"columns\": "
     "2, \"rows\": 2}}}]}",
     {{-15, -15, {255, 255, 255}}, {16, 16, {0, 0, 0}}, {-24, -15, {0, 0, 0}}}},
    {"a ribbon",
     "{\"layers\": [{\"emission\": {\"bursts\": [{}]}, \"lifetime\": 2, \"launch\": "
     "{\"direction\": [1, 0], \"spread\": 0, \"speed\": 24}, \"trail\": {\"kind\": \"ribbon\","
     " \"length\": 1, \"tail_width\": 1, \"tail_alpha\": 1, \"material\": {\"fragment\": "
     "{\"source\": \"vec4 mote_fragment(mote_particle p) { return p.color; }\"}}}, "
     "\"look\": {\"hidden\": true, \"size\": 16, \"gradient\": \"#0f0\"}}]}",
     {{12, 5, {0, 255, 0}}, {12, 11, {0, 0, 0}}, {28, 0, {0, 0, 0}}}},
    {"a mesh",
     "{\"layers\": [{\"emission\": {\"bursts\": [{}]}, \"lifetime\": 2, \"look\": {\"size\": "
     "56, \"gradient\": \"#ff0\", \"geometry\": {\"kind\": \"ring\"}}}]}",
     {{21, 0, {255, 255, 0}}, {0, -21, {255, 255, 0}}, {0, 0, {0, 0, 0}}}},
    {"shader inputs",
     "{\"layers\": [{\"emission\": {\"bursts\": [{}]}, \"lifetime\": 2, \"look\": {\"size\": "
     "40, \"material\": {\"fragment\": {\"source\": \"vec4 mote_fragment(mote_particle p)"
     " { return vec4(p.uv, p.age, 1.0); }\"}}}}]}",
     {{-11, 10, {61, 61, 128}}, {10, -11, {194, 194, 128}}, {24, 0, {0, 0, 0}}}},
    // The mask's corners meet in the middle.
    {"a mask and a ramp",
     "{\"layers\": [{\"emission\": {\"bursts\": [{}]}, \"lifetime\": 2, \"look\": {\"size\": "
     "40, \"material\": {\"image\": \"mote:disc\", \"ramp\": [\"#f00\", \"#0ff\"], \"mask\": "
     "{\"image\": \"mote:disc\", \"uv\": {\"offset\": [0.5, 0.5]}}}}}]}",
     {{10, 10, {0, 255, 255}}, {0, 0, {0, 0, 0}}, {18, 18, {0, 0, 0}}}},
    {0}};
