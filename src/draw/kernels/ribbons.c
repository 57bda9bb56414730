// Packing and measuring ribbons. Each plane is written in turn, as streaming to several at once is
// slower.
#include "draw/kernels/ribbon_shape.h"

// What stays the same through a chunk, copied out of reach of the stores.
typedef struct ribbon_writer {
    uint32_t *planes[MOTE_PLANE_COUNT]; // NULL for those that the batch lacks
    uint32_t blend;
    bool has_gradient;
} ribbon_writer;

WIDE_INLINE void put_sides(uint32_t *at, wint left, wint right, bool streaming) {
    put(at, left, streaming);
    put(at + MOTE_GROUP, right, streaming);
}

WIDE_INLINE void put_both(uint32_t *at, wint word, bool streaming) {
    put_sides(at, word, word, streaming);
}

WIDE_INLINE size_t vertex_of(size_t first, int point) {
    return first + (size_t)point * 2 * MOTE_GROUP;
}

// Writes one plane of a vector of ribbons' joints.
WIDE_INLINE void put_joints(const ribbon_writer *out, mote_plane plane, size_t first,
                            const centre_line *line, const trail_shape *trail, wide3 offset,
                            bool solid, bool streaming) {
    for (int n = 0, count = trail->count; n < count; n++) {
        uint32_t *at = out->planes[plane] + vertex_of(first, n);
        const joint made = joint_at(line, n, trail->width.of[n], offset, solid);
        if (plane == MOTE_PLANE_AIM) {
            put_both(at, aim_word(unit_or_zero(made.along, true)), streaming);
        } else if (plane == MOTE_PLANE_SIZE) {
            put_both(at, short_float(w3_length(made.along)), streaming);
        } else if (plane == MOTE_PLANE_Z) {
            put_both(at, w_as_int(made.centre.z), streaming);
        } else {
            const wide3 left = solid ? w3_zero() : left_of(&made);
            const wide centre = plane == MOTE_PLANE_X ? made.centre.x : made.centre.y;
            const wide aside = plane == MOTE_PLANE_X ? left.x : left.y;
            put_sides(at, w_as_int(w_add(centre, aside)), w_as_int(w_sub(centre, aside)),
                      streaming);
        }
    }
}

WIDE_INLINE size_t first_vertex(const mote_pack_chunk *work, int v, int points) {
    return mote_ribbon_vertex((uint32_t)work->target.first + (uint32_t)v * WIDE, (uint32_t)points,
                              0, 0);
}

// The planes that hold one word for a whole ribbon.
static void put_inputs(const mote_pack_chunk *work, const look *now, const ribbon_writer *out,
                       bool streaming) {
    const int points = now->layer->def.trail.points;
    for (int plane = MOTE_PLANE_Z; plane < MOTE_PLANE_COUNT; plane++) {
        const bool is_flat_z = plane == MOTE_PLANE_Z && now->layout->axes == 2;
        if (!out->planes[plane] || !(is_flat_z || plane >= MOTE_PLANE_LIFE)) {
            continue;
        }
        wint words[CHUNK_VECTORS];
        if (!is_flat_z) {
            mote_input_words(now, plane, true, words);
        }
        for (int v = 0; v < now->vectors; v++) {
            wint word = is_flat_z ? w_as_int(w_set(view_of(now->source, v)->offset.z)) : words[v];
            const size_t first = first_vertex(work, v, points);
            for (int n = 0; n < points; n++) {
                put_both(out->planes[plane] + vertex_of(first, n), wi_keep(now->shown[v], word),
                         streaming);
            }
        }
    }
}

// Writes the poses of one vector of ribbons, with each point's share of the length.
static void fit_image(const ribbon_writer *out, size_t first, const centre_line *line, int count,
                      wmask drawn, bool streaming) {
    wide distances[MOTE_MAX_TRAIL_POINTS] = {w_zero()};
    for (int n = 1; n < count; n++) {
        distances[n] = w_add(distances[n - 1], w_sqrt(line->at[n - 1].square));
    }
    for (int n = 0; n < count; n++) {
        const wide share =
            n + 1 < count ? w_clamp(w_div(distances[n], distances[count - 1]), 0, 1) : w_set(1);
        put_both(out->planes[MOTE_PLANE_POSE] + vertex_of(first, n),
                 wi_keep(drawn, halves(wi_set(out->blend), w_times(share, 65535))), streaming);
    }
}

WIDE_INLINE void pack(const mote_pack_chunk *work, const look *now, const ribbon_writer *writer,
                      const wint *words, const wide *heights, bool solid, bool streaming) {
    const ribbon_writer out = *writer;
    const mote_trail *def = &now->layer->def.trail;
    const int count = def->points;
    trail_shape trail;
    centre_line line;
    const bool fits = def->fit_image && def->tile_length == 0 && out.planes[MOTE_PLANE_POSE];
    float per_tile = 0;
    for (int v = 0, shaped = -1; v < now->vectors; v++) {
        const int owner = (int)(view_of(now->source, v) - work->seen.views);
        if (owner != shaped) {
            const mote_trail_ring ring = work->rings[shaped = owner];
            mote_shape_trail(&trail, now->chunk, ring, work->seen.views[owner].lag);
            per_tile =
                def->tile_length > 0 ? 1 / mote_max(def->tile_length * ring.scale, 1e-9F) : 0;
        }
        trace(&line, now, &trail, v, heights[v], solid);
        const wide3 offset = w3_set(work->seen.views[owner].offset);
        const wmask drawn = now->shown[v];
        const wint color = wi_keep(drawn, words[v]);
        const float *upcoming =
            vector_at(now->chunk, mote_min_int(v + 2 * GROUP_VECTORS, now->vectors - 1)) +
            now->layout->history;
        const size_t first = first_vertex(work, v, count);
        for (int n = 0; n < count; n++) {
            put_both(out.planes[MOTE_PLANE_COLOR] + vertex_of(first, n),
                     color_at(&trail, n, color, out.has_gradient), streaming);
            mote_prefetch(upcoming + (size_t)n * (2 + solid) * MOTE_LANES);
        }
        put_joints(&out, MOTE_PLANE_X, first, &line, &trail, offset, solid, streaming);
        put_joints(&out, MOTE_PLANE_Y, first, &line, &trail, offset, solid, streaming);
        if (solid) {
            put_joints(&out, MOTE_PLANE_Z, first, &line, &trail, offset, true, streaming);
            put_joints(&out, MOTE_PLANE_AIM, first, &line, &trail, offset, true, streaming);
            put_joints(&out, MOTE_PLANE_SIZE, first, &line, &trail, offset, true, streaming);
        }
        if (fits) {
            fit_image(&out, first, &line, count, drawn, streaming);
        }
        for (int n = 0; out.planes[MOTE_PLANE_POSE] && !fits && n < count; n++) {
            wint pose = halves(wi_set(out.blend), w_times(w_set(trail.along.of[n]), 65535));
            put_both(out.planes[MOTE_PLANE_POSE] + vertex_of(first, n), wi_keep(drawn, pose),
                     streaming);
        }
        wide distance = w_zero(); // from the head
        for (int n = 0; per_tile > 0 && n < count; n++) {
            distance = n > 0 ? w_add(distance, w_sqrt(line.at[n - 1].square)) : distance;
            put_both(out.planes[MOTE_PLANE_TILE] + vertex_of(first, n),
                     w_as_int(w_times(distance, per_tile)), streaming);
        }
    }
}

static void find_heights(const look *now, sizes *size) {
    frames frame;
    if (!now->layer->material->frames_alike) {
        mote_look_frames(now, &frame);
    }
    mote_look_sizes(now, now->layer->material->frames_alike ? NULL : frame.shown, size);
}

void mote_pack_ribbons(const mote_pack_chunk *work) {
    look now;
    sizes size;
    wint words[CHUNK_VECTORS];
    mote_begin_trails(&now, &work->seen, words);
    prefetch_next(now.chunk, 0, 1);
    find_heights(&now, &size);
    mote_target from_start = work->target;
    const mote_target *target = &from_start;
    from_start.first = 0;
    ribbon_writer out = {.blend = blend_bit(now.layer->trail_material),
                         .has_gradient = now.layer->def.trail.gradient.count > 0};
    for (int plane = 0; plane < MOTE_PLANE_COUNT; plane++) {
        out.planes[plane] = mote_has_plane(target, plane) ? mote_plane_of(target, plane) : NULL;
    }
    // Narrower vectors would stream parts of cache lines, which is slower than not streaming.
    const bool streaming = target->streaming && (int)WIDE == (int)MOTE_GROUP;
    if (now.layout->axes == 3) {
        pack(work, &now, &out, words, size.height, true, streaming);
    } else if (streaming) {
        pack(work, &now, &out, words, size.height, false, true);
    } else {
        pack(work, &now, &out, words, size.height, false, false);
    }
    put_inputs(work, &now, &out, streaming);
}

void mote_bound_ribbons(const mote_view_chunk *seen, mote_trail_ring ring, mote_box *box) {
    const bool solid = seen->chunk.layout->axes == 3;
    look now;
    sizes size;
    trail_shape trail;
    centre_line line;
    mote_begin_trails(&now, seen, NULL);
    find_heights(&now, &size);
    mote_shape_trail(&trail, now.chunk, ring, seen->views[0].lag);
    wide_box all = widen(box);
    for (int v = 0; v < now.vectors; v++) {
        trace(&line, &now, &trail, v, size.height[v], solid);
        for (int n = 0; n < trail.count; n++) {
            joint made =
                joint_at(&line, n, trail.width.of[n], w3_set(seen->views[0].offset), solid);
            wide3 left = left_of(&made);
            wide radius = w_times(w3_length(made.along), HALF_ROUNDED_UP);
            enclose(&all, now.shown[v], made.centre,
                    solid ? (wide3){radius, radius, radius}
                          : (wide3){w_abs(left.x), w_abs(left.y), w_zero()});
        }
    }
    *box = narrow(&all);
}
