// Setting memory aside ahead of its use.
#include "sim/advance.h"
#include "sim/effects.h"
#include "sim/events.h"
#include "sim/instance.h"
#include "sim/parameters.h"
#include "sim/services.h"
#include "sim/spawn.h"
#include "sim/spawner.h"

static bool may_die_early(const mote_world *world, const mote_layer_def *def) {
    bool kills = def->custom_update || def->follow.death || def->motion.kill_on_contact ||
                 def->motion.target.kind == MOTE_TARGET_HOME ||
                 (def->motion.world_colliders && world->surroundings.has_kill_zone);
    for (int i = 0; i < def->motion.collider_count; i++) {
        kills |= def->motion.colliders[i].kill;
    }
    return kills;
}

// The most trails that linger behind a layer of `count` particles. `limit` is the user's.
static int most_trails(const mote_world *world, const mote_effect *effect, const mote_layer *layer,
                       double count, int limit) {
    if (!(layer->features & MOTE_USES_LINGER)) {
        return 0;
    }
    // They die as fast as they spawn, and then stay for the trail's length.
    const mote_population *population = &layer->population;
    const double length = layer->def.trail.length;
    double trails = count * fmax(1, length / fmax(population->shortest, 1e-3));
    if (may_die_early(world, &layer->def)) {
        // Each death makes room at once, so the layer's cap no longer slows the spawning.
        double life = population->longest - mote_afterlife(&effect->compiled, layer);
        trails = fmax(trails, fmin(population->peak * (1 + length / fmax(life, 1e-3)), limit));
    }
    return (int)fmin(trails, mote_lingering_budget(&layer->def));
}

// A rate takes room at once for its mean lifetime's worth, which a lifetime scale below 1 leaves
// above the true peak.
static double most_particles(const mote_layer *layer) {
    const mote_layer_def *def = &layer->def;
    double seconds = fminf((def->lifetime.min + def->lifetime.max) / 2, def->emission.duration.max);
    return fmax(layer->population.peak, mote_track_bound(&layer->emission[MOTE_RATE]) * seconds);
}

// For one emitter with `count` particles and `trails` in the layer, whichever of the streams that
// scaling, interpolation and kill zones add it comes to have.
static void count_layer(const mote_layer_state *shared, int count, int trails,
                        mote_piece_counts *pieces) {
    const mote_layer *layer = shared->layer;
    const mote_streams optional[] = {MOTE_STREAM(MOTE_OWN_SIZE), MOTE_STREAM(MOTE_PREVIOUS),
                                     MOTE_STREAM(MOTE_CUT)};
    mote_piece_counts most = {{0}};
    for (unsigned choice = 0; choice < 1U << MOTE_COUNT_OF(optional); choice++) {
        mote_streams streams = shared->layout.streams;
        for (int i = 0; i < MOTE_COUNT_OF(optional); i++) {
            streams = choice >> i & 1 ? streams | optional[i] : streams;
        }
        const mote_layout layout = mote_layout_of(layer, streams);
        mote_piece_counts needed = {{0}};
        mote_list_count_pieces(&layout, count, true, &needed);
        mote_list_count_pieces(&layout, trails, true, &needed);
        for (int i = 0; i < MOTE_SIZE_CLASSES; i++) {
            most.of_class[i] =
                needed.of_class[i] > most.of_class[i] ? needed.of_class[i] : most.of_class[i];
        }
    }
    for (int i = 0; i < MOTE_SIZE_CLASSES; i++) {
        pieces->of_class[i] += most.of_class[i];
    }
}

// The lists that a step works through. Those that grow with events are left to find their size.
static bool reserve_lists(mote_world *world, mote_effect *effect, size_t emitters, size_t spans) {
    const mote_allocator *allocator = &world->def.allocator;
    // Reserves add up, so this one comes on top of any that is still unused.
    const size_t alive = (size_t)world->emitter_count;
    const size_t all =
        (world->reserved_emitters > alive ? world->reserved_emitters : alive) + emitters;
    world->reserved_emitters = all;
    const bool is_shared = world->def.threads > 1;
    const size_t at_once = is_shared || emitters < MOTE_SLICE ? emitters : MOTE_SLICE;
    const size_t spawns =
        at_once * (4 * (size_t)effect->compiled.def.layer_count + spans) + MOTE_WAITING_BATCHES;
    return mote_array_reserve(&world->slots, allocator, world->slots.count + all - alive,
                              sizeof(mote_slot)) &&
           mote_array_reserve(&world->to_free, allocator, all, sizeof(mote_instance *)) &&
           mote_instances_make_room(world, effect, emitters) &&
           mote_array_reserve(&world->spawns, allocator, spawns, sizeof(mote_spawn)) &&
           mote_array_reserve(&world->slices, allocator, is_shared ? all : 0,
                              sizeof(mote_slice_step)) &&
           mote_array_reserve(&world->jobs, allocator, is_shared ? emitters * spans : 0,
                              sizeof(mote_span_job));
}

static mote_result reserve(mote_world *world, mote_effect *effect, int emitters, bool for_peak,
                           int most) {
    if (!mote_effect_is_usable(world, effect) ||
        mote_world_check(world, "emitters", emitters, 0, INT32_MAX) != MOTE_OK ||
        mote_world_check(world, "max_particles", most, 0, MOTE_MAX_PARTICLES) != MOTE_OK) {
        return mote_world_pass_on(world, NULL);
    }
    const int layer_count = effect->compiled.def.layer_count;
    mote_piece_counts pieces = {{0}};
    double particles = 0;
    for (int i = 0; i < layer_count; i++) {
        const mote_layer *layer = effect->layers[i].layer;
        double count =
            fmin(fmin(layer->def.max_particles, most), for_peak ? most_particles(layer) : INFINITY);
        count = mote_layer_is_path(layer) ? MOTE_LANES : count;
        particles += emitters * fmax(count, 1);
        count_layer(&effect->layers[i], (int)count, most_trails(world, effect, layer, count, most),
                    &pieces);
    }
    if (particles > (double)world->def.max_particles) {
        return mote_world_fail(
            world, MOTE_ERROR_LIMIT,
            "%d emitters would hold %g particles, but the world's max_particles allows 0 to %g",
            emitters, particles, (double)world->def.max_particles);
    }
    size_t spans = 0;
    for (int i = 0; i < MOTE_SIZE_CLASSES; i++) {
        spans += pieces.of_class[i] > 2 * (size_t)layer_count ? pieces.of_class[i] : 0; // of chains
    }
    pieces.of_class[mote_class_for(sizeof(mote_instance))]++;
    pieces.of_class[mote_pools_class(layer_count)]++;
    mote_parameters_count_pieces(&effect->compiled.def, 1, &pieces);
    for (int i = 0; i < MOTE_SIZE_CLASSES; i++) {
        pieces.of_class[i] *= (size_t)emitters;
    }
    return reserve_lists(world, effect, (size_t)emitters, spans) &&
                   mote_store_add(&world->storage.store, &pieces)
               ? MOTE_OK
               : mote_world_fail(world, MOTE_ERROR_MEMORY, "out of memory for the reserve");
}

mote_result mote_world_reserve(mote_world *world, mote_effect *effect, int emitters) {
    return reserve(world, effect, emitters, false, MOTE_MAX_PARTICLES);
}

mote_result mote_world_reserve_peak(mote_world *world, mote_effect *effect, int emitters,
                                    int max_particles) {
    return reserve(world, effect, emitters, true, max_particles);
}
