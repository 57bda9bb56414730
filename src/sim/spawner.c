#include "sim/spawner.h"

#include "sim/events.h"
#include "sim/parameters.h"
#include "sim/pool.h"
#include "sim/spawn.h"

enum { MOST_TOSSES = 4096 }; // a larger batch takes its chance as a share, with no toss for each

void mote_spawner_open(mote_spawner *spawner, mote_context *context, const mote_pool_step *step) {
    const mote_world *world = context->world;
    int64_t in_layer = step->shared->layer->def.max_particles - step->pool->living.living;
    int64_t in_world = world->def.max_particles - world->live;
    int64_t room = in_layer < in_world ? in_layer : in_world;
    spawner->context = context;
    spawner->step = *step;
    spawner->by_hand = NULL;
    spawner->room = room > 0 ? (int)room : 0;
    spawner->waiting = spawner->batch_count = spawner->expected = 0;
}

static void count_spawns(const mote_spawner *spawner, int64_t count) {
    spawner->step.instance->born += (uint64_t)count;
    spawner->context->world->state.born += (uint64_t)count;
    if (mote_takes_turns(spawner->step.shared->layer)) {
        spawner->step.pool->next_variant += (uint32_t)count;
    }
}

// Room is made in the queue first, as claims must all be met.
static bool make_room(mote_spawner *spawner, mote_room *room) {
    mote_world *world = spawner->context->world;
    const mote_layout *layout = &spawner->step.shared->layout;
    size_t needed = world->spawns.count + (size_t)spawner->batch_count +
                    (size_t)mote_most_spans(layout, spawner->waiting);
    return (needed * sizeof(mote_spawn) <= world->spawns.bytes ||
            mote_array_reserve(&world->spawns, &world->def.allocator, needed,
                               sizeof(mote_spawn))) &&
           mote_list_make_room(&world->storage, layout, &spawner->step.pool->living,
                               spawner->waiting, spawner->expected, room);
}

static void queue_waiting(mote_spawner *spawner) {
    mote_world *world = spawner->context->world;
    mote_pool *pool = spawner->step.pool;
    mote_room room;
    if (!make_room(spawner, &room)) {
        spawner->context->out_of_memory = true;
        mote_count_dropped(world, spawner->step.instance, (uint64_t)spawner->waiting);
        spawner->room = spawner->waiting = spawner->batch_count = 0;
        return;
    }
    uint32_t variant = mote_takes_turns(spawner->step.shared->layer) ? pool->next_variant : 0;
    for (int i = 0; i < spawner->batch_count; i++) {
        const mote_spawn_batch *batch = &spawner->batches[i];
        for (int first = 0; first < batch->count; first += room.count) {
            mote_list_claim(&pool->living, &room, (int)batch->count - first);
            ((mote_spawn *)world->spawns.items)[world->spawns.count++] =
                (mote_spawn){spawner->step, room, first, variant, 0, false, *batch};
            variant += (uint32_t)room.count;
        }
    }
    pool->next_death = 0;
    count_spawns(spawner, spawner->waiting);
    mote_count_live(world, spawner->step.instance->effect, spawner->waiting);
    spawner->waiting = spawner->batch_count = 0;
}

static void make_waiting(mote_spawner *spawner) {
    mote_world *world = spawner->context->world;
    const size_t first = world->spawns.count;
    if (spawner->waiting == 0) {
        return;
    }
    queue_waiting(spawner);
    if (world->spawns.count > first) {
        mote_spawn_now(spawner->context, (mote_spawn *)world->spawns.items + first,
                       world->spawns.count - first, spawner->by_hand);
        world->spawns.count = first;
        if (spawner->step.pool->living.living == 0) {
            mote_pool_shrink(world, spawner->step.shared, spawner->step.pool);
        }
    }
}

static bool all_survive(const mote_spawner *spawner) {
    return spawner->step.dt < spawner->step.shared->safe_age;
}

int mote_spawner_count_living(mote_spawner *spawner) {
    if (!all_survive(spawner)) {
        make_waiting(spawner);
    }
    return spawner->step.pool->living.living + spawner->waiting;
}

void mote_spawner_close(mote_spawner *spawner) {
    const mote_layer_state *shared = spawner->step.shared;
    // Deaths that have no events, and cannot finish the emitter, are only a matter of counting.
    bool can_wait = all_survive(spawner) ||
                    (!shared->keeps_dead && !(shared->layer->features & MOTE_WATCHES_BIRTHS) &&
                     spawner->step.pool->living.living > 0);
    can_wait &= !(shared->layer->features & MOTE_FOLLOWS); // the anchors last only for this turn
    if (can_wait && spawner->step.dt > 0 && spawner->waiting > 0) {
        queue_waiting(spawner);
    } else {
        make_waiting(spawner);
    }
}

static void add_all(mote_spawner *spawner, const mote_spawn_batch *batch) {
    if (spawner->context->unseen_for > spawner->step.shared->layer->population.longest) {
        count_spawns(spawner, batch->count);
        return;
    }
    if (spawner->batch_count == MOTE_WAITING_BATCHES) {
        make_waiting(spawner);
    }
    int count = batch->count < spawner->room ? (int)batch->count : spawner->room;
    if (count > 0) {
        spawner->batches[spawner->batch_count] = *batch;
        spawner->batches[spawner->batch_count++].count = count;
        spawner->waiting += count;
        spawner->room -= count;
    }
    if (count < batch->count) {
        mote_count_dropped(spawner->context->world, spawner->step.instance,
                           (uint64_t)(batch->count - count));
    }
}

void mote_spawner_add(mote_spawner *spawner, const mote_spawn_batch *batch) {
    if (!mote_layer_is_on(spawner->step.instance, spawner->step.shared->layer)) {
        return;
    }
    float chance = spawner->by_hand ? 1 : spawner->step.shared->layer->def.emission.chance;
    if (chance == 1) {
        add_all(spawner, batch);
        return;
    }
    mote_spawn_batch lucky = *batch;
    if (batch->count > MOST_TOSSES || spawner->room == 0 || chance == 0) {
        lucky.count = (int64_t)((double)batch->count * chance +
                                mote_unit(mote_subseed(batch->family, batch->first_number)));
        lucky.age_step =
            lucky.count > 0 ? batch->age_step * (double)batch->count / (double)lucky.count : 0;
        add_all(spawner, &lucky);
        return;
    }
    for (lucky.count = 1; lucky.first_number - batch->first_number < batch->count;
         lucky.first_number++) {
        if (mote_random_unit(mote_subseed(batch->family, lucky.first_number),
                             mote_key_for(MOTE_FOR_CHANCE)) < chance) {
            lucky.age = batch->age - batch->age_step * (lucky.first_number - batch->first_number);
            add_all(spawner, &lucky);
        }
    }
}

void mote_spawner_add_children(mote_spawner *spawner) {
    const int layer = mote_layer_number(&spawner->step);
    const mote_array *queue = &spawner->context->world->children;
    for (size_t i = 0; spawner->context->queued_children[layer] > 0 && i < queue->count; i++) {
        const mote_queued_children *queued = (const mote_queued_children *)queue->items + i;
        if (queued->layer == layer) {
            mote_spawn_batch batch = queued->batch; // a copy: making others may move the queue
            mote_spawner_add(spawner, &batch);
        }
    }
    spawner->context->queued_children[layer] = 0;
}
