// Recycled memory for blocks and emitters, so that a steady frame never reaches the allocator.
#ifndef MOTE_SIM_STORE_H
#define MOTE_SIM_STORE_H

#include "base/memory.h"

typedef struct mote_store {
    const mote_allocator *allocator;
    mote_array bins; // one for each size that has been asked for
    size_t bytes;    // held, in use or spare
} mote_store;

// Returns memory aligned to 64 bytes, with anything in it, or NULL.
void *mote_store_take(mote_store *store, size_t size);

// `size` is what was asked for.
void mote_store_give(mote_store *store, void *memory, size_t size);

// Adds `count` spare pieces. On failure, those that fitted stay.
bool mote_store_stock(mote_store *store, size_t size, size_t count);

// Frees the spare pieces.
void mote_store_trim(mote_store *store);

// Everything must have been given back.
void mote_store_release(mote_store *store);

#endif
