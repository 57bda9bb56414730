#include "sim/skin.h"

static size_t bytes_for(int vertex_count) {
    return sizeof(mote_skin) + 2 * (size_t)vertex_count * sizeof(mote_vec3);
}

mote_skin *mote_skin_find(const mote_instance *instance, int layer) {
    mote_skin *skin = instance->skins;
    while (skin && skin->layer != layer) {
        skin = skin->next;
    }
    return skin;
}

mote_skin *mote_skin_obtain(const mote_allocator *allocator, mote_instance *instance, int layer) {
    mote_skin *skin = mote_skin_find(instance, layer);
    if (skin) {
        return skin;
    }
    const int count = instance->effect->compiled.def.layers[layer].shape.mesh.vertex_count;
    skin = mote_allocate(allocator, bytes_for(count));
    if (skin) {
        *skin = (mote_skin){.next = instance->skins, .layer = layer, .vertex_count = count};
        instance->skins = skin;
    }
    return skin;
}

// Takes it out of the list that leads to it through `link`.
static void free_skin(const mote_allocator *allocator, mote_skin **link) {
    mote_skin *skin = *link;
    *link = skin->next;
    mote_release(allocator, skin, bytes_for(skin->vertex_count));
}

void mote_skins_free(const mote_allocator *allocator, mote_instance *instance, int layer) {
    for (mote_skin **link = &instance->skins; *link;) {
        if (layer == MOTE_ALL_LAYERS || (*link)->layer == layer) {
            free_skin(allocator, link);
        } else {
            link = &(*link)->next;
        }
    }
}

void mote_skins_refit(const mote_allocator *allocator, mote_instance *instance) {
    const mote_effect_def *def = &instance->effect->compiled.def;
    for (mote_skin **link = &instance->skins; *link;) {
        const mote_shape *shape =
            (*link)->layer < def->layer_count ? &def->layers[(*link)->layer].shape : NULL;
        if (shape && shape->kind == MOTE_SHAPE_MESH &&
            shape->mesh.vertex_count == (*link)->vertex_count) {
            link = &(*link)->next;
        } else {
            free_skin(allocator, link);
        }
    }
}

mote_vertices mote_vertices_of(const mote_instance *instance, const mote_layer *layer) {
    const mote_skin *skin =
        mote_skin_find(instance, (int)(layer - instance->effect->compiled.layers));
    if (!skin) {
        return (mote_vertices){layer->def.shape.mesh.positions, layer->def.shape.mesh.normals};
    }
    return (mote_vertices){skin->vertices,
                           skin->has_normals ? skin->vertices + skin->vertex_count : NULL};
}
