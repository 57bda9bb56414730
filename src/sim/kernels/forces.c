// Wind, attractors, vortices and curl noise.
#include "sim/kernels/chunk.h"

// The noise is the curl of a potential made of plane waves. Each therefore pushes at right angles
// to the way it runs, and their sum has no divergence. Unlike noise on a lattice it needs no hashes
// and favours no axis, and no two wavelengths share a period, so it does not repeat.
enum { WAVES = 8 };

typedef struct wave {
    mote_vec3 turns_per_cell;
    mote_vec3 push; // of unit length
    float turns_per_scroll;
} wave;

static const wave flat_waves[WAVES] = {
    {{0.3063F, 0.0478F, 0}, {-0.1542F, 0.9880F, 0}, 0.3603F},
    {{0.0849F, 0.5232F, 0}, {-0.9871F, 0.1601F, 0}, -0.3290F},
    {{-0.3177F, 0.2084F, 0}, {-0.5485F, -0.8361F, 0}, 0.4463F},
    {{0.6282F, 0.3309F, 0}, {-0.4661F, 0.8847F, 0}, -0.5030F},
    {{-0.0384F, 0.4383F, 0}, {-0.9962F, -0.0873F, 0}, 0.4735F},
    {{-0.5832F, 0.1789F, 0}, {-0.2933F, -0.9560F, 0}, -0.3363F},
    {{0.1939F, 0.2793F, 0}, {-0.8215F, 0.5703F, 0}, 0.6307F},
    {{-0.3790F, 0.6931F, 0}, {-0.8774F, -0.4798F, 0}, -0.3893F},
};

static const wave solid_waves[WAVES] = {
    {{0.3094F, 0, 0.0194F}, {-0.0345F, -0.8339F, 0.5509F}, 0.3252F},
    {{-0.3839F, 0.3517F, 0.0994F}, {-0.4485F, -0.6599F, 0.6028F}, -0.3708F},
    {{0.0316F, -0.3596F, 0.1187F}, {0.2593F, 0.3233F, 0.9101F}, 0.5622F},
    {{0.3885F, 0.5067F, 0.3106F}, {0.7891F, -0.2653F, -0.5540F}, -0.6719F},
    {{-0.3582F, -0.0634F, 0.2475F}, {0.5399F, 0.1689F, 0.8246F}, 0.6672F},
    {{0.3738F, -0.2378F, 0.4194F}, {-0.3227F, -0.9175F, -0.2325F}, -0.5777F},
    {{-0.0515F, 0.1914F, 0.2762F}, {0.9675F, -0.0843F, 0.2386F}, 0.6276F},
    {{-0.1267F, -0.2440F, 0.7406F}, {0.6154F, -0.7739F, -0.1496F}, -0.4141F},
};

// A force as one pool feels it.
typedef struct field {
    const mote_force *force;
    mote_vec3 centre;
    float strength; // at a distance of `scale`
    float scale;
    bool in_world;
} field;

static bool is_even(const mote_force *force) {
    return force->falloff == MOTE_FALLOFF_NONE && force->reach >= MOTE_MAX_MAGNITUDE;
}

WIDE_INLINE wide strength_at(const field *felt, wide distance) {
    const mote_force *force = felt->force;
    wide strength = w_set(felt->strength);
    if (force->falloff != MOTE_FALLOFF_NONE) {
        wide nearness =
            w_div(w_set(felt->scale), w_max(distance, w_set(force->min_distance * felt->scale)));
        strength =
            w_mul(strength,
                  force->falloff == MOTE_FALLOFF_INVERSE ? nearness : w_mul(nearness, nearness));
    }
    return force->reach < MOTE_MAX_MAGNITUDE
               ? w_keep(w_at_most(distance, w_set(force->reach * felt->scale)), strength)
               : strength;
}

WIDE_INLINE wide strength_near(const field *felt, wide3 point) {
    return is_even(felt->force) ? w_set(felt->strength)
                                : strength_at(felt, w3_length(w3_sub(point, w3_set(felt->centre))));
}

static void blow(chunk *work, const field *felt) {
    wide3 direction = w3_set(place_direction(work->step, felt->force->axis, felt->in_world));
    for (int v = 0; v < work->vectors; v++) {
        work->acceleration[v] =
            w3_along(work->acceleration[v], direction, strength_near(felt, work->middle[v]));
    }
}

// An attractor or a vortex. Within `min_distance` it eases to nothing at the centre.
static void pull(chunk *work, field felt) {
    const mote_force *force = felt.force;
    bool swirls = force->kind == MOTE_FORCE_VORTEX;
    wide3 axis = w3_set(swirls ? place_axis(work->step, force->axis, felt.in_world) : felt.centre);
    wide nearest = w_set(force->min_distance * felt.scale);
    for (int v = 0; v < work->vectors; v++) {
        wide3 way = w3_sub(w3_set(felt.centre), work->middle[v]);
        way = swirls ? w3_cross(way, axis) : way;
        wide distance = w3_length(way);
        way = w3_scale(way, w_div(w_set(1), w_max(distance, nearest)));
        work->acceleration[v] = w3_along(work->acceleration[v], way, strength_at(&felt, distance));
    }
}

// In double and less its whole turns, so that neither a far place nor a long run costs precision.
static float phase_at_origin(const mote_step *step, const field *felt, const wave *of,
                             uint32_t number, double time) {
    mote_vec3 k = of->turns_per_cell;
    mote_vec3 centre = felt->centre;
    double cells = (double)k.x * centre.x + (double)k.y * centre.y + (double)k.z * centre.z;
    uint32_t seed = mote_subseed(felt->in_world ? 0 : step->seed, number);
    double turns = time * felt->force->scroll * of->turns_per_scroll -
                   cells * felt->force->frequency / felt->scale +
                   mote_random_unit(seed, mote_key_for(MOTE_FOR_NOISE));
    return (float)(turns - floor(turns));
}

WIDE_INLINE void stir(chunk *work, const field *felt, const wave *waves, const float *phases,
                      bool solid) {
    // The ripple below has a mean square of 1/480, which this makes 1 for the sum of the waves.
    const float gain = 7.746F;
    wide frequency = w_set(felt->force->frequency / felt->scale);
    for (int v = 0; v < work->vectors; v++) {
        wide3 cell = w3_clamp(w3_scale(work->middle[v], frequency), WIDE_ROUNDABLE / 2);
        wide3 sum = w3_zero();
        for (int w = 0; w < WAVES; w++) {
            mote_vec3 k = waves[w].turns_per_cell;
            wide turns = w_add(w_plus(w_times(cell.x, k.x), phases[w]), w_times(cell.y, k.y));
            turns = solid ? w_add(turns, w_times(cell.z, k.z)) : turns;
            turns = w_sub(turns, w_round(turns));
            wide ripple = w_mul(turns, w_sub(w_set(0.5F), w_abs(turns))); // two arcs of a parabola
            sum.x = w_add(sum.x, w_times(ripple, waves[w].push.x));
            sum.y = w_add(sum.y, w_times(ripple, waves[w].push.y));
            sum.z = solid ? w_add(sum.z, w_times(ripple, waves[w].push.z)) : sum.z;
        }
        work->acceleration[v] = w3_along(work->acceleration[v], sum,
                                         w_times(strength_near(felt, work->middle[v]), gain));
    }
}

static void add_noise(chunk *work, const field *felt, int number, double time) {
    bool solid = work->step->layer->axes == 3;
    float phases[WAVES];
    for (int w = 0; w < WAVES; w++) {
        phases[w] = phase_at_origin(work->step, felt, solid ? &solid_waves[w] : &flat_waves[w],
                                    (uint32_t)(number * WAVES + w), time);
    }
    if (solid) {
        stir(work, felt, solid_waves, phases, true);
    } else {
        stir(work, felt, flat_waves, phases, false);
    }
}

static void apply(chunk *work, const mote_force *force, int number, bool of_world) {
    const mote_step *step = work->step;
    bool in_world = of_world || force->in_world;
    float scale = in_world ? 1 : step->pose.scale;
    float weight = of_world ? step->layer->def.motion.world_forces : scale;
    field felt = {force, place_point(step, force->position, in_world), force->strength * weight,
                  scale, in_world};
    if (force->kind == MOTE_FORCE_WIND) {
        blow(work, &felt);
    } else if (force->kind == MOTE_FORCE_NOISE) {
        add_noise(work, &felt, number, of_world ? step->world_time : step->time);
    } else {
        pull(work, felt);
    }
}

void mote_apply_forces(chunk *work) {
    const mote_motion *motion = &work->step->layer->def.motion;
    for (int i = 0; i < motion->force_count; i++) {
        apply(work, &motion->forces[i], i, false);
    }
    for (int i = 0; motion->world_forces != 0 && i < work->step->world->force_count; i++) {
        apply(work, &work->step->world->forces[i], i, true);
    }
}
