// Accelerations: thrust, radial and tangential, wind, attractors, vortices and curl noise.
#include "sim/kernels/mirror.h"
#include "sim/kernels/motion.h"
#include "sim/parameters.h"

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

// A force as one emitter's particles feel it.
typedef struct field {
    mote_vec3 centre;
    float strength; // at a distance of `scale`
    float scale;
    mote_vec3 axis; // of a wind or a vortex
    // Of noise: its cells in a unit of length, negative along an axis that is mirrored.
    mote_vec3 frequency, mirror;
    float phases[WAVES];
} field;

static bool is_even(const mote_force *force) {
    return force->falloff == MOTE_FALLOFF_NONE && force->reach >= MOTE_MAX_MAGNITUDE;
}

WIDE_INLINE wide strength_at(const mote_force *force, const field *felt, wide distance) {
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

WIDE_INLINE wide distance_to(const field *felt, wide3 point, bool solid) {
    return w_sqrt(square_of(w3_sub(point, w3_set(felt->centre)), solid));
}

WIDE_INLINE void accelerate(motion *work, int v, wide3 direction, wide amount, bool solid) {
    put3(&work->acceleration[v], w3_along(get3(&work->acceleration[v], solid), direction, amount),
         solid);
}

WIDE_INLINE void add_wind(motion *work, const mote_force *force, const field *fields, bool solid) {
    for (int v = 0; v < work->vectors; v++) {
        const field *felt = &fields[owner_of(work->chunk, v)];
        wide strength =
            is_even(force)
                ? w_set(felt->strength)
                : strength_at(force, felt, distance_to(felt, get3(&work->middle[v], solid), solid));
        accelerate(work, v, w3_set(felt->axis), strength, solid);
    }
}

// An attractor or a vortex. Within `min_distance` it eases to nothing at the centre.
WIDE_INLINE void add_pull(motion *work, const mote_force *source, const field *fields, bool solid) {
    const mote_force force = *source; // which the stores cannot then alias
    for (int v = 0, count = work->vectors; v < count; v++) {
        const field *felt = &fields[owner_of(work->chunk, v)];
        wide3 way = w3_sub(w3_set(felt->centre), get3(&work->middle[v], solid));
        way = force.kind == MOTE_FORCE_VORTEX ? w3_cross(way, w3_set(felt->axis)) : way;
        wide distance = w_sqrt(square_of(way, solid));
        way = w3_scale(way,
                       w_div(w_set(1), w_max(distance, w_set(force.min_distance * felt->scale))));
        accelerate(work, v, way, strength_at(&force, felt, distance), solid);
    }
}

// In double and less its whole turns, so that neither a far place nor a long run costs precision.
WIDE_INLINE void find_phases(field *felt, const mote_force *force, const wave *waves, uint32_t seed,
                             int number, double time) {
    const double rounder = 0x1.8p52; // as WIDE_ROUNDER is for floats
    const double scrolled = time * force->scroll;
    const double frequency = (double)force->frequency / felt->scale;
    const double x = felt->centre.x * frequency * felt->mirror.x;
    const double y = felt->centre.y * frequency * felt->mirror.y;
    const double z = felt->centre.z * frequency * felt->mirror.z;
    float offsets[WAVES];
    for (int w = 0; w < WAVES; w += WIDE) {
        wint numbers = w_truncate(w_plus(w_lane_numbers(), (float)(number * WAVES + w + 1)));
        wint seeds = w_mix(wi_add(wi_set(seed), wi_mul(numbers, wi_set(MOTE_SEED_STRIDE))));
        w_store(offsets + w, sample_unit(seeds, MOTE_FOR_NOISE));
    }
    for (int w = 0; w < WAVES; w++) {
        mote_vec3 k = waves[w].turns_per_cell;
        double turns =
            scrolled * waves[w].turns_per_scroll - (k.x * x + k.y * y + k.z * z) + offsets[w];
        felt->phases[w] = (float)(turns - (turns + rounder - rounder));
    }
    felt->frequency = mote_scale(felt->mirror, force->frequency / felt->scale);
}

// In short passes, which keep the processor fuller than one long one does.
WIDE_INLINE void add_noise(motion *work, const mote_force *force, const field *fields, bool solid) {
    // The ripple below has a mean square of 1/480, which this makes 1 for the sum of the waves.
    const float gain = 7.746F;
    const wave *waves = solid ? solid_waves : flat_waves;
    const mote_chunk *chunk = work->chunk;
    const int count = work->vectors;
    wide turns[CHUNK_VECTORS][WAVES];
    wide strengths[CHUNK_VECTORS];
    bool mirrored = false;
    for (int owner = 0; owner < chunk->owner_count; owner++) {
        mirrored |= !mote_same(fields[owner].mirror, (mote_vec3){1, 1, 1});
    }
    for (int v = 0; v < count; v++) {
        const field *felt = &fields[owner_of(chunk, v)];
        wide3 cell = w3_clamp(w3_mul(get3(&work->middle[v], solid), w3_set(felt->frequency)),
                              WIDE_ROUNDABLE / 2);
        for (int w = 0; w < WAVES; w++) {
            mote_vec3 k = waves[w].turns_per_cell;
            wide phase = w_add(w_plus(w_times(cell.x, k.x), felt->phases[w]), w_times(cell.y, k.y));
            phase = solid ? w_add(phase, w_times(cell.z, k.z)) : phase;
            turns[v][w] = w_sub(phase, w_round(phase));
        }
        strengths[v] = w_times(w_set(felt->strength), gain);
    }
    for (int v = 0; !is_even(force) && v < count; v++) {
        const field *felt = &fields[owner_of(chunk, v)];
        strengths[v] = w_times(
            strength_at(force, felt, distance_to(felt, get3(&work->middle[v], solid), solid)),
            gain);
    }
    for (int v = 0; v < count; v++) {
        wide3 sums[2];
        for (int w = 0; w < WAVES; w++) {
            wide ripple =
                w_mul(turns[v][w], w_sub(w_set(0.5F), w_abs(turns[v][w]))); // two parabolas
            wide3 push = w3_scale(w3_set(waves[w].push), ripple);
            sums[w % 2] = w < 2 ? push : w3_add(sums[w % 2], push);
        }
        wide3 sum = w3_add(sums[0], sums[1]);
        sum = mirrored ? w3_mul(sum, w3_set(fields[owner_of(chunk, v)].mirror)) : sum;
        accelerate(work, v, sum, strengths[v], solid);
    }
}

// Applies an emitter's parameters to one of its layer's forces.
static void bind_force(field *felt, const mote_step *step, const mote_layer *layer, int number) {
    const mote_force *force = &layer->def.motion.forces[number];
    const mote_place centre =
        mote_bound_place(step->instance, layer, MOTE_BIND_FORCE_POSITION, number,
                         (mote_place){force->position, force->in_world});
    felt->strength *= mote_bound_factor(step->instance, layer, MOTE_BIND_FORCE_STRENGTH, number);
    felt->centre = place_point(step, centre.point, centre.in_world, layer->axes == 3);
}

// Directs a force that has been placed. `of_world` says that it is the host's.
WIDE_INLINE void aim_force(field *felt, const motion *work, const mote_step *step,
                           const mote_force *force, int number, bool of_world, bool solid) {
    const bool in_world = of_world || force->in_world;
    felt->mirror = in_world ? (mote_vec3){1, 1, 1} : step->pose.mirror;
    felt->mirror.y *= mote_y_sign(work->layer);
    if (force->kind == MOTE_FORCE_NOISE) {
        find_phases(felt, force, solid ? solid_waves : flat_waves, in_world ? 0 : step->seed,
                    number, of_world ? work->source->world_time : step->time);
    } else if (force->kind == MOTE_FORCE_WIND) {
        felt->axis = place_direction(step, force->axis, in_world, solid);
    } else if (force->kind == MOTE_FORCE_VORTEX) {
        // The host's own vortices are in the world's terms already.
        float hand = of_world ? 1 : felt->mirror.x * felt->mirror.y * felt->mirror.z;
        felt->axis = mote_scale(place_axis(step, force->axis, in_world, solid), hand);
    }
}

WIDE_INLINE void add_force(motion *work, const mote_force *force, int number, bool of_world,
                           bool solid) {
    const bool in_world = of_world || force->in_world;
    field fields[MOTE_CHUNK];
    for (int owner = 0; owner < work->chunk->owner_count; owner++) {
        const mote_step *step = &work->source->steps[owner];
        field *felt = &fields[owner];
        felt->scale = in_world ? 1 : step->pose.scale;
        felt->strength =
            force->strength * (of_world ? work->layer->def.motion.world_forces : felt->scale);
        felt->centre = place_point(step, force->position, in_world, solid);
        if (work->layer->bound && !of_world) {
            bind_force(felt, step, work->layer, number);
        }
        aim_force(felt, work, step, force, number, of_world, solid);
    }
    if (force->kind == MOTE_FORCE_WIND) {
        add_wind(work, force, fields, solid);
    } else if (force->kind == MOTE_FORCE_NOISE) {
        add_noise(work, force, fields, solid);
    } else {
        add_pull(work, force, fields, solid);
    }
}

WIDE_INLINE void add_thrust(motion *work, bool solid) {
    wide thrust[CHUNK_VECTORS];
    mote_tracks_at(&work->layer->motion[MOTE_THRUST], work->seeds, work->t, work->vectors, thrust);
    for (int v = 0; v < work->vectors; v++) {
        wide3 scale = w3_scale(w3_set(work->layer->def.motion.thrust_scale),
                               w_set(step_of(work->source, v)->pose.scale));
        wide3 heading = load3(work->layout, vector_at(work->chunk, v), MOTE_HEADING, solid);
        accelerate(work, v, w3_mul(heading, scale), thrust[v], solid);
    }
}

WIDE_INLINE void add_radial(motion *work, bool solid) {
    const mote_track *tracks = work->layer->motion;
    wide radial[CHUNK_VECTORS];
    wide tangential[CHUNK_VECTORS];
    mote_vec3 axes[MOTE_CHUNK];
    mote_tracks_at(&tracks[MOTE_RADIAL], work->seeds, work->t, work->vectors, radial);
    mote_tracks_at(&tracks[MOTE_TANGENTIAL], work->seeds, work->t, work->vectors, tangential);
    mirror_turning(work->source, tangential);
    if (solid) {
        place_layer_axes(work, axes, true);
    }
    for (int v = 0, count = work->vectors; v < count; v++) {
        wide3 birthplace = load3(work->layout, vector_at(work->chunk, v), MOTE_BIRTHPLACE, solid);
        wide3 away = unit_or_zero(w3_sub(get3(&work->middle[v], solid), birthplace), solid);
        wide3 round =
            solid ? unit_or_zero(w3_cross(w3_set(axes[owner_of(work->chunk, v)]), away), true)
                  : (wide3){w_sub(w_zero(), away.y), away.x, w_zero()};
        accelerate(work, v, w3_along(w3_scale(away, radial[v]), round, tangential[v]),
                   w_set(step_of(work->source, v)->pose.scale), solid);
    }
}

// The accelerations are the forces' alone, and `others` is the rest.
static void scale_forces(motion *work, const wide3 *others, bool solid) {
    wide factors[CHUNK_VECTORS];
    mote_tracks_at(&work->layer->motion[MOTE_FORCE_SCALE], work->seeds, work->t, work->vectors,
                   factors);
    for (int v = 0; v < work->vectors; v++) {
        put3(&work->acceleration[v],
             w3_along(get3(&others[v], solid),
                      w3_clamp(get3(&work->acceleration[v], solid), FARTHEST), factors[v]),
             solid);
    }
}

WIDE_INLINE void apply_all(motion *work, bool solid) {
    const mote_motion *def = &work->layer->def.motion;
    const mote_surroundings *world = work->source->world;
    if (work->layer->features & MOTE_USES_THRUST) {
        add_thrust(work, solid);
    }
    if (work->layer->features & MOTE_USES_RADIAL) {
        add_radial(work, solid);
    }
    const int count = def->force_count + (def->world_forces != 0 ? world->force_count : 0);
    const bool is_scaled = count > 0 && work->layer->features & MOTE_USES_FORCE_SCALE;
    wide3 others[CHUNK_VECTORS];
    for (int v = 0; is_scaled && v < work->vectors; v++) {
        put3(&others[v], get3(&work->acceleration[v], solid), solid);
        put3(&work->acceleration[v], w3_zero(), solid);
    }
    for (int i = 0; i < count; i++) {
        const bool of_world = i >= def->force_count;
        const int number = of_world ? i - def->force_count : i;
        add_force(work, of_world ? &world->forces[number] : &def->forces[number], number, of_world,
                  solid);
    }
    if (is_scaled) {
        scale_forces(work, others, solid);
    }
}

void mote_apply_forces(motion *work) {
    if (work->layout->axes == 3) {
        apply_all(work, true);
    } else {
        apply_all(work, false);
    }
}
