// Writing a snapshot.
#include "base/hash.h"
#include "sim/services.h"
#include "sim/snapshot/archive.h"

static void write_list(mote_archive *out, const mote_layout *layout, const mote_list *list) {
    const size_t particle_bytes = (size_t)layout->size / MOTE_LANES * sizeof(float);
    mote_archive_count(out, (size_t)list->living, particle_bytes);
    if (!out->out) {
        out->at += (size_t)list->living * particle_bytes;
        return;
    }
    mote_archive local = {.out = out->out, .at = out->at}; // which the stores cannot alias
    MOTE_EACH_SPAN (span, list) {
        for (int slot = 0; slot < span.group_count * MOTE_LANES; slot++) {
            float *particle = mote_span_group(span, layout, slot / MOTE_LANES) + slot % MOTE_LANES;
            if (!mote_is_gone(layout, particle)) {
                mote_archive_particle(&local, layout, particle);
            }
        }
    }
    out->at = local.at;
}

// From copies, as the functions that write can also read.
static void write_instance(mote_archive *out, mote_instance instance) {
    mote_archive_instance(out, &instance);
    for (int i = 0; i < mote_layer_count(&instance); i++) {
        const mote_layer_state *shared = &instance.effect->layers[i];
        mote_pool pool = instance.pools[i];
        mote_archive_skin(out, NULL, &instance, i);
        mote_archive_pool(out, &pool, &shared->layout, shared->closed_form);
        write_list(out, &shared->layout, &pool.living);
        write_list(out, &shared->layout, &pool.lingering);
    }
}

static void write_effect(mote_archive *out, const mote_effect *effect) {
    uint64_t names[] = {effect->serial, effect->compiled.hash};
    MOTE_ARCHIVE(out, names);
    for (int i = 0; i < effect->compiled.def.layer_count; i++) {
        mote_streams streams = effect->layers[i].layout.streams;
        MOTE_ARCHIVE(out, streams);
        mote_archive_bool(out, &(bool){effect->layers[i].closed_form});
    }
    mote_archive_count(out, effect->emitter_count, 1);
    MOTE_EACH_EMITTER (instance, effect) {
        write_instance(out, *instance);
    }
}

static size_t write_world(const mote_world *world, void *buffer) {
    mote_archive out = {
        .out = buffer, .at = sizeof(mote_snapshot_header), .version = MOTE_SNAPSHOT_VERSION};
    mote_world_state state = world->state;
    mote_surroundings shared = world->surroundings;
    mote_archive_world(&out, &state);
    mote_archive_records(&out, &mote_force_record, shared.forces, &shared.force_count,
                         MOTE_MAX_FORCES);
    mote_archive_records(&out, &mote_collider_record, shared.colliders, &shared.collider_count,
                         MOTE_MAX_COLLIDERS);
    for (int i = 0; i < shared.collider_count; i++) {
        MOTE_ARCHIVE(&out, shared.collider_travel[i]);
    }
    mote_archive_count(&out, world->events.count, 1);
    for (size_t i = 0; i < world->events.count; i++) {
        mote_event event = ((const mote_event *)world->events.items)[i];
        mote_archive_event(&out, &event);
    }
    mote_archive_count(&out, world->slots.count, 1);
    for (size_t i = 0; i < world->slots.count; i++) {
        mote_slot slot = ((const mote_slot *)world->slots.items)[i];
        MOTE_ARCHIVE(&out, slot.generation);
        MOTE_ARCHIVE(&out, slot.next_free);
    }
    size_t playing = 0;
    MOTE_EACH_EFFECT (effect, world) {
        playing += effect->emitter_count > 0;
    }
    mote_archive_count(&out, playing, 1);
    MOTE_EACH_EFFECT (effect, world) {
        if (effect->emitter_count > 0) {
            write_effect(&out, effect);
        }
    }
    return out.at;
}

size_t mote_world_snapshot_size(const mote_world *world) {
    return world ? write_world(world, NULL) : 0;
}

mote_result mote_world_snapshot(mote_world *world, void *buffer, size_t capacity) {
    if (!world || !buffer) {
        return mote_world_fail(world, MOTE_ERROR_INVALID, "the snapshot's buffer is NULL");
    }
    if (world->activity != MOTE_IDLE) {
        return mote_world_fail(world, MOTE_ERROR_BUSY,
                               "a snapshot cannot be taken from a callback");
    }
    size_t size = write_world(world, NULL);
    if (capacity < size) {
        return mote_world_fail(world, MOTE_ERROR_LIMIT,
                               "the snapshot takes %.0f bytes, but the buffer holds %.0f",
                               (double)size, (double)capacity);
    }
    write_world(world, buffer);
    mote_snapshot_header header = {.version = MOTE_SNAPSHOT_VERSION, .size = size};
    memcpy(header.magic, MOTE_SNAPSHOT_MAGIC, sizeof header.magic);
    header.checksum =
        mote_hash_bytes(0, (const char *)buffer + sizeof header, size - sizeof header);
    memcpy(buffer, &header, sizeof header);
    return MOTE_OK;
}
