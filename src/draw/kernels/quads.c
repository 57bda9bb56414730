// Packing and measuring quads and stamps. Each plane is worked out and written in turn, so that the
// stores are spread among the arithmetic, and fill whole cache lines.
#include "draw/kernels/trail.h"

// Where a plane's vectors go. A gap needs only a size of 0, as all else about it is finite.
typedef struct plane_writer {
    uint32_t *words;
    bool reversed, streaming;
} plane_writer;

// `direct` promises a target that is streamed to in order, as a mapped buffer usually is.
WIDE_INLINE plane_writer writer_of(const mote_pack_chunk *work, int plane, bool direct) {
    return (plane_writer){mote_plane_of(&work->target, plane), !direct && work->reversed,
                          direct || work->target.streaming};
}

WIDE_INLINE void write_word(plane_writer out, int v, wint word) {
    if (out.reversed) {
        put(out.words + (size_t)(v ^ (GROUP_VECTORS - 1)) * WIDE, wi_reverse(word), out.streaming);
    } else {
        put(out.words + (size_t)v * WIDE, word, out.streaming);
    }
}

// With no `words` it writes zeros.
static void write_words(const mote_pack_chunk *work, int plane, const wint *words) {
    const plane_writer out = writer_of(work, plane, false);
    for (int v = 0, count = work->seen.chunk.count * GROUP_VECTORS; v < count; v++) {
        write_word(out, v, words ? words[v] : wi_set(0));
    }
}

// Those of `positions`, or with NULL the particles' own, which then do not lag.
WIDE_INLINE void write_positions(const mote_pack_chunk *work, const wide3 *positions, bool solid,
                                 bool direct) {
    const plane_writer x = writer_of(work, MOTE_PLANE_X, direct);
    const plane_writer y = writer_of(work, MOTE_PLANE_Y, direct);
    const plane_writer z = writer_of(work, MOTE_PLANE_Z, direct);
    const bool has_z = solid || mote_has_plane(&work->target, MOTE_PLANE_Z);
    for (int v = 0, count = work->seen.chunk.count * GROUP_VECTORS; v < count; v++) {
        wide3 position = positions ? positions[v]
                                   : w3_add(present_position(&work->seen, v, solid),
                                            w3_set(view_of(&work->seen, v)->offset));
        write_word(x, v, w_as_int(position.x));
        write_word(y, v, w_as_int(position.y));
        if (has_z) {
            write_word(z, v, w_as_int(position.z));
        }
    }
}

WIDE_INLINE void write_sizes(const mote_pack_chunk *work, const sizes *size, const wmask *drawn,
                             bool direct) {
    const plane_writer out = writer_of(work, MOTE_PLANE_SIZE, direct);
    for (int v = 0, count = work->seen.chunk.count * GROUP_VECTORS; v < count; v++) {
        wint word = wi_or(short_float(size->width[v]), wi_left(short_float(size->height[v]), 16));
        write_word(out, v, wi_keep(drawn[v], word));
    }
}

WIDE_INLINE void write_poses(const mote_pack_chunk *work, const look *now, const frames *frame,
                             bool direct) {
    const plane_writer out = writer_of(work, MOTE_PLANE_POSE, direct);
    const wint blend = wi_set(blend_bit(now->layer->material));
    wide rotations[CHUNK_VECTORS];
    mote_look_rotations(now, rotations);
    for (int v = 0, count = now->vectors; v < count; v++) {
        write_word(out, v, pose_word(wi_or(w_truncate(frame->shown[v]), blend), rotations[v]));
    }
}

static void find_aim_words(const look *now, wint *words) {
    wide3 aims[CHUNK_VECTORS];
    mote_look_aims(now, aims);
    for (int v = 0, count = now->vectors; v < count; v++) {
        words[v] = aim_word(aims[v]);
    }
}

// The planes that only some batches have. This layer may share one with a layer that needs them.
static void write_extras(const mote_pack_chunk *work, const look *now, const frames *frame,
                         const sizes *size) {
    const mote_look *def = &now->layer->def.look;
    wint words[CHUNK_VECTORS];
    for (unsigned left = work->target.planes & ~BASIC_PLANES; left != 0; left &= left - 1) {
        const int plane = mote_lowest_bit(left);
        if (plane == MOTE_PLANE_AIM && def->align != MOTE_ALIGN_NONE) {
            find_aim_words(now, words);
            write_words(work, plane, words);
        } else if (plane == MOTE_PLANE_FADE && def->flipbook.cross_fade) {
            for (int v = 0; v < now->vectors; v++) {
                words[v] = halves(w_truncate(frame->next[v]), w_times(frame->blend[v], 65535));
            }
            write_words(work, plane, words);
        } else if (plane >= MOTE_PLANE_TILT) {
            mote_form_words(now, size, plane, words);
            write_words(work, plane, words);
        } else if (plane >= MOTE_PLANE_LIFE) {
            mote_input_words(now, plane, false, words);
            write_words(work, plane, words);
        } else {
            write_words(work, plane, NULL);
        }
    }
}

WIDE_INLINE void write_own_positions(const mote_pack_chunk *work, const look *now, bool direct) {
    const bool solid = now->layout->axes == 3;
    if (work->seen.fraction < 1 && mote_has(now->layout, MOTE_PREVIOUS)) {
        wide3 positions[CHUNK_VECTORS];
        for (int v = 0; v < now->vectors; v++) {
            positions[v] = position_of(&work->seen, v, solid);
        }
        write_positions(work, positions, false, direct);
    } else if (solid) {
        write_positions(work, NULL, true, direct);
    } else {
        write_positions(work, NULL, false, direct);
    }
}

WIDE_INLINE void pack(const mote_pack_chunk *work, bool direct) {
    const mote_chunk *chunk = &work->seen.chunk;
    look now;
    frames frame;
    sizes size;
    wint words[CHUNK_VECTORS];
    prefetch_next(chunk, 0, 4);
    mote_look_begin(&now, &work->seen, 0);
    write_own_positions(work, &now, direct);
    prefetch_next(chunk, 1, 4);
    mote_color_words(&now, words);
    write_words(work, MOTE_PLANE_COLOR, words);
    prefetch_next(chunk, 2, 4);
    mote_look_frames(&now, &frame);
    mote_look_sizes(&now, frame.shown, &size);
    write_sizes(work, &size, now.shown, direct);
    prefetch_next(chunk, 3, 4);
    write_poses(work, &now, &frame, direct);
    write_extras(work, &now, &frame, &size);
}

void mote_pack_quads(const mote_pack_chunk *work) {
    if (mote_pack_plain_quads(work)) {
        return;
    }
    if (work->target.streaming && !work->reversed) {
        pack(work, true);
    } else {
        pack(work, false);
    }
}

// ---- Stamps ----

// One point's copies of a chunk's quads.
typedef struct stamps {
    wmask drawn[CHUNK_VECTORS];
    wide3 positions[CHUNK_VECTORS];
    sizes size;
} stamps;

static void find_stamps(stamps *out, const look *now, const sizes *size, const trail_shape *trail,
                        int n) {
    const bool solid = now->layout->axes == 3;
    for (int v = 0; v < now->vectors; v++) {
        float *at = vector_at(now->chunk, v);
        // Stamps from before the particle's spawn, or after its death, would overlap there.
        wide then = w_plus(now->age[v], -trail->along.of[n] * now->layer->def.trail.length);
        out->drawn[v] =
            w_both(now->shown[v], w_both(w_at_most(w_zero(), then),
                                         w_at_most(then, load(now->layout, at, MOTE_LIFE))));
        out->positions[v] =
            w3_add(trail_position(trail, n, at, relative_position(now->source, v, solid), solid),
                   w3_set(view_of(now->source, v)->offset));
        out->size.width[v] = w_times(size->width[v], trail->width.of[n]);
        out->size.height[v] = w_times(size->height[v], trail->width.of[n]);
    }
}

void mote_pack_stamps(const mote_pack_chunk *work) {
    look now;
    frames frame;
    sizes size;
    trail_shape trail;
    stamps copies;
    wint words[CHUNK_VECTORS];
    wint shaded[CHUNK_VECTORS];
    mote_begin_trails(&now, &work->seen, words);
    mote_look_frames(&now, &frame);
    mote_look_sizes(&now, frame.shown, &size);
    mote_shape_trail(&trail, now.chunk, work->rings[0], work->seen.views[0].lag);
    mote_pack_chunk row = *work;
    for (int n = trail.count - 1; n > 0; n--, row.target.first += work->stride) {
        find_stamps(&copies, &now, &size, &trail, n);
        for (int v = 0; v < now.vectors; v++) {
            shaded[v] = color_at(&trail, n, words[v], now.layer->def.trail.gradient.count > 0);
        }
        write_positions(&row, copies.positions, false, false);
        write_words(&row, MOTE_PLANE_COLOR, shaded);
        write_sizes(&row, &copies.size, copies.drawn, false);
        write_poses(&row, &now, &frame, false);
        write_extras(&row, &now, &frame, &size);
    }
}

// ---- Bounds ----

// How each quad is turned in the xy plane, as the sizes of its cosine and sine.
static void find_turns(const look *now, wide_angle *turns) {
    const bool is_aligned = now->layer->def.look.align != MOTE_ALIGN_NONE;
    const float play = is_aligned ? 1.5e-3F : 1e-4F; // radians that packing may turn it by
    wide rotations[CHUNK_VECTORS];
    wide3 aims[CHUNK_VECTORS];
    mote_look_rotations(now, rotations);
    if (is_aligned) {
        mote_look_aims(now, aims);
    }
    for (int v = 0; v < now->vectors; v++) {
        wide_angle angle = w_angle(rotations[v]);
        if (is_aligned) {
            angle =
                (wide_angle){w_sub(w_mul(aims[v].x, angle.cosine), w_mul(aims[v].y, angle.sine)),
                             w_add(w_mul(aims[v].x, angle.sine), w_mul(aims[v].y, angle.cosine))};
        }
        turns[v] = (wide_angle){w_plus(w_abs(angle.cosine), play), w_plus(w_abs(angle.sine), play)};
    }
}

// With no `turns` it may be turned any way.
WIDE_INLINE wide3 half_extents(const mote_form *form, const sizes *size, const wide_angle *turns,
                               int v) {
    wide width = w_times(w_clamp(size->width[v], 0, MOTE_MAX_MAGNITUDE), HALF_ROUNDED_UP);
    wide height = w_times(w_clamp(size->height[v], 0, MOTE_MAX_MAGNITUDE), HALF_ROUNDED_UP);
    if (form) { // in whole sizes, and with room for the rounding of radii and turns
        const wide3 reach =
            w3_mul(w3_set(mote_scale(form->reach, 2.002F)), (wide3){width, height, width});
        const wide radius = w3_length(w3_clamp(reach, FARTHEST));
        return (wide3){radius, radius, turns ? w_zero() : radius};
    }
    if (!turns) {
        wide radius = w_sqrt(w_mul_add(width, width, w_mul(height, height)));
        return (wide3){radius, radius, radius};
    }
    return (wide3){w_mul_add(turns[v].cosine, width, w_mul(turns[v].sine, height)),
                   w_mul_add(turns[v].sine, width, w_mul(turns[v].cosine, height)), w_zero()};
}

static void bound_stamps(const look *now, const sizes *size, const wide_angle *turns,
                         mote_trail_ring ring, wide_box *all) {
    trail_shape trail;
    stamps copies;
    mote_shape_trail(&trail, now->chunk, ring, now->source->views[0].lag);
    for (int n = 1; n < trail.count; n++) {
        find_stamps(&copies, now, size, &trail, n);
        for (int v = 0; v < now->vectors; v++) {
            enclose(all, copies.drawn[v], copies.positions[v],
                    half_extents(now->layer->form, &copies.size, turns, v));
        }
    }
}

void mote_bound_quads(const mote_view_chunk *seen, const mote_trail_ring *ring, bool flat,
                      mote_box *box) {
    look now;
    frames frame;
    sizes size;
    wide_angle turns[CHUNK_VECTORS];
    if (ring) {
        mote_begin_trails(&now, seen, NULL);
    } else {
        mote_look_begin(&now, seen, 0);
    }
    mote_look_frames(&now, &frame);
    mote_look_sizes(&now, frame.shown, &size);
    if (flat) {
        find_turns(&now, turns);
    }
    wide_box all = widen(box);
    if (ring) {
        bound_stamps(&now, &size, flat ? turns : NULL, *ring, &all);
    }
    for (int v = 0; !ring && v < now.vectors; v++) {
        enclose(&all, now.shown[v], position_of(seen, v, now.layout->axes == 3),
                half_extents(now.layer->form, &size, flat ? turns : NULL, v));
    }
    *box = narrow(&all);
}
