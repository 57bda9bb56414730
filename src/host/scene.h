// An offscreen target with depth, for HDR light, bloom and soft particles, on GL 3.3 and ES 3.0.
// A frame is: begin, draw what is solid, copy the depth, draw the particles, end.
//
// The host's context must be current. These calls and the ground's expect GL's default state, such
// as no blending, depth test or scissor, and leave it so but for bound textures, the blend
// function and the size of the polygon offset.
#ifndef HOST_SCENE_H
#define HOST_SCENE_H

#include "host/host.h"

typedef struct host_scene host_scene;

typedef struct host_scene_def {
    mote_color background; // sRGB; an opaque one comes out as it is, whatever the exposure
    // A half-float target of linear light, which is tone mapped: draw with `linear_color`. False
    // gives an 8-bit target that is copied as it is, and ignores the rest.
    bool linear;
    float exposure;  // in stops: each doubles the light
    float bloom;     // the glow's light over that which causes it; 0 for none
    bool fade_bloom; // toward the picture's edges, so that a sprite shows no square
} host_scene_def;

// Returns NULL on failure. Destroying NULL does nothing.
host_scene *host_scene_create(host_context *host, mote_error *error);
void host_scene_destroy(host_scene *scene);

// Binds and clears the target, at the host's present size. Fails with MOTE_ERROR_UNSUPPORTED if
// `linear` is set and the driver cannot draw to half floats; draw nothing and do not end then.
mote_result host_scene_begin(host_scene *scene, const host_scene_def *def, mote_error *error);

// What to draw in this frame for an sRGB colour to come out as it is, like the background.
mote_color host_scene_color(const host_scene *scene, mote_color color);

// Copies the depth drawn so far into a texture that the scene owns, for mote_gl_view.depth_texture.
mote_result host_scene_copy_depth(host_scene *scene, uint32_t *texture, mote_error *error);

// Likewise the colour, for mote_gl_view.color_texture.
mote_result host_scene_copy_color(host_scene *scene, uint32_t *texture, mote_error *error);

// Replaces the host's picture by the scene's, and leaves the host's target bound.
mote_result host_scene_end(host_scene *scene, mote_error *error);

#endif
