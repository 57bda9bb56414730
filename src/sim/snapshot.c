// Writing a snapshot.
#include "sim/snapshot.h"

#include "sim/instance.h"

// With no buffer it only measures.
typedef struct writer {
    unsigned char *buffer;
    size_t size;
} writer;

static void put(writer *out, const void *bytes, size_t size) {
    if (out->buffer && size > 0) {
        memcpy(out->buffer + out->size, bytes, size);
    }
    out->size += size;
}

static void put_count(writer *out, uint64_t count) {
    put(out, &count, sizeof count);
}

static void put_records(writer *out, const mote_record *record, const void *items, int count) {
    put_count(out, (uint64_t)count);
    for (size_t i = 0; i < (size_t)count; i++) {
        for (const mote_field *field = record->fields; field < record->fields + record->field_count;
             field++) {
            put(out, (const char *)items + i * record->size + field->offset,
                mote_plain_size(field));
        }
    }
}

static void put_chain(writer *out, const mote_chain *chain, const mote_layout *layout) {
    uint64_t count = 0;
    for (const mote_block *block = chain->first; block; block = block->next) {
        count++;
    }
    put_count(out, count);
    for (const mote_block *block = chain->first; block; block = block->next) {
        mote_saved_block saved = {block->coast, block->first_death, block->count, block->living,
                                  block->capacity};
        mote_span span = mote_block_span(block, layout);
        put(out, &saved, sizeof saved);
        for (int row = 0; row < layout->row_count; row++) {
            put(out, mote_row(&span, row), (size_t)span.count * sizeof(float));
        }
    }
}

static void put_instance(writer *out, const mote_instance *instance) {
    mote_saved_instance saved = {instance->effect->serial, instance->effect->compiled.hash,
                                 instance->id};
    put(out, &saved, sizeof saved);
    put(out, &instance->state, sizeof instance->state);
    for (const mote_pool *pool = instance->pools;
         pool < instance->pools + mote_layer_count(instance); pool++) {
        put(out, &pool->state, sizeof pool->state);
        put(out, &pool->layout.streams, sizeof pool->layout.streams);
        put_chain(out, &pool->living, &pool->layout);
        put_chain(out, &pool->remains, &pool->layout);
    }
}

static size_t put_world(const mote_world *world, void *buffer) {
    writer out = {buffer, sizeof(mote_snapshot_header)};
    const mote_surroundings *shared = &world->surroundings;
    put(&out, &world->state, sizeof world->state);
    put_records(&out, &mote_force_record, shared->forces, shared->force_count);
    put_records(&out, &mote_collider_record, shared->colliders, shared->collider_count);
    put_count(&out, world->events.count);
    put(&out, world->events.items, world->events.count * sizeof(mote_event));
    put_count(&out, world->slots.count);
    for (size_t i = 0; i < world->slots.count; i++) {
        const mote_slot *slot = (const mote_slot *)world->slots.items + i;
        put(&out, &slot->generation, sizeof slot->generation);
        put(&out, &slot->next_free, sizeof slot->next_free);
    }
    put_count(&out, (uint64_t)world->emitter_count);
    for (const mote_instance *instance = mote_instance_after(world, NULL); instance;
         instance = mote_instance_after(world, instance)) {
        put_instance(&out, instance);
    }
    return out.size;
}

size_t mote_world_snapshot_size(const mote_world *world) {
    return world ? put_world(world, NULL) : 0;
}

mote_result mote_world_snapshot(mote_world *world, void *buffer, size_t capacity) {
    if (!world || !buffer) {
        return mote_world_fail(world, MOTE_ERROR_INVALID, "the snapshot's buffer is NULL");
    }
    if (world->callback_depth > 0) {
        return mote_world_fail(world, MOTE_ERROR_BUSY,
                               "a snapshot cannot be taken from a callback");
    }
    size_t size = put_world(world, NULL);
    if (capacity < size) {
        return mote_world_fail(world, MOTE_ERROR_LIMIT,
                               "the snapshot takes %.0f bytes, but the buffer holds %.0f",
                               (double)size, (double)capacity);
    }
    put_world(world, buffer);
    mote_snapshot_header header = {.build = mote_snapshot_build(), .size = size};
    memcpy(header.magic, MOTE_SNAPSHOT_MAGIC, sizeof header.magic);
    header.checksum =
        mote_hash_bytes(0, (const char *)buffer + sizeof header, size - sizeof header);
    memcpy(buffer, &header, sizeof header);
    return MOTE_OK;
}
