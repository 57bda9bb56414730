// Restoring a snapshot of any version.
#include "base/hash.h"
#include "sim/effects.h"
#include "sim/instance.h"
#include "sim/pose.h"
#include "sim/services.h"
#include "sim/snapshot/reader.h"
#include "sim/snapshot/version1.h"
#include "sim/space.h"

// What is read before the emitters.
typedef struct saved_world {
    mote_world_state state;
    mote_surroundings surroundings;
    mote_archive events; // at the first
    size_t event_count;
} saved_world;

static bool read_header(mote_snapshot_reader *in) {
    mote_archive *archive = &in->archive;
    mote_snapshot_header header = {0};
    if (archive->size >= sizeof header) {
        MOTE_ARCHIVE(archive, header);
    }
    if (memcmp(header.magic, MOTE_SNAPSHOT_MAGIC, sizeof header.magic) != 0) {
        return mote_reader_refuse(in, MOTE_ERROR_FORMAT, "it is not a snapshot");
    }
    if (header.version != MOTE_SNAPSHOT_VERSION && header.version != mote_version1_mark()) {
        return mote_reader_refuse(in, MOTE_ERROR_FORMAT, "a later version of mote made it");
    }
    if (header.size < sizeof header || header.size > archive->size) {
        return mote_reader_refuse(in, MOTE_ERROR_FORMAT, "it is cut short");
    }
    archive->version = header.version == MOTE_SNAPSHOT_VERSION ? MOTE_SNAPSHOT_VERSION : 1;
    archive->size = (size_t)header.size;
    return mote_archive_expect(archive,
                               header.checksum == mote_hash_bytes(0, archive->in + archive->at,
                                                                  archive->size - archive->at));
}

static void read_slots(mote_snapshot_reader *in) {
    size_t count = mote_archive_count(&in->archive, 0, 2 * sizeof(uint32_t));
    if (!mote_reader_obtained(in, mote_array_reserve(&in->slots, &in->world->def.allocator, count,
                                                     sizeof(mote_slot)))) {
        return;
    }
    for (; in->slots.count < count; in->slots.count++) {
        mote_slot *slot = (mote_slot *)in->slots.items + in->slots.count;
        *slot = (mote_slot){0};
        MOTE_ARCHIVE(&in->archive, slot->generation);
        MOTE_ARCHIVE(&in->archive, slot->next_free);
        mote_archive_expect(&in->archive, slot->generation > 0);
    }
}

static bool free_list_is_valid(const mote_array *all, uint32_t first) {
    const mote_slot *slots = all->items;
    size_t length = 0;
    for (uint32_t next = first; next != 0; next = slots[next - 1].next_free) {
        if (next > all->count || slots[next - 1].instance || ++length > all->count) {
            return false;
        }
    }
    return true;
}

static void read_list(mote_snapshot_reader *in, mote_instance *instance, int layer,
                      bool lingering) {
    const mote_layout *layout = &in->layouts[layer];
    size_t left =
        mote_archive_count(&in->archive, 0, (size_t)layout->size / MOTE_LANES * sizeof(float));
    float group[MOTE_LARGEST_GROUP];
    if (left > 0) {
        mote_group_clear(layout, group);
    }
    while (left > 0 && mote_reader_is_ok(in)) {
        int count = 0;
        for (; count < MOTE_LANES && left > 0; count++, left--) {
            mote_archive_particle(&in->archive, layout, group + count);
        }
        mote_reader_add_particles(in, instance, layer, lingering, group, (1U << count) - 1);
    }
}

static void read_effect(mote_snapshot_reader *in) {
    mote_archive *archive = &in->archive;
    uint64_t names[2] = {0};
    MOTE_ARCHIVE(archive, names);
    if (!mote_reader_find_effect(in, names[0], names[1])) {
        return;
    }
    const int layer_count = in->effect->compiled.def.layer_count;
    for (int i = 0; i < layer_count; i++) {
        mote_streams streams = 0;
        bool closed_form = false;
        MOTE_ARCHIVE(archive, streams);
        mote_archive_bool(archive, &closed_form);
        mote_archive_expect(archive,
                            mote_reader_set_layer(in, i, streams, closed_form)->streams == streams);
    }
    size_t left = mote_archive_count(archive, 0, sizeof(mote_transform));
    for (mote_reader_expect_emitters(in, left); left > 0 && mote_reader_is_ok(in); left--) {
        mote_instance *instance = mote_reader_add_emitter(in);
        for (int i = 0; instance && i < layer_count; i++) {
            mote_reader_obtained(
                in, mote_archive_skin(archive, &in->world->def.allocator, instance, i));
            mote_archive_pool(archive, &instance->pools[i], &in->layouts[i],
                              in->effect->layers[i].restored_closed_form);
            read_list(in, instance, i, false);
            read_list(in, instance, i, true);
        }
    }
}

static void read_world(mote_snapshot_reader *in, saved_world *saved) {
    mote_archive *archive = &in->archive;
    mote_surroundings *shared = &saved->surroundings;
    mote_archive_world(archive, &saved->state);
    if (mote_reader_is_ok(in) && saved->state.y_down != in->world->def.y_down) {
        mote_reader_refuse(in, MOTE_ERROR_FORMAT, "its world and this one differ in y_down");
        return;
    }
    mote_archive_records(archive, &mote_force_record, shared->forces, &shared->force_count,
                         MOTE_MAX_FORCES);
    mote_archive_records(archive, &mote_collider_record, shared->colliders, &shared->collider_count,
                         MOTE_MAX_COLLIDERS);
    memset(shared->collider_travel, 0, sizeof shared->collider_travel);
    for (int i = 0; archive->version >= 2 && !archive->damaged && i < shared->collider_count; i++) {
        MOTE_ARCHIVE(archive, shared->collider_travel[i]);
        mote_archive_expect(archive,
                            mote_bounded(shared->collider_travel[i], 4 * MOTE_MAX_MAGNITUDE));
    }
    saved->event_count = mote_archive_count(archive, 0, sizeof(mote_color));
    saved->events = *archive;
    for (size_t i = 0; i < saved->event_count; i++) {
        mote_archive_event(archive, &(mote_event){0});
    }
    if (mote_reader_is_ok(in) &&
        mote_reader_obtained(in, mote_array_reserve(&in->world->events, &in->world->def.allocator,
                                                    saved->event_count, sizeof(mote_event)))) {
        read_slots(in);
    }
    if (archive->version == 1) {
        mote_version1_read_emitters(in);
    } else {
        for (size_t left = mote_archive_count(archive, 0, 1); left > 0 && mote_reader_is_ok(in);
             left--) {
            read_effect(in);
        }
    }
    if (mote_reader_is_ok(in)) {
        mote_archive_expect(archive, archive->at == archive->size &&
                                         free_list_is_valid(&in->slots, saved->state.first_free));
    }
}

static void adopt_emitter(mote_world *world, mote_instance *instance) {
    mote_effect *effect = instance->effect;
    for (int i = 0; effect->emitter_count == 0 && i < effect->compiled.def.layer_count; i++) {
        mote_layer_state *shared = &effect->layers[i];
        shared->layout = mote_layout_of(shared->layer, shared->restored_streams);
        shared->closed_form = shared->restored_closed_form;
    }
    mote_note_scale(effect, &instance->transform);
    mote_note_scale(effect, &instance->target);
    effect->is_bright |= instance->intensity != 1;
    mote_instance_link(world, instance);
    mote_note_if_behind(world, instance);
}

static void adopt(mote_snapshot_reader *in, saved_world *saved) {
    mote_world *world = in->world;
    mote_instances_free_all(world);
    for (size_t i = 0; i < world->to_free.count; i++) {
        adopt_emitter(world, ((mote_instance **)world->to_free.items)[i]);
    }
    world->to_free.count = 0;
    for (mote_effect *next = world->effects.first; next;) {
        mote_effect *effect = next;
        next = effect->next;
        mote_effect_free_if_unused(world, effect);
    }
    mote_array old_slots = world->slots;
    world->slots = in->slots;
    in->slots = old_slots;
    world->state = saved->state;
    MOTE_EACH_EFFECT (effect, world) {
        mote_place_in_world(world, &effect->compiled);
    }
    world->events.count = world->def.on_event ? saved->event_count : 0;
    for (size_t i = 0; i < world->events.count; i++) {
        mote_event *event = (mote_event *)world->events.items + i;
        *event = (mote_event){0};
        mote_archive_event(&saved->events, event);
    }
    mote_world_set_forces(world, saved->surroundings.forces, saved->surroundings.force_count);
    mote_world_set_colliders(world, saved->surroundings.colliders,
                             saved->surroundings.collider_count);
    memcpy(world->surroundings.collider_travel, saved->surroundings.collider_travel,
           sizeof saved->surroundings.collider_travel);
}

mote_result mote_world_restore(mote_world *world, const void *buffer, size_t size) {
    if (!world || !buffer) {
        return mote_world_fail(world, MOTE_ERROR_INVALID, "the snapshot's buffer is NULL");
    }
    if (world->activity != MOTE_IDLE) {
        return mote_world_fail(world, MOTE_ERROR_BUSY,
                               "a world cannot be restored from its own callback");
    }
    mote_snapshot_reader in = {
        .archive = {.in = buffer, .size = size}, .world = world, .slots = world->spare_slots};
    in.slots.count = 0;
    // 1.0 had no budget, so the world keeps its own.
    saved_world saved = {.state = {.catch_up_budget = world->state.catch_up_budget}};
    mote_float_mode mode = mote_float_mode_enter();
    if (read_header(&in)) {
        read_world(&in, &saved);
    }
    if (mote_reader_is_ok(&in)) {
        adopt(&in, &saved);
    }
    mote_float_mode_leave(mode);
    for (; world->to_free.count > 0; world->to_free.count--) {
        mote_instance_free(world,
                           ((mote_instance **)world->to_free.items)[world->to_free.count - 1]);
    }
    world->spare_slots = in.slots;
    if (mote_reader_is_ok(&in)) {
        return MOTE_OK;
    }
    if (in.effect_number > 0) {
        return mote_world_fail(world, in.result,
                               "the snapshot was refused: %s%s%.64s (number %llu in order of "
                               "creation; a world must make the same effects in the same order)",
                               in.cause, in.effect_name ? ": " : "",
                               in.effect_name ? in.effect_name : "",
                               (unsigned long long)in.effect_number);
    }
    return mote_world_fail(world, in.result == MOTE_OK ? MOTE_ERROR_FORMAT : in.result,
                           "the snapshot was refused: %s",
                           in.result == MOTE_OK ? "it is damaged" : in.cause);
}
