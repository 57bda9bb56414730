#include "sim/spawn.h"

#include "sim/events.h"
#include "sim/followers.h"
#include "sim/pool.h"
#include "sim/services.h"

enum { MOST_HEAD_START_STEPS = 32, SCRATCH_FLOATS = 6144 };

_Static_assert((int)SCRATCH_FLOATS >= (int)MOTE_LARGEST_GROUP, "the scratch must hold any group");

// Lanes of the chunk, from the start of a group, that go to one room. It is an owner of the chunk.
typedef struct part {
    mote_spawn *spawn; // the first of those that it came from
    mote_room room;
    int first_group;
    uint32_t variant;
} part;

// New particles are made in scratch groups, and then copied to their pools.
typedef struct maker {
    _Alignas(MOTE_CACHE_LINE) float scratch[SCRATCH_FLOATS];
    mote_spawn_inputs inputs;
    mote_step_chunk work;
    part parts[MOTE_CHUNK];
    const mote_world *world;
    mote_context *context; // NULL if there are no events
    const mote_particle_def *by_hand;
    const mote_layer_state *shared;
    int capacity, used; // lanes
} maker;

static void make_by_hand(const maker *make) {
    const mote_particle_def *def = make->by_hand;
    const mote_layout *layout = &make->shared->layout;
    float *particle = make->work.chunk.groups[0];
    mote_set_vector(layout, particle, MOTE_POSITION,
                    mote_subtract(def->position, make->work.steps[0].origin));
    mote_set_vector(layout, particle, MOTE_VELOCITY, def->velocity);
    mote_group_start(layout, particle,
                     MOTE_STREAM(MOTE_HEADING) | MOTE_STREAM(MOTE_AIM) | MOTE_STREAM(MOTE_TRAVEL),
                     make->shared->layer);
    const struct {
        int stream, row;
        float value;
    } values[] = {
        {MOTE_LIFE, 0, def->lifetime},    {MOTE_OWN_ROTATION, 0, def->rotation},
        {MOTE_OWN_SPIN, 0, def->spin},    {MOTE_TINT, 0, def->color.r},
        {MOTE_TINT, 1, def->color.g},     {MOTE_TINT, 2, def->color.b},
        {MOTE_TINT, 3, def->color.a},     {MOTE_USER, 0, def->user[0]},
        {MOTE_USER + 1, 0, def->user[1]}, {MOTE_USER + 2, 0, def->user[2]},
        {MOTE_USER + 3, 0, def->user[3]}, {MOTE_GIVEN_LIFE, 0, def->lifetime},
    };
    for (int i = 0; i < MOTE_COUNT_OF(values); i++) {
        if (mote_has(layout, values[i].stream)) {
            mote_at(layout, particle, values[i].stream)[(size_t)values[i].row * MOTE_LANES] =
                values[i].value;
        }
    }
    if (mote_has(layout, MOTE_OWN_SIZE)) {
        *mote_at(layout, particle, MOTE_OWN_SIZE) *= def->size;
    }
    if (mote_has(layout, MOTE_VARIANT) && def->variant >= 0) {
        *mote_at(layout, particle, MOTE_VARIANT) = (float)def->variant;
    }
}

static float *particle_in(const maker *make, int slot) {
    return make->work.chunk.groups[slot / MOTE_LANES] + slot % MOTE_LANES;
}

static void pick_in_turn(const maker *make) {
    const uint32_t variants = (uint32_t)make->shared->layer->def.look.flipbook.variants;
    for (const part *p = make->parts; p < make->parts + make->work.chunk.owner_count; p++) {
        for (int i = 0; i < p->room.count; i++) {
            *mote_at(&make->shared->layout, particle_in(make, p->first_group * MOTE_LANES + i),
                     MOTE_VARIANT) = (float)((p->variant + (uint32_t)i) % variants);
        }
    }
}

static void list_points_in_turn(maker *make) {
    const mote_chunk *chunk = &make->work.chunk;
    const uint32_t points = (uint32_t)make->shared->layer->def.shape.point_count;
    for (int i = 0; i < chunk->count * MOTE_LANES; i++) {
        const part *p = &make->parts[chunk->owners[i / MOTE_LANES]];
        make->inputs.point[i] =
            (float)((p->variant + (uint32_t)(i - p->first_group * MOTE_LANES)) % points);
    }
}

static void keep_orientations(const maker *make) {
    const mote_chunk *chunk = &make->work.chunk;
    for (int g = 0; g < chunk->count; g++) {
        const mote_quat turn = make->parts[chunk->owners[g]].spawn->step.transform->rotation;
        const float parts[] = {turn.x, turn.y, turn.z, turn.w};
        float *rows = mote_at(chunk->layout, chunk->groups[g], MOTE_ORIENTATION);
        for (int i = 0; i < 4 * MOTE_LANES; i++) {
            rows[i] = parts[i / MOTE_LANES];
        }
    }
}

static void give_head_start(maker *make) {
    const mote_layout *layout = &make->shared->layout;
    mote_step_chunk *work = &make->work;
    mote_range range = make->shared->layer->def.emission.head_start;
    int steps =
        (int)mote_clamp(ceilf(range.max / make->world->def.max_step), 1, MOST_HEAD_START_STEPS);
    float times[MOTE_CHUNK_LANES] = {0};
    for (int i = 0; i < work->chunk.count * MOTE_LANES; i++) {
        float *particle = particle_in(make, i);
        times[i] =
            mote_min(mote_sample_range(range, mote_seed_of(layout, particle), MOTE_FOR_HEAD_START),
                     mote_max(*mote_at(layout, particle, MOTE_LIFE), 0)) /
            (float)steps;
    }
    // Trail samples that this writes are written over, and deaths are counted by the next advance.
    work->keeps_dead = true;
    for (; steps > 0; steps--) {
        make->world->kernels->advance(work, times);
    }
}

// Where each would have been when the update began, had it been spawned by then.
static void invent_previous(const maker *make) {
    const mote_layout *layout = &make->shared->layout;
    for (int i = 0; i < make->work.chunk.count * MOTE_LANES; i++) {
        float *particle = particle_in(make, i);
        const mote_spawn *spawn = make->parts[make->work.chunk.owners[i / MOTE_LANES]].spawn;
        mote_vec3 before = mote_scale(mote_vector_of(layout, particle, MOTE_VELOCITY),
                                      spawn->step.instance->last_update - make->inputs.age[i]);
        mote_set_vector(layout, particle, MOTE_PREVIOUS,
                        mote_subtract(mote_vector_of(layout, particle, MOTE_POSITION), before));
    }
}

// Gives the new particles all that they have at age 0.
static void start(maker *make) {
    const mote_streams plain =
        MOTE_STREAM(MOTE_TRAVEL) | MOTE_STREAM(MOTE_CONTACT) | MOTE_STREAM(MOTE_NORMAL) |
        MOTE_STREAM(MOTE_AGE_BEFORE) | MOTE_STREAM(MOTE_IMPACT) | MOTE_STREAM(MOTE_OWN_ROTATION) |
        MOTE_STREAM(MOTE_OWN_SPIN) | MOTE_STREAM(MOTE_CUT) | MOTE_STREAM(MOTE_SPUN) |
        MOTE_STREAM(MOTE_GIVEN_LIFE) | MOTE_STREAM(MOTE_PULL) | MOTE_STREAM(MOTE_ARRIVED) |
        MOTE_STREAMS(MOTE_SAMPLED, MOTE_LOOK_TRACKS);
    const mote_layer *layer = make->shared->layer;
    const mote_layout *layout = &make->shared->layout;
    const mote_chunk *chunk = &make->work.chunk;
    if (mote_picks_points_in_turn(layer)) {
        list_points_in_turn(make);
    }
    make->world->kernels->spawn(&make->work, &make->inputs);
    for (int g = 0; layout->streams & plain && g < chunk->count; g++) {
        mote_group_start(layout, chunk->groups[g], plain, layer);
    }
    if (layer->def.look.flipbook.pick == MOTE_PICK_IN_TURN &&
        layer->def.look.flipbook.variants > 1) {
        pick_in_turn(make);
    }
    if (mote_has(layout, MOTE_ORIENTATION)) {
        keep_orientations(make);
    }
    if (layer->features & MOTE_FOLLOWS) {
        const mote_anchors anchors = mote_anchors_for(make->world, &make->parts[0].spawn->step);
        make->world->kernels->attach(&make->work, &anchors, &make->inputs);
    }
    if (make->by_hand) {
        make_by_hand(make);
    } else if (layer->def.emission.head_start.max > 0) {
        give_head_start(make);
    }
    for (int g = 0; layout->samples > 0 && g < chunk->count; g++) {
        mote_group_start_trails(layout, chunk->groups[g]);
    }
    if (mote_has(layout, MOTE_PREVIOUS)) {
        invent_previous(make);
    }
}

// Plays the rest of the step for them.
static void play(maker *make) {
    mote_step_chunk *work = &make->work;
    const mote_pool_step *step = &make->parts[0].spawn->step;
    const bool has_spawn_events =
        make->context && make->shared->layer->features & MOTE_WATCHES_BIRTHS;
    for (int g = 0; has_spawn_events && g < work->chunk.count; g++) {
        mote_spawn_events(make->context, step, work->chunk.groups[g], make->inputs.counts[g],
                          make->inputs.age + (size_t)g * MOTE_LANES);
    }
    work->keeps_dead = make->shared->keeps_dead;
    make->world->kernels->advance(work, make->inputs.age);
    if (make->shared->layer->features & MOTE_FOLLOWS) {
        const mote_anchors anchors = mote_anchors_for(make->world, step);
        make->world->kernels->follow(work, &anchors, make->inputs.age);
    }
    if (make->context && make->shared->layer->features & MOTE_HAS_FOLLOWERS) {
        mote_anchor_groups(make->context, step, work->chunk.groups, work->chunk.count);
    }
    for (uint32_t left = make->context ? work->eventful : 0; left != 0; left &= left - 1) {
        mote_step_events(make->context, step, work->chunk.groups[mote_lowest_bit(left)]);
    }
}

static void deliver(const maker *make, const part *p) {
    const mote_layout *layout = &make->shared->layout;
    const mote_pool *pool = p->spawn->step.pool;
    const int group_count = (p->room.count + MOTE_LANES - 1) / MOTE_LANES;
    float *groups = make->work.chunk.groups[p->first_group];
    int lost = 0;
    for (int g = 0; g < group_count; g++) {
        lost += make->work.deaths[p->first_group + g];
    }
    if (pool->motion.time > 0) {
        lost += make->world->kernels->undo_motion(layout, groups, group_count, &pool->motion,
                                                  mote_pool_gravity(make->shared->layer, pool));
    }
    mote_room_fill(&make->world->storage, layout, p->room, groups, lost, make->shared->closed_form);
    p->spawn->lost += lost;
}

static void flush(maker *make) {
    mote_chunk *chunk = &make->work.chunk;
    if (chunk->owner_count == 0) {
        return;
    }
    chunk->count = 0;
    for (int owner = 0; owner < chunk->owner_count; owner++) {
        for (int left = make->parts[owner].room.count; left > 0; left -= MOTE_LANES) {
            make->inputs.counts[chunk->count] = (uint8_t)mote_min_int(left, MOTE_LANES);
            chunk->owners[chunk->count] = (uint8_t)owner;
            chunk->groups[chunk->count] =
                make->scratch + (size_t)chunk->count * (size_t)chunk->layout->size;
            chunk->count++;
        }
    }
    start(make);
    play(make);
    for (int owner = 0; owner < chunk->owner_count; owner++) {
        deliver(make, &make->parts[owner]);
    }
    chunk->owner_count = make->used = 0;
}

// Starts a part with the spawn's particles from `done` on.
static part *begin_part(maker *make, mote_spawn *spawn, int done) {
    make->used = (make->used + MOTE_LANES - 1) / MOTE_LANES * MOTE_LANES;
    if (make->used == make->capacity) {
        flush(make);
    }
    const mote_pool_step *step = &spawn->step;
    const int owner = make->work.chunk.owner_count++;
    mote_describe_step(&make->work.steps[owner], step);
    make->inputs.posed[owner] = mote_is_posed(step->instance) || make->shared->layer->y_down;
    make->inputs.turned[owner] = step->instance->flags & MOTE_TURNED && step->dt > 0 &&
                                 make->shared->layer->def.space == MOTE_SPACE_WORLD;
    if (make->inputs.turned[owner]) {
        make->inputs.earlier[owner] = mote_stance_basis(
            mote_flipped_like(step->instance->start_stance, step->transform->scale),
            make->shared->layer);
    }
    make->parts[owner] = (part){spawn,
                                {spawn->room.block, spawn->room.slot + done, 0},
                                make->used / MOTE_LANES,
                                spawn->variant + (uint32_t)done};
    mote_room_prefetch(&make->shared->layout, make->parts[owner].room);
    return &make->parts[owner];
}

// To the end of the last group, as the other inputs are.
static void list_parents(mote_spawn_inputs *inputs, int slot, const mote_spawn_batch *batch,
                         int count) {
    for (int i = slot; i < slot + count || i % MOTE_LANES != 0; i++) {
        inputs->parent[i] = batch->parent;
        inputs->toward[0][i] = batch->toward.x;
        inputs->toward[1][i] = batch->toward.y;
        inputs->toward[2][i] = batch->toward.z;
    }
}

static void add(maker *make, mote_spawn *spawn) {
    for (int done = 0; done < spawn->room.count;) {
        const int parts = make->work.chunk.owner_count;
        bool continues = parts > 0 && make->used < make->capacity &&
                         make->parts[parts - 1].room.block == spawn->room.block;
        part *last = continues ? &make->parts[parts - 1] : begin_part(make, spawn, done);
        int count = mote_min_int(spawn->room.count - done, make->capacity - make->used);
        make->world->kernels->list_spawns(&make->inputs, make->used, &spawn->batch,
                                          spawn->first + done, count);
        if (make->shared->layer->features & (MOTE_FOLLOWS | MOTE_USES_PARENT_DIRECTION)) {
            list_parents(&make->inputs, make->used, &spawn->batch, count);
        }
        last->room.count += count;
        make->used += count;
        done += count;
    }
    spawn->is_made = true;
}

static void make_all(const mote_context *context, mote_spawn *spawns, size_t count,
                     mote_context *for_events, const mote_particle_def *by_hand) {
    maker make;
    make.world = context->world;
    make.context = for_events;
    make.by_hand = by_hand;
    make.work.world = &context->world->surroundings;
    make.work.world_time = context->world_time;
    make.work.lingering = false;
    make.work.chunk.next = NULL;
    make.work.chunk.owner_count = make.used = 0;
    // They are queued emitter by emitter, and made layer by layer.
    for (mote_spawn *first = spawns; first < spawns + count; first++) {
        if (first->is_made) {
            continue;
        }
        make.shared = first->step.shared;
        make.work.chunk.layer = make.shared->layer;
        make.work.chunk.layout = &make.shared->layout;
        make.capacity =
            mote_min_int(SCRATCH_FLOATS / make.shared->layout.size, MOTE_CHUNK) * MOTE_LANES;
        const mote_layer_state *layers = first->step.shared - mote_layer_number(&first->step);
        for (mote_spawn *spawn = first;
             spawn < spawns + count &&
             spawn->step.shared - mote_layer_number(&spawn->step) == layers;
             spawn++) {
            if (spawn->step.shared == make.shared) {
                add(&make, spawn);
            }
        }
        flush(&make);
    }
}

// Returns how many were lost.
static int64_t count_lost(const mote_spawn *spawns, size_t count) {
    int64_t lost = 0;
    for (const mote_spawn *spawn = spawns; spawn < spawns + count; spawn++) {
        if (spawn->lost > 0) {
            mote_list_note_deaths(&spawn->step.pool->living, spawn->lost);
            spawn->step.instance->effect->live -= spawn->lost;
            lost += spawn->lost;
        }
    }
    return lost;
}

void mote_spawn_now(mote_context *context, mote_spawn *spawns, size_t count,
                    const mote_particle_def *by_hand) {
    make_all(context, spawns, count, context, by_hand);
    context->world->live -= count_lost(spawns, count);
}

// The spawns of one span are made in order, and so by one thread: the one that has the first.
static size_t start_of_span(const mote_array *queue, size_t index) {
    const mote_spawn *spawns = queue->items;
    while (index > 0 && index < queue->count &&
           spawns[index].room.block == spawns[index - 1].room.block) {
        index++;
    }
    return index;
}

static void make_share(void *argument, size_t first, size_t end) {
    const mote_context *context = argument;
    const mote_array *queue = &context->world->spawns;
    first = start_of_span(queue, first);
    end = start_of_span(queue, end);
    make_all(context, (mote_spawn *)queue->items + first, end - first, NULL, NULL);
}

void mote_spawn_queued(mote_context *context, bool on_all_threads) {
    mote_array *queue = &context->world->spawns;
    if (queue->count == 0) {
        return;
    }
    if (on_all_threads) {
        mote_world_share_out(context->world, queue->count, make_share, context);
    } else {
        make_all(context, queue->items, queue->count, NULL, NULL);
    }
    context->lost += count_lost(queue->items, queue->count);
    queue->count = 0;
}
