#include "sim/kernels/look.h"

#include "sim/kernels/look_extras.h"
#include "sim/kernels/mirror.h"

// Unless it is `unusual`, nothing lags and nothing is killed.
WIDE_INLINE void begin(look *now, const mote_view_chunk *source, float grace, bool unusual) {
    const mote_layout *layout = source->chunk.layout;
    const bool is_cut = unusual && mote_has(layout, MOTE_CUT);
    for (int v = 0, count = now->vectors; v < count; v++) {
        float *at = vector_at(&source->chunk, v);
        const mote_view *view = view_of(source, v);
        wide age = w_plus(load(layout, at, MOTE_AGE), view->elapsed);
        wide life = load(layout, at, MOTE_LIFE);
        wmask shown = w_less(age, w_plus(life, grace));
        if (unusual && view->lag > 0) {
            shown = w_both(shown, w_at_most(w_set(view->lag), age));
            age = w_plus(age, -view->lag);
        }
        age = w_max(age, w_zero());
        now->shown[v] = shown;
        now->age[v] = age;
        now->seeds[v] = load_seeds(layout, at);
        now->t[v] = is_cut ? life_fraction(w_min(age, life), full_life(layout, at))
                           : w_min(w_div(age, life), w_set(1));
    }
}

void mote_look_begin(look *now, const mote_view_chunk *source, float grace) {
    now->source = source;
    now->chunk = &source->chunk;
    now->layer = source->chunk.layer;
    now->layout = source->chunk.layout;
    now->vectors = source->chunk.count * GROUP_VECTORS;
    if (source->fraction < 1 || mote_has(now->layout, MOTE_CUT)) {
        begin(now, source, grace, true);
    } else {
        begin(now, source, grace, false);
    }
    for (int v = 0; now->layer->def.sustain && v < now->vectors; v++) {
        float *at = vector_at(now->chunk, v);
        now->t[v] =
            fraction_at(now->chunk, at, w_min(now->age[v], load(now->layout, at, MOTE_LIFE)),
                        full_life(now->layout, at));
    }
    for (int v = 0; now->layer->def.trail.kind == MOTE_TRAIL_PATH && v < now->vectors; v++) {
        now->t[v] = w_zero();
    }
}

static bool is_stored(const look *now, int which) {
    return mote_has(now->layout, MOTE_SAMPLED + which);
}

static bool track_is(const look *now, int which, float value) {
    return !is_stored(now, which) && mote_track_is(&now->layer->look[which], value);
}

static void track_values(const look *now, int which, wide *out) {
    const mote_track *track = &now->layer->look[which];
    if (!is_stored(now, which)) {
        mote_tracks_at(track, now->seeds, now->t, now->vectors, out);
        return;
    }
    mote_curves_at(&track->curve, now->t, now->vectors, out);
    for (int v = 0; v < now->vectors; v++) {
        const float *ends = mote_at(now->layout, vector_at(now->chunk, v), MOTE_SAMPLED + which);
        out[v] = w_mul_add(w_load(ends + MOTE_LANES), out[v], w_load(ends));
    }
}

static void add_stream(const look *now, int stream, wide *values) {
    for (int v = 0; mote_has(now->layout, stream) && v < now->vectors; v++) {
        values[v] = w_add(values[v], load(now->layout, vector_at(now->chunk, v), stream));
    }
}

// ---- Frames ----

// Rounds down a number from 0 to 2e9.
WIDE_INLINE wide rounded_down(wide a) {
    return w_from_int(w_truncate(a));
}

// Frames within the particle's own animation.
static void animate(const look *now, frames *out) {
    const mote_flipbook book = now->layer->def.look.flipbook;
    const int count = now->vectors;
    const wide length = w_set((float)book.length);
    const bool goes_round = book.random_start || (book.loop && book.rate > 0);
    // As far as it has played, in frames, and then the whole number of those.
    const wide *clock = book.rate > 0 ? now->age : now->t;
    const wide latest = w_set(book.rate > 0 ? 1e9F / book.rate : 0.9999999F);
    const wide rate = book.rate > 0 ? w_set(book.rate) : length;
    for (int v = 0; v < count; v++) {
        wide progress = w_mul(w_min(clock[v], latest), rate);
        if (book.random_start) {
            progress = w_add(
                progress,
                rounded_down(w_mul(sample_unit(now->seeds[v], MOTE_FOR_FIRST_FRAME), length)));
        }
        out->shown[v] = rounded_down(progress);
        if (book.cross_fade) {
            out->blend[v] = w_clamp(w_sub(progress, out->shown[v]), 0, 1);
        }
    }
    for (int v = 0; v < count; v++) {
        wide whole = out->shown[v];
        wide shown =
            goes_round ? w_sub(whole, w_mul(length, rounded_down(w_div(whole, length)))) : whole;
        out->shown[v] = w_clamp(shown, 0, (float)(book.length - 1));
    }
    for (int v = 0; book.cross_fade && v < count; v++) {
        wide next = w_plus(out->shown[v], 1);
        out->next[v] = w_select(w_less(next, length), next, goes_round ? w_zero() : out->shown[v]);
    }
}

// From frames of the particle's own animation to the material's.
static void place_frames(const look *now, wide *frame) {
    const mote_flipbook book = now->layer->def.look.flipbook;
    const float last = (float)(now->layer->material->frame_count - 1);
    const bool has_variants = mote_has(now->layout, MOTE_VARIANT);
    if (!has_variants && book.first == 0 && book.length <= now->layer->material->frame_count) {
        return;
    }
    for (int v = 0, count = now->vectors; v < count; v++) {
        wide first = w_set((float)book.first);
        if (has_variants) {
            first = w_mul_add(load(now->layout, vector_at(now->chunk, v), MOTE_VARIANT),
                              w_set((float)book.length), first);
        }
        frame[v] = w_clamp(w_add(first, frame[v]), 0, last);
    }
}

void mote_look_frames(const look *now, frames *out) {
    const mote_flipbook *book = &now->layer->def.look.flipbook;
    const size_t bytes = (size_t)now->vectors * sizeof(wide);
    if (book->length > 1) {
        animate(now, out);
    } else {
        memset(out->shown, 0, bytes);
        if (book->cross_fade) {
            memset(out->next, 0, bytes);
            memset(out->blend, 0, bytes);
        }
    }
    place_frames(now, out->shown);
    if (book->cross_fade) {
        place_frames(now, out->next);
    }
}

// ---- Sizes ----

static void fit_to_frames(const look *now, const wide *shown, sizes *out) {
    const mote_material_data *material = now->layer->material;
    const bool in_pixels = now->layer->def.look.sizing == MOTE_SIZE_PIXELS;
    for (int v = 0; v < now->vectors; v++) {
        wide width = w_gather(material->frame_widths, w_truncate(shown[v]));
        wide height = w_gather(material->frame_heights, w_truncate(shown[v]));
        out->height[v] = w_mul(out->height[v], in_pixels ? height : w_div(height, width));
        out->width[v] = in_pixels ? w_mul(out->width[v], width) : out->width[v];
    }
}

void mote_look_sizes(const look *now, const wide *shown, sizes *out) {
    const mote_look *def = &now->layer->def.look;
    const mote_material_data *material = now->layer->material;
    const mote_sizing sizing = def->sizing;
    const bool by_frame =
        !material->frames_alike && (sizing == MOTE_SIZE_WIDTH || sizing == MOTE_SIZE_PIXELS);
    const mote_range factors =
        by_frame ? (mote_range){1, 1}
                 : frame_proportions(sizing, material->frame_widths[0], material->frame_heights[0]);
    const bool has_own = mote_has(now->layout, MOTE_OWN_SIZE);
    track_values(now, MOTE_SIZE, out->width);
    if (sizing == MOTE_SIZE_BOTH || sizing == MOTE_SIZE_ASPECT) {
        track_values(now, MOTE_HEIGHT, out->height);
    }
    for (int v = 0; sizing == MOTE_SIZE_ASPECT && v < now->vectors; v++) {
        out->height[v] = w_mul(out->height[v], out->width[v]);
    }
    const wide *heights =
        sizing == MOTE_SIZE_BOTH || sizing == MOTE_SIZE_ASPECT ? out->height : out->width;
    for (int v = 0, count = now->vectors; v < count; v++) {
        wide scale = w_set(view_of(now->source, v)->size);
        if (has_own) {
            scale = w_mul(scale, load(now->layout, vector_at(now->chunk, v), MOTE_OWN_SIZE));
        }
        out->height[v] = w_mul(heights[v], w_times(scale, factors.max));
        out->width[v] = w_mul(out->width[v], w_times(scale, factors.min));
    }
    if (def->by_speed.size.count > 0) {
        mote_look_size_by_speed(now, out);
    }
    if (by_frame) {
        fit_to_frames(now, shown, out);
    }
    const bool solid = now->layout->axes == 3;
    for (int v = 0; def->stretch > 0 && v < now->vectors; v++) {
        wide speed = w_sqrt(square_of(velocity_of(now->source, v, solid), solid));
        out->width[v] = w_mul_add(speed, w_set(def->stretch), out->width[v]);
    }
}

// ---- Rotations ----

// The sign of the world's axis that is nearest to `direction`.
WIDE_INLINE wide sign_along(wide3 signs, mote_vec3 direction) {
    const mote_vec3 size = {fabsf(direction.x), fabsf(direction.y), fabsf(direction.z)};
    if (size.x >= size.y && size.x >= size.z) {
        return signs.x;
    }
    return size.y >= size.z ? signs.y : signs.z;
}

wide3 mote_look_flips(const look *now, int v, bool of_ribbons) {
    const mote_look *def = &now->layer->def.look;
    const wide3 signs = own_mirror(now->chunk, v, &view_of(now->source, v)->mirror);
    if (!of_ribbons && mote_is_attached(now->layer->form)) {
        return signs;
    }
    // To a billboard, a mirror in z is one in x and half a turn about y, which it cannot show.
    wide3 flips = {w_mul(signs.x, signs.z), signs.y, w_zero()};
    if (!of_ribbons &&
        def->facing == MOTE_FACE_ALONG_AXIS) { // its axes are as planes.glsl has them
        const mote_vec3 right = mote_normalize(mote_cross((mote_vec3){0, 1, 0}, def->facing_axis),
                                               (mote_vec3){1, 0, 0});
        flips.x = sign_along(signs, right);
        flips.y = sign_along(signs, mote_cross(def->facing_axis, right));
    }
    if (of_ribbons || def->align != MOTE_ALIGN_NONE) { // the aim of its +x is mirrored already
        return (wide3){w_set(1), w_mul(flips.x, flips.y), w_zero()};
    }
    return flips;
}

// Reverses the layer's angles for images that are flipped, by their emitter or a y-down world.
static void mirror_angles(const look *now, wide *angles) {
    if (mote_is_attached(now->layer->form)) {
        return;
    }
    for (int v = 0; now->layer->y_down && v < now->vectors; v++) {
        angles[v] = w_times(angles[v], -1);
    }
    for (int v = 0; now->source->mirrored && v < now->vectors; v++) {
        const wide3 flips = mote_look_flips(now, v, false);
        angles[v] = w_mul(angles[v], w_mul(flips.x, flips.y));
    }
}

void mote_look_rotations(const look *now, wide *out) {
    const float half_acceleration = now->layer->def.look.spin_acceleration / 2;
    const bool spins = !track_is(now, MOTE_SPIN, 0) || half_acceleration != 0 ||
                       mote_has(now->layout, MOTE_OWN_SPIN);
    const bool turns_with_emitter = now->layer->def.space == MOTE_SPACE_LOCAL;
    track_values(now, MOTE_ROTATION, out);
    mirror_angles(now, out);
    for (int v = 0; turns_with_emitter && v < now->vectors; v++) {
        out[v] = w_plus(out[v], view_of(now->source, v)->rotation);
    }
    add_stream(now, MOTE_OWN_ROTATION, out);
    if (!spins) {
        return;
    }
    wide spin[CHUNK_VECTORS];
    track_values(now, MOTE_SPIN, spin);
    wide room[CHUNK_VECTORS];
    const wide *times = mote_look_spin_times(now, room);
    for (int v = 0; half_acceleration != 0 && v < now->vectors; v++) {
        spin[v] = w_mul_add(times[v], w_set(half_acceleration), spin[v]);
    }
    mirror_angles(now, spin);
    add_stream(now, MOTE_OWN_SPIN, spin);
    for (int v = 0, count = now->vectors; v < count; v++) {
        out[v] = w_mul_add(spin[v], times[v], out[v]);
    }
}

WIDE_INLINE void aim_by_velocity(const look *now, wide3 *out, bool solid) {
    const mote_view_chunk *source = now->source;
    const bool is_always_stored = now->layer->features & MOTE_USES_CALLBACK;
    const size_t travel = now->layout->offsets[mote_travel_stream(now->layout)];
    const int count = now->vectors;
    wide factors[CHUNK_VECTORS];
    for (int v = 0; v < count; v++) {
        float *at = vector_at(&source->chunk, v);
        const mote_view *view = view_of(source, v);
        wide3 aim =
            w3_along(w3_set(view->gained), load_rows(at + travel, solid), w_set(view->decay));
        wide square = square_of(aim, solid);
        wmask rests = w_at_most(square, w_set(is_always_stored ? INFINITY : LEAST_SPEED_SQUARED));
        if (w_bits(rests)) {
            wide3 stored =
                w3_normalize(load3(now->layout, at, MOTE_AIM, solid), w3_set((mote_vec3){1, 0, 0}));
            aim = w3_select(rests, stored, aim);
            square = w_select(rests, w_set(1), square);
        }
        put3(&out[v], aim, solid);
        factors[v] = w_div(w_set(1), w_sqrt(square));
    }
    // Apart, as work that waited on each quotient would keep the next from starting.
    for (int v = 0; v < count; v++) {
        wide3 unit = w3_scale(get3(&out[v], solid), factors[v]);
        out[v] = get3(&unit, solid);
    }
}

static void aim_by_heading(const look *now, wide3 *out, bool solid) {
    const mote_track *steer = &now->layer->motion[MOTE_STEER];
    const bool steers = !mote_track_is(steer, 0);
    wide angles[CHUNK_VECTORS];
    if (steers) {
        mote_tracks_at(steer, now->seeds, now->t, now->vectors, angles);
    }
    for (int v = 0; steers && v < now->vectors; v++) {
        const mote_vec3 *mirror = &view_of(now->source, v)->mirror;
        angles[v] = now->source->mirrored
                        ? w_mul(angles[v], handedness(whole_mirror(now->chunk, v, mirror)))
                        : w_times(angles[v], mote_y_sign(now->layer));
    }
    for (int v = 0; v < now->vectors; v++) {
        wide3 aim = load3(now->layout, vector_at(now->chunk, v), MOTE_HEADING, solid);
        aim = steers ? w3_rotate(aim, view_of(now->source, v)->steer_axis, angles[v]) : aim;
        out[v] = w3_normalize(aim, w3_set((mote_vec3){1, 0, 0}));
    }
}

void mote_look_aims(const look *now, wide3 *out) {
    const bool solid = now->layout->axes == 3;
    if (now->layer->def.look.align == MOTE_ALIGN_HEADING) {
        aim_by_heading(now, out, solid);
    } else if (solid) {
        aim_by_velocity(now, out, true);
    } else {
        aim_by_velocity(now, out, false);
    }
}

// ---- Colours ----

static void find_levels(const look *now, colors *out) {
    const mote_gradient *gradient = &now->layer->def.look.gradient;
    const int count = now->vectors;
    if (gradient->count > 0) {
        mote_gradient_at(now->layer->gradient, now->t, count, out->channels);
    }
    for (int c = 0; c < 4; c++) {
        wide *levels = out->channels[c];
        if (gradient->count == 0) {
            track_values(now, MOTE_RED + c, levels);
        } else if (!track_is(now, MOTE_RED + c, 1)) {
            wide factors[CHUNK_VECTORS];
            track_values(now, MOTE_RED + c, factors);
            for (int v = 0; v < count; v++) {
                levels[v] = w_mul(levels[v], factors[v]);
            }
        }
    }
}

static void tint_channel(const look *now, int c, wide *levels) {
    const float fade = c == 3 ? now->layer->def.look.fade : 0;
    for (int v = 0; v < now->vectors; v++) {
        mote_color tint =
            now->source->tinted ? view_of(now->source, v)->tint : (mote_color){1, 1, 1, 1};
        wide level =
            w_times(w_clamp(levels[v], 0, 1), (const float[]){tint.r, tint.g, tint.b, tint.a}[c]);
        if (fade > 0) {
            level = w_mul(level, w_decay(w_times(now->age[v], fade)));
        }
        if (mote_has(now->layout, MOTE_TINT)) {
            const float *own = mote_at(now->layout, vector_at(now->chunk, v), MOTE_TINT);
            level = w_mul(level, w_load(own + (size_t)c * MOTE_LANES));
        }
        levels[v] = level;
    }
}

void mote_look_colors(const look *now, colors *out) {
    const bool is_tinted = now->source->tinted || mote_has(now->layout, MOTE_TINT);
    find_levels(now, out);
    if (now->layer->extras.colors) {
        mote_look_extra_colors(now, out);
    }
    for (int c = 0; c < 4; c++) {
        if (is_tinted || (c == 3 && now->layer->def.look.fade > 0)) {
            tint_channel(now, c, out->channels[c]);
        }
    }
}
