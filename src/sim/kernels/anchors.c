// Particles as their followers see them: a place, axes and a scale.
#include "sim/kernels/axes.h"
#include "sim/kernels/look.h"
#include "sim/kernels/look_extras.h"
#include "sim/kernels/mirror.h"
#include "sim/state.h"

#define LEAST_SCALE 1e-6F // followers divide by it

typedef struct turning {
    wide angles[CHUNK_VECTORS];
    wide tilts[2][CHUNK_VECTORS]; // about x and y, in 3D
    wide3 aims[CHUNK_VECTORS];
} turning;

static void find_turning(const look *now, turning *out) {
    mote_look_rotations(now, out->angles);
    if (now->layer->def.look.align != MOTE_ALIGN_NONE) {
        mote_look_aims(now, out->aims);
    }
    if (now->layout->axes == 2) {
        return;
    }
    wide room[CHUNK_VECTORS];
    wide spins[CHUNK_VECTORS];
    const wide *times = mote_look_spin_times(now, room);
    for (int axis = 0; axis < 2; axis++) {
        const mote_track *tilt = now->layer->lead.tilt + axis;
        mote_tracks_at(&tilt[MOTE_ROTATION_X], now->seeds, now->t, now->vectors, out->tilts[axis]);
        mote_tracks_at(&tilt[MOTE_SPIN_X], now->seeds, now->t, now->vectors, spins);
        for (int v = 0; v < now->vectors; v++) {
            out->tilts[axis][v] = w_mul_add(spins[v], times[v], out->tilts[axis][v]);
        }
    }
}

// From the axes that the layer was written in to the world's, for a particle that has not turned.
static wide_axes space_of(const look *now, int v, wide3 mirror) {
    const mote_layout *layout = now->layout;
    float *at = vector_at(now->chunk, v);
    if (mote_has(layout, MOTE_PARENT_Y)) {
        wide_axes axes = right_handed(load3(layout, at, MOTE_PARENT_X, true),
                                      load3(layout, at, MOTE_PARENT_Y, true));
        axes.z = w3_scale(axes.z, handedness(mirror));
        return axes;
    }
    const wide zero = w_zero();
    wide_axes axes = {{mirror.x, zero, zero}, {zero, mirror.y, zero}, {zero, zero, mirror.z}};
    wide3 part;
    wide w;
    if (now->layer->def.space == MOTE_SPACE_LOCAL) {
        mote_quat turn = view_of(now->source, v)->instance->transform.rotation;
        turn = layout->axes == 3 ? turn : mote_quat_flattened(turn);
        part = w3_set((mote_vec3){turn.x, turn.y, turn.z});
        w = w_set(turn.w);
    } else if (mote_has(layout, MOTE_ORIENTATION) && mote_is_attached(now->layer->form)) {
        const float *rows = mote_at(layout, at, MOTE_ORIENTATION);
        part = load_rows(rows, true);
        w = w_load(rows + (size_t)3 * MOTE_LANES);
    } else {
        return axes;
    }
    return (wide_axes){rotated(axes.x, part, w), rotated(axes.y, part, w),
                       rotated(axes.z, part, w)};
}

// With x along `aim`, and in 3D with y as near to +y as it can be, as a solid is drawn.
WIDE_INLINE wide_axes aimed_along(wide3 aim, bool solid) {
    const wide3 forward = w3_set((mote_vec3){0, 0, 1});
    const wide3 z =
        solid ? w3_normalize(w3_cross(aim, w3_set((mote_vec3){0, 1, 0})), forward) : forward;
    return (wide_axes){aim, w3_cross(z, aim), z};
}

// A rotation about x, then y, then z.
static wide_axes axes_of_angles(const turning *turn, int v, wide about_z, bool solid) {
    const wide_angle z = w_angle(about_z);
    const wide zero = w_zero();
    const wide_axes flat = {
        {z.cosine, z.sine, zero}, {w_times(z.sine, -1), z.cosine, zero}, {zero, zero, w_set(1)}};
    if (!solid) {
        return flat;
    }
    const wide_angle x = w_angle(turn->tilts[0][v]);
    const wide_angle y = w_angle(turn->tilts[1][v]);
    return right_handed(
        out_of(&flat, (wide3){y.cosine, zero, w_times(y.sine, -1)}),
        out_of(&flat, (wide3){w_mul(x.sine, y.sine), x.cosine, w_mul(x.sine, y.cosine)}));
}

// The same rotation, of a quad that lies in the plane with this normal.
static wide_axes within_plane(const wide_axes *turned, wide3 normal) {
    const wide3 x = w3_set((mote_vec3){1, 0, 0});
    const wide3 y = w3_set((mote_vec3){0, 1, 0});
    const wide3 right = w3_normalize(w3_cross(y, normal), x);
    const wide_axes plane = {right, w3_cross(normal, right), normal};
    return right_handed(out_of(&plane, out_of(turned, into(&plane, x))),
                        out_of(&plane, out_of(turned, into(&plane, y))));
}

// Rows of floats, which lanes can be picked from.
typedef struct lanes {
    float dead_for[WIDE], place[3][WIDE], x[3][WIDE], y[3][WIDE], angle[WIDE], scale[WIDE];
} lanes;

WIDE_INLINE void store_lanes(float rows[3][WIDE], wide3 v) {
    w_store(rows[0], v.x);
    w_store(rows[1], v.y);
    w_store(rows[2], v.z);
}

WIDE_INLINE mote_vec3 pick_lane(float rows[3][WIDE], int lane) {
    return (mote_vec3){rows[0][lane], rows[1][lane], rows[2][lane]};
}

// The turning is worked out as it was written, and then mirrored and placed with its axes.
static void find_axes(const look *now, const turning *turn, int v, lanes *out) {
    const mote_look *def = &now->layer->def.look;
    const bool solid = now->layout->axes == 3;
    const bool attached = mote_is_attached(now->layer->form);
    const mote_vec3 unmirrored = {1, 1, 1};
    const wide3 mirror = whole_mirror(
        now->chunk, v, now->source->mirrored ? &view_of(now->source, v)->mirror : &unmirrored);
    const wide_axes space = space_of(now, v, mirror);
    wide angle = attached ? turn->angles[v] : w_mul(turn->angles[v], handedness(mirror));
    const wide image_angle = w_mul(angle, handedness(mirror));
    if (solid && mote_has(now->layout, MOTE_PARENT_ANGLE)) { // which its space has already
        const wide inherited = load(now->layout, vector_at(now->chunk, v), MOTE_PARENT_ANGLE);
        angle = w_sub(angle, w_mul(inherited, handedness(mirror)));
    }
    wide_axes own = axes_of_angles(turn, v, angle, solid);
    if (def->align != MOTE_ALIGN_NONE) {
        const wide_axes aimed = aimed_along(into(&space, turn->aims[v]), solid);
        own = right_handed(out_of(&aimed, own.x), out_of(&aimed, own.y));
    } else if (def->facing == MOTE_FACE_ALONG_AXIS) {
        const wide3 normal = w3_set(mote_normalize(def->facing_axis, (mote_vec3){0, 1, 0}));
        own = within_plane(&own, attached ? normal : into(&space, normal));
    }
    const wide3 x = out_of(&space, own.x);
    store_lanes(out->x, x);
    store_lanes(out->y, out_of(&space, own.y));
    w_store(out->angle, solid ? image_angle : angle_of(w_mul(x.x, mirror.x), w_mul(x.y, mirror.x)));
}

static void find_scales(const look *now, wide *scales) {
    const float largest = now->layer->lead.largest_size;
    mote_tracks_at(&now->layer->look[MOTE_SIZE], now->seeds, now->t, now->vectors, scales);
    for (int v = 0; v < now->vectors; v++) {
        const wide own = largest > 0 ? w_div(scales[v], w_set(largest)) : w_set(1);
        const wide inherited = load_or(now->layout, vector_at(now->chunk, v), MOTE_PARENT_SCALE, 1);
        scales[v] = w_clamp(w_mul(own, inherited), LEAST_SCALE, 1);
    }
}

int mote_list_anchors(const mote_view_chunk *seen, mote_anchor *anchors) {
    const mote_chunk *chunk = &seen->chunk;
    const mote_layout *layout = chunk->layout;
    const bool turns = chunk->layer->lead.turns;
    const bool scales = chunk->layer->lead.scales;
    look now;
    turning turn;
    wide factors[CHUNK_VECTORS];
    if (turns || scales) {
        mote_look_begin(&now, seen, 0);
    }
    if (turns) {
        find_turning(&now, &turn);
    }
    if (scales) {
        find_scales(&now, factors);
    }
    mote_anchor *next = anchors;
    for (int v = 0; v < chunk->count * GROUP_VECTORS; v++) {
        float *at = vector_at(chunk, v);
        const wide life = load(layout, at, MOTE_LIFE);
        lanes row;
        w_store(row.dead_for, w_sub(load(layout, at, MOTE_AGE), life));
        store_lanes(row.place, w3_add(load3(layout, at, MOTE_POSITION, layout->axes == 3),
                                      w3_set(view_of(seen, v)->offset)));
        w_store(row.scale, scales ? factors[v] : w_set(1));
        if (turns) {
            find_axes(&now, &turn, v, &row);
        }
        for (unsigned left = w_bits(w_less(w_set(MOTE_GONE), life)); left != 0; left &= left - 1) {
            const int lane = mote_lowest_bit(left);
            next->seed = mote_seed_of(layout, at + lane);
            next->dead_for = row.dead_for[lane];
            next->place = pick_lane(row.place, lane);
            next->x = turns ? pick_lane(row.x, lane) : (mote_vec3){1, 0, 0};
            next->y = turns ? pick_lane(row.y, lane) : (mote_vec3){0, 1, 0};
            next->angle = turns ? row.angle[lane] : 0;
            next->scale = row.scale[lane];
            next++;
        }
    }
    return (int)(next - anchors);
}
