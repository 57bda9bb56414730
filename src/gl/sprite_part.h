// The sprites or the trails of a sprite batch: checks a caller's arrays and copies them to a
// buffer.
#ifndef MOTE_GL_SPRITE_PART_H
#define MOTE_GL_SPRITE_PART_H

#include "gl/command.h"
#include "gl/ring.h"

// In the order that they are drawn.
typedef enum mote_gl_sprite_part_kind {
    MOTE_GL_TRAILS,
    MOTE_GL_QUADS,
    MOTE_GL_SPRITE_PART_COUNT
} mote_gl_sprite_part_kind;

typedef struct mote_gl_sprite_part {
    mote_material_data *material; // this part's alone
    mote_gl_ring ring;
    mote_gl_variant geometry;
    mote_gl_command command; // owns its index buffer; its shading is found for each draw
    mote_box bounds;
} mote_gl_sprite_part;

#define MOTE_GL_NO_BOUNDS ((mote_box){{1, 1, 1}, {-1, -1, -1}})

// The variant of a part with colours, to which its data may add features.
mote_gl_variant mote_gl_sprite_part_geometry(mote_gl_sprite_part_kind kind);

// These take the arguments of mote_sprite_batch_set_data() and mote_sprite_batch_set_trails().
mote_result mote_gl_set_sprites(mote_gl_sprite_part *part, const float *sprites,
                                const uint32_t *colors, int count, const mote_box *bounds,
                                mote_error *error);
mote_result mote_gl_set_trails(mote_gl_sprite_part *part, const float *vertices,
                               const uint8_t *colors, int vertex_count, const uint32_t *indices,
                               int index_count, const mote_box *bounds, mote_error *error);

// With `lost` it makes no GL call.
void mote_gl_release_sprite_buffers(mote_gl_sprite_part *part, bool lost);

#endif
