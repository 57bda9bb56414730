// Up to its slots, format 1 differs from the present one only as archive.c says. Then comes a count
// of emitters, in draw order, and for each
//
//   its effect's serial number and hash, its id and its state, and for each layer
//     the pool's state and its own set of rows, and for the living and then the lingering
//       a count of blocks, and for each a closed form, its counts, and the used part of every row
#include "sim/snapshot/version1.h"

#include "base/hash.h"
#include "sim/pose.h"

enum { ROW_COUNT = 61, INSTANCE_BYTES = 8 + 176, POOL_BYTES = 152, BLOCK_HEADER_BYTES = 48 };

uint64_t mote_version1_mark(void) {
    // The version, and sizes of structs.
    const uint32_t facts[] = {1, 0, 0, ROW_COUNT, 56, 176, POOL_BYTES, 128};
    return mote_hash_bytes(0, facts, sizeof facts);
}

typedef struct row_place {
    int stream, row;
} row_place;

// 1.0 numbered rows: nine vectors of three, nine single numbers, and the rest as below.
static row_place place_of(int number) {
    static const int singles[] = {MOTE_AGE,          MOTE_LIFE,     MOTE_SEED,
                                  MOTE_AGE_BEFORE,   MOTE_IMPACT,   MOTE_OWN_SIZE,
                                  MOTE_OWN_ROTATION, MOTE_OWN_SPIN, MOTE_VARIANT};
    if (number < 27) {
        return (row_place){MOTE_POSITION + number / 3, number % 3};
    }
    if (number < 36) {
        return (row_place){singles[number - 27], 0};
    }
    if (number < 45) { // a tint of four, four user floats and the cut
        return number < 40 ? (row_place){MOTE_TINT, number - 36}
                           : (row_place){MOTE_USER + number - 40, 0};
    }
    return (row_place){MOTE_SAMPLED + (number - 45) / 2, (number - 45) % 2};
}

typedef struct saved_pool {
    mote_vec3 gravity;
    bool closed_form;
    uint64_t rows;        // as 1.0 numbered them
    mote_streams streams; // that those belong to
    size_t row_count;     // with the trail's
} saved_pool;

static saved_pool read_pool_state(mote_archive *archive, const mote_layout *layout,
                                  mote_pool *pool) {
    saved_pool saved = {.row_count = (size_t)layout->samples * (size_t)layout->axes};
    uint32_t closed_form = 0;
    MOTE_ARCHIVE(archive, pool->origin);
    MOTE_ARCHIVE(archive, saved.gravity);
    mote_archive_skip(archive, sizeof(float)); // the drag, which is the layer's
    MOTE_ARCHIVE(archive, closed_form);
    mote_archive_cycle(archive, pool);
    mote_archive_trail_ring(archive, pool, layout);
    mote_archive_skip(archive, sizeof(int32_t)); // the last step's count of samples
    MOTE_ARCHIVE(archive, pool->previous_origin);
    mote_archive_skip(archive, 11 * sizeof(float)); // a basis and scale, which are the emitter's
    MOTE_ARCHIVE(archive, saved.rows);
    saved.closed_form = closed_form != 0;
    saved.rows = mote_archive_expect(archive, saved.rows >> ROW_COUNT == 0) ? saved.rows : 0;
    for (uint64_t left = saved.rows; left != 0; left &= left - 1, saved.row_count++) {
        row_place place = place_of(mote_lowest_bit(left));
        saved.streams |= MOTE_STREAM(place.stream);
        mote_archive_expect(archive, place.row < mote_rows_of(place.stream, layout->axes));
    }
    return saved;
}

typedef struct saved_block {
    mote_closed_form motion;
    int32_t count;
    const unsigned char *rows; // NULL if it is damaged
} saved_block;

static saved_block read_block(mote_archive *archive, const saved_pool *pool) {
    saved_block block = {0};
    MOTE_ARCHIVE(archive, block.motion);
    mote_archive_skip(archive, sizeof(float)); // when the next death is due
    MOTE_ARCHIVE(archive, block.count);
    mote_archive_skip(archive, 2 * sizeof(int32_t)); // how many are living, and the capacity
    mote_archive_expect(archive, mote_within(block.count, 0, 16384) &&
                                     mote_within(block.motion.time, 0, 2 * MOTE_MAX_LIFETIME));
    block.rows = mote_archive_skip(archive, pool->row_count * (size_t)block.count * sizeof(float));
    return block;
}

// Copies the block's particles from `first` on into a group, up to date. Returns the living lanes.
static unsigned convert_group(const mote_snapshot_reader *in, int layer, const saved_pool *pool,
                              const saved_block *block, int first, float *group) {
    const mote_layout *layout = &in->layouts[layer];
    const int count = mote_min_int(block->count - first, MOTE_LANES);
    const size_t bytes = (size_t)count * sizeof(float);
    const size_t stride = (size_t)block->count * sizeof(float);
    const unsigned char *row = block->rows + (size_t)first * sizeof(float);
    mote_group_clear(layout, group);
    for (uint64_t left = pool->rows; left != 0; left &= left - 1, row += stride) {
        row_place place = place_of(mote_lowest_bit(left));
        memcpy(mote_at(layout, group, place.stream) + (size_t)place.row * MOTE_LANES, row, bytes);
    }
    for (int offset = layout->history; offset < layout->size; offset += MOTE_LANES, row += stride) {
        memcpy(group + offset, row, bytes);
    }
    unsigned lanes = (1U << count) - 1;
    if (block->motion.time > 0) { // such a block hides its dead
        in->world->kernels->apply_motion(layout, group, 1, &block->motion, pool->gravity);
        for (int lane = 0; lane < count; lane++) {
            bool alive = *mote_at(layout, group + lane, MOTE_AGE) <
                         *mote_at(layout, group + lane, MOTE_LIFE);
            lanes &= ~((unsigned)!alive << lane);
        }
    }
    mote_group_start(layout, group, ~pool->streams, in->effect->layers[layer].layer);
    return lanes;
}

// With no `instance` the particles are passed over.
static void read_lists(mote_snapshot_reader *in, mote_instance *instance, int layer,
                       const saved_pool *pool) {
    for (int lingering = 0; lingering < 2; lingering++) {
        for (size_t left = mote_archive_count(&in->archive, 0, BLOCK_HEADER_BYTES);
             left > 0 && mote_reader_is_ok(in); left--) {
            saved_block block = read_block(&in->archive, pool);
            for (int first = 0; instance && block.rows && first < block.count;
                 first += MOTE_LANES) {
                float group[MOTE_LARGEST_GROUP];
                unsigned lanes = convert_group(in, layer, pool, &block, first, group);
                mote_reader_add_particles(in, instance, layer, lingering, group, lanes);
            }
        }
    }
}

// Each pool had streams of its own, where now a layer's emitters share theirs. So this first looks
// through up to `most` emitters of the effect for all that they use, and returns how many there
// are.
static size_t survey(mote_snapshot_reader *in, size_t most) {
    mote_archive *archive = &in->archive;
    const size_t start = archive->at;
    const int layer_count = in->effect->compiled.def.layer_count;
    mote_streams streams[MOTE_MAX_LAYERS] = {0};
    bool closed_form[MOTE_MAX_LAYERS] = {false};
    size_t count = 0;
    for (uint64_t serial = 0; count < most && mote_reader_is_ok(in); count++) {
        MOTE_ARCHIVE(archive, serial);
        if (serial != in->effect->serial) {
            break;
        }
        mote_archive_skip(archive, sizeof(uint64_t) + INSTANCE_BYTES);
        for (int i = 0; i < layer_count; i++) {
            mote_pool pool = {0};
            saved_pool saved = read_pool_state(archive, &in->effect->layers[i].layout, &pool);
            streams[i] |= saved.streams;
            closed_form[i] |= saved.closed_form;
            read_lists(in, NULL, i, &saved);
        }
    }
    for (int i = 0; i < layer_count; i++) {
        // The flag is stale if the effect was updated since the pool's last step.
        bool is_closed =
            closed_form[i] && !(streams[i] & MOTE_STREAM(MOTE_PREVIOUS)) &&
            !(in->effect->layers[i].layer->features & ~(unsigned)MOTE_CLOSED_FORM_FEATURES);
        const mote_layout *layout = mote_reader_set_layer(in, i, streams[i], is_closed);
        mote_archive_expect(archive, !(streams[i] & ~layout->streams));
    }
    archive->at = start;
    return count;
}

static void read_emitter(mote_snapshot_reader *in) {
    mote_archive_skip(&in->archive, 2 * sizeof(uint64_t)); // its effect
    mote_instance *instance = mote_reader_add_emitter(in);
    for (int i = 0; instance && i < mote_layer_count(instance); i++) {
        saved_pool saved = read_pool_state(&in->archive, &in->layouts[i], &instance->pools[i]);
        read_lists(in, instance, i, &saved);
    }
}

void mote_version1_read_emitters(mote_snapshot_reader *in) {
    size_t left = mote_archive_count(&in->archive, 0, INSTANCE_BYTES);
    while (left > 0 && mote_reader_is_ok(in)) {
        mote_archive ahead = in->archive;
        uint64_t names[2] = {0};
        MOTE_ARCHIVE(&ahead, names);
        if (!mote_archive_expect(&in->archive, !ahead.damaged) ||
            !mote_reader_find_effect(in, names[0], names[1])) {
            return;
        }
        size_t count = survey(in, left);
        left -= count;
        for (mote_reader_expect_emitters(in, count); count > 0 && mote_reader_is_ok(in); count--) {
            read_emitter(in);
        }
    }
}
