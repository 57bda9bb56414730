// Linear light of any brightness, with its glow, to the premultiplied sRGB that a screen takes.
#ifndef HOST_TONE_MAP_H
#define HOST_TONE_MAP_H

#include "host/pass.h"

typedef struct host_tone_map_def {
    unsigned scene, glow; // textures
    float exposure;       // a factor on the scene
    float glow_strength;
    float glow_margin; // the share of each side over which the glow fades out; 0 for none
    float knee;        // up to 1: light is unchanged below it, and nears 1 ever more slowly above
    bool opaque;       // ignores the scene's alpha
} host_tone_map_def;

// Covers the viewport. `pass` starts zeroed, is made on first use, and is the caller's to release.
mote_result host_tone_map(const host_gl *gl, host_pass *pass, const host_tone_map_def *def,
                          mote_error *error);

#endif
