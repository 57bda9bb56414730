// Textures for the panels: one that effects are drawn into, and copies of images.
#ifndef EDITOR_SESSION_CANVAS_H
#define EDITOR_SESSION_CANVAS_H

#include "cli/graphics.h"
#include "host/pass.h"

// The struct must not move while it is open.
typedef struct editor_canvas {
    cli_graphics graphics; // whose host is borrowed
    host_gl gl;
    host_surface color, depth;
} editor_canvas;

mote_result editor_canvas_open(editor_canvas *canvas, host_context *host, mote_error *error);
void editor_canvas_close(editor_canvas *canvas);

// Makes it the host's target, at this size and with this kind of renderer.
mote_result editor_canvas_bind(editor_canvas *canvas, int width, int height, bool linear,
                               mote_error *error);
// Some blends write to alpha, which must not let a panel show through.
void editor_canvas_make_opaque(const editor_canvas *canvas);

// A new GL texture.
unsigned editor_upload(const host_gl *gl, const mote_image *image);

enum { EDITOR_CACHED_IMAGES = 64, EDITOR_MOST_BUILT_IN = 64 };

// A zeroed one is empty.
typedef struct editor_image_cache {
    uint64_t keys[EDITOR_CACHED_IMAGES];
    unsigned textures[EDITOR_CACHED_IMAGES];
    int next;
    unsigned built_in[EDITOR_MOST_BUILT_IN];
} editor_image_cache;

// The texture lasts until that many other images have been asked for.
unsigned editor_texture_of(editor_image_cache *cache, const host_gl *gl, const mote_image *image);
// Of the image that mote_image_built_in_name() gives for `index`. It lasts.
unsigned editor_built_in_texture(editor_image_cache *cache, const host_gl *gl, int index);

#endif
