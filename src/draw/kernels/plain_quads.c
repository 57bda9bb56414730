// Packing the commonest kind of layer: one whose quads have a size, a rotation, a spin and a still
// frame. It gives the same quads as quads.c, and their colours too if those are the palette's.
//
// The stores might alias anything, so whatever the loop reads from a struct it reads again each
// time round. This one copies all that it needs into locals first, and runs at the speed of memory.
#include "draw/kernels/words.h"

static bool is_plain(const mote_view *view, const mote_target *target) {
    const mote_layer *layer = view->layer;
    const mote_look *look = &layer->def.look;
    const uint64_t own_shape =
        MOTE_STREAMS(MOTE_OWN_SIZE, 3) | MOTE_STREAMS(MOTE_DRAWN, 2 * MOTE_RED);
    return !(target->planes & ~BASIC_PLANES) && !(view->span.layout->streams & own_shape) &&
           view->lag == 0 && layer->material->frames_alike && look->flipbook.length == 1 &&
           look->stretch == 0 && look->spin_acceleration == 0 && look->sizing != MOTE_SIZE_BOTH &&
           look->sizing != MOTE_SIZE_ASPECT;
}

// Whether a track is one straight line, the same for every particle.
static bool is_line(const mote_track *track) {
    return !mote_track_is_random(track) && (track->change == MOTE_HOLD || track->curve.count == 0);
}

WIDE_INLINE wide line_at(const mote_track *track, wide t) {
    return w_plus(
        w_times(t, track->to.min - (track->change == MOTE_CHANGE_TO ? track->from.min : 0)),
        track->from.min);
}

// `lines` promises that the size and the rotation are. `direct` promises a target with no depth
// that is streamed to, as a mapped buffer is in 2D.
WIDE_INLINE void pack(const mote_view *from, const mote_target *target, bool lines, bool direct) {
    const mote_view view = *from;
    const mote_span *span = &from->span;
    const mote_layer *layer = from->layer;
    const mote_track size = layer->look[MOTE_SIZE];
    const mote_track rotation = layer->look[MOTE_ROTATION];
    const mote_end spin = layer->look[MOTE_SPIN].from;
    const extent factors = proportions(from, w_set(layer->material->frame_widths[0]),
                                       w_set(layer->material->frame_heights[0]));
    const bool square = w_bits(
        w_both(w_at_most(factors.width, factors.height), w_at_most(factors.height, factors.width)));
    const float last_frame = (float)(layer->material->frame_count - 1);
    const float first_frame = mote_min((float)layer->def.look.flipbook.first, last_frame);
    const uint32_t blend = blend_bit(layer->material);
    const uint32_t *palette = uses_palette(from) ? layer->palette : NULL;

    const float *position = mote_at(span, MOTE_POSITION);
    const float *velocity = mote_at(span, MOTE_VELOCITY);
    const float *ages = mote_at(span, MOTE_AGE);
    const float *lives = mote_at(span, MOTE_LIFE);
    const float *seeds = mote_at(span, MOTE_SEED);
    const float *variants =
        mote_has(span->layout, MOTE_VARIANT) ? mote_at(span, MOTE_VARIANT) : NULL;
    const size_t stride = span->stride;
    const bool solid = span->layout->axes == 3;
    const basic_planes out = basic_planes_of(target);
    const bool streaming = direct || target->streaming;
    const size_t count = (size_t)mote_whole_groups(span->count);

    // A colour is looked up some vectors after its index is known. At once, everything behind it
    // would queue up while the quotient and the loads made their way through.
    enum { WAITING = 4 * WIDE, RING = 2 * WAITING };
    uint32_t shades[RING];
    for (size_t i = 0; i < count; i += WIDE) {
        if (palette && i >= WAITING) {
            put(out.color + i - WAITING, wi_gather(palette, wi_load(shades + (i - WAITING) % RING)),
                streaming);
        }
        wide age = w_plus(w_load(ages + i), view.coasted);
        wide life = w_load(lives + i);
        wmask alive = w_less(age, life);
        wide t = life_fraction(age, life);
        wint seed = wi_load(seeds + i);
        wi_store(shades + i % RING, wi_keep(alive, palette_index(t)));

        wide x = w_mul_add(w_load(velocity + i), w_set(view.reach), w_load(position + i));
        wide y = w_mul_add(w_load(velocity + stride + i), w_set(view.reach),
                           w_load(position + stride + i));
        put(out.x + i, wi_keep(alive, w_as_int(w_plus(x, view.offset.x))), streaming);
        put(out.y + i, wi_keep(alive, w_as_int(w_plus(y, view.offset.y))), streaming);
        if (!direct && out.z) {
            wide z = solid ? w_mul_add(w_load(velocity + 2 * stride + i), w_set(view.reach),
                                       w_load(position + 2 * stride + i))
                           : w_zero();
            put(out.z + i, wi_keep(alive, w_as_int(w_plus(z, view.offset.z))), streaming);
        }

        wide grown = lines ? line_at(&size, t) : track_at(&size, seed, t);
        wint width = short_float(w_mul(grown, factors.width));
        wint height = square ? width : short_float(w_mul(grown, factors.height));
        put(out.size + i, wi_keep(alive, wi_or(width, wi_left(height, 16))), streaming);

        wide angle =
            w_plus(lines ? line_at(&rotation, t) : track_at(&rotation, seed, t), view.rotation);
        angle = w_mul_add(w_plus(w_times(w_random_whole(seed, spin.key), spin.step), spin.min), age,
                          angle);
        wint frame = variants ? wi_or(w_truncate(w_clamp(w_plus(w_load(variants + i), first_frame),
                                                         0, last_frame)),
                                      wi_set(blend))
                              : wi_set((uint32_t)first_frame | blend);
        put(out.pose + i, wi_keep(alive, pose_word(frame, angle)), streaming);
    }
    for (size_t i = count > WAITING ? count - WAITING : 0; palette && i < count; i += WIDE) {
        put(out.color + i, wi_gather(palette, wi_load(shades + i % RING)), streaming);
    }
}

bool mote_pack_plain_quads(const mote_view *view, const mote_target *target) {
    if (!is_plain(view, target)) {
        return false;
    }
    if (!is_line(&view->layer->look[MOTE_SIZE]) || !is_line(&view->layer->look[MOTE_ROTATION])) {
        pack(view, target, false, false);
    } else if (target->streaming && !mote_has_plane(target, MOTE_PLANE_Z)) {
        pack(view, target, true, true);
    } else {
        pack(view, target, true, false);
    }
    return true;
}
