// Evaluating curves and tracks for a chunk. Each shape of track has a loop of its own, with no
// question in it.
#include "sim/kernels/common.h"

// The last of a table's first `count` pieces that each lane has reached.
WIDE_INLINE wint piece_at(const mote_piece_table *table, int count, wide t) {
    wint piece = wi_set((uint32_t)count - 1);
    for (int i = 1; i < count; i++) {
        piece = wi_add(piece, wi_keep(w_less(t, w_set(table->starts[i])), wi_set(UINT32_MAX)));
    }
    return piece;
}

WIDE_INLINE wide table_at(const mote_piece_table *table, int count, wide t) {
    wint piece = piece_at(table, count, t);
    return w_mul_add(w_sub(t, w_lookup(table->starts, piece)), w_lookup(table->slopes, piece),
                     w_lookup(table->values, piece));
}

WIDE_INLINE void first_table(const mote_piece_table *source, int pieces, const wide *t, int count,
                             wide *out) {
    const mote_piece_table table = *source; // which the stores cannot then alias
    for (int v = 0; v < count; v++) {
        out[v] = table_at(&table, pieces, t[v]);
    }
}

WIDE_INLINE void later_table(const mote_piece_table *source, int pieces, const wide *t, int count,
                             wide *out) {
    const mote_piece_table table = *source;
    for (int v = 0; v < count; v++) {
        out[v] =
            w_select(w_less(t[v], w_set(table.starts[0])), out[v], table_at(&table, pieces, t[v]));
    }
}

static void fill(float value, int count, wide *out) {
    for (int v = 0; v < count; v++) {
        out[v] = w_set(value);
    }
}

// Counts are rounded up to a few that are compiled, as no lane reaches a spare piece.
void mote_curves_at(const mote_pieces *curve, const wide *t, int count, wide *out) {
    if (curve->count == 0) {
        memcpy(out, t, (size_t)count * sizeof *out);
    } else if (curve->count == 1 && curve->pieces[0].slope == 0) {
        fill(curve->pieces[0].value, count, out);
    } else if (curve->count <= 3) {
        first_table(curve->tables, 3, t, count, out);
    } else if (curve->count <= 5) {
        first_table(curve->tables, 5, t, count, out);
    } else {
        first_table(curve->tables, 8, t, count, out);
    }
    for (int done = 8; done < curve->count; done += 8) {
        if (curve->count - done == 1) {
            later_table(&curve->tables[done / 8], 1, t, count, out);
        } else {
            later_table(&curve->tables[done / 8], 8, t, count, out);
        }
    }
}

WIDE_INLINE void short_gradient(const mote_pieces channels[4], int pieces, const wide *t, int count,
                                wide out[4][CHUNK_VECTORS]) {
    const mote_piece_table tables[4] = {*channels[0].tables, *channels[1].tables,
                                        *channels[2].tables, *channels[3].tables};
    for (int v = 0; v < count; v++) {
        wint piece = piece_at(tables, pieces, t[v]);
        wide since = w_sub(t[v], w_lookup(tables->starts, piece));
        for (int c = 0; c < 4; c++) {
            out[c][v] = w_mul_add(since, w_lookup(tables[c].slopes, piece),
                                  w_lookup(tables[c].values, piece));
        }
    }
}

// The channels' pieces start together, so a short gradient finds each lane's piece once.
void mote_gradient_at(const mote_pieces channels[4], const wide *t, int count,
                      wide out[4][CHUNK_VECTORS]) {
    if (channels->count <= 3) {
        short_gradient(channels, 3, t, count, out);
    } else if (channels->count <= 8) {
        short_gradient(channels, 8, t, count, out);
    }
    for (int c = 0; channels->count > 8 && c < 4; c++) {
        mote_curves_at(&channels[c], t, count, out[c]);
    }
}

WIDE_INLINE wide end_of(const mote_end *end, mote_range limit, wint seed, bool random) {
    return random ? w_clamp(sample_end(end, seed), limit.min, limit.max) : w_set(end->min);
}

WIDE_INLINE void blend(const mote_track *source, const wint *seeds, const wide *shares, int count,
                       wide *out, bool random_from, bool random_to) {
    const mote_track track = *source;
    const mote_range open = {-INFINITY, INFINITY};
    const mote_range from_limit = track.from.limited ? track.limit : open;
    const mote_range to_limit = track.to.limited ? track.limit : open;
    const wmask absolute = w_less(w_zero(), w_set(track.change == MOTE_CHANGE_TO ? 1.0F : 0.0F));
    for (int v = 0; v < count; v++) {
        wide from = end_of(&track.from, from_limit, seeds[v], random_from);
        wide to = end_of(&track.to, to_limit, seeds[v], random_to);
        out[v] = w_mul_add(w_sub(to, w_keep(absolute, from)), shares[v], from);
    }
}

static void hold(const mote_track *source, const wint *seeds, int count, wide *out) {
    const mote_track track = *source;
    for (int v = 0; v < count; v++) {
        out[v] = sample_end(&track.from, seeds[v]);
    }
    for (int v = 0; track.from.limited && v < count; v++) {
        out[v] = w_clamp(out[v], track.limit.min, track.limit.max);
    }
}

void mote_tracks_at(const mote_track *track, const wint *seeds, const wide *t, int count,
                    wide *out) {
    const bool random_from = track->from.step != 0;
    if (track->change == MOTE_HOLD) {
        if (random_from) {
            hold(track, seeds, count, out);
        } else {
            fill(track->from.min, count, out);
        }
        return;
    }
    if (track->curve.count > 0) {
        mote_curves_at(&track->curve, t, count, out);
        t = out;
    }
    if (random_from && track->to.step != 0) {
        blend(track, seeds, t, count, out, true, true);
    } else if (random_from) {
        blend(track, seeds, t, count, out, true, false);
    } else if (track->to.step != 0) {
        blend(track, seeds, t, count, out, false, true);
    } else {
        blend(track, seeds, t, count, out, false, false);
    }
}
