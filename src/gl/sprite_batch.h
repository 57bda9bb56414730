// What a sprite batch holds.
#ifndef MOTE_GL_SPRITE_BATCH_H
#define MOTE_GL_SPRITE_BATCH_H

#include "gl/pass.h"

// In the order that they are drawn.
typedef enum mote_gl_part_kind {
    MOTE_GL_TRAILS,
    MOTE_GL_QUADS,
    MOTE_GL_PART_COUNT
} mote_gl_part_kind;

typedef struct mote_gl_part {
    mote_material_data *material; // one of the renderer's, and this part's alone
    mote_gl_ring ring;
    mote_gl_variant geometry;
    mote_gl_command command; // its paint is mixed anew for each draw
    mote_box bounds;
} mote_gl_part;

struct mote_sprite_batch {
    mote_gl *renderer;
    mote_sprite_batch *previous, *next; // in the renderer's list
    mote_gl_part parts[MOTE_GL_PART_COUNT];
    mote_transform transform;
    float model[16];
};

// The variant of a part with colours, to which its data may add features.
mote_gl_variant mote_gl_part_geometry(mote_gl_part_kind kind);

#endif
