#include "sim/storage/streams.h"

enum { ROW_BYTES = MOTE_LANES * sizeof(float) };

mote_stream_kind mote_kind_of(int stream) {
    switch (stream) {
    case MOTE_POSITION:
    case MOTE_BIRTHPLACE:
    case MOTE_PREVIOUS:
    case MOTE_CONTACT:
    case MOTE_PARENT_PLACE:
        return MOTE_STREAM_POINT;
    case MOTE_VELOCITY:
    case MOTE_TRAVEL:
    case MOTE_PULL:
    case MOTE_FROM_PARENT:
        return MOTE_STREAM_VECTOR;
    case MOTE_HEADING:
    case MOTE_AIM:
    case MOTE_NORMAL:
    case MOTE_PARENT_X:
    case MOTE_PARENT_Y:
        return MOTE_STREAM_DIRECTION;
    default:
        return MOTE_STREAM_NUMBERS;
    }
}

int mote_rows_of(int stream, int axes) {
    if (mote_kind_of(stream) != MOTE_STREAM_NUMBERS || stream == MOTE_MIRROR) {
        return axes;
    }
    if (stream >= MOTE_SAMPLED || stream == MOTE_SPUN) {
        return 2;
    }
    return stream == MOTE_TINT || stream == MOTE_ORIENTATION ? 4 : 1;
}

static mote_streams streams_needed(const mote_layer *layer) {
    const mote_layer_def *def = &layer->def;
    const unsigned features = layer->features;
    const mote_follow follow = features & MOTE_FOLLOWS ? def->follow : (mote_follow){0};
    const struct {
        bool applies;
        mote_streams streams;
    } rules[] = {
        {true, MOTE_STREAMS(MOTE_AGE, MOTE_VELOCITY + 1)},
        {features & (MOTE_USES_THRUST | MOTE_USES_CRUISE) || def->look.align == MOTE_ALIGN_HEADING,
         MOTE_STREAM(MOTE_HEADING)},
        {features & MOTE_USES_RADIAL, MOTE_STREAM(MOTE_BIRTHPLACE)},
        {features & MOTE_USES_GUIDANCE, MOTE_STREAM(MOTE_TRAVEL)},
        {features & MOTE_USES_AIM, MOTE_STREAM(MOTE_AIM)},
        {features & MOTE_WATCHES_IMPACTS,
         MOTE_STREAM(MOTE_CONTACT) | MOTE_STREAM(MOTE_NORMAL) | MOTE_STREAM(MOTE_IMPACT)},
        {features & MOTE_WATCHES_AGES, MOTE_STREAM(MOTE_AGE_BEFORE)},
        {features & MOTE_USES_PARENT_COLOR, MOTE_STREAM(MOTE_TINT)},
        {features & MOTE_COUNTS_SPIN, MOTE_STREAM(MOTE_SPUN)},
        {features & MOTE_USES_SUSTAIN, MOTE_STREAM(MOTE_GIVEN_LIFE)},
        {def->motion.target.kind == MOTE_TARGET_EASE, MOTE_STREAM(MOTE_PULL)},
        {features & MOTE_USES_TARGET && features & MOTE_WATCHES_DEATHS, MOTE_STREAM(MOTE_ARRIVED)},
        {features & MOTE_FOLLOWS, MOTE_STREAM(MOTE_PARENT) | MOTE_STREAM(MOTE_PARENT_PLACE)},
        {follow.rotation, MOTE_STREAM(MOTE_PARENT_X)},
        {follow.rotation && layer->axes == 3, MOTE_STREAM(MOTE_PARENT_Y)},
        {follow.rotation && mote_is_attached(layer->form), MOTE_STREAM(MOTE_ORIENTATION)},
        {follow.rotation && !mote_is_attached(layer->form) && def->look.align == MOTE_ALIGN_NONE,
         MOTE_STREAM(MOTE_PARENT_ANGLE) | MOTE_STREAM(MOTE_OWN_ROTATION)},
        {follow.size, MOTE_STREAM(MOTE_PARENT_SCALE) | MOTE_STREAM(MOTE_FROM_PARENT) |
                          MOTE_STREAM(MOTE_OWN_SIZE)},
        {def->look.flipbook.variants > 1, MOTE_STREAM(MOTE_VARIANT)},
        {def->trail.kind == MOTE_TRAIL_PATH, MOTE_STREAM(MOTE_OWN_SIZE)},
        // All that a hand-made particle may need, so that the callback can add to the same layer of
        // another emitter without changing the layout under its own particles.
        {def->custom_update, MOTE_STREAMS(MOTE_OWN_SIZE, MOTE_CUT - MOTE_OWN_SIZE)},
    };
    mote_streams streams = 0;
    for (int i = 0; i < MOTE_COUNT_OF(rules); i++) {
        streams |= rules[i].applies ? rules[i].streams : 0;
    }
    for (int i = 0; i < MOTE_USER_FLOATS; i++) {
        streams |= def->user[i].min != 0 || def->user[i].max != 0 ? MOTE_STREAM(MOTE_USER + i) : 0;
    }
    return streams;
}

mote_layout mote_layout_of(const mote_layer *layer, mote_streams extra) {
    mote_layout layout = {
        .streams = streams_needed(layer) | (extra & MOTE_OPTIONAL_STREAMS),
        .axes = layer->axes,
        .samples = layer->features & MOTE_USES_TRAIL ? layer->def.trail.points - 1 : 0,
    };
    for (mote_streams left = layout.streams; left != 0; left &= left - 1) {
        int stream = mote_lowest_bit(left);
        layout.offsets[stream] = (uint16_t)layout.history;
        layout.history += mote_rows_of(stream, layout.axes) * MOTE_LANES;
    }
    layout.size = mote_sample_offset(&layout, layout.samples);
    return layout;
}

static void fill(float *rows, int row_count, float value) {
    for (int row = 0; row < row_count; row++, rows += MOTE_LANES) {
        for (int lane = 0; lane < MOTE_LANES; lane++) {
            rows[lane] = value;
        }
    }
}

// Row by row, as each then takes one instruction and no call.
static void copy(float *to, const float *from, int row_count) {
    for (int row = 0; row < row_count; row++, to += MOTE_LANES, from += MOTE_LANES) {
        memcpy(to, from, ROW_BYTES);
    }
}

void mote_group_clear(const mote_layout *layout, float *group) {
    fill(group, layout->size / MOTE_LANES, 0);
    fill(mote_at(layout, group, MOTE_LIFE), 1, MOTE_GONE);
}

static void start_axis(float *rows, int row_count, bool is_y, const mote_layer *layer) {
    fill(rows, row_count, 0);
    fill(is_y ? rows + MOTE_LANES : rows, 1, is_y ? mote_y_sign(layer) : 1);
}

static void start_stream(const mote_layout *layout, float *group, int stream,
                         const mote_layer *layer) {
    float *rows = mote_at(layout, group, stream);
    int row_count = mote_rows_of(stream, layout->axes);
    if (stream >= MOTE_SAMPLED) {
        for (int lane = 0; lane < MOTE_LANES; lane++) {
            mote_sample_ends(&layer->look[stream - MOTE_SAMPLED],
                             mote_seed_of(layout, group + lane), rows + lane,
                             rows + MOTE_LANES + lane);
        }
    } else if (stream == MOTE_HEADING || stream == MOTE_AIM) {
        mote_vec3 at_rest = layer->direction;
        at_rest.y = layer->y_down ? -at_rest.y : at_rest.y;
        for (float *particle = group; particle < group + MOTE_LANES; particle++) {
            mote_vec3 velocity = mote_vector_of(layout, particle, MOTE_VELOCITY);
            mote_set_vector(layout, particle, stream, mote_normalize(velocity, at_rest));
        }
    } else if (stream == MOTE_TRAVEL || stream == MOTE_PREVIOUS) {
        copy(rows, mote_at(layout, group, stream == MOTE_TRAVEL ? MOTE_VELOCITY : MOTE_POSITION),
             row_count);
    } else if (stream == MOTE_AGE_BEFORE) {
        copy(rows, mote_at(layout, group, MOTE_AGE), 1);
    } else if (stream == MOTE_SPUN) {
        copy(rows, mote_at(layout, group, MOTE_AGE), 1);
        fill(rows + MOTE_LANES, 1, 1);
    } else if (stream == MOTE_GIVEN_LIFE) {
        for (int lane = 0; lane < MOTE_LANES; lane++) {
            rows[lane] = mote_max(mote_at(layout, group, MOTE_LIFE)[lane], 0);
        }
    } else if (stream == MOTE_PARENT_X || stream == MOTE_PARENT_Y) {
        start_axis(rows, row_count, stream == MOTE_PARENT_Y, layer);
    } else if (stream == MOTE_IMPACT) {
        fill(rows, 1, -1);
    } else {
        bool is_factor = stream == MOTE_OWN_SIZE || stream == MOTE_TINT || stream == MOTE_MIRROR ||
                         stream == MOTE_PARENT_SCALE;
        fill(rows, row_count, is_factor ? 1.0F : 0.0F);
    }
}

void mote_group_start(const mote_layout *layout, float *group, mote_streams streams,
                      const mote_layer *layer) {
    for (streams &= layout->streams; streams != 0; streams &= streams - 1) {
        start_stream(layout, group, mote_lowest_bit(streams), layer);
    }
}

void mote_group_start_trails(const mote_layout *layout, float *group) {
    for (int place = 0; place < layout->samples; place++) {
        copy(group + mote_sample_offset(layout, place), mote_at(layout, group, MOTE_POSITION),
             layout->axes);
    }
}

void mote_group_convert(const mote_layout *to_layout, float *to, const mote_layout *from_layout,
                        float *from, const mote_layer *layer) {
    const int axes = mote_min_int(to_layout->axes, from_layout->axes);
    mote_group_clear(to_layout, to);
    for (mote_streams left = to_layout->streams & from_layout->streams; left; left &= left - 1) {
        int stream = mote_lowest_bit(left);
        copy(mote_at(to_layout, to, stream), mote_at(from_layout, from, stream),
             mote_rows_of(stream, axes));
    }
    mote_group_start(to_layout, to, ~from_layout->streams, layer);
    if (to_layout->samples == from_layout->samples && to_layout->axes == from_layout->axes) {
        copy(to + to_layout->history, from + from_layout->history, to_layout->samples * axes);
    } else {
        mote_group_start_trails(to_layout, to);
    }
}
