#include "sim/snapshot/archive.h"

#include "effect/validate.h"
#include "sim/services.h"
#include "sim/skin.h"

size_t mote_archive_count(mote_archive *archive, size_t count, size_t item_size) {
    uint64_t saved = count;
    MOTE_ARCHIVE(archive, saved);
    return !archive->in ||
                   mote_archive_expect(archive, saved <= (archive->size - archive->at) / item_size)
               ? (size_t)saved
               : 0;
}

void mote_archive_bool(mote_archive *archive, bool *value) {
    uint8_t saved = archive->in ? 0 : *value;
    MOTE_ARCHIVE(archive, saved);
    mote_archive_expect(archive, saved <= 1);
    *value = saved == 1;
}

// A whole number that is saved in 32 bits, however it is held. Returns it, or 0 if it is damaged.
static int archive_int(mote_archive *archive, int value, int min, int max) {
    int32_t saved = value;
    MOTE_ARCHIVE(archive, saved);
    return mote_archive_expect(archive, saved >= min && saved <= max) ? saved : 0;
}

// Format 1 holds structs as they lay in memory.
static void skip_padding(mote_archive *archive) {
    if (archive->version == 1) {
        mote_archive_skip(archive, 4);
    }
}

void mote_archive_world(mote_archive *archive, mote_world_state *state) {
    MOTE_ARCHIVE(archive, state->time);
    MOTE_ARCHIVE(archive, state->skipped_time);
    MOTE_ARCHIVE(archive, state->born);
    MOTE_ARCHIVE(archive, state->dropped);
    MOTE_ARCHIVE(archive, state->emitters_made);
    MOTE_ARCHIVE(archive, state->seed);
    MOTE_ARCHIVE(archive, state->first_free);
    MOTE_ARCHIVE(archive, state->quality);
    MOTE_ARCHIVE(archive, state->last_update);
    if (archive->version > 1) {
        state->catch_up_budget = archive_int(archive, state->catch_up_budget, 0, INT32_MAX);
        mote_archive_bool(archive, &state->y_down);
        for (int axis = 0; axis < 3; axis++) {
            MOTE_ARCHIVE(archive, state->origin[axis]);
            mote_archive_expect(archive, mote_within(state->origin[axis], -1e18, 1e18));
        }
    }
    mote_archive_expect(archive, mote_within(state->quality, 0, MOTE_MAX_QUALITY));
}

// Fields are only ever appended, so those that an older snapshot lacks keep their defaults.
static int count_fields(mote_archive *archive, const mote_record *record) {
    int count = 0;
    while (count < record->field_count && record->fields[count].version <= 1) {
        count++;
    }
    return archive->version == 1
               ? count
               : archive_int(archive, record->field_count, count, record->field_count);
}

void mote_archive_records(mote_archive *archive, const mote_record *record, void *items, int *count,
                          int limit) {
    const int field_count = count_fields(archive, record);
    const size_t saved = mote_archive_count(archive, (size_t)*count, 1);
    *count = mote_archive_expect(archive, saved <= (size_t)limit) ? (int)saved : 0;
    for (size_t i = 0; i < (size_t)*count; i++) {
        char *item = (char *)items + i * record->size;
        for (const mote_field *field = record->fields; field < record->fields + field_count;
             field++) {
            if (field->type == MOTE_FIELD_BOOL) {
                mote_archive_bool(archive, (bool *)(item + field->offset));
            } else {
                mote_archive_bytes(archive, item + field->offset, mote_plain_size(field));
            }
            if (archive->in && field == record->fields) { // the kind, which the defaults depend on
                record->set_defaults(item, *(const int *)(item + field->offset));
            }
        }
    }
    mote_archive_expect(archive,
                        !archive->in || archive->damaged ||
                            mote_validate_list(record, "", items, *count, limit, NULL) == MOTE_OK);
}

void mote_archive_event(mote_archive *archive, mote_event *event) {
    mote_particle *particle = &event->particle;
    event->kind = (mote_event_kind)archive_int(archive, (int)event->kind, 0, MOTE_EVENT_ARRIVED);
    MOTE_ARCHIVE(archive, event->emitter.index);
    MOTE_ARCHIVE(archive, event->emitter.generation);
    skip_padding(archive);
    MOTE_ARCHIVE(archive, event->tag);
    event->layer = archive_int(archive, event->layer, 0, MOTE_MAX_LAYERS - 1);
    MOTE_ARCHIVE(archive, particle->position);
    MOTE_ARCHIVE(archive, particle->velocity);
    MOTE_ARCHIVE(archive, particle->rotation);
    MOTE_ARCHIVE(archive, particle->width);
    MOTE_ARCHIVE(archive, particle->height);
    MOTE_ARCHIVE(archive, particle->color);
    particle->frame = archive_int(archive, particle->frame, 0, MOTE_MAX_FRAMES - 1);
    MOTE_ARCHIVE(archive, particle->age);
    MOTE_ARCHIVE(archive, particle->lifetime);
    MOTE_ARCHIVE(archive, particle->seed);
    MOTE_ARCHIVE(archive, particle->user);
    MOTE_ARCHIVE(archive, event->normal);
    skip_padding(archive);
}

static void archive_parameters(mote_archive *archive, const mote_instance *instance) {
    const mote_effect_def *def = &instance->effect->compiled.def;
    for (int i = 0; i < def->parameter_count; i++) {
        const bool is_color = def->parameters[i].kind == MOTE_PARAMETER_COLOR;
        mote_parameter_value value = instance->parameters[i];
        mote_archive_bool(archive, &value.is_set);
        for (int part = 0; part < MOTE_COUNT_OF(value.parts); part++) {
            MOTE_ARCHIVE(archive, value.parts[part]);
            mote_archive_expect(archive, is_color ? mote_within(value.parts[part], 0, 1)
                                                  : mote_within(value.parts[part], -2e18, 2e18));
        }
        if (archive->in) {
            instance->parameters[i] = value;
        }
    }
}

void mote_archive_instance(mote_archive *archive, mote_instance *instance) {
    MOTE_ARCHIVE(archive, instance->slot);
    MOTE_ARCHIVE(archive, instance->generation);
    int flags = archive_int(archive, instance->flags & MOTE_SAVED_FLAGS, 0, MOTE_SAVED_FLAGS);
    instance->flags = (uint16_t)((instance->flags & ~MOTE_SAVED_FLAGS) | flags);
    MOTE_ARCHIVE(archive, instance->seed);
    MOTE_ARCHIVE(archive, instance->time_scale);
    MOTE_ARCHIVE(archive, instance->rate);
    MOTE_ARCHIVE(archive, instance->time);
    MOTE_ARCHIVE(archive, instance->prewarm);
    MOTE_ARCHIVE(archive, instance->slept);
    MOTE_ARCHIVE(archive, instance->born);
    MOTE_ARCHIVE(archive, instance->dropped);
    MOTE_ARCHIVE(archive, instance->last_update);
    instance->draw_layer = (int16_t)archive_int(archive, instance->draw_layer, -1000, 1000);
    MOTE_ARCHIVE(archive, instance->tint);
    MOTE_ARCHIVE(archive, instance->opacity);
    MOTE_ARCHIVE(archive, instance->size);
    MOTE_ARCHIVE(archive, instance->transform);
    MOTE_ARCHIVE(archive, instance->target);
    MOTE_ARCHIVE(archive, instance->tag);
    if (archive->version > 1) {
        MOTE_ARCHIVE(archive, instance->intensity);
        mote_archive_expect(archive, mote_within(instance->intensity, 0, MOTE_MAX_INTENSITY));
    } else {
        instance->intensity = 1;
    }
    archive_parameters(archive, instance);
    mote_archive_expect(archive,
                        !archive->in ||
                            (mote_within(instance->time_scale, 0, MOTE_MAX_TIME_SCALE) &&
                             mote_within(instance->rate, 0, MOTE_MAX_FACTOR) &&
                             mote_within(instance->prewarm, 0, MOTE_MAX_SEEK + MOTE_MAX_WARMUP) &&
                             mote_within(instance->slept, 0, 3600) &&
                             mote_check_transform(NULL, &instance->transform) == MOTE_OK &&
                             mote_check_transform(NULL, &instance->target) == MOTE_OK));
}

void mote_archive_cycle(mote_archive *archive, mote_pool *pool) {
    MOTE_ARCHIVE(archive, pool->cycle_time);
    MOTE_ARCHIVE(archive, pool->rate_credit);
    MOTE_ARCHIVE(archive, pool->distance_credit);
    MOTE_ARCHIVE(archive, pool->cycle_number);
    MOTE_ARCHIVE(archive, pool->rate_spawns);
    MOTE_ARCHIVE(archive, pool->distance_spawns);
    MOTE_ARCHIVE(archive, pool->top_ups);
    MOTE_ARCHIVE(archive, pool->manual_spawns);
    MOTE_ARCHIVE(archive, pool->next_variant);
    mote_archive_expect(archive, mote_within(pool->cycle_time, 0, 1e12) &&
                                     mote_within(pool->rate_credit, 0, 1) &&
                                     mote_within(pool->distance_credit, 0, 1));
}

void mote_archive_trail_ring(mote_archive *archive, mote_pool *pool, const mote_layout *layout) {
    MOTE_ARCHIVE(archive, pool->sample_age);
    pool->newest_sample =
        (uint8_t)archive_int(archive, pool->newest_sample, 0, mote_max_int(layout->samples - 1, 0));
    mote_archive_expect(archive, mote_within(pool->sample_age, 0, 1e4));
}

void mote_archive_pool(mote_archive *archive, mote_pool *pool, const mote_layout *layout,
                       bool closed_form) {
    MOTE_ARCHIVE(archive, pool->origin);
    MOTE_ARCHIVE(archive, pool->previous_origin);
    MOTE_ARCHIVE(archive, pool->motion.time);
    MOTE_ARCHIVE(archive, pool->motion.decay);
    MOTE_ARCHIVE(archive, pool->motion.reach);
    MOTE_ARCHIVE(archive, pool->motion.fall);
    mote_archive_cycle(archive, pool);
    mote_archive_trail_ring(archive, pool, layout);
    mote_archive_expect(archive, mote_within(pool->motion.time, 0, closed_form ? 3600 : 0) &&
                                     mote_within(pool->motion.decay, 1e-9, 1));
}

bool mote_archive_skin(mote_archive *archive, const mote_allocator *allocator,
                       mote_instance *instance, int layer) {
    if (instance->effect->compiled.def.layers[layer].shape.kind != MOTE_SHAPE_MESH) {
        return true;
    }
    mote_skin *skin = mote_skin_find(instance, layer);
    const int arrays = archive_int(archive, skin ? 1 + skin->has_normals : 0, 0, 2);
    if (archive->in && arrays > 0) {
        skin = mote_skin_obtain(allocator, instance, layer);
        if (!skin) {
            return false;
        }
        skin->has_normals = arrays == 2;
    }
    for (int i = 0; skin && i < arrays * skin->vertex_count; i++) {
        MOTE_ARCHIVE(archive, skin->vertices[i]);
        mote_archive_expect(archive, mote_bounded(skin->vertices[i], MOTE_MAX_MAGNITUDE));
    }
    return true;
}

void mote_archive_particle(mote_archive *archive, const mote_layout *layout, float *particle) {
    for (int row = 0; row < layout->size; row += MOTE_LANES) {
        MOTE_ARCHIVE(archive, particle[row]);
    }
}
