#include "sim/snapshot/reader.h"

#include "sim/instance.h"
#include "sim/pool.h"

bool mote_reader_refuse(mote_snapshot_reader *in, mote_result result, const char *cause) {
    if (mote_reader_is_ok(in)) {
        in->result = result;
        in->cause = cause;
    }
    return false;
}

bool mote_reader_obtained(mote_snapshot_reader *in, bool success) {
    return success || mote_reader_refuse(in, MOTE_ERROR_MEMORY, "out of memory");
}

bool mote_reader_find_effect(mote_snapshot_reader *in, uint64_t serial, uint64_t hash) {
    mote_effect *effect = in->effect ? in->effect->next : in->world->effects.first;
    while (effect && effect->serial < serial) {
        effect = effect->next;
    }
    const bool is_missing = !effect || effect->serial != serial;
    if (mote_reader_is_ok(in) && (is_missing || effect->compiled.hash != hash)) {
        in->effect_number = serial + 1;
    }
    if (is_missing) {
        return mote_reader_refuse(in, MOTE_ERROR_FORMAT,
                                  "it plays an effect that this world lacks");
    }
    if (effect->compiled.hash != hash) {
        in->effect_name = effect->compiled.def.name;
        return mote_reader_refuse(in, MOTE_ERROR_FORMAT,
                                  "an effect that it plays has other settings now");
    }
    in->effect = effect;
    return mote_reader_is_ok(in);
}

const mote_layout *mote_reader_set_layer(mote_snapshot_reader *in, int layer, mote_streams streams,
                                         bool closed_form) {
    mote_layer_state *shared = &in->effect->layers[layer];
    in->layouts[layer] = mote_layout_of(shared->layer, streams);
    shared->restored_streams = streams;
    shared->restored_closed_form = closed_form;
    mote_archive_expect(&in->archive, !closed_form || (!(streams & MOTE_STREAM(MOTE_PREVIOUS)) &&
                                                       !(shared->layer->features &
                                                         ~(unsigned)MOTE_CLOSED_FORM_FEATURES)));
    return &in->layouts[layer];
}

bool mote_reader_expect_emitters(mote_snapshot_reader *in, size_t count) {
    const mote_allocator *allocator = &in->world->def.allocator;
    mote_array *staged = &in->world->to_free;
    return mote_reader_is_ok(in) &&
           mote_reader_obtained(in, mote_array_reserve(staged, allocator, staged->count + count,
                                                       sizeof(mote_instance *)) &&
                                        mote_array_reserve(&in->effect->emitters, allocator, count,
                                                           sizeof(mote_instance *)));
}

mote_instance *mote_reader_add_emitter(mote_snapshot_reader *in) {
    mote_world *world = in->world;
    mote_instance *instance = mote_instance_allocate(world, in->effect, (mote_vec3){0, 0, 0});
    if (!instance) {
        mote_reader_obtained(in, false);
        return NULL;
    }
    ((mote_instance **)world->to_free.items)[world->to_free.count++] = instance;
    mote_archive_instance(&in->archive, instance);
    if (!mote_archive_expect(&in->archive, instance->slot < in->slots.count)) {
        return NULL;
    }
    mote_slot *slot = (mote_slot *)in->slots.items + instance->slot;
    if (!mote_archive_expect(&in->archive,
                             !slot->instance && slot->generation == instance->generation)) {
        return NULL;
    }
    slot->instance = instance;
    mote_note_stance(instance);
    for (int i = 0; i < mote_layer_count(instance); i++) {
        mote_pool_init(&instance->pools[i], in->effect->layers[i].layer, &instance->transform);
    }
    return instance;
}

void mote_reader_add_particles(mote_snapshot_reader *in, mote_instance *instance, int layer,
                               bool lingering, float *group, unsigned lanes) {
    const mote_layout *layout = &in->layouts[layer];
    mote_pool *pool = &instance->pools[layer];
    mote_list *list = lingering ? &pool->lingering : &pool->living;
    for (unsigned left = lanes; left != 0; left &= left - 1) {
        mote_archive_expect(&in->archive,
                            *mote_at(layout, group + mote_lowest_bit(left), MOTE_LIFE) >= 0);
    }
    mote_archive_expect(&in->archive,
                        list->living <= MOTE_MAX_PARTICLES && (!lingering || layout->samples > 0));
    const int before = list->living;
    if (!mote_reader_is_ok(in) ||
        !mote_reader_obtained(in,
                              mote_list_append(&in->world->storage, layout, list, group, lanes))) {
        return;
    }
    if (lingering) {
        in->world->lingering += list->living - before;
    } else if (!mote_layer_is_path(in->effect->layers[layer].layer)) {
        mote_count_live(in->world, in->effect, list->living - before);
    }
}
