// How many particles an effect can have alive, and for how long. Reserving memory and skipping the
// early part of a prewarm rest on these, so each is a true bound and none a guess.
#include "effect/bindings.h"
#include "effect/compiled.h"

// In any `seconds` there are at most at_once + per_second * seconds spawns.
typedef struct spawn_bound {
    double at_once, per_second;
} spawn_bound;

// The factors, none of them negative, that a parameter can put on a setting.
static mote_range factors_on(const mote_effect_def *effect, const mote_layer *layer,
                             mote_bindable setting, int item) {
    const int index = mote_find_binding(&layer->def, setting, item);
    const mote_range limit = index < 0 ? (mote_range){1, 1} : effect->parameters[index].limit;
    return (mote_range){mote_max(limit.min, 0), mote_max(limit.max, 0)};
}

// Children take no lifetime scale.
static double longest_life(const mote_effect_def *effect, const mote_layer *layer, bool is_child) {
    if (layer->def.sustain) {
        return MOTE_FOREVER;
    }
    const double scale = mote_track_bound(&layer->emission[MOTE_LIFETIME_SCALE]);
    return fmin(layer->def.lifetime.max * fmax(scale, is_child) *
                    factors_on(effect, layer, MOTE_BIND_LIFETIME, 0).max,
                MOTE_MAX_LIFETIME);
}

static double shortest_life(const mote_effect_def *effect, const mote_layer *layer) {
    const mote_track *scale = &layer->emission[MOTE_LIFETIME_SCALE];
    // Children take no lifetime scale, so one above 1 promises nothing.
    double factor = scale->change == MOTE_HOLD ? mote_clamp(scale->from.min, 0, 1) : 0;
    factor = scale->from.limited ? 0 : factor;
    factor *= factors_on(effect, layer, MOTE_BIND_LIFETIME, 0).min;
    return layer->def.lifetime.min * factor - layer->def.emission.head_start.max;
}

static spawn_bound own_spawns(const mote_effect_def *effect, const mote_layer *layer, double life) {
    const mote_emission *emission = &layer->def.emission;
    double rate = mote_track_bound(&layer->emission[MOTE_RATE]) *
                  factors_on(effect, layer, MOTE_BIND_RATE, 0).max;
    bool is_brief = !emission->loop && emission->duration.max < life;
    spawn_bound bound = {(rate > 0) + (is_brief ? rate * emission->duration.max : 0),
                         is_brief ? 0 : rate};
    double cycle = (double)emission->delay.min + emission->duration.min;
    for (int i = 0; i < emission->burst_count; i++) {
        const mote_burst *burst = &emission->bursts[i];
        double count =
            floor(burst->count.max * factors_on(effect, layer, MOTE_BIND_BURST_COUNT, i).max + 0.5);
        double repeats = fmin(burst->repeats, 1 + (double)emission->duration.max / burst->interval);
        bool is_steady = repeats > 1 + life / burst->interval;
        double in_a_cycle = is_steady ? count : count * repeats;
        bound.at_once += emission->loop ? 2 * in_a_cycle : in_a_cycle;
        bound.per_second +=
            (is_steady ? count / burst->interval : 0) + (emission->loop ? in_a_cycle / cycle : 0);
    }
    // A top-up makes up for deaths, of which there may be any number.
    bound.at_once += emission->per_distance > 0 || emission->min_alive > 0 ? INFINITY : 0;
    return bound;
}

static void add_children(spawn_bound *children, const mote_child *child, float factor,
                         spawn_bound parents, double life) {
    double each = floor(child->count.max * factor + 0.5);
    each *= child->trigger == MOTE_ON_INTERVAL ? floor(life / child->at) + 1 : 1;
    double parents_alive = parents.at_once + parents.per_second * life;
    if (each > 0 && parents_alive > 0) {
        children->at_once += child->trigger == MOTE_ON_COLLISION ? INFINITY : each * parents_alive;
        children->per_second += each * parents.per_second;
    }
}

void mote_bound_populations(mote_compiled *compiled) {
    const mote_effect_def *effect = &compiled->def;
    const int count = compiled->def.layer_count;
    spawn_bound spawns[MOTE_MAX_LAYERS] = {{0}};
    for (int n = 0; n < count; n++) {
        mote_layer *layer = &compiled->layers[compiled->parents_first[n]];
        spawn_bound *all = &spawns[compiled->parents_first[n]];
        double life = longest_life(effect, layer, all->at_once > 0);
        spawn_bound own = own_spawns(effect, layer, life);
        *all = (spawn_bound){all->at_once + own.at_once, all->per_second + own.per_second};
        layer->population = (mote_population){ceil(all->at_once + all->per_second * life), life,
                                              shortest_life(effect, layer)};
        for (int c = 0; c < layer->def.child_count; c++) {
            add_children(&spawns[layer->def.children[c].layer], &layer->def.children[c],
                         factors_on(effect, layer, MOTE_BIND_CHILD_COUNT, c).max, *all, life);
        }
    }
    for (int n = count - 1; n >= 0; n--) {
        mote_layer *layer = &compiled->layers[compiled->parents_first[n]];
        layer->population.longest += mote_afterlife(compiled, layer);
    }
}

double mote_afterlife(const mote_compiled *compiled, const mote_layer *layer) {
    double seconds = layer->features & MOTE_USES_LINGER ? layer->def.trail.length : 0;
    for (int c = 0; c < layer->def.child_count; c++) {
        seconds = fmax(seconds, compiled->layers[layer->def.children[c].layer].population.longest);
    }
    return seconds;
}
