#include "sim/events.h"

#include "sim/pool.h"
#include "sim/view.h"

typedef struct promise {
    const mote_pool *pool;
    mote_brood brood;
} promise;

// Something that happened to one particle.
typedef struct moment {
    int index;
    float ago;       // before the step's end
    mote_vec3 place; // from the pool's origin
    uint32_t number; // tells it from others of its kind
} moment;

mote_event *mote_queue_event(mote_world *world, const mote_instance *instance,
                             mote_event_kind kind) {
    if (!world->def.on_event || world->quiet) {
        return NULL;
    }
    mote_event *event = mote_array_push(&world->events, &world->def.allocator, sizeof *event);
    world->out_of_memory |= !event;
    if (event) {
        memset(event, 0, sizeof *event); // the padding too, which goes into snapshots
        event->kind = kind;
        event->emitter = instance->id;
        event->tag = instance->state.tag;
    }
    return event;
}

static mote_particle describe(const mote_witness *witness, int index, bool with_tint) {
    mote_view view = mote_view_of(witness->instance, witness->pool, witness->block, 1);
    view.span = mote_slice(&witness->span, index, 1);
    view.tint = with_tint ? view.tint : (mote_color){1, 1, 1, 1};
    mote_particle particle;
    witness->world->kernels->describe(&view, true, &particle, 1);
    return particle;
}

static void report(const mote_witness *witness, mote_event_kind kind, moment when,
                   bool on_surface) {
    mote_event *event = mote_queue_event(witness->world, witness->instance, kind);
    if (!event) {
        return;
    }
    event->layer = (int)(witness->pool - witness->instance->pools);
    event->particle = describe(witness, when.index, true);
    event->particle.position = mote_add(witness->pool->state.origin, when.place);
    if (kind == MOTE_EVENT_COLLIDED) {
        event->particle.age = mote_at(&witness->span, MOTE_AGE)[when.index] - when.ago;
    }
    if (on_surface) {
        event->normal = mote_vector_of(&witness->span, MOTE_NORMAL, when.index);
    }
}

static void fire(const mote_witness *witness, int child_index, moment when) {
    mote_world *world = witness->world;
    const mote_span *span = &witness->span;
    const mote_child *child = &witness->pool->layer->def.children[child_index];
    mote_pool *pool = &witness->instance->pools[child->layer];
    mote_brood brood = mote_plain_brood(mote_subseed(
        mote_subseed(mote_seed_of(span, when.index), (uint32_t)child_index), when.number));
    brood.count =
        mote_burst_size(mote_draw_range(child->count, mote_mix(brood.family), MOTE_FOR_COUNT),
                        world->state.quality);
    if (brood.count == 0) {
        return;
    }
    // More than a whole layer's worth cannot be born, so the queue need never hold more.
    bool wanted = pool->promised < pool->layer->def.max_particles;
    promise *made =
        wanted ? mote_array_push(&world->children, &world->def.allocator, sizeof *made) : NULL;
    if (!made) {
        world->out_of_memory |= wanted;
        mote_count_dropped(world, witness->instance, brood.count);
        return;
    }
    brood.age = when.ago;
    brood.place =
        mote_add(when.place, mote_subtract(witness->pool->state.origin, pool->state.origin));
    brood.velocity = mote_scale(mote_vector_of(span, mote_travel_stream(span->layout), when.index),
                                child->inherit_velocity);
    if (child->inherit_color) {
        mote_color color = describe(witness, when.index, false).color;
        brood.tint = (mote_vec3){color.r, color.g, color.b};
    }
    *made = (promise){pool, brood};
    pool->promised +=
        (int)fmin(ceil((double)brood.count * pool->layer->def.emission.chance), MOTE_MAX_PARTICLES);
}

static void fire_all(const mote_witness *witness, mote_trigger trigger, moment when) {
    const mote_layer_def *def = &witness->pool->layer->def;
    for (int i = 0; i < def->child_count; i++) {
        if (def->children[i].trigger == trigger) {
            fire(witness, i, when);
        }
    }
}

void mote_claim_children(mote_nursery *nursery) {
    const mote_array *queue = &nursery->world->children;
    for (size_t i = 0; nursery->pool->promised > 0 && i < queue->count; i++) {
        promise made = ((const promise *)queue->items)[i]; // a copy: bearing it may move the queue
        if (made.pool == nursery->pool) {
            mote_nursery_add(nursery, &made.brood);
        }
    }
    nursery->pool->promised = 0;
}

void mote_witness_births(const mote_witness *witness, const float *ages) {
    for (int i = 0; i < witness->span.count; i++) {
        moment birth = {i, ages[i], mote_vector_of(&witness->span, MOTE_POSITION, i), 0};
        if (witness->pool->layer->def.report_births) {
            report(witness, MOTE_EVENT_BORN, birth, false);
        }
        fire_all(witness, MOTE_ON_BIRTH, birth);
    }
}

// The moment when a particle was `then` seconds old.
static moment moment_at(const mote_witness *witness, int index, float then, uint32_t number) {
    const mote_span *span = &witness->span;
    float dt = witness->instance->dt;
    float age = mote_at(span, MOTE_AGE)[index];
    float moved_for = mote_clamp(mote_min(age, mote_at(span, MOTE_LIFE)[index]) - then, 0, dt);
    mote_vec3 since =
        mote_scale(mote_vector_of(span, mote_travel_stream(span->layout), index), moved_for);
    return (moment){index, mote_clamp(age - then, 0, dt),
                    mote_subtract(mote_vector_of(span, MOTE_POSITION, index), since), number};
}

static void fire_at_ages(const mote_witness *witness, int index) {
    const mote_layer_def *def = &witness->pool->layer->def;
    float before = mote_at(&witness->span, MOTE_AGE_BEFORE)[index];
    float life = mote_at(&witness->span, MOTE_LIFE)[index];
    float age = mote_min(mote_at(&witness->span, MOTE_AGE)[index], life);
    float cut =
        mote_has(witness->span.layout, MOTE_CUT) ? mote_at(&witness->span, MOTE_CUT)[index] : 0;
    for (int i = 0; i < def->child_count; i++) {
        const mote_child *child = &def->children[i];
        float due = (life + cut) * child->at;
        if (child->trigger == MOTE_ON_FRACTION &&
            (due > 0 ? before < due && due <= age : before == 0 && age > 0)) {
            fire(witness, i, moment_at(witness, index, due, 0));
        } else if (child->trigger == MOTE_ON_INTERVAL) {
            int last = (int)mote_clamp(age / child->at, 0, 2e9F);
            int most =
                (int)(witness->instance->dt / child->at) + 2; // whatever a callback did to it
            for (int n =
                     mote_max_int((int)mote_clamp(before / child->at, 0, 2e9F), last - most) + 1;
                 n <= last; n++) {
                fire(witness, i, moment_at(witness, index, (float)n * child->at, (uint32_t)n));
            }
        }
    }
}

static void keep_remains(const mote_witness *witness, int index) {
    mote_pool *pool = witness->pool;
    mote_block *block = mote_pool_open_block(witness->world, pool, &pool->remains, 1);
    if (block) {
        mote_span dead = mote_slice(&witness->span, index, 1);
        mote_span end = mote_block_span(block, &pool->layout);
        end.data += block->count;
        mote_span_copy(&end, &dead);
        // A life that a callback cut to 0 ended in this step, not at birth.
        float *life = mote_at(&end, MOTE_LIFE);
        *life = mote_max(*life, *mote_at(&end, MOTE_AGE) - witness->instance->dt);
        mote_block_set_count(block, &pool->layout, block->count + 1);
    }
}

static void witness_one(const mote_witness *witness, int index) {
    const mote_span *span = &witness->span;
    const mote_layer *layer = witness->pool->layer;
    float age = mote_at(span, MOTE_AGE)[index];
    float life = mote_at(span, MOTE_LIFE)[index];
    float impact = mote_has(span->layout, MOTE_IMPACT) ? mote_at(span, MOTE_IMPACT)[index] : -1;
    if (layer->features & MOTE_WATCHES_AGES) {
        fire_at_ages(witness, index);
    }
    if (impact >= 0) {
        moment hit = {index, impact, mote_vector_of(span, MOTE_CONTACT, index), 0};
        memcpy(&hit.number, &age, sizeof hit.number);
        if (layer->def.report_collisions) {
            report(witness, MOTE_EVENT_COLLIDED, hit, true);
        }
        fire_all(witness, MOTE_ON_COLLISION, hit);
    }
    if (age >= life) {
        moment death = moment_at(witness, index, life, 0);
        bool on_surface = impact >= 0 && fabsf(impact - death.ago) <= age * 1e-6F;
        if (layer->def.report_deaths) {
            report(witness, MOTE_EVENT_DIED, death, on_surface);
        }
        fire_all(witness, MOTE_ON_DEATH, death);
        if (mote_pool_keeps_remains(witness->pool)) {
            keep_remains(witness, index);
        }
    }
}

void mote_witness_step(const mote_witness *witness) {
    for (int first = 0; first < witness->span.count; first += MOTE_CHUNK) {
        mote_span chunk = mote_slice(&witness->span, first, MOTE_CHUNK);
        int found[MOTE_CHUNK + 1];
        int count = witness->world->kernels->find_events(witness->pool->layer, &chunk, found);
        for (int i = 0; i < count; i++) {
            witness_one(witness, first + found[i]);
        }
    }
}
