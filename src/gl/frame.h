// A world's prepared frame: its draw list, packed into a buffer and turned into draw commands.
#ifndef MOTE_GL_FRAME_H
#define MOTE_GL_FRAME_H

#include "draw/list.h"
#include "gl/indices.h"
#include "gl/overflow.h"
#include "gl/pass.h"
#include "gl/ring.h"

typedef struct mote_gl_frame {
    const mote_gl_api *api;
    const mote_allocator *allocator;
    mote_draw_list list;
    mote_gl_ring ring;
    mote_gl_overflow overflow;
    mote_gl_ribbon_indices ribbon_indices[MOTE_MAX_TRAIL_POINTS + 1]; // by points

    mote_array commands;      // mote_gl_command: one for each whole batch that can be drawn
    mote_array numbers;       // mote_gl_number: the values of their uniforms
    bool prepared;            // the figures in `list` are this frame's
    bool distorts;            // one of the commands does
    const char *shader_error; // the first among the commands
} mote_gl_frame;

// `ring` is an empty one, whose context and allocator the frame uses too.
void mote_gl_frame_init(mote_gl_frame *frame, mote_gl_ring ring);

// Replaces the frame. It goes on past a material that fails, and returns the first such failure;
// after any other the frame is empty. Pin the cache afterward.
mote_result mote_gl_frame_prepare(mote_gl_frame *frame, mote_gl_shading_cache *cache,
                                  mote_world *world, const mote_draw_options *options,
                                  mote_error *error);

// Makes all that a frame can need for the effect, and returns the first failure.
mote_result mote_gl_preload_effect(mote_gl_shading_cache *cache, mote_world *world,
                                   mote_effect *effect, mote_error *error);

// Draws the layers and depths that the pass's view asks for, and ends the pass.
void mote_gl_frame_submit(mote_gl_frame *frame, mote_gl_pass *pass);

// Adds the frame's figures and the GL memory that it holds.
void mote_gl_frame_add_stats(const mote_gl_frame *frame, mote_gl_stats *stats);

// Leaves the frame empty and usable. With `lost` it makes no GL call.
void mote_gl_frame_release(mote_gl_frame *frame, bool lost);

#endif
