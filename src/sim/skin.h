// An emitter's own vertices for the mesh that a layer spawns on, as of a skinned character.
#ifndef MOTE_SIM_SKIN_H
#define MOTE_SIM_SKIN_H

#include "sim/state.h"

typedef struct mote_skin {
    struct mote_skin *next;
    int layer, vertex_count;
    bool has_normals;
    mote_vec3 vertices[]; // the positions, and then room for the normals
} mote_skin;

// NULL if the emitter has none for that layer.
mote_skin *mote_skin_find(const mote_instance *instance, int layer);

// The same, or else a new one with anything in its vertices. NULL if there is no memory.
mote_skin *mote_skin_obtain(const mote_allocator *allocator, mote_instance *instance, int layer);

// Frees those of `layer`, or of MOTE_ALL_LAYERS.
void mote_skins_free(const mote_allocator *allocator, mote_instance *instance, int layer);

// Frees those that do not fit the effect as it now is.
void mote_skins_refit(const mote_allocator *allocator, mote_instance *instance);

typedef struct mote_vertices {
    const mote_vec3 *positions, *normals; // there may be no normals
} mote_vertices;

// The emitter's own, or else the layer's.
mote_vertices mote_vertices_of(const mote_instance *instance, const mote_layer *layer);

#endif
