#include "sim/storage/store.h"

#include <stdlib.h>

#include "base/processor.h"

// Small pieces are allocated together, which keeps emitters on fewer pages. One piece in use keeps
// its whole slab from being trimmed, so slabs are small too.
enum { SLAB_BYTES = 16384 };

typedef struct slab {
    char *start;
    size_t count;
    size_t spares; // counted only while trimming
    int size_class;
} slab;

typedef struct mote_spare {
    struct mote_spare *next;
} spare;

void mote_store_give(mote_store *store, void *memory, int size_class) {
    spare *piece = memory;
    piece->next = store->spares[size_class];
    store->spares[size_class] = piece;
    store->spare.of_class[size_class]++;
}

static size_t bytes_of(const slab *pieces) {
    return pieces->count * mote_class_bytes(pieces->size_class);
}

static bool add_spares(mote_store *store, int size_class, size_t count) {
    const size_t bytes = mote_class_bytes(size_class);
    const size_t most = bytes < SLAB_BYTES ? SLAB_BYTES / bytes : 1;
    while (count > 0) {
        slab added = {.count = count < most ? count : most, .size_class = size_class};
        if (mote_array_reserve(&store->slabs, store->allocator, store->slabs.count + 1,
                               sizeof added)) {
            // Zeroing takes the page faults now, rather than in some later frame.
            added.start = mote_allocate_zeroed(store->allocator, bytes_of(&added));
        }
        if (!added.start) {
            return false;
        }
        ((slab *)store->slabs.items)[store->slabs.count++] = added;
        for (size_t i = added.count; i > 0; i--) {
            mote_store_give(store, added.start + (i - 1) * bytes, size_class);
        }
        store->held.of_class[size_class] += added.count;
        count -= added.count;
    }
    return true;
}

bool mote_store_add(mote_store *store, const mote_piece_counts *counts) {
    bool fits = true;
    for (int i = 0; fits && i < MOTE_SIZE_CLASSES; i++) {
        fits = add_spares(store, i, counts->of_class[i]);
    }
    return fits;
}

bool mote_store_ensure(mote_store *store, const mote_piece_counts *counts) {
    mote_piece_counts lacking;
    for (int i = 0; i < MOTE_SIZE_CLASSES; i++) {
        size_t has = store->spare.of_class[i];
        lacking.of_class[i] = counts->of_class[i] > has ? counts->of_class[i] - has : 0;
    }
    return mote_store_add(store, &lacking);
}

void *mote_store_take(mote_store *store, int size_class) {
    if (!store->spares[size_class]) {
        // Headroom, so that a load that wavers about its peak stops allocating.
        add_spares(store, size_class, 2 + store->held.of_class[size_class] / 8);
    }
    spare *piece = store->spares[size_class];
    if (piece) {
        store->spares[size_class] = piece->next;
        store->spare.of_class[size_class]--;
        mote_prefetch(piece->next);
    }
    return piece;
}

size_t mote_store_bytes(const mote_store *store) {
    size_t bytes = 0;
    for (int i = 0; i < MOTE_SIZE_CLASSES; i++) {
        bytes += store->held.of_class[i] * mote_class_bytes(i);
    }
    return bytes;
}

// ---- Trimming ----

static int compare_slabs(const void *a, const void *b) {
    const uintptr_t first = (uintptr_t)((const slab *)a)->start;
    const uintptr_t second = (uintptr_t)((const slab *)b)->start;
    return (first > second) - (first < second);
}

static int compare_piece_to_slab(const void *piece, const void *candidate) {
    const slab *pieces = candidate;
    const uintptr_t start = (uintptr_t)pieces->start;
    return ((uintptr_t)piece >= start + bytes_of(pieces)) - ((uintptr_t)piece < start);
}

static slab *slab_of(const mote_store *store, const spare *piece) {
    return bsearch(piece, store->slabs.items, store->slabs.count, sizeof(slab),
                   compare_piece_to_slab);
}

// Counts each slab's spares, and unlists those of slabs that have nothing in use.
static void unlist_unused(mote_store *store, int size_class) {
    for (const spare *piece = store->spares[size_class]; piece; piece = piece->next) {
        slab_of(store, piece)->spares++;
    }
    for (spare **link = &store->spares[size_class]; *link;) {
        const slab *pieces = slab_of(store, *link);
        if (pieces->spares == pieces->count) {
            *link = (*link)->next;
        } else {
            link = &(*link)->next;
        }
    }
}

void mote_store_trim(mote_store *store) {
    slab *slabs = store->slabs.items;
    if (!slabs) {
        return;
    }
    qsort(slabs, store->slabs.count, sizeof *slabs, compare_slabs);
    for (int i = 0; i < MOTE_SIZE_CLASSES; i++) {
        unlist_unused(store, i);
    }
    size_t kept = 0;
    for (size_t i = 0; i < store->slabs.count; i++) {
        slab pieces = slabs[i];
        if (pieces.spares == pieces.count) {
            store->spare.of_class[pieces.size_class] -= pieces.count;
            store->held.of_class[pieces.size_class] -= pieces.count;
            mote_release(store->allocator, pieces.start, bytes_of(&pieces));
        } else {
            pieces.spares = 0;
            slabs[kept++] = pieces;
        }
    }
    store->slabs.count = kept;
    if (kept == 0) {
        mote_array_release(&store->slabs, store->allocator);
    }
}
