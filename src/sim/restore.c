// Reading a snapshot. The checksum catches accidents; past it, everything that could send the
// simulator out of bounds or into a long loop is checked too. The world changes only at the end.
#include "effect/validate.h"
#include "sim/instance.h"
#include "sim/snapshot.h"

typedef struct reader {
    mote_world *world;
    const unsigned char *at;
    size_t left;
    mote_result result;
    const char *cause;
    const char *effect_name; // that the cause concerns, or NULL

    mote_world_state state;
    mote_surroundings surroundings;
    const void *events;
    size_t event_count;
    mote_array slots;
    mote_instance *first, *last; // linked through `next`
} reader;

static bool refuse(reader *in, mote_result result, const char *cause) {
    if (in->result == MOTE_OK) {
        in->result = result;
        in->cause = cause;
    }
    return false;
}

static bool expect(reader *in, bool sound) {
    return sound || refuse(in, MOTE_ERROR_FORMAT, "it is damaged");
}

static bool obtained(reader *in, bool success) {
    return success || refuse(in, MOTE_ERROR_MEMORY, "out of memory");
}

// NULL `bytes` are skipped.
static bool take(reader *in, void *bytes, size_t size) {
    if (!expect(in, size <= in->left)) {
        return false;
    }
    if (bytes) {
        memcpy(bytes, in->at, size);
    }
    in->at += size;
    in->left -= size;
    return true;
}

// A count of things that take at least `item_size` bytes each.
static bool take_count(reader *in, size_t *count, size_t item_size) {
    uint64_t saved = 0;
    bool sound = take(in, &saved, sizeof saved) && expect(in, saved <= in->left / item_size);
    *count = sound ? (size_t)saved : 0;
    return sound;
}

static bool take_records(reader *in, const mote_record *record, void *items, int *count,
                         int limit) {
    size_t saved = 0;
    bool sound = take_count(in, &saved, 1) && expect(in, saved <= (size_t)limit);
    for (size_t i = 0; sound && i < saved; i++) {
        for (const mote_field *field = record->fields;
             sound && field < record->fields + record->field_count; field++) {
            unsigned char *at = (unsigned char *)items + i * record->size + field->offset;
            sound = take(in, at, mote_plain_size(field)) &&
                    expect(in, field->type != MOTE_FIELD_BOOL || *at <= 1);
        }
    }
    *count = (int)saved;
    return sound &&
           expect(in, mote_validate_list(record, "", items, *count, limit, NULL) == MOTE_OK);
}

static bool take_block(reader *in, mote_pool *pool, mote_chain *chain) {
    mote_saved_block saved;
    const mote_layout *layout = &pool->layout;
    if (!take(in, &saved, sizeof saved) ||
        !expect(in, saved.living >= 0 && saved.living <= saved.count &&
                        saved.count <= saved.capacity && saved.capacity > 0 &&
                        saved.capacity % MOTE_ROW_SLACK == 0 &&
                        saved.capacity <= mote_block_capacity(layout, MOTE_MAX_PARTICLES) &&
                        pool->live <= MOTE_MAX_PARTICLES &&
                        mote_within(saved.coast.time, 0,
                                    pool->state.coasting ? 2 * MOTE_MAX_LIFETIME : 0))) {
        return false;
    }
    mote_block *block = mote_chain_grow(chain, &in->world->store, layout, saved.capacity);
    if (!block) {
        return obtained(in, false);
    }
    mote_block_set_count(block, layout, saved.count);
    mote_span span = mote_block_span(block, layout);
    bool sound = true;
    for (int row = 0; sound && row < layout->row_count; row++) {
        sound = take(in, mote_row(&span, row), (size_t)span.count * sizeof(float));
    }
    block->coast = saved.coast;
    if (sound && saved.coast.time > 0) {
        in->world->kernels->count_living(block, layout);
    }
    block->first_death = saved.first_death;
    int added = chain == &pool->living && !mote_pool_is_path(pool) ? block->living : 0;
    pool->live += added;
    in->world->live += added;
    return sound && expect(in, block->living == saved.living);
}

static bool take_chain(reader *in, mote_pool *pool, mote_chain *chain) {
    size_t count = 0;
    bool sound = take_count(in, &count, sizeof(mote_saved_block));
    for (; sound && count > 0; count--) {
        sound = take_block(in, pool, chain);
    }
    return sound;
}

static bool take_pool(reader *in, mote_pool *pool) {
    uint64_t streams = 0;
    if (!take(in, &pool->state, sizeof pool->state) || !take(in, &streams, sizeof streams)) {
        return false;
    }
    pool->layout = mote_layout_of(pool->layer, streams);
    const mote_cycle_state *cycle = &pool->state.cycle;
    const mote_trail_clock *trail = &pool->state.trail;
    uint64_t tints = streams & MOTE_STREAMS(MOTE_TINT, 4);
    uint64_t drawn = streams >> MOTE_DRAWN;
    bool in_whole_sets = (tints == 0 || tints == MOTE_STREAMS(MOTE_TINT, 4)) &&
                         (drawn & 0x5555) == (drawn >> 1 & 0x5555);
    return expect(in,
                  pool->layout.streams == streams && in_whole_sets &&
                      mote_within(cycle->time, 0, 1e12) && mote_within(cycle->rate_credit, 0, 1) &&
                      mote_within(cycle->distance_credit, 0, 1) &&
                      mote_within(trail->age, 0, 1e4) &&
                      mote_within(trail->newest, 0, mote_max_int(pool->layout.samples - 1, 0)) &&
                      mote_within(trail->fresh, 0, pool->layout.samples)) &&
           take_chain(in, pool, &pool->living) && take_chain(in, pool, &pool->remains) &&
           expect(in, pool->layout.samples > 0 || !pool->remains.first);
}

static bool is_sound(const mote_instance_state *state) {
    return state->flags < MOTE_DESTROYED &&
           mote_within(state->time_scale, 0, MOTE_MAX_TIME_SCALE) &&
           mote_within(state->rate, 0, MOTE_MAX_FACTOR) &&
           mote_within(state->warming, 0, MOTE_MAX_SEEK + MOTE_MAX_WARMUP) &&
           mote_within(state->slept, 0, 3600) && mote_within(state->draw_layer, -1000, 1000) &&
           mote_check_transform(NULL, &state->transform) == MOTE_OK &&
           mote_check_transform(NULL, &state->target) == MOTE_OK;
}

static mote_effect *effect_for(reader *in, const mote_saved_instance *saved) {
    for (size_t i = 0; i < in->world->effects.count; i++) {
        mote_effect *effect = mote_effect_number(in->world, i);
        if (effect->serial == saved->effect_serial) {
            if (effect->compiled.hash == saved->effect_hash) {
                return effect;
            }
            in->effect_name = effect->compiled.def.name;
            refuse(in, MOTE_ERROR_FORMAT, "an effect that it plays has other settings now");
        }
    }
    refuse(in, MOTE_ERROR_FORMAT, "it plays an effect that this world lacks");
    return NULL;
}

static bool take_instance(reader *in) {
    mote_saved_instance saved;
    mote_instance_state state;
    if (!take(in, &saved, sizeof saved) || !take(in, &state, sizeof state) ||
        !expect(in, is_sound(&state) && saved.id.index < in->slots.count)) {
        return false;
    }
    mote_slot *slot = (mote_slot *)in->slots.items + saved.id.index;
    mote_effect *effect = effect_for(in, &saved);
    if (!effect || !expect(in, !slot->instance && slot->generation == saved.id.generation)) {
        return false;
    }
    mote_instance *instance = mote_instance_allocate(in->world, effect, &state);
    if (!instance) {
        return obtained(in, false);
    }
    instance->id = saved.id;
    slot->instance = instance;
    *(in->last ? &in->last->next : &in->first) = instance;
    in->last = instance;
    bool sound = true;
    for (int i = 0; sound && i < mote_layer_count(instance); i++) {
        sound = take_pool(in, &instance->pools[i]);
    }
    return sound;
}

static bool take_slots(reader *in) {
    const mote_allocator *allocator = &in->world->def.allocator;
    size_t count = 0;
    bool sound = take_count(in, &count, 2 * sizeof(uint32_t)) &&
                 obtained(in, mote_array_reserve(&in->slots, allocator, count, sizeof(mote_slot)) &&
                                  mote_array_reserve(&in->world->stepping, allocator, count,
                                                     sizeof(mote_instance *)));
    for (; sound && in->slots.count < count; in->slots.count++) {
        mote_slot *slot = (mote_slot *)in->slots.items + in->slots.count;
        *slot = (mote_slot){0};
        sound = take(in, &slot->generation, sizeof slot->generation) &&
                take(in, &slot->next_free, sizeof slot->next_free) &&
                expect(in, slot->generation > 0);
    }
    return sound;
}

static bool free_list_is_sound(const reader *in) {
    const mote_slot *slots = in->slots.items;
    size_t length = 0;
    for (uint32_t next = in->state.first_free; next != 0; next = slots[next - 1].next_free) {
        if (next > in->slots.count || slots[next - 1].instance || ++length > in->slots.count) {
            return false;
        }
    }
    return true;
}

static bool take_header(reader *in) {
    mote_snapshot_header header;
    if (in->left < sizeof header || !take(in, &header, sizeof header) ||
        memcmp(header.magic, MOTE_SNAPSHOT_MAGIC, sizeof header.magic) != 0) {
        return refuse(in, MOTE_ERROR_FORMAT, "it is not a snapshot");
    }
    if (header.build != mote_snapshot_build()) {
        return refuse(in, MOTE_ERROR_FORMAT, "another version or build of mote made it");
    }
    if (header.size < sizeof header || header.size - sizeof header > in->left) {
        return refuse(in, MOTE_ERROR_FORMAT, "it is cut short");
    }
    in->left = (size_t)header.size - sizeof header;
    return expect(in, mote_hash_bytes(0, in->at, in->left) == header.checksum);
}

static bool take_world(reader *in) {
    mote_world *world = in->world;
    mote_surroundings *shared = &in->surroundings;
    bool sound = take_header(in) && take(in, &in->state, sizeof in->state) &&
                 expect(in, mote_within(in->state.quality, 0, MOTE_MAX_QUALITY)) &&
                 take_records(in, &mote_force_record, shared->forces, &shared->force_count,
                              MOTE_MAX_FORCES) &&
                 take_records(in, &mote_collider_record, shared->colliders, &shared->collider_count,
                              MOTE_MAX_COLLIDERS) &&
                 take_count(in, &in->event_count, sizeof(mote_event));
    in->events = in->at;
    size_t count = 0;
    sound = sound && take(in, NULL, in->event_count * sizeof(mote_event)) &&
            obtained(in, mote_array_reserve(&world->events, &world->def.allocator, in->event_count,
                                            sizeof(mote_event))) &&
            take_slots(in) && take_count(in, &count, sizeof(mote_instance_state));
    for (; sound && count > 0; count--) {
        sound = take_instance(in);
    }
    return sound && expect(in, in->left == 0 && free_list_is_sound(in));
}

static void adopt(reader *in) {
    mote_world *world = in->world;
    for (size_t i = 0; i < world->effects.count; i++) {
        mote_effect *effect = mote_effect_number(world, i);
        while (effect->first) {
            mote_instance_remove(world, effect->first);
        }
    }
    while (in->first) {
        mote_instance *instance = in->first;
        in->first = instance->next;
        instance->next = NULL;
        mote_instance_link(world, instance);
    }
    mote_array old_slots = world->slots;
    world->slots = in->slots;
    in->slots = old_slots;
    world->state = in->state;
    world->step_time = world->state.time;
    world->events.count = world->def.on_event ? in->event_count : 0;
    if (world->events.count > 0) {
        memcpy(world->events.items, in->events, in->event_count * sizeof(mote_event));
    }
    mote_world_set_forces(world, in->surroundings.forces, in->surroundings.force_count);
    mote_world_set_colliders(world, in->surroundings.colliders, in->surroundings.collider_count);
    mote_world_sweep(world);
}

mote_result mote_world_restore(mote_world *world, const void *buffer, size_t size) {
    if (!world || !buffer) {
        return mote_world_fail(world, MOTE_ERROR_INVALID, "the snapshot's buffer is NULL");
    }
    if (world->callback_depth > 0) {
        return mote_world_fail(world, MOTE_ERROR_BUSY,
                               "a world cannot be restored from its own callback");
    }
    reader in = {.world = world, .at = buffer, .left = size, .slots = world->spare_slots};
    in.slots.count = world->stepping.count = 0;
    mote_float_mode mode = mote_float_mode_enter();
    if (take_world(&in)) {
        adopt(&in);
    }
    mote_float_mode_leave(mode);
    while (in.first) {
        mote_instance *instance = in.first;
        in.first = instance->next;
        mote_instance_free(world, instance);
    }
    world->spare_slots = in.slots;
    return in.result == MOTE_OK
               ? MOTE_OK
               : mote_world_fail(world, in.result, "the snapshot was refused: %s%s%s", in.cause,
                                 in.effect_name ? ": " : "", in.effect_name ? in.effect_name : "");
}
