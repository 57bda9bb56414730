#include "effect/track.h"

#include "base/maths.h"

#define SHORTEST_PIECE 1e-7F // anything narrower is a step, and its slope could overflow

static mote_pieces with_tables(const mote_piece *pieces, int count, mote_arena *arena,
                               const mote_allocator *allocator) {
    int table_count = (count + 7) / 8;
    mote_piece_table *tables =
        mote_arena_allocate(arena, allocator, (size_t)table_count * sizeof *tables);
    for (int i = 0; tables && i < 8 * table_count; i++) {
        mote_piece piece = i < count ? pieces[i] : (mote_piece){.start = INFINITY};
        tables[i / 8].starts[i % 8] = piece.start;
        tables[i / 8].values[i % 8] = piece.value;
        tables[i / 8].slopes[i % 8] = piece.slope;
    }
    return (mote_pieces){pieces, tables, count};
}

mote_pieces mote_compile_curve(mote_curve curve, mote_arena *arena,
                               const mote_allocator *allocator) {
    if (curve.count == 0) {
        return (mote_pieces){0};
    }
    mote_piece *pieces =
        mote_arena_allocate(arena, allocator, (size_t)(curve.count + 1) * sizeof *pieces);
    if (!pieces) {
        return (mote_pieces){0};
    }
    int count = 0;
    if (curve.keys[0].time > 0) {
        pieces[count++] = (mote_piece){0, curve.keys[0].value, 0};
    }
    for (int i = 0; i < curve.count; i++) {
        mote_key key = curve.keys[i];
        mote_key next = curve.keys[mote_min_int(i + 1, curve.count - 1)];
        float width = next.time - key.time;
        if (width >= SHORTEST_PIECE) {
            pieces[count++] = (mote_piece){key.time, key.value, (next.value - key.value) / width};
        } else if (i == curve.count - 1) {
            pieces[count++] = (mote_piece){key.time, key.value, 0};
        }
    }
    return with_tables(pieces, count, arena, allocator);
}

mote_pieces mote_compile_area(mote_pieces curve, mote_arena *arena,
                              const mote_allocator *allocator) {
    mote_piece *rest =
        curve.count > 0 ? mote_arena_allocate(arena, allocator, (size_t)curve.count * sizeof *rest)
                        : NULL;
    double area = 0;
    for (int i = 0; rest && i < curve.count; i++) {
        const mote_piece piece = curve.pieces[i];
        const double width = (i + 1 < curve.count ? curve.pieces[i + 1].start : 1) - piece.start;
        rest[i] = (mote_piece){piece.start, (float)(area - (double)piece.start * piece.value / 2),
                               (piece.value - piece.start * piece.slope) / 2};
        area += width * (piece.value + piece.slope * width / 2);
    }
    return rest ? with_tables(rest, curve.count, arena, allocator) : (mote_pieces){0};
}

void mote_compile_gradient(mote_pieces channels[4], mote_gradient gradient, mote_arena *arena,
                           const mote_allocator *allocator) {
    for (int channel = 0; channel < 4; channel++) {
        mote_key keys[MOTE_MAX_KEYS] = {{0, 1}};
        for (int i = 0; i < gradient.count; i++) {
            mote_color color = gradient.stops[i].color;
            const float parts[] = {color.r, color.g, color.b, color.a};
            keys[i] = (mote_key){gradient.stops[i].time, parts[channel]};
        }
        channels[channel] = mote_compile_curve((mote_curve){keys, mote_max_int(gradient.count, 1)},
                                               arena, allocator);
    }
}

static mote_end compile_end(mote_range range, mote_range limit, int purpose) {
    float lowest = mote_clamp(range.min, limit.min, limit.max);
    float highest = mote_clamp(range.max, limit.min, limit.max);
    if (lowest == highest) {
        return (mote_end){.min = lowest};
    }
    return (mote_end){range.min, (range.max - range.min) * 0x1p-24F, mote_key_for(purpose),
                      lowest != range.min || highest != range.max};
}

mote_track mote_compile_value(const mote_value *value, int purpose, mote_arena *arena,
                              const mote_allocator *allocator) {
    mote_track track = {.from = compile_end(value->from, value->limit, purpose),
                        .limit = value->limit};
    mote_end to = compile_end(value->to, value->limit, purpose + 1);
    bool goes_nowhere = value->change == MOTE_CHANGE_BY
                            ? to.min == 0
                            : track.from.step == 0 && to.min == track.from.min;
    // The curve is kept even so: living particles may have sampled their ends from earlier
    // settings.
    track.curve = mote_compile_curve(value->curve, arena, allocator);
    if (value->change != MOTE_HOLD && !(to.step == 0 && goes_nowhere)) {
        track.to = to;
        track.change = value->change;
    }
    return track;
}

static bool ends_alike(mote_end a, mote_end b) {
    return a.min == b.min && a.step == b.step && a.limited == b.limited;
}

bool mote_tracks_sample_alike(const mote_track *a, const mote_track *b) {
    bool limits_alike = a->limit.min == b->limit.min && a->limit.max == b->limit.max;
    return a->change == b->change && ends_alike(a->from, b->from) && ends_alike(a->to, b->to) &&
           (limits_alike || !(a->from.limited || a->to.limited));
}

static float sample_end(mote_end end, mote_range limit, uint32_t seed) {
    if (end.step == 0) {
        return end.min;
    }
    float sample = mote_random_unit(seed, end.key) * 0x1p24F * end.step + end.min;
    return end.limited ? mote_clamp(sample, limit.min, limit.max) : sample;
}

void mote_sample_ends(const mote_track *track, uint32_t seed, float *from, float *span) {
    *from = sample_end(track->from, track->limit, seed);
    *span =
        sample_end(track->to, track->limit, seed) - (track->change == MOTE_CHANGE_TO ? *from : 0);
}

static mote_range range_of(mote_end end, mote_range limit) {
    mote_range range = {end.min, end.min + end.step * 0x1p24F};
    return end.limited ? (mote_range){mote_clamp(range.min, limit.min, limit.max),
                                      mote_clamp(range.max, limit.min, limit.max)}
                       : range;
}

static mote_range curve_range(mote_pieces curve) {
    mote_range range = {curve.count > 0 ? INFINITY : 0, curve.count > 0 ? -INFINITY : 1};
    for (int i = 0; i < curve.count; i++) {
        const mote_piece *piece = &curve.pieces[i];
        float end = i + 1 < curve.count ? piece[1].start : 1;
        float last = piece->value + piece->slope * (end - piece->start);
        range = (mote_range){mote_min(range.min, mote_min(piece->value, last)),
                             mote_max(range.max, mote_max(piece->value, last))};
    }
    return range;
}

// A track is linear in each end and in its curve, so its extremes are at their extremes.
double mote_track_bound(const mote_track *track) {
    mote_range from = range_of(track->from, track->limit);
    mote_range to = range_of(track->to, track->limit);
    mote_range shares = curve_range(track->curve);
    double bound = 0;
    for (int corner = 0; corner < 8; corner++) {
        double start = corner & 1 ? from.max : from.min;
        double end = corner & 2 ? to.max : to.min;
        double span = track->change == MOTE_CHANGE_TO ? end - start : end;
        double value = fabs(start + span * (corner & 4 ? shares.max : shares.min));
        bound = value > bound ? value : bound; // gcc 12 for ARM64 crashes on fmax here
    }
    return bound;
}

float mote_curve_at(mote_pieces curve, float t) {
    if (curve.count == 0) {
        return t;
    }
    const mote_piece *piece = &curve.pieces[curve.count - 1];
    while (piece > curve.pieces && t < piece->start) {
        piece--;
    }
    return (t - piece->start) * piece->slope + piece->value;
}

float mote_track_at(const mote_track *track, uint32_t seed, float t) {
    float from = 0;
    float span = 0;
    mote_sample_ends(track, seed, &from, &span);
    return track->change == MOTE_HOLD ? from : span * mote_curve_at(track->curve, t) + from;
}
