#include "sim/emission.h"

#include "sim/parameters.h"

typedef struct cycle {
    uint32_t seed;
    double delay, duration;
} cycle;

// The part of a step that falls within one cycle's duration.
typedef struct window {
    cycle of;
    double from, to; // seconds into the duration
    double age;      // that something spawned at `from` has when the step ends
    bool closing;    // the duration ends at `to`
} window;

// Past this many firings of a burst in one step, those that find no room are counted and not tried.
enum { MOST_FIRINGS_TRIED = 64 };

static cycle cycle_of(const mote_instance *instance, const mote_layer *layer,
                      const mote_pool *pool) {
    const mote_emission *emission = &layer->def.emission;
    uint32_t seed = mote_subseed(mote_family_of(instance, pool, MOTE_BY_CYCLE), pool->cycle_number);
    return (cycle){seed, mote_sample_range(emission->delay, seed, MOTE_FOR_DELAY),
                   mote_sample_range(emission->duration, seed, MOTE_FOR_DURATION)};
}

bool mote_is_emitting(const mote_instance *instance, int layer_number) {
    const mote_layer *layer = instance->effect->layers[layer_number].layer;
    const mote_pool *pool = &instance->pools[layer_number];
    if (instance->flags & MOTE_STOPPED || layer->last_birth < 0) {
        return false;
    }
    cycle now = cycle_of(instance, layer, pool);
    double last = now.duration < layer->last_birth ? now.duration : layer->last_birth;
    return layer->def.emission.loop || pool->cycle_time <= now.delay + last;
}

bool mote_is_in_cycle(const mote_pool_step *step) {
    cycle now = cycle_of(step->instance, step->shared->layer, step->pool);
    double time = step->pool->cycle_time - now.delay;
    return !(step->instance->flags & MOTE_STOPPED) && time + step->dt > 0 && time < now.duration &&
           mote_layer_is_on(step->instance, step->shared->layer);
}

// By the emitter's clock, since a pool's own moves on early in some steps and late in others.
float mote_time_since_playing(const mote_instance *instance, const mote_layer *layer) {
    if (instance->flags & MOTE_STOPPED) {
        return INFINITY;
    }
    const cycle now =
        cycle_of(instance, layer, &instance->pools[layer - instance->effect->compiled.layers]);
    return layer->def.emission.loop ? 0
                                    : (float)fmax(instance->time - (now.delay + now.duration), 0);
}

static float track_then(const mote_spawner *spawner, const window *part, int which, double time) {
    const mote_track *track = &spawner->step.shared->layer->emission[which];
    if (mote_track_is_constant(track)) {
        return track->from.min;
    }
    float fraction = mote_clamp((float)(time / part->of.duration), 0, 1);
    return mote_clamp(mote_track_at(track, part->of.seed, fraction), -MOTE_MAX_MAGNITUDE,
                      MOTE_MAX_MAGNITUDE);
}

static float factor_on(const mote_spawner *spawner, mote_bindable setting) {
    return mote_bound_factor(spawner->step.instance, spawner->step.shared->layer, setting, 0);
}

static float rate_then(const mote_spawner *spawner, const window *part, double time) {
    return mote_max(track_then(spawner, part, MOTE_RATE, time), 0) *
           mote_max(factor_on(spawner, MOTE_BIND_RATE), 0);
}

static mote_range burst_count(const mote_spawner *spawner, int index) {
    const mote_layer *layer = spawner->step.shared->layer;
    return mote_bound_count(spawner->step.instance, layer, MOTE_BIND_BURST_COUNT, index,
                            layer->def.emission.bursts[index].count);
}

static mote_vec3 scales_then(const mote_spawner *spawner, const window *part, double time) {
    return (mote_vec3){track_then(spawner, part, MOTE_LIFETIME_SCALE, time),
                       track_then(spawner, part, MOTE_WIDTH_SCALE, time),
                       track_then(spawner, part, MOTE_HEIGHT_SCALE, time)};
}

// Spawns from the emitter at `time` into the duration.
static mote_spawn_batch batch_at(const mote_spawner *spawner, const window *part, uint32_t family,
                                 double time) {
    const mote_instance *instance = spawner->step.instance;
    const mote_pool *pool = spawner->step.pool;
    mote_vec3 moved = mote_subtract(spawner->step.transform->position, instance->start);
    mote_vec3 travel = mote_scale(moved, 1 / mote_max(instance->dt, 1e-9F));
    mote_spawn_batch batch = mote_plain_batch(family);
    batch.age = part->age - (time - part->from);
    batch.place = mote_subtract(spawner->step.transform->position, pool->origin);
    batch.travel =
        spawner->step.shared->layer->def.space == MOTE_SPACE_WORLD ? travel : batch.travel;
    batch.velocity = mote_scale(travel, spawner->step.shared->layer->def.launch.inherit_velocity);
    batch.scales = scales_then(spawner, part, time);
    return batch;
}

static float multiplier(const mote_spawner *spawner) {
    return spawner->step.instance->rate * spawner->context->world->state.quality;
}

// Spawns one each time that `credit`, growing at `rate` a second, passes a whole number.
static void emit_evenly(mote_spawner *spawner, const window *part, mote_cause cause, double rate) {
    mote_pool *pool = spawner->step.pool;
    double *credit = cause == MOTE_BY_RATE ? &pool->rate_credit : &pool->distance_credit;
    uint32_t *spawns = cause == MOTE_BY_RATE ? &pool->rate_spawns : &pool->distance_spawns;
    if (!(rate > 0)) {
        return;
    }
    double earned = *credit + rate * (part->to - part->from);
    earned = earned < 1e15 ? earned : 1e15;
    int64_t count = (int64_t)earned;
    if (count > 0 && cause == MOTE_BY_RATE && mote_list_may_grow(&pool->living, count)) {
        const mote_layer_def *def = &spawner->step.shared->layer->def;
        double seconds = fmin((def->lifetime.min + def->lifetime.max) / 2, part->of.duration);
        spawner->expected =
            (int)fmin(rate * seconds * def->emission.chance, spawner->room + pool->living.living);
    }
    if (count > 0) {
        double first =
            part->from + (*credit < MOTE_FIRST_CREDIT ? (MOTE_FIRST_CREDIT - *credit) / rate : 0);
        mote_spawn_batch batch =
            batch_at(spawner, part,
                     mote_family_of(spawner->step.instance, spawner->step.pool, cause), first);
        batch.count = count;
        batch.age_step = 1 / rate;
        double spread = (double)(count - 1) * batch.age_step;
        if (spawner->step.shared->layer->changes_over_cycle && spread > 1e-6) {
            batch.scale_rates =
                mote_scale(mote_subtract(scales_then(spawner, part, first + spread), batch.scales),
                           (float)(1 / spread));
            batch.scales = mote_add(batch.scales, mote_scale(batch.scale_rates, (float)batch.age));
        }
        batch.first_number = *spawns;
        *spawns += (uint32_t)count;
        mote_spawner_add(spawner, &batch);
    }
    *credit = earned - (double)count;
}

static double time_of(const mote_burst *burst, int64_t firing) {
    return burst->time + (double)firing * burst->interval;
}

static int64_t first_firing(const mote_burst *burst, double from) {
    // Starting early and comparing each time itself fires each exactly once, however this rounds.
    int64_t firing = from > burst->time + burst->interval
                         ? (int64_t)((from - burst->time) / burst->interval) - 1
                         : 0;
    while (time_of(burst, firing) < from) {
        firing++;
    }
    return firing;
}

// The burst that fires next within the window, or -1.
static int next_burst(const mote_emission *emission, const window *part, const int64_t *firings) {
    int next = -1;
    double soonest = part->closing ? INFINITY : part->to;
    for (int i = 0; i < emission->burst_count; i++) {
        const mote_burst *burst = &emission->bursts[i];
        double time = time_of(burst, firings[i]);
        // An interval that divides the duration must not round its way into one firing more.
        bool in_cycle =
            firings[i] == 0 ? time <= part->of.duration : time < part->of.duration * (1 - 2e-7);
        if (in_cycle && time < soonest &&
            (firings[i] < burst->repeats || burst->repeats == MOTE_UNLIMITED)) {
            soonest = time;
            next = i;
        }
    }
    return next;
}

static void emit_burst(mote_spawner *spawner, const window *part, int index, int64_t firing) {
    const mote_burst *burst = &spawner->step.shared->layer->def.emission.bursts[index];
    uint32_t family = mote_subseed(mote_subseed(part->of.seed, (uint32_t)index), (uint32_t)firing);
    mote_spawn_batch batch = batch_at(spawner, part, family, time_of(burst, firing));
    batch.count = mote_burst_size(
        mote_sample_range(burst_count(spawner, index), mote_mix(family), MOTE_FOR_COUNT),
        multiplier(spawner));
    mote_spawner_add(spawner, &batch);
}

// The first time after `from` that a curve over the cycle bends, or `to` if that is sooner.
static double next_bend(const mote_layer *layer, double duration, double from, double to) {
    for (int which = 0; layer->changes_over_cycle && which < MOTE_EMISSION_TRACKS; which++) {
        mote_pieces curve = layer->emission[which].curve;
        for (int i = 0; i < curve.count; i++) {
            double time = curve.pieces[i].start * duration;
            to = time > from && time < to ? time : to;
        }
    }
    return to;
}

// The rate's and the distance's spawns, in pieces over which every curve is straight.
static void emit_steadily(mote_spawner *spawner, const window *whole, double from, double to) {
    const mote_instance *instance = spawner->step.instance;
    const mote_layer *layer = spawner->step.shared->layer;
    while (from < to) {
        window part = {whole->of, from, next_bend(layer, whole->of.duration, from, to),
                       whole->age - (from - whole->from), false};
        emit_evenly(spawner, &part, MOTE_BY_RATE,
                    (double)rate_then(spawner, &part, (part.from + part.to) / 2) *
                        multiplier(spawner));
        if (layer->def.emission.per_distance > 0) {
            mote_vec3 moved = mote_subtract(spawner->step.transform->position, instance->start);
            moved.z = layer->axes == 3 ? moved.z : 0;
            emit_evenly(spawner, &part, MOTE_BY_DISTANCE,
                        (double)mote_length(moved) / instance->dt *
                            layer->def.emission.per_distance * multiplier(spawner) *
                            factor_on(spawner, MOTE_BIND_PER_DISTANCE));
        }
        from = part.to;
    }
}

static void top_up(mote_spawner *spawner, const window *part) {
    mote_pool *pool = spawner->step.pool;
    mote_spawn_batch batch =
        batch_at(spawner, part, mote_family_of(spawner->step.instance, pool, MOTE_BY_TOP_UP),
                 part->from == 0 ? 0 : part->to);
    batch.count = mote_burst_size((float)spawner->step.shared->layer->def.emission.min_alive,
                                  multiplier(spawner)) -
                  mote_spawner_count_living(spawner);
    batch.count = batch.count < spawner->room ? batch.count : spawner->room;
    batch.first_number = pool->top_ups;
    if (batch.count > 0) {
        pool->top_ups += (uint32_t)batch.count;
        mote_spawner_add(spawner, &batch);
    }
}

// The firings of a burst from `firing` on that fall within the window.
static int64_t firings_left(const mote_burst *burst, const window *part, int64_t firing) {
    int64_t end = first_firing(burst, part->closing ? part->of.duration * (1 - 2e-7) : part->to);
    end = burst->repeats != MOTE_UNLIMITED && burst->repeats < end ? burst->repeats : end;
    return end - firing;
}

// Fires the burst once, or counts all of its firings if none of them can spawn. Returns how many.
static int64_t fire_burst(mote_spawner *spawner, const window *part, int index, int64_t firing) {
    const mote_emission *emission = &spawner->step.shared->layer->def.emission;
    const mote_burst *burst = &emission->bursts[index];
    const mote_range count = burst_count(spawner, index);
    bool is_futile = spawner->room == 0 || count.max < 0.5F || emission->chance == 0;
    int64_t firings = is_futile ? firings_left(burst, part, firing) : 1;
    if (firings <= MOST_FIRINGS_TRIED) {
        emit_burst(spawner, part, index, firing);
        return 1;
    }
    double each = (double)mote_mean_burst_size(count, multiplier(spawner)) * emission->chance;
    mote_count_dropped(spawner->context->world, spawner->step.instance,
                       (uint64_t)fmin(each * (double)firings, 1e18));
    return firings;
}

// In order of time, so that the oldest comes first however long the step.
static void emit_window(mote_spawner *spawner, const window *part) {
    const mote_emission *emission = &spawner->step.shared->layer->def.emission;
    int64_t firings[MOTE_MAX_BURSTS];
    for (int i = 0; i < emission->burst_count; i++) {
        firings[i] = first_firing(&emission->bursts[i], part->from);
    }
    double done = part->from;
    for (int next = next_burst(emission, part, firings); next >= 0;
         next = next_burst(emission, part, firings)) {
        double time = time_of(&emission->bursts[next], firings[next]);
        emit_steadily(spawner, part, done, time);
        firings[next] += fire_burst(spawner, part, next, firings[next]);
        done = time;
    }
    emit_steadily(spawner, part, done, part->to);
    if (emission->min_alive > 0) {
        top_up(spawner, part);
    }
}

// Notes how long the pool will do nothing but emit at a steady rate, which may be 0.
static void look_ahead(const mote_spawner *spawner, cycle now) {
    const mote_layer *layer = spawner->step.shared->layer;
    const mote_emission *emission = &layer->def.emission;
    mote_pool *pool = spawner->step.pool;
    const double time = pool->cycle_time - now.delay;
    pool->delay = (float)now.delay;
    pool->steady_rate = 0;
    if (time < 0) {
        pool->steady_until = now.delay;
    } else if (pool->cycle_time > now.delay + now.duration && !emission->loop) {
        pool->steady_until = INFINITY;
    } else if (layer->changes_over_cycle || emission->per_distance > 0 || emission->min_alive > 0) {
        pool->steady_until = 0;
    } else {
        double until = now.duration;
        for (int i = 0; i < emission->burst_count; i++) {
            const mote_burst *burst = &emission->bursts[i];
            int64_t firing = first_firing(burst, time);
            bool fires = firing < burst->repeats || burst->repeats == MOTE_UNLIMITED;
            until = fires && time_of(burst, firing) < until ? time_of(burst, firing) : until;
        }
        pool->steady_until = (now.delay + until) * (1 - 1e-12); // less what rounding might take
        pool->steady_rate = rate_then(spawner, &(window){.of = now}, time);
    }
}

void mote_emit(mote_spawner *spawner) {
    const mote_layer *layer = spawner->step.shared->layer;
    mote_pool *pool = spawner->step.pool;
    const bool loops = layer->def.emission.loop;
    double left = spawner->step.dt;
    cycle now = cycle_of(spawner->step.instance, layer, pool);
    if (pool->cycle_time + left < pool->steady_until) {
        double from = pool->cycle_time;
        pool->cycle_time += left;
        emit_evenly(spawner,
                    &(window){now, from - now.delay, pool->cycle_time - now.delay,
                              pool->cycle_time - from, false},
                    MOTE_BY_RATE, (double)pool->steady_rate * multiplier(spawner));
        return;
    }
    while (left > 0) {
        double end = now.delay + now.duration;
        // An update of the effect may have shortened the cycle.
        double from = loops && pool->cycle_time > end ? end : pool->cycle_time;
        double to = from + left;
        bool closing = to > end;
        if (from <= end && to > now.delay) {
            double begin = from > now.delay ? from : now.delay;
            emit_window(spawner,
                        &(window){now, begin - now.delay, closing ? now.duration : to - now.delay,
                                  to - begin, closing});
        }
        pool->cycle_time = closing && loops ? 0 : to;
        left = closing && loops ? to - end : 0;
        if (closing && loops) {
            pool->cycle_number++;
            now = cycle_of(spawner->step.instance, layer, pool);
        }
    }
    look_ahead(spawner, now);
}
