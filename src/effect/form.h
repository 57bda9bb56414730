// A layer's *form* is all that makes its particles more than flat quads about their centres: a
// geometry, a 3D rotation, a pivot, or axes that follow the emitter. Most layers have none.
#ifndef MOTE_EFFECT_FORM_H
#define MOTE_EFFECT_FORM_H

#include "effect/track.h"

#include <mote/effect.h>

// A track's place in this list decides its random samples: add to the end.
typedef enum mote_form_track {
    MOTE_ROTATION_X,
    MOTE_ROTATION_Y,
    MOTE_SPIN_X,
    MOTE_SPIN_Y,
    MOTE_DEPTH,
    MOTE_FIRST_RADIUS, // at v = 0: a ring's outer, or a cylinder's top
    MOTE_LAST_RADIUS,
    MOTE_FORM_TRACKS
} mote_form_track;

typedef struct mote_form {
    uint64_t key; // forms with the same one can share a draw
    mote_geometry geometry;
    mote_mesh mesh; // as mote_triangulate() gives it
    uint64_t mesh_hash;
    mote_vec3 pivot;
    // How far it may reach from the pivot along each of its axes, in widths, heights and widths.
    mote_vec3 reach;

    bool flat;   // the layer is 2D
    bool tilted; // it rotates about x or y
    // It is placed in the layer's own axes, and those are then mirrored and turned as its emitter
    // is. Its angles and facing axis are therefore left as they were written.
    bool attached;
    bool has_radii, has_depth;
    mote_track tracks[MOTE_FORM_TRACKS];
} mote_form;

// Puts back to their defaults those of a look's settings that would do nothing, so that they cost
// nothing either, and gives it the sizing that its geometry means.
void mote_simplify_form(mote_layer_def *layer);

// NULL if the layer has none, or if `arena` has failed. `layer` must be simplified.
const mote_form *mote_compile_form(const mote_layer_def *layer, mote_arena *arena,
                                   const mote_allocator *allocator);

static inline bool mote_is_attached(const mote_form *form) {
    return form && form->attached;
}

#endif
