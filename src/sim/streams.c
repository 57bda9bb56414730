#include "sim/streams.h"

static uint64_t vectors_needed(const mote_layer *layer, uint64_t extra) {
    unsigned features = layer->features;
    bool heads = features & (MOTE_USES_THRUST | MOTE_USES_CRUISE) ||
                 layer->def.look.align == MOTE_ALIGN_HEADING;
    const bool needed[MOTE_VECTORS_END] = {
        [MOTE_POSITION] = true,
        [MOTE_VELOCITY] = true,
        [MOTE_HEADING] = heads,
        [MOTE_BIRTHPLACE] = features & MOTE_USES_RADIAL,
        [MOTE_TRAVEL] = features & MOTE_USES_GUIDANCE,
        [MOTE_AIM] = features & MOTE_USES_AIM,
        [MOTE_PREVIOUS] = extra >> MOTE_PREVIOUS & 1,
        [MOTE_CONTACT] = features & MOTE_WATCHES_IMPACTS,
        [MOTE_NORMAL] = features & MOTE_WATCHES_IMPACTS,
    };
    uint64_t streams = 0;
    for (int stream = 0; stream < MOTE_VECTORS_END; stream += 3) {
        streams |= needed[stream] ? MOTE_STREAMS(stream, layer->axes) : 0;
    }
    return streams;
}

static uint64_t numbers_needed(const mote_layer *layer) {
    const mote_layer_def *def = &layer->def;
    uint64_t streams = MOTE_STREAMS(MOTE_AGE, 3);
    streams |= layer->features & MOTE_WATCHES_AGES ? MOTE_STREAMS(MOTE_AGE_BEFORE, 1) : 0;
    streams |= layer->features & MOTE_WATCHES_IMPACTS ? MOTE_STREAMS(MOTE_IMPACT, 1) : 0;
    streams |= def->look.flipbook.variants > 1 ? MOTE_STREAMS(MOTE_VARIANT, 1) : 0;
    for (int i = 0; i < MOTE_USER_FLOATS; i++) {
        bool used = def->custom_update || def->user[i].min != 0 || def->user[i].max != 0;
        streams |= used ? MOTE_STREAMS(MOTE_USER + i, 1) : 0;
    }
    if (def->custom_update) {
        streams |= MOTE_STREAMS(MOTE_OWN_SIZE, 1) | MOTE_STREAMS(MOTE_OWN_ROTATION, 1) |
                   MOTE_STREAMS(MOTE_TINT, 4);
    }
    return streams;
}

mote_layout mote_layout_of(const mote_layer *layer, uint64_t extra) {
    mote_layout layout = {
        .streams =
            vectors_needed(layer, extra) | numbers_needed(layer) | (extra & MOTE_OWN_STREAMS),
        .axes = layer->axes,
        .samples = layer->features & MOTE_USES_TRAIL ? layer->def.trail.points - 1 : 0,
    };
    for (int stream = 0; stream < MOTE_STREAM_COUNT; stream++) {
        if (mote_has(&layout, stream)) {
            layout.rows[stream] = (uint8_t)layout.history_row++;
        }
    }
    layout.row_count = layout.history_row + layout.samples * layout.axes;
    return layout;
}

void mote_span_copy(const mote_span *to, const mote_span *from) {
    for (int row = 0; row < from->layout->row_count; row++) {
        if (from->count == 1) { // worth sparing the call: the dead are moved one at a time
            memcpy(mote_row(to, row), mote_row(from, row), sizeof(float));
        } else {
            memcpy(mote_row(to, row), mote_row(from, row), (size_t)from->count * sizeof(float));
        }
    }
}

static void copy_row(const mote_span *span, int to, int from) {
    memcpy(mote_row(span, to), mote_row(span, from), (size_t)span->count * sizeof(float));
}

static void fill(const mote_span *span, int stream, float value) {
    float *row = mote_at(span, stream);
    for (int i = 0; i < span->count; i++) {
        row[i] = value;
    }
}

static void derive_vector(const mote_span *span, int stream, const mote_layer *layer) {
    const mote_layout *layout = span->layout;
    int axis = stream % 3;
    int vector = stream - axis;
    if (vector == MOTE_HEADING || vector == MOTE_AIM) {
        for (int i = 0; i < span->count; i++) {
            mote_vec3 unit =
                mote_normalize(mote_vector_of(span, MOTE_VELOCITY, i), layer->direction);
            mote_at(span, stream)[i] = mote_part(unit, axis);
        }
    } else if (vector == MOTE_TRAVEL || vector == MOTE_PREVIOUS) {
        int source = vector == MOTE_TRAVEL ? MOTE_VELOCITY : MOTE_POSITION;
        copy_row(span, layout->rows[stream], layout->rows[source + axis]);
    } else {
        fill(span, stream, 0);
    }
}

static void derive_number(const mote_span *span, int stream, const mote_layer *layer) {
    if (stream >= MOTE_DRAWN) {
        for (int i = 0; i < span->count; i++) {
            float ends[2];
            mote_track_draw(&layer->look[(stream - MOTE_DRAWN) / 2], mote_seed_of(span, i),
                            &ends[0], &ends[1]);
            mote_at(span, stream)[i] = ends[(stream - MOTE_DRAWN) % 2];
        }
    } else if (stream == MOTE_AGE_BEFORE) {
        copy_row(span, span->layout->rows[stream], span->layout->rows[MOTE_AGE]);
    } else if (stream == MOTE_IMPACT) {
        fill(span, stream, -1);
    } else {
        bool is_factor = stream == MOTE_OWN_SIZE || (stream >= MOTE_TINT && stream < MOTE_USER);
        fill(span, stream, is_factor ? 1.0F : 0.0F);
    }
}

void mote_span_derive(const mote_span *span, uint64_t streams, const mote_layer *layer) {
    streams &= span->layout->streams;
    for (int stream = 0; streams >> stream != 0; stream++) {
        if (streams >> stream & 1) {
            (stream < MOTE_VECTORS_END ? derive_vector : derive_number)(span, stream, layer);
        }
    }
}

void mote_span_start_trails(const mote_span *span) {
    const mote_layout *layout = span->layout;
    for (int place = 0; place < layout->samples; place++) {
        for (int axis = 0; axis < layout->axes; axis++) {
            copy_row(span, mote_sample_row(layout, place) + axis,
                     layout->rows[MOTE_POSITION + axis]);
        }
    }
}
