// What sub-emitters make of the layers at their two ends.
#include "effect/compiled.h"

static void compile_tilt(mote_layer *layer, mote_arena *arena, const mote_allocator *allocator) {
    const mote_look *look = &layer->def.look;
    const mote_value values[] = {look->rotation_x, look->rotation_y,
                                 mote_random(look->spin_x.min, look->spin_x.max),
                                 mote_random(look->spin_y.min, look->spin_y.max)};
    for (int i = 0; i < MOTE_COUNT_OF(values); i++) {
        layer->lead.tilt[i] =
            mote_compile_value(&values[i], MOTE_FOR_FORM + 2 * i, arena, allocator);
    }
}

static void link_layer(mote_layer *parent, const mote_child *child, mote_layer *layer) {
    mote_follow *follow = &layer->def.follow;
    follow->rotation &= follow->position;
    follow->size &= follow->position;
    layer->features |= child->inherit_color ? MOTE_USES_PARENT_COLOR : 0;
    if (child->orient != MOTE_ORIENT_NONE && !follow->rotation) {
        layer->features |= MOTE_USES_PARENT_DIRECTION;
        parent->features |= child->orient == MOTE_ORIENT_NORMAL ? MOTE_WATCHES_IMPACTS : 0;
    }
    if (!follow->position && !follow->death) {
        return;
    }
    layer->features |= MOTE_FOLLOWS;
    layer->has_kill_zone |= follow->death;
    layer->def.space = follow->position ? MOTE_SPACE_WORLD : layer->def.space;
    // Its dead are kept until their followers have seen where they died.
    parent->features |= MOTE_HAS_FOLLOWERS | MOTE_WATCHES_DEATHS;
    parent->lead.turns |= follow->rotation;
    parent->lead.scales |= follow->size;
}

void mote_link_layers(mote_compiled *compiled, const mote_allocator *allocator) {
    for (int i = 0; i < compiled->def.layer_count; i++) {
        mote_layer *parent = &compiled->layers[i];
        for (int c = 0; c < parent->def.child_count; c++) {
            const mote_child *child = &parent->def.children[c];
            link_layer(parent, child, &compiled->layers[child->layer]);
        }
        if (parent->lead.turns) {
            compile_tilt(parent, &compiled->arena, allocator);
        }
        parent->lead.largest_size = (float)mote_track_bound(&parent->look[MOTE_SIZE]);
    }
}
