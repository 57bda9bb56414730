#include "effect/track.h"

#include "base/maths.h"

#define SHORTEST_PIECE 1e-7F // anything narrower is a step, and its slope could overflow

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
    return (mote_pieces){pieces, count};
}

void mote_compile_gradient(mote_pieces channels[4], mote_gradient gradient, mote_arena *arena,
                           const mote_allocator *allocator) {
    for (int channel = 0; channel < 4; channel++) {
        mote_key keys[MOTE_MAX_KEYS] = {{0, 1}};
        bool level = true;
        for (int i = 0; i < gradient.count; i++) {
            mote_color color = gradient.stops[i].color;
            const float parts[] = {color.r, color.g, color.b, color.a};
            keys[i] = (mote_key){gradient.stops[i].time, parts[channel]};
            level &= keys[i].value == keys[0].value;
        }
        channels[channel] =
            mote_compile_curve((mote_curve){keys, level ? 1 : gradient.count}, arena, allocator);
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
    // The curve is kept even so: living particles may have drawn their ends from earlier settings.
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

bool mote_tracks_draw_alike(const mote_track *a, const mote_track *b) {
    bool limits_alike = a->limit.min == b->limit.min && a->limit.max == b->limit.max;
    return a->change == b->change && ends_alike(a->from, b->from) && ends_alike(a->to, b->to) &&
           (limits_alike || !(a->from.limited || a->to.limited));
}

static float draw_end(mote_end end, mote_range limit, uint32_t seed) {
    if (end.step == 0) {
        return end.min;
    }
    float drawn = mote_random_unit(seed, end.key) * 0x1p24F * end.step + end.min;
    return end.limited ? mote_clamp(drawn, limit.min, limit.max) : drawn;
}

void mote_track_draw(const mote_track *track, uint32_t seed, float *from, float *span) {
    *from = draw_end(track->from, track->limit, seed);
    *span = draw_end(track->to, track->limit, seed) - (track->change == MOTE_CHANGE_TO ? *from : 0);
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
    mote_track_draw(track, seed, &from, &span);
    return track->change == MOTE_HOLD ? from : span * mote_curve_at(track->curve, t) + from;
}
