#include "sim/events.h"

#include "sim/context.h"
#include "sim/parameters.h"
#include "sim/spawn_batch.h"
#include "sim/view.h"

// Something that happened to one particle.
typedef struct moment {
    float ago;       // before the step's end
    mote_vec3 place; // from the pool's origin
    uint32_t number; // tells it from others of its kind
    bool on_surface; // that MOTE_NORMAL is the normal of
} moment;

// The particle that it happened to.
typedef struct subject {
    mote_context *context;
    const mote_pool_step *step;
    const mote_layer_def *def;
    const mote_layout *layout;
    float *group;
    int lane;
} subject;

static subject subject_in(mote_context *context, const mote_pool_step *step, float *group) {
    return (subject){context, step, &step->shared->layer->def, &step->shared->layout, group, 0};
}

static float *value_of(const subject *who, int stream) {
    return mote_at(who->layout, who->group + who->lane, stream);
}

static mote_vec3 vector_of(const subject *who, int stream) {
    return mote_vector_of(who->layout, who->group + who->lane, stream);
}

// The velocity with which the emitter's own movement in this step carried a point in local space.
static mote_vec3 carried_velocity(const mote_pool_step *step, mote_vec3 place) {
    const mote_instance *instance = step->instance;
    if (step->dt <= 0) {
        return (mote_vec3){0, 0, 0};
    }
    mote_vec3 moved = mote_subtract(step->transform->position, instance->start);
    if (instance->flags & MOTE_TURNED) {
        const mote_layer *layer = step->shared->layer;
        const mote_basis now = mote_stance_basis(mote_stance_of(step->transform), layer);
        const mote_basis undo = mote_invert(&now);
        const mote_basis before = mote_stance_basis(
            mote_flipped_like(instance->start_stance, step->transform->scale), layer);
        moved =
            mote_add(moved, mote_subtract(place, mote_apply(&before, mote_apply(&undo, place))));
    }
    return mote_scale(moved, 1 / mote_max(step->dt, 1e-9F));
}

// ---- Reports ----

mote_event *mote_queue_event(mote_context *context, const mote_instance *instance,
                             mote_event_kind kind) {
    if (!context->world->def.on_event || context->quiet) {
        return NULL;
    }
    mote_event *event = mote_context_push(context, &context->world->events, sizeof *event);
    if (event) {
        *event = (mote_event){.kind = kind, .emitter = mote_id_of(instance), .tag = instance->tag};
    }
    return event;
}

static mote_particle describe(const subject *who, bool with_tint) {
    const mote_pool_step *step = who->step;
    mote_view_chunk seen;
    mote_view_chunk_begin(&seen, step->shared, 1);
    mote_view *view = mote_view_chunk_own(&seen, step->shared, step->instance, step->pool);
    // It is stored as it is now, even if it is about to join a pool in closed form.
    mote_view_stay(view, step->pool->origin);
    if (!with_tint) { // what parameters give is the layer's own colour
        view->tint = mote_bound_tint(step->instance, step->shared->layer);
        seen.tinted &= step->shared->layer->bound != 0;
    }
    mote_view_chunk_add(&seen, who->group);
    return who->context->world->kernels->describe_lane(&seen, who->lane);
}

static void report(const subject *who, mote_event_kind kind, moment when) {
    mote_event *event = mote_queue_event(who->context, who->step->instance, kind);
    if (!event) {
        return;
    }
    event->layer = mote_layer_number(who->step);
    event->particle = describe(who, true);
    if (who->def->space == MOTE_SPACE_LOCAL) {
        when.place = mote_subtract(when.place,
                                   mote_scale(carried_velocity(who->step, when.place), when.ago));
    }
    event->particle.position = mote_add(who->step->pool->origin, when.place);
    if (kind == MOTE_EVENT_COLLIDED) {
        event->particle.age = *value_of(who, MOTE_AGE) - when.ago;
    }
    if (when.on_surface) {
        event->normal = vector_of(who, MOTE_NORMAL);
    }
}

// ---- Sub-emitters ----

// Whether more are queued than the child's layer can take, so that the rest need only be counted.
static bool is_full(const subject *who, const mote_child *child) {
    const mote_instance *instance = who->step->instance;
    const mote_layer_def *def = &instance->effect->layers[child->layer].layer->def;
    int64_t room = def->max_particles - instance->pools[child->layer].living.living;
    // With a chance, how many of those queued will spawn is not yet known.
    if (def->emission.chance < 1 && (room > 0 || child->trigger != MOTE_ON_INTERVAL)) {
        room = def->max_particles;
    }
    int queued = who->context->queued_children[child->layer];
    return queued >= room || queued >= who->context->world->def.max_particles;
}

static mote_range count_of(const subject *who, const mote_child *child) {
    return mote_bound_count(who->step->instance, who->step->shared->layer, MOTE_BIND_CHILD_COUNT,
                            (int)(child - who->def->children), child->count);
}

// Each counts as the same whole number, so that the sum does not depend on how they are grouped.
static void drop_firings(const subject *who, const mote_child *child, int64_t firings) {
    mote_world *world = who->context->world;
    const mote_range count = count_of(who, child);
    const float chance = 1 / mote_max(child->one_in, 1);
    const int64_t each = mote_mean_burst_size((mote_range){count.min * chance, count.max * chance},
                                              world->state.quality);
    mote_count_dropped(world, who->step->instance, (uint64_t)firings * (uint64_t)each);
}

// A local parent leaves its world-space children where it was, with the emitter's velocity to
// inherit. Local children of a world-space parent are carried on for the rest of the step.
static void change_space(const subject *who, const mote_child *child, moment when,
                         mote_spawn_batch *batch) {
    if (who->def->space == MOTE_SPACE_LOCAL) {
        const mote_vec3 carried = carried_velocity(who->step, when.place);
        batch->place = mote_subtract(batch->place, mote_scale(carried, when.ago));
        batch->velocity = mote_add(batch->velocity, mote_scale(carried, child->inherit_velocity));
    } else {
        batch->place =
            mote_add(batch->place, mote_scale(carried_velocity(who->step, batch->place), when.ago));
    }
}

// Zero if there is none.
static mote_vec3 direction_for(const subject *who, const mote_child *child, moment when) {
    if (child->orient == MOTE_ORIENT_HEADING) {
        return vector_of(who, mote_travel_stream(who->layout));
    }
    return child->orient == MOTE_ORIENT_NORMAL && when.on_surface ? vector_of(who, MOTE_NORMAL)
                                                                  : (mote_vec3){0, 0, 0};
}

static void fire(const subject *who, int child_index, moment when) {
    mote_world *world = who->context->world;
    mote_instance *instance = who->step->instance;
    const mote_child *child = &who->def->children[child_index];
    uint32_t seed = mote_seed_of(who->layout, who->group + who->lane);
    mote_spawn_batch batch =
        mote_plain_batch(mote_subseed(mote_subseed(seed, (uint32_t)child_index), when.number));
    if (!mote_layer_is_on(instance, instance->effect->layers[child->layer].layer) ||
        (child->one_in > 1 &&
         mote_random_unit(mote_mix(batch.family), mote_key_for(MOTE_FOR_CHANCE)) >=
             1 / child->one_in)) {
        return;
    }
    batch.count = mote_burst_size(
        mote_sample_range(count_of(who, child), mote_mix(batch.family), MOTE_FOR_COUNT),
        world->state.quality);
    mote_queued_children *queued =
        batch.count > 0 && !is_full(who, child)
            ? mote_context_push(who->context, &world->children, sizeof *queued)
            : NULL;
    if (!queued) {
        mote_count_dropped(world, instance, (uint64_t)batch.count);
        return;
    }
    batch.age = when.ago;
    batch.parent = seed;
    batch.toward = direction_for(who, child, when);
    batch.place = mote_add(
        when.place, mote_subtract(who->step->pool->origin, instance->pools[child->layer].origin));
    batch.velocity =
        mote_scale(vector_of(who, mote_travel_stream(who->layout)), child->inherit_velocity);
    if (instance->effect->layers[child->layer].layer->def.space != who->def->space) {
        change_space(who, child, when, &batch);
    }
    if (child->inherit_color) {
        mote_color color = describe(who, false).color;
        batch.tint = (mote_vec3){color.r, color.g, color.b};
    }
    *queued = (mote_queued_children){child->layer, batch};
    double expected =
        (double)batch.count * instance->effect->layers[child->layer].layer->def.emission.chance;
    // At least one, so that the queue stays within the layer's cap.
    who->context->queued_children[child->layer] +=
        expected < MOTE_MAX_PARTICLES ? mote_max_int((int)expected + (expected > (int)expected), 1)
                                      : MOTE_MAX_PARTICLES;
}

static void fire_all(const subject *who, mote_trigger trigger, moment when) {
    for (int i = 0; i < who->def->child_count; i++) {
        if (who->def->children[i].trigger == trigger) {
            fire(who, i, when);
        }
    }
}

// The moment when the particle was `then` seconds old.
static moment moment_at(const subject *who, float then, uint32_t number) {
    float dt = who->step->dt;
    float age = *value_of(who, MOTE_AGE);
    float moved_for = mote_clamp(mote_min(age, *value_of(who, MOTE_LIFE)) - then, 0, dt);
    mote_vec3 since = mote_scale(vector_of(who, mote_travel_stream(who->layout)), moved_for);
    return (moment){mote_clamp(age - then, 0, dt),
                    mote_subtract(vector_of(who, MOTE_POSITION), since), number, false};
}

static void fire_at_intervals(const subject *who, int child_index, float before, float age) {
    const mote_child *child = &who->def->children[child_index];
    int last = (int)mote_clamp(age / child->at, 0, 2e9F);
    int most = (int)(who->step->dt / child->at) + 2; // whatever a callback did to it
    int n = mote_max_int((int)mote_clamp(before / child->at, 0, 2e9F), last - most) + 1;
    for (; n <= last && !is_full(who, child); n++) {
        fire(who, child_index, moment_at(who, (float)n * child->at, (uint32_t)n));
    }
    drop_firings(who, child, mote_max_int(last - n + 1, 0));
}

// The age at which it is `fraction` of the way through its life.
static float age_at(const subject *who, float fraction) {
    const float cut = mote_has(who->layout, MOTE_CUT) ? *value_of(who, MOTE_CUT) : 0;
    const float life = *value_of(who, MOTE_LIFE) + cut;
    if (!who->def->sustain) {
        return life * fraction;
    }
    const float given = fabsf(*value_of(who, MOTE_GIVEN_LIFE));
    return fraction <= who->def->sustain_at ? given * fraction : life - given * (1 - fraction);
}

// Children in `counted` have been dealt with.
static void fire_at_ages(const subject *who, unsigned counted) {
    float before = *value_of(who, MOTE_AGE_BEFORE);
    float life = *value_of(who, MOTE_LIFE);
    float age = mote_min(*value_of(who, MOTE_AGE), life);
    for (int i = 0; i < who->def->child_count; i++) {
        const mote_child *child = &who->def->children[i];
        float due = age_at(who, child->at);
        if (child->trigger == MOTE_ON_FRACTION &&
            (due > 0 ? before < due && due <= age : before == 0 && age > 0)) {
            fire(who, i, moment_at(who, due, 0));
        } else if (child->trigger == MOTE_ON_INTERVAL && !(counted >> i & 1)) {
            fire_at_intervals(who, i, before, age);
        }
    }
}

// ---- Lingering trails ----

// Past the budget the oldest trail goes, which has the least left to show.
static void keep_trail(const subject *who) {
    mote_world *world = who->context->world;
    mote_list *list = &who->step->pool->lingering;
    if (list->living >= mote_lingering_budget(who->def) ||
        world->live + world->lingering >= world->def.max_particles) {
        if (list->living == 0) {
            return;
        }
        mote_list_remove_oldest(who->layout, list);
        world->lingering--;
    }
    // A life that a callback cut to 0 ended in this step, not at its start.
    float *life = value_of(who, MOTE_LIFE);
    *life = mote_max(*life, *value_of(who, MOTE_AGE) - who->step->dt);
    bool kept = mote_list_append(&world->storage, who->layout, list, who->group, 1U << who->lane);
    world->lingering += kept;
    who->context->out_of_memory |= !kept;
}

// ---- Each kind of event ----

void mote_spawn_events(mote_context *context, const mote_pool_step *step, float *group, int count,
                       const float *ages) {
    for (subject who = subject_in(context, step, group); who.lane < count; who.lane++) {
        moment spawn = {ages[who.lane], vector_of(&who, MOTE_POSITION), 0, false};
        if (who.def->report_births) {
            report(&who, MOTE_EVENT_BORN, spawn);
        }
        fire_all(&who, MOTE_ON_BIRTH, spawn);
    }
}

static void handle_particle(const subject *who, unsigned counted) {
    float age = *value_of(who, MOTE_AGE);
    float life = *value_of(who, MOTE_LIFE);
    float impact = mote_has(who->layout, MOTE_IMPACT) ? *value_of(who, MOTE_IMPACT) : -1;
    if (who->step->shared->layer->features & MOTE_WATCHES_AGES) {
        fire_at_ages(who, counted);
    }
    if (impact >= 0) {
        moment hit = {impact, vector_of(who, MOTE_CONTACT), 0, true};
        memcpy(&hit.number, &age, sizeof hit.number);
        if (who->def->report_collisions) {
            report(who, MOTE_EVENT_COLLIDED, hit);
        }
        fire_all(who, MOTE_ON_COLLISION, hit);
    }
    if (!(age < life)) {
        moment death = moment_at(who, life, 0);
        death.on_surface = impact >= 0 && fabsf(impact - death.ago) <= age * 1e-6F;
        if (mote_has(who->layout, MOTE_ARRIVED) && *value_of(who, MOTE_ARRIVED) > 0) {
            if (who->def->report_arrivals) {
                report(who, MOTE_EVENT_ARRIVED, death);
            }
            fire_all(who, MOTE_ON_ARRIVAL, death);
        }
        if (who->def->report_deaths) {
            report(who, MOTE_EVENT_DIED, death);
        }
        fire_all(who, MOTE_ON_DEATH, death);
        if (who->step->shared->keeps_lingering) {
            keep_trail(who);
        }
        *value_of(who, MOTE_LIFE) = MOTE_GONE;
    }
}

void mote_step_events(mote_context *context, const mote_pool_step *step, float *group) {
    subject who = subject_in(context, step, group);
    int64_t firings[MOTE_MAX_CHILDREN];
    unsigned counted = 0;
    for (int i = 0; i < who.def->child_count; i++) {
        const mote_child *child = &who.def->children[i];
        counted |= (unsigned)(child->trigger == MOTE_ON_INTERVAL && is_full(&who, child)) << i;
        firings[i] = 0;
    }
    unsigned lanes = context->world->kernels->find_events(step->shared->layer, who.layout, group,
                                                          counted, firings);
    for (int i = 0; i < who.def->child_count; i++) {
        if (counted >> i & 1) {
            drop_firings(&who, &who.def->children[i], firings[i]);
        }
    }
    for (; lanes != 0; lanes &= lanes - 1) {
        who.lane = mote_lowest_bit(lanes);
        handle_particle(&who, counted);
    }
}
