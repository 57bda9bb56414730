// Movement that is not a particle's own velocity: cruise, drift, the orbit and the speed scale.
#include "sim/kernels/mirror.h"
#include "sim/kernels/motion.h"

WIDE_INLINE void add_cruise(motion *work, const wide *t, bool solid) {
    const mote_track *tracks = work->layer->motion;
    const bool steers = !mote_track_is(&tracks[MOTE_STEER], 0);
    wide speeds[CHUNK_VECTORS];
    wide angles[CHUNK_VECTORS];
    mote_vec3 axes[MOTE_CHUNK];
    mote_tracks_at(&tracks[MOTE_CRUISE], work->seeds, t, work->vectors, speeds);
    if (steers) {
        mote_tracks_at(&tracks[MOTE_STEER], work->seeds, t, work->vectors, angles);
        mirror_turning(work->source, angles);
        place_layer_axes(work, axes, solid);
    }
    for (int v = 0, count = work->vectors; v < count; v++) {
        wide3 heading = load3(work->layout, vector_at(work->chunk, v), MOTE_HEADING, solid);
        heading = steers ? w3_rotate(heading, axes[owner_of(work->chunk, v)], angles[v]) : heading;
        put3(&work->guidance[v], w3_along(get3(&work->guidance[v], solid), heading, speeds[v]),
             solid);
    }
}

// Sets the guidance and the pace for the given fractions of life.
WIDE_INLINE void find_guidance(motion *work, const wide *t, bool solid) {
    const mote_track *tracks = work->layer->motion;
    const int count = work->vectors;
    wide drift[3][CHUNK_VECTORS];
    for (int axis = 0; axis < (solid ? 3 : 2); axis++) {
        mote_tracks_at(&tracks[MOTE_DRIFT_X + axis], work->seeds, t, count, drift[axis]);
    }
    mote_tracks_at(&tracks[MOTE_SPEED_SCALE], work->seeds, t, count, work->pace);
    for (int v = 0; v < count; v++) {
        put3(&work->guidance[v], (wide3){drift[0][v], drift[1][v], solid ? drift[2][v] : w_zero()},
             solid);
    }
    if (work->layer->features & MOTE_USES_DRIFT && steps_mirrored(work->source)) {
        for (int v = 0; v < count; v++) {
            put3(&work->guidance[v],
                 w3_mul(get3(&work->guidance[v], solid), step_mirror(work->source, v)), solid);
        }
    }
    if (work->layer->features & MOTE_USES_CRUISE) {
        add_cruise(work, t, solid);
    }
    for (int v = 0; v < count; v++) {
        wide scale = w_set(step_of(work->source, v)->pose.scale);
        put3(&work->guidance[v],
             w3_clamp(w3_scale(get3(&work->guidance[v], solid), scale), FARTHEST), solid);
        work->pace[v] = w_clamp(work->pace[v], -1e3F, 1e3F);
    }
}

void mote_orbits_at(const mote_step_chunk *source, const wint *seeds, const wide *ages,
                    const wide *t, wide3 *out) {
    const mote_layer *layer = source->chunk.layer;
    const mote_orbit orbit = layer->def.motion.orbit;
    const int count = source->chunk.count * GROUP_VECTORS;
    const bool solid = layer->axes == 3;
    mote_vec3 across[MOTE_CHUNK];
    mote_vec3 up[MOTE_CHUNK];
    for (int owner = 0; owner < source->chunk.owner_count; owner++) {
        across[owner] = mote_apply(&source->steps[owner].pose.basis, layer->swirl.x);
        up[owner] = mote_apply(&source->steps[owner].pose.basis, layer->swirl.y);
    }
    wide radii[CHUNK_VECTORS];
    wide radians[CHUNK_VECTORS];
    mote_tracks_at(&layer->motion[MOTE_ORBIT_RADIUS], seeds, t, count, radii);
    for (int v = 0; v < count; v++) {
        radians[v] = w_mul_add(sample_range(orbit.speed, seeds[v], MOTE_FOR_ORBIT_SPEED), ages[v],
                               sample_range(orbit.angle, seeds[v], MOTE_FOR_ORBIT_ANGLE));
    }
    for (int v = 0; v < count; v++) {
        const int owner = owner_of(&source->chunk, v);
        wide_angle angle = w_angle(radians[v]);
        wide3 unit =
            w3_along(w3_scale(w3_set(across[owner]), angle.cosine), w3_set(up[owner]), angle.sine);
        put3(&out[v], w3_scale(unit, radii[v]), solid);
    }
}

// Where the orbit puts them after `share` of their moves, 0 or 1.
static void orbits_after(const motion *work, float share, wide3 *out) {
    wide ages[CHUNK_VECTORS];
    wide t[CHUNK_VECTORS];
    int v = 0;
    do { // a chunk is never empty, which the compiler cannot know
        float *at = vector_at(work->chunk, v);
        ages[v] = w_mul_add(work->moving[v], w_set(share), load(work->layout, at, MOTE_AGE));
        t[v] = fraction_at(work->chunk, at, ages[v], load(work->layout, at, MOTE_LIFE));
    } while (++v < work->vectors);
    mote_orbits_at(work->source, work->seeds, ages, t, out);
}

WIDE_INLINE void guide(motion *work, bool solid) {
    const bool orbits = work->layer->features & MOTE_USES_ORBIT;
    wide3 starts[CHUNK_VECTORS];
    find_guidance(work, work->t, solid);
    if (orbits) {
        orbits_after(work, 0, starts);
        orbits_after(work, 1, work->orbiting);
    }
    for (int v = 0, count = work->vectors; v < count; v++) {
        wide moving = work->moving[v];
        wide3 move =
            w3_scale(w3_along(get3(&work->move[v], solid), get3(&work->guidance[v], solid), moving),
                     work->pace[v]);
        wide3 orbiting = w3_zero();
        if (orbits) {
            wide3 chord = w3_sub(get3(&work->orbiting[v], solid), get3(&starts[v], solid));
            orbiting =
                w3_clamp(w3_scale(chord, w_div(w_set(1), w_max(moving, w_set(1e-9F)))), FARTHEST);
            move = w3_add(move, chord);
        }
        put3(&work->orbiting[v], orbiting, solid);
        put3(&work->move[v], w3_clamp(move, FARTHEST), solid);
    }
}

void mote_guide(motion *work) {
    if (work->layout->axes == 3) {
        guide(work, true);
    } else {
        guide(work, false);
    }
}

static bool guidance_changes(const mote_layer *layer) {
    bool changes = layer->motion[MOTE_SPEED_SCALE].change != MOTE_HOLD;
    for (int track = MOTE_CRUISE; track <= MOTE_DRIFT_Z; track++) {
        changes |= layer->motion[track].change != MOTE_HOLD;
    }
    return changes;
}

WIDE_INLINE void note_travel(motion *work, bool solid) {
    const mote_layout *layout = work->layout;
    if (guidance_changes(work->layer)) {
        for (int v = 0; v < work->vectors; v++) {
            float *at = vector_at(work->chunk, v);
            work->t[v] =
                fraction_at(work->chunk, at, w_add(load(layout, at, MOTE_AGE), work->moving[v]),
                            full_life(layout, at));
        }
        find_guidance(work, work->t, solid);
    }
    for (int v = 0, count = work->vectors; v < count; v++) {
        float *at = vector_at(work->chunk, v);
        wide3 own =
            w3_add(load3(layout, at, MOTE_VELOCITY, solid), get3(&work->guidance[v], solid));
        put3(&work->first_travel[v], load3(layout, at, MOTE_TRAVEL, solid), solid);
        store3(layout, at, MOTE_TRAVEL,
               w3_clamp(w3_along(get3(&work->orbiting[v], solid), own, work->pace[v]), FARTHEST),
               solid);
    }
}

void mote_note_travel(motion *work) {
    if (work->layout->axes == 3) {
        note_travel(work, true);
    } else {
        note_travel(work, false);
    }
}
