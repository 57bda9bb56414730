#include "sim/nursery.h"

#include "sim/events.h"
#include "sim/pool.h"
#include "sim/step.h"

enum {
    MOST_TOSSES = 4096, // a larger brood takes its chance as a share, with no toss for each
    MOST_HEAD_STEPS = 32
};

int64_t mote_burst_size(float drawn, float factor) {
    double whole = floor((double)drawn + 0.5);
    double scaled = floor(whole * factor + 0.5);
    return whole > 0 && factor > 0 && scaled < 1 ? 1 : (int64_t)scaled;
}

void mote_count_dropped(mote_world *world, mote_instance *instance, int64_t count) {
    instance->state.dropped += (uint64_t)count;
    world->state.dropped += (uint64_t)count;
}

mote_nursery mote_nursery_open(mote_world *world, mote_instance *instance, mote_pool *pool,
                               const mote_transform *transform) {
    int64_t in_layer = pool->layer->def.max_particles - pool->live;
    int64_t in_world = world->def.max_particles - world->live;
    int64_t room = in_layer < in_world ? in_layer : in_world;
    return (mote_nursery){world, instance, pool, transform, NULL, room > 0 ? (int)room : 0, 0, 0};
}

static void make_by_hand(const mote_span *span, const mote_particle_def *def,
                         const mote_step *step) {
    mote_set_vector(span, MOTE_POSITION, 0, mote_subtract(def->position, step->origin));
    mote_set_vector(span, MOTE_VELOCITY, 0, def->velocity);
    mote_span_derive(span,
                     MOTE_STREAMS(MOTE_HEADING, 3) | MOTE_STREAMS(MOTE_AIM, 3) |
                         MOTE_STREAMS(MOTE_TRAVEL, 3),
                     step->layer);
    const float values[MOTE_DRAWN] = {[MOTE_OWN_SIZE] = def->size,
                                      [MOTE_OWN_ROTATION] = def->rotation,
                                      [MOTE_OWN_SPIN] = def->spin,
                                      [MOTE_VARIANT] = (float)def->variant,
                                      [MOTE_TINT] = def->color.r,
                                      def->color.g,
                                      def->color.b,
                                      def->color.a,
                                      [MOTE_USER] = def->user[0],
                                      def->user[1],
                                      def->user[2],
                                      def->user[3]};
    *mote_at(span, MOTE_LIFE) = def->lifetime;
    for (int stream = MOTE_OWN_SIZE; stream < MOTE_DRAWN; stream++) {
        if (mote_has(span->layout, stream) && (stream != MOTE_VARIANT || def->variant >= 0)) {
            float *value = mote_at(span, stream);
            *value = stream == MOTE_OWN_SIZE ? *value * values[stream] : values[stream];
        }
    }
}

static void pick_in_turn(mote_pool *pool, const mote_span *span) {
    const mote_flipbook *book = &pool->layer->def.look.flipbook;
    for (int i = 0; book->pick == MOTE_PICK_IN_TURN && book->variants > 1 && i < span->count; i++) {
        mote_at(span, MOTE_VARIANT)[i] =
            (float)(pool->state.cycle.turn++ % (uint32_t)book->variants);
    }
}

static void give_head_start(const mote_world *world, mote_step step, const mote_span *span) {
    mote_range range = step.layer->def.emission.head_start;
    int steps = (int)mote_clamp(ceilf(range.max / world->def.max_step), 1, MOST_HEAD_STEPS);
    float times[MOTE_CHUNK + MOTE_LANES] = {0};
    for (int i = 0; i < span->count; i++) {
        times[i] = mote_min(mote_draw_range(range, mote_seed_of(span, i), MOTE_FOR_HEAD_START),
                            mote_at(span, MOTE_LIFE)[i]) /
                   (float)steps;
    }
    step.trail.fresh = 0;
    for (; steps > 0; steps--) {
        world->kernels->advance(&step, span, times);
    }
}

// Where each would have been when the update began, had it been born by then.
static void invent_previous(const mote_span *span, const float *ages, float update_so_far) {
    for (int i = 0; i < span->count; i++) {
        mote_vec3 unborn =
            mote_scale(mote_vector_of(span, MOTE_VELOCITY, i), update_so_far - ages[i]);
        mote_set_vector(span, MOTE_PREVIOUS, i,
                        mote_subtract(mote_vector_of(span, MOTE_POSITION, i), unborn));
    }
}

// Bears `count` of the waiting births at the end of `block`, and plays the rest of the step for
// them.
static void bear(mote_nursery *nursery, const mote_step *step, const mote_basis *earlier,
                 mote_block *block, int first, int count) {
    const uint64_t derived = MOTE_STREAMS(MOTE_TRAVEL, 3) | MOTE_STREAMS(MOTE_CONTACT, 6) |
                             MOTE_STREAMS(MOTE_AGE_BEFORE, 2) | MOTE_STREAMS(MOTE_OWN_ROTATION, 2) |
                             MOTE_STREAMS(MOTE_CUT, 1) |
                             MOTE_STREAMS(MOTE_DRAWN, 2 * MOTE_LOOK_TRACKS);
    mote_world *world = nursery->world;
    mote_pool *pool = nursery->pool;
    const float *ages = world->births.age + first;
    int before = block->count;
    mote_span span = mote_block_span(block, &pool->layout);
    span.data += before;
    span.count = count;

    world->kernels->bear(step, earlier, &world->births, first, &span);
    mote_block_set_count(block, &pool->layout, before + count);
    mote_span_derive(&span, derived, pool->layer);
    pick_in_turn(pool, &span);
    if (nursery->by_hand) {
        make_by_hand(&span, nursery->by_hand, step);
    } else if (pool->layer->def.emission.head_start.max > 0) {
        give_head_start(world, *step, &span);
    }
    mote_span_start_trails(&span);
    if (mote_has(&pool->layout, MOTE_PREVIOUS)) {
        invent_previous(&span, ages, nursery->instance->state.last_update);
    }
    mote_witness witness = {world, nursery->instance, pool, block, span};
    if (pool->layer->features & MOTE_WATCHES_BIRTHS) {
        mote_witness_births(&witness, ages);
    }
    world->kernels->advance(step, &span, ages);
    if (mote_pool_is_watched(pool)) {
        mote_witness_step(&witness);
    }
    int survivors = world->kernels->compact(&span, 0);
    mote_block_set_count(block, &pool->layout, before + survivors);
    pool->live += survivors;
    world->live += survivors;
    nursery->instance->state.born += (uint64_t)count;
    world->state.born += (uint64_t)count;
}

void mote_nursery_flush(mote_nursery *nursery) {
    if (nursery->waiting == 0) {
        return;
    }
    mote_world *world = nursery->world;
    mote_instance *instance = nursery->instance;
    mote_pool *pool = nursery->pool;
    mote_step step = mote_step_of(world, instance, pool, nursery->transform);
    bool stays_behind = pool->layer->def.space == MOTE_SPACE_WORLD;
    bool turned =
        stays_behind && instance->dt > 0 && !mote_stand_alike(&instance->start, nursery->transform);
    mote_pose earlier = turned ? mote_pose_of(&instance->start, pool->layer->axes) : step.pose;
    bool fits = !stays_behind || step.pose.scale == 1 ||
                mote_pool_require(world, pool, MOTE_STREAMS(MOTE_OWN_SIZE, 1));

    int first = 0;
    while (fits && first < nursery->waiting) {
        int left = nursery->waiting - first;
        mote_block *block =
            mote_pool_open_block(world, pool, &pool->living, left + nursery->coming);
        fits = block != NULL;
        if (fits) {
            int count = mote_min_int(left, block->capacity - block->count);
            bear(nursery, &step, turned ? &earlier.basis : NULL, block, first, count);
            first += count;
        }
    }
    if (!fits) {
        mote_count_dropped(world, instance, nursery->waiting - first);
        nursery->room = 0;
    }
    nursery->waiting = 0;
}

static void enlist(mote_births *births, int i, const mote_brood *brood, uint32_t number,
                   float age) {
    births->family[i] = brood->family;
    births->number[i] = number;
    births->age[i] = age;
    births->place[0][i] = brood->place.x - brood->travel.x * age;
    births->place[1][i] = brood->place.y - brood->travel.y * age;
    births->place[2][i] = brood->place.z - brood->travel.z * age;
    births->velocity[0][i] = brood->velocity.x;
    births->velocity[1][i] = brood->velocity.y;
    births->velocity[2][i] = brood->velocity.z;
    births->tint[0][i] = brood->tint.x;
    births->tint[1][i] = brood->tint.y;
    births->tint[2][i] = brood->tint.z;
    births->scales[0][i] = brood->scales.x - brood->scale_rates.x * age;
    births->scales[1][i] = brood->scales.y - brood->scale_rates.y * age;
    births->scales[2][i] = brood->scales.z - brood->scale_rates.z * age;
}

// Lists as many of the brood from `first` as there is room for just now, and returns how many.
static int enlist_run(mote_nursery *nursery, const mote_brood *source, int first) {
    const mote_brood brood = *source; // which the stores cannot then alias
    int64_t left = brood.count - first;
    int count = mote_min_int(MOTE_CHUNK - nursery->waiting,
                             left < nursery->room ? (int)left : nursery->room);
    mote_births *births = &nursery->world->births;
    int at = nursery->waiting;
    for (int i = 0; i < count; i++) {
        enlist(births, at + i, &brood, brood.first_number + (uint32_t)(first + i),
               mote_max((float)(brood.age - brood.age_step * (first + i)), 0));
    }
    nursery->waiting += count;
    nursery->room -= count;
    nursery->coming = left - count < nursery->room ? (int)(left - count) : nursery->room;
    return count;
}

static void add_all(mote_nursery *nursery, const mote_brood *brood) {
    int added = 0;
    while (added < brood->count && nursery->room > 0) {
        added += enlist_run(nursery, brood, added);
        if (nursery->waiting == MOTE_CHUNK) {
            mote_nursery_flush(nursery);
        }
    }
    mote_count_dropped(nursery->world, nursery->instance, brood->count - added);
}

void mote_nursery_add(mote_nursery *nursery, const mote_brood *brood) {
    float chance = nursery->by_hand ? 1 : nursery->pool->layer->def.emission.chance;
    if (!mote_same(brood->tint, (mote_vec3){1, 1, 1})) {
        mote_pool_require(nursery->world, nursery->pool, MOTE_STREAMS(MOTE_TINT, 4));
    }
    if (chance == 1) {
        add_all(nursery, brood);
        return;
    }
    mote_brood lucky = *brood;
    if (brood->count > MOST_TOSSES || nursery->room == 0) {
        lucky.count = (int64_t)((double)brood->count * chance +
                                mote_unit(mote_subseed(brood->family, brood->first_number)));
        lucky.age_step =
            lucky.count > 0 ? brood->age_step * (double)brood->count / (double)lucky.count : 0;
        add_all(nursery, &lucky);
        return;
    }
    for (lucky.count = 1; lucky.first_number - brood->first_number < brood->count;
         lucky.first_number++) {
        if (mote_random_unit(mote_subseed(brood->family, lucky.first_number),
                             mote_key_for(MOTE_FOR_CHANCE)) < chance) {
            lucky.age = brood->age - brood->age_step * (lucky.first_number - brood->first_number);
            add_all(nursery, &lucky);
        }
    }
}
