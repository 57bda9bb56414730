// Draws sprites and indexed trails through a sprite batch, and saves the picture at the path given.
// It is built both natively and for the browser, whose pictures must agree.
#include "host/host.h"

#include <mote/gl.h>
#include <stdio.h>

enum { SIDE = 96, FRAMES = 5 }; // more frames than the batch has buffers

static bool draw(mote_sprite_batch *batch, float turn) {
    const float sprites[][MOTE_SPRITE_FLOATS] = {{24, 72, turn, 30, 20, 1, 0},
                                                 {72, 72, -turn, 20, 30, 0.5F, 1}};
    const uint32_t colors[] = {0xFF8040, 0x40FF80};
    const float vertices[][MOTE_TRAIL_VERTEX_FLOATS] = {
        {8, 8, 0, 0}, {8, 40, 0, 1}, {88, 16, 1, 0}, {88, 32, 1, 1}};
    const uint8_t vertex_colors[][4] = {
        {255, 0, 0, 255}, {0, 255, 0, 255}, {0, 0, 255, 255}, {255, 255, 255, 128}};
    const uint32_t indices[] = {0, 1, 2, 1, 3, 2};
    const mote_box bounds = {{0, 0, 0}, {SIDE, SIDE, 0}};
    const mote_camera camera = mote_camera_2d(0, SIDE, 0, SIDE);
    return mote_sprite_batch_set_data(batch, (const float *)sprites, colors, 2, &bounds) ==
               MOTE_OK &&
           mote_sprite_batch_set_trails(batch, (const float *)vertices,
                                        (const uint8_t *)vertex_colors, 4, indices, 6,
                                        &bounds) == MOTE_OK &&
           mote_sprite_batch_draw(batch, &camera) == MOTE_OK;
}

static bool draw_frames(host_context *host, mote_gl *renderer) {
    const uint8_t pixels[][4] = {{255, 255, 255, 255}, {128, 128, 255, 255}};
    const mote_image tiles = {.width = 2, .height = 1, .pixels = (const uint8_t *)pixels};
    mote_sprite_batch *batch = mote_sprite_batch_create(renderer);
    bool drawn = batch && mote_sprite_batch_set_texture(batch, &tiles, 2, 1) == MOTE_OK &&
                 mote_sprite_batch_set_trail_texture(batch, &tiles) == MOTE_OK;
    for (int frame = 0; drawn && frame < FRAMES; frame++) {
        host_clear(host, (mote_color){0, 0, 0, 1});
        drawn = draw(batch, 0.1F * (float)frame);
    }
    return drawn;
}

int main(int argc, char **argv) {
    mote_error error = {MOTE_ERROR_INVALID, "usage: sprite-batch OUT.png"};
    const host_def def = host_default_headless(SIDE, SIDE);
    host_context *host = argc == 2 ? host_create(&def, &error) : NULL;
    const mote_gl_def gl = mote_default_gl(host ? host_get_loader(host) : NULL);
    mote_gl *renderer = host ? mote_gl_create(&gl, &error) : NULL;
    const bool drawn = renderer && draw_frames(host, renderer);
    const bool saved = drawn && host_save_png(host, argv[1], &error) == MOTE_OK;
    if (!saved) {
        fprintf(stderr, "%s\n", (renderer && !drawn ? mote_gl_error(renderer) : &error)->message);
    }
    mote_gl_destroy(renderer);
    host_destroy(host);
    return saved ? 0 : 1;
}
