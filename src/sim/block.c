#include "sim/block.h"

_Static_assert(sizeof(mote_block) <= MOTE_BLOCK_HEADER, "the header must fit before the rows");

mote_coast mote_coast_for(double time, double drag) {
    double x = time * drag;
    if (x < 1e-3) { // the quotients below lose their digits, but their series needs few terms
        double fall = 0.5 - x * (1.0 / 6 - x * (1.0 / 24));
        double reach = 1 - x * fall;
        return (mote_coast){time, 1 - x * reach, time * reach, time * time * fall};
    }
    double decay = mote_decay(x);
    double reach = (1 - decay) / drag;
    return (mote_coast){time, decay, reach, (time - reach) / drag};
}

void mote_block_set_count(mote_block *block, const mote_layout *layout, int count) {
    block->count = block->living = count;
    block->first_death = 0;
    mote_span span = mote_block_span(block, layout);
    float *past_the_end = mote_at(&span, MOTE_LIFE) + count;
    for (int i = 0; i < MOTE_LANES; i++) {
        past_the_end[i] = -INFINITY;
    }
}

int mote_block_capacity(const mote_layout *layout, int64_t population) {
    // Long rows stream best, but there must be blocks enough to share among threads, and one that
    // is being compacted should stay in the L2 cache. A trail's many rows are read side by side,
    // which defeats the hardware prefetcher, so those blocks are small enough to fetch whole.
    enum { SMALLEST = 32, ORDINARY = 1024, BLOCKS_IN_A_LARGE_POOL = 48 };
    size_t most_bytes = (size_t)(layout->samples > 0 ? 48 : 480) << 10;
    int64_t share = population / BLOCKS_IN_A_LARGE_POOL;
    int64_t wanted = population < ORDINARY ? population : (share > ORDINARY ? share : ORDINARY);
    int capacity = SMALLEST;
    while (capacity < wanted && capacity < MOTE_LARGEST_BLOCK &&
           mote_block_bytes(layout, 2 * capacity) <= most_bytes) {
        capacity *= 2;
    }
    return capacity;
}

mote_block *mote_chain_grow(mote_chain *chain, mote_store *store, const mote_layout *layout,
                            int capacity) {
    mote_block *block = mote_store_take(store, mote_block_bytes(layout, capacity));
    if (!block) {
        return NULL;
    }
    *block = (mote_block){.coast = MOTE_NO_COAST, .capacity = capacity};
    mote_block_set_count(block, layout, 0);
    *(chain->last ? &chain->last->next : &chain->first) = block;
    chain->last = block;
    return block;
}

void mote_chain_remove(mote_chain *chain, mote_store *store, const mote_layout *layout,
                       mote_block *before) {
    mote_block **link = before ? &before->next : &chain->first;
    mote_block *block = *link;
    *link = block->next;
    if (!block->next) {
        chain->last = before;
    }
    mote_store_give(store, block, mote_block_bytes(layout, block->capacity));
}

void mote_chain_clear(mote_chain *chain, mote_store *store, const mote_layout *layout) {
    while (chain->first) {
        mote_chain_remove(chain, store, layout, NULL);
    }
}
