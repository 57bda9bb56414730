// Recycled memory for blocks and emitters, so that a steady frame never reaches the allocator.
// Pieces come in a few sizes, which are named by their size class.
#ifndef MOTE_SIM_STORAGE_STORE_H
#define MOTE_SIM_STORAGE_STORE_H

#include "base/memory.h"

// Multiples of a cache line up to 1 KiB, and then powers of two up to 512 KiB.
enum { MOTE_LINEAR_CLASSES = 16, MOTE_SIZE_CLASSES = MOTE_LINEAR_CLASSES + 9 };

static inline size_t mote_class_bytes(int size_class) {
    return size_class < MOTE_LINEAR_CLASSES ? (size_t)(size_class + 1) * 64
                                            : (size_t)2048 << (size_class - MOTE_LINEAR_CLASSES);
}

// The smallest class that holds `bytes`, or else the largest.
static inline int mote_class_for(size_t bytes) {
    int size_class = bytes <= 1024 ? (int)((bytes - 1) / 64) : MOTE_LINEAR_CLASSES;
    while (mote_class_bytes(size_class) < bytes && size_class < MOTE_SIZE_CLASSES - 1) {
        size_class++;
    }
    return size_class;
}

// How many pieces of each class.
typedef struct mote_piece_counts {
    size_t of_class[MOTE_SIZE_CLASSES];
} mote_piece_counts;

typedef struct mote_store {
    const mote_allocator *allocator;
    mote_array slabs; // the allocations that pieces are cut from
    struct mote_spare *spares[MOTE_SIZE_CLASSES];
    mote_piece_counts spare, held; // those that are held may be in use or spare
} mote_store;

// Returns memory aligned to 64 bytes, with anything in it, or NULL.
void *mote_store_take(mote_store *store, int size_class);
void mote_store_give(mote_store *store, void *memory, int size_class);

// Adds that many spare pieces. On failure, those that fitted stay.
bool mote_store_add(mote_store *store, const mote_piece_counts *counts);

// Makes sure that there are that many, so that taking them cannot fail.
bool mote_store_ensure(mote_store *store, const mote_piece_counts *counts);

size_t mote_store_bytes(const mote_store *store);

// Frees the spare pieces, but for those that share an allocation with one in use.
void mote_store_trim(mote_store *store);

#endif
