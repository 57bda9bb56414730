// A block is a run of one layer's particles, in birth order. A chain is a list of blocks.
//
// Under nothing but gravity and drag a block *coasts*: its streams stay as they were, and `coast`
// says how to get from them to the present. Such a block is read, but not written, each frame. Its
// dead stay in place, hidden, until there are enough to be worth removing.
#ifndef MOTE_SIM_BLOCK_H
#define MOTE_SIM_BLOCK_H

#include "base/processor.h"
#include "sim/store.h"
#include "sim/streams.h"

// The closed form of `time` seconds under drag and a gravity g:
//   velocity = v * decay + g * reach      position = p + v * reach + g * fall
typedef struct mote_coast {
    double time, decay, reach, fall;
} mote_coast;

#define MOTE_NO_COAST ((mote_coast){0, 1, 0, 0})

mote_coast mote_coast_for(double time, double drag);

// `first`, and then `second`.
static inline mote_coast mote_coast_join(mote_coast first, mote_coast second) {
    double decay = first.decay * second.decay;
    return (mote_coast){first.time + second.time, decay > 1e-18 ? decay : 0,
                        first.reach + first.decay * second.reach,
                        first.fall + first.reach * second.reach + second.fall};
}

typedef struct mote_block {
    struct mote_block *next;
    mote_coast coast;
    float first_death; // no particle that is counted as living dies before this coast.time
    int count;         // with the dead
    int living;
    int capacity;
} mote_block;

enum {
    MOTE_BLOCK_HEADER = 64, // bytes before the rows
    // Floats after each row: room for kernels to overrun, and a stride that is no power of two, so
    // that the rows do not fight for the same cache sets.
    MOTE_ROW_SLACK = 16,
    MOTE_LARGEST_BLOCK = 16384
};

typedef struct mote_chain {
    mote_block *first, *last;
} mote_chain;

static inline size_t mote_block_bytes(const mote_layout *layout, int capacity) {
    return MOTE_BLOCK_HEADER +
           (size_t)layout->row_count * (size_t)(capacity + MOTE_ROW_SLACK) * sizeof(float);
}

static inline mote_span mote_block_span(const mote_block *block, const mote_layout *layout) {
    return (mote_span){(float *)block + MOTE_BLOCK_HEADER / sizeof(float),
                       (size_t)(block->capacity + MOTE_ROW_SLACK), layout, block->count};
}

// Asks for the start of each stream. The hardware follows from there, if there is more.
static inline void mote_block_prefetch(const mote_block *block, const mote_layout *layout) {
    enum { PARTICLES = 64 };
    mote_span span = mote_block_span(block, layout);
    for (int row = 0; row < layout->history_row; row++) {
        if (span.count > PARTICLES / 4) {
            mote_prefetch_all(mote_row(&span, row), PARTICLES * sizeof(float));
        } else {
            mote_prefetch(mote_row(&span, row));
        }
    }
}

// Sets the count, all of them living, of a block that is not coasting. The lanes that follow are
// given a life that is over, so that kernels need no special case for the last vector.
void mote_block_set_count(mote_block *block, const mote_layout *layout, int count);

// The capacity that suits a layer of about `population` particles.
int mote_block_capacity(const mote_layout *layout, int64_t population);

// Appends an empty block. Returns it, or NULL if there is no memory.
mote_block *mote_chain_grow(mote_chain *chain, mote_store *store, const mote_layout *layout,
                            int capacity);

// Frees the block after `before`, or the first if that is NULL.
void mote_chain_remove(mote_chain *chain, mote_store *store, const mote_layout *layout,
                       mote_block *before);

void mote_chain_clear(mote_chain *chain, mote_store *store, const mote_layout *layout);

#endif
