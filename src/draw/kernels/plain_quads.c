// Packing the simplest kind of layer: one whose quads have the colour table's colours, a size
// and a rotation that are straight lines, a spin and a still frame. It gives the same words as
// quads.c, at the speed of memory.
//
// The stores might alias anything, so it copies all that it needs into locals first.
#include "draw/kernels/words.h"

// Whether a track is one straight line, the same for every particle.
static bool is_line(const mote_track *track) {
    return !mote_track_is_random(track) && (track->change == MOTE_HOLD || track->curve.count == 0);
}

static bool is_plain(const mote_pack_chunk *work) {
    const mote_chunk *chunk = &work->seen.chunk;
    const mote_layer *layer = chunk->layer;
    const mote_look *def = &layer->def.look;
    const mote_streams ignored = MOTE_STREAMS(MOTE_USER, MOTE_USER_FLOATS);
    return !(work->target.planes & ~BASIC_PLANES) && !work->reversed && !work->seen.tinted &&
           work->seen.fraction == 1 && !work->seen.mirrored &&
           !(chunk->layout->streams & MOTE_OPTIONAL_STREAMS & ~ignored) && has_color_table(chunk) &&
           is_line(&layer->look[MOTE_SIZE]) && is_line(&layer->look[MOTE_ROTATION]) &&
           !layer->extras.any && layer->material->frames_alike && def->flipbook.length == 1 &&
           def->stretch == 0 && def->spin_acceleration == 0 && def->sizing != MOTE_SIZE_BOTH &&
           def->sizing != MOTE_SIZE_ASPECT;
}

// A track's value at 0, and its change by 1.
static mote_range line_of(const mote_track *track) {
    return (mote_range){track->from.min,
                        track->to.min - (track->change == MOTE_CHANGE_TO ? track->from.min : 0)};
}

WIDE_INLINE wide line_at(mote_range line, wide t) {
    return w_plus(w_times(t, line.max), line.min);
}

// `square` promises factors of 1 and views that are not resized. `direct` promises a 2D target with
// no depth that is streamed to, as a mapped buffer is. `one_run` promises one emitter's
// neighbouring groups.
WIDE_INLINE void pack(const mote_pack_chunk *work, mote_range factors, bool square, bool direct,
                      bool one_run) {
    const mote_chunk *chunk = &work->seen.chunk;
    const mote_layer *layer = chunk->layer;
    const mote_layout *layout = chunk->layout;
    const mote_material_data *material = layer->material;
    const mote_range size = line_of(&layer->look[MOTE_SIZE]);
    mote_range rotation = line_of(&layer->look[MOTE_ROTATION]);
    mote_end spin = layer->look[MOTE_SPIN].from;
    if (layer->y_down) {
        rotation = (mote_range){-rotation.min, -rotation.max};
        spin.min = -spin.min;
        spin.step = -spin.step;
    }
    const wint frame =
        wi_set((uint32_t)mote_min_int(layer->def.look.flipbook.first, material->frame_count - 1) |
               blend_bit(material));
    const uint32_t *color_table = layer->color_table;
    const bool solid = !direct && chunk->layout->axes == 3;
    const bool streaming = direct || work->target.streaming;
    uint32_t *const x = mote_plane_of(&work->target, MOTE_PLANE_X);
    uint32_t *const y = mote_plane_of(&work->target, MOTE_PLANE_Y);
    uint32_t *const z = !direct && mote_has_plane(&work->target, MOTE_PLANE_Z)
                            ? mote_plane_of(&work->target, MOTE_PLANE_Z)
                            : NULL;
    uint32_t *const color_words = mote_plane_of(&work->target, MOTE_PLANE_COLOR);
    uint32_t *const poses = mote_plane_of(&work->target, MOTE_PLANE_POSE);
    uint32_t *const size_words = mote_plane_of(&work->target, MOTE_PLANE_SIZE);

    // All that needs the fraction of life is in a second loop. In one, it would queue up behind
    // each quotient, and keep the next from starting.
    wide fractions[CHUNK_VECTORS];
    wide angles[CHUNK_VECTORS];
    wmask shown[CHUNK_VECTORS];
    uint32_t shades[MOTE_CHUNK_LANES];
    const mote_chunk *next = chunk->next && chunk->next->count == MOTE_CHUNK ? chunk->next : chunk;
    const mote_view only = work->seen.views[0];
    const size_t count = (size_t)chunk->count * GROUP_VECTORS;
    for (size_t v = 0, i = 0; v < count; v++, i += WIDE) {
        float *at = chunk->groups[v / GROUP_VECTORS] + i % MOTE_LANES;
        const mote_view *view = one_run ? &only : work->seen.group_views[v / GROUP_VECTORS];
        mote_prefetch_all(next->groups[v / GROUP_VECTORS], (size_t)2 * MOTE_CACHE_LINE);
        wide age = w_plus(load(layout, at, MOTE_AGE), view->elapsed);
        wide life = load(layout, at, MOTE_LIFE);
        shown[v] = w_less(age, life);
        age = w_max(age, w_zero());
        fractions[v] = w_min(w_div(age, life), w_set(1));
        wi_store(shades + i, color_table_index(fractions[v]));
        angles[v] = w_mul(sample_end(&spin, load_seeds(layout, at)), age);
        wide3 position =
            w3_add(w3_along(load3(layout, at, MOTE_POSITION, solid),
                            load3(layout, at, MOTE_VELOCITY, solid), w_set(view->reach)),
                   w3_set(view->offset));
        put(x + i, w_as_int(position.x), streaming);
        put(y + i, w_as_int(position.y), streaming);
        if (z) {
            put(z + i, w_as_int(position.z), streaming);
        }
    }
    for (size_t v = 0, i = 0; v < count; v++, i += WIDE) {
        const mote_view *view = work->seen.group_views[v / GROUP_VECTORS];
        mote_prefetch_all(next->groups[v / GROUP_VECTORS] + (size_t)4 * MOTE_LANES,
                          (size_t)(direct ? 2 : 3) * MOTE_CACHE_LINE);
        wide grown = line_at(size, fractions[v]);
        wint width = short_float(square ? grown : w_times(grown, view->size * factors.min));
        wint height = square ? width : short_float(w_times(grown, view->size * factors.max));
        wide angle = line_at(rotation, fractions[v]);
        angle = w_add(angles[v], square ? angle : w_plus(angle, view->rotation));
        put(size_words + i, wi_keep(shown[v], wi_or(width, wi_left(height, 16))), streaming);
        put(poses + i, pose_word(frame, angle), streaming);
        put(color_words + i, wi_gather_from(color_table, shades + i), streaming);
    }
}

bool mote_pack_plain_quads(const mote_pack_chunk *work) {
    if (!is_plain(work)) {
        return false;
    }
    const mote_layer *layer = work->seen.chunk.layer;
    const mote_range factors =
        frame_proportions(layer->def.look.sizing, layer->material->frame_widths[0],
                          layer->material->frame_heights[0]);
    const bool direct = work->target.streaming && !mote_has_plane(&work->target, MOTE_PLANE_Z);
    if (factors.min != 1 || factors.max != 1 || work->seen.resized) {
        pack(work, factors, false, false, false);
    } else if (direct && work->seen.chunk.owner_count == 1) {
        pack(work, factors, true, true, true);
    } else if (direct) {
        pack(work, factors, true, true, false);
    } else {
        pack(work, factors, true, false, false);
    }
    return true;
}
