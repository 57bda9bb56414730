// Unpacking particles that have a form.
#ifndef MOTE_DRAW_UNPACK_MESHES_H
#define MOTE_DRAW_UNPACK_MESHES_H

#include "draw/unpacker.h"

// Whether a sprite cannot stand for the batch's particles.
static inline bool mote_exports_as_meshes(const mote_batch *batch) {
    const mote_form *form = batch->form;
    return form && (form->geometry.kind != MOTE_GEOMETRY_QUAD || form->tilted || form->attached);
}

// Fills in `run` from `draw`, and moves `room` on.
void mote_unpack_meshes(unpacker *from);

// From a formed particle's position to the centre of its geometry.
mote_vec3 mote_pivot_shift(const unpacker *from, size_t index);

#endif
