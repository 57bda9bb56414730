#include "sim/emission.h"

typedef struct cycle {
    uint32_t seed;
    double delay, duration;
} cycle;

// The part of a step that falls within one cycle's duration.
typedef struct stretch {
    cycle of;
    double from, to; // seconds into the duration
    double age;      // that something born at `from` has when the step ends
    bool closing;    // the duration ends at `to`
} stretch;

static cycle cycle_of(const mote_instance *instance, const mote_pool *pool) {
    const mote_emission *emission = &pool->layer->def.emission;
    uint32_t seed =
        mote_subseed(mote_family_of(instance, pool, MOTE_BY_CYCLE), pool->state.cycle.number);
    return (cycle){seed, mote_draw_range(emission->delay, seed, MOTE_FOR_DELAY),
                   mote_draw_range(emission->duration, seed, MOTE_FOR_DURATION)};
}

bool mote_is_emitting(const mote_instance *instance, const mote_pool *pool) {
    const mote_layer *layer = pool->layer;
    if (instance->state.flags & MOTE_STOPPED || layer->last_birth < 0) {
        return false;
    }
    cycle now = cycle_of(instance, pool);
    return layer->def.emission.loop ||
           pool->state.cycle.time <= now.delay + fmin(now.duration, layer->last_birth);
}

bool mote_is_in_cycle(const mote_instance *instance, const mote_pool *pool, float dt) {
    cycle now = cycle_of(instance, pool);
    double time = pool->state.cycle.time - now.delay;
    return !(instance->state.flags & MOTE_STOPPED) && time + dt > 0 && time < now.duration;
}

static float track_then(const mote_nursery *nursery, const stretch *part, int which, double time) {
    const mote_track *track = &nursery->pool->layer->emission[which];
    if (mote_track_is_constant(track)) {
        return track->from.min;
    }
    float fraction = mote_clamp((float)(time / part->of.duration), 0, 1);
    return mote_clamp(mote_track_at(track, part->of.seed, fraction), -MOTE_MAX_MAGNITUDE,
                      MOTE_MAX_MAGNITUDE);
}

static mote_vec3 scales_then(const mote_nursery *nursery, const stretch *part, double time) {
    return (mote_vec3){track_then(nursery, part, MOTE_LIFETIME_SCALE, time),
                       track_then(nursery, part, MOTE_WIDTH_SCALE, time),
                       track_then(nursery, part, MOTE_HEIGHT_SCALE, time)};
}

// Births from the emitter at `time` into the duration.
static mote_brood brood_at(const mote_nursery *nursery, const stretch *part, uint32_t family,
                           double time) {
    const mote_instance *instance = nursery->instance;
    const mote_pool *pool = nursery->pool;
    mote_vec3 moved = mote_subtract(nursery->transform->position, instance->start.position);
    mote_vec3 travel = mote_scale(moved, 1 / mote_max(instance->dt, 1e-9F));
    mote_brood brood = mote_plain_brood(family);
    brood.age = part->age - (time - part->from);
    brood.place = mote_subtract(nursery->transform->position, pool->state.origin);
    brood.travel = pool->layer->def.space == MOTE_SPACE_WORLD ? travel : brood.travel;
    brood.velocity = mote_scale(travel, pool->layer->def.launch.inherit_velocity);
    brood.scales = scales_then(nursery, part, time);
    return brood;
}

static float multiplier(const mote_nursery *nursery) {
    return nursery->instance->state.rate * nursery->world->state.quality;
}

// Bears one each time that `credit`, growing at `rate` a second, passes a whole number.
static void emit_evenly(mote_nursery *nursery, const stretch *part, mote_cause cause, double rate) {
    mote_cycle_state *clock = &nursery->pool->state.cycle;
    double *credit = cause == MOTE_BY_RATE ? &clock->rate_credit : &clock->distance_credit;
    uint32_t *births = cause == MOTE_BY_RATE ? &clock->rate_births : &clock->distance_births;
    if (!(rate > 0)) {
        return;
    }
    double earned = *credit + rate * (part->to - part->from);
    earned = earned < 1e15 ? earned : 1e15;
    int64_t count = (int64_t)earned;
    if (count > 0) {
        double first =
            part->from + (*credit < MOTE_FIRST_CREDIT ? (MOTE_FIRST_CREDIT - *credit) / rate : 0);
        mote_brood brood =
            brood_at(nursery, part, mote_family_of(nursery->instance, nursery->pool, cause), first);
        brood.count = count;
        brood.age_step = 1 / rate;
        double spread = (double)(count - 1) * brood.age_step;
        if (nursery->pool->layer->changes_over_cycle && spread > 1e-6) {
            brood.scale_rates =
                mote_scale(mote_subtract(scales_then(nursery, part, first + spread), brood.scales),
                           (float)(1 / spread));
            brood.scales = mote_add(brood.scales, mote_scale(brood.scale_rates, (float)brood.age));
        }
        brood.first_number = *births;
        *births += (uint32_t)count;
        mote_nursery_add(nursery, &brood);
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

// The burst that fires next within the stretch, or -1.
static int next_burst(const mote_emission *emission, const stretch *part, const int64_t *firings) {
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

static void emit_burst(mote_nursery *nursery, const stretch *part, int index, int64_t firing) {
    const mote_burst *burst = &nursery->pool->layer->def.emission.bursts[index];
    uint32_t family = mote_subseed(mote_subseed(part->of.seed, (uint32_t)index), (uint32_t)firing);
    mote_brood brood = brood_at(nursery, part, family, time_of(burst, firing));
    brood.count = mote_burst_size(mote_draw_range(burst->count, mote_mix(family), MOTE_FOR_COUNT),
                                  multiplier(nursery));
    mote_nursery_add(nursery, &brood);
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

// The rate's and the distance's births, in pieces over which every curve is straight.
static void emit_steadily(mote_nursery *nursery, const stretch *whole, double from, double to) {
    const mote_instance *instance = nursery->instance;
    const mote_layer *layer = nursery->pool->layer;
    while (from < to) {
        stretch part = {whole->of, from, next_bend(layer, whole->of.duration, from, to),
                        whole->age - (from - whole->from), false};
        emit_evenly(nursery, &part, MOTE_BY_RATE,
                    (double)track_then(nursery, &part, MOTE_RATE, (part.from + part.to) / 2) *
                        multiplier(nursery));
        if (layer->def.emission.per_distance > 0) {
            mote_vec3 moved = mote_subtract(nursery->transform->position, instance->start.position);
            moved.z = layer->axes == 3 ? moved.z : 0;
            emit_evenly(nursery, &part, MOTE_BY_DISTANCE,
                        (double)mote_length(moved) / instance->dt *
                            layer->def.emission.per_distance * multiplier(nursery));
        }
        from = part.to;
    }
}

static void top_up(mote_nursery *nursery, const stretch *part) {
    mote_pool *pool = nursery->pool;
    mote_nursery_flush(nursery);
    mote_brood brood =
        brood_at(nursery, part, mote_family_of(nursery->instance, pool, MOTE_BY_TOP_UP),
                 part->from == 0 ? 0 : part->to);
    brood.count = mote_burst_size((float)pool->layer->def.emission.min_alive, multiplier(nursery)) -
                  pool->live;
    brood.count = brood.count < nursery->room ? brood.count : nursery->room;
    brood.first_number = pool->state.cycle.top_ups;
    if (brood.count > 0) {
        pool->state.cycle.top_ups += (uint32_t)brood.count;
        mote_nursery_add(nursery, &brood);
    }
}

// In order of time, so that the oldest comes first however long the step.
static void emit_stretch(mote_nursery *nursery, const stretch *part) {
    const mote_emission *emission = &nursery->pool->layer->def.emission;
    int64_t firings[MOTE_MAX_BURSTS];
    for (int i = 0; i < emission->burst_count; i++) {
        firings[i] = first_firing(&emission->bursts[i], part->from);
    }
    double done = part->from;
    for (int next = next_burst(emission, part, firings); next >= 0;
         next = next_burst(emission, part, firings)) {
        double time = time_of(&emission->bursts[next], firings[next]);
        emit_steadily(nursery, part, done, time);
        emit_burst(nursery, part, next, firings[next]++);
        done = time;
    }
    emit_steadily(nursery, part, done, part->to);
    if (emission->min_alive > 0) {
        top_up(nursery, part);
    }
}

void mote_emit(mote_nursery *nursery) {
    mote_pool *pool = nursery->pool;
    mote_cycle_state *clock = &pool->state.cycle;
    bool loops = pool->layer->def.emission.loop;
    double left = nursery->instance->state.flags & MOTE_STOPPED ? 0 : nursery->instance->dt;
    while (left > 0) {
        cycle now = cycle_of(nursery->instance, pool);
        double end = now.delay + now.duration;
        double from = loops && clock->time > end ? end : clock->time; // an update may shorten it
        double to = from + left;
        bool closing = to > end;
        if (from <= end && to > now.delay) {
            double begin = from > now.delay ? from : now.delay;
            emit_stretch(nursery,
                         &(stretch){now, begin - now.delay, closing ? now.duration : to - now.delay,
                                    to - begin, closing});
        }
        bool again = closing && loops;
        clock->time = again ? 0 : to;
        clock->number += again;
        left = again ? to - end : 0;
    }
}
