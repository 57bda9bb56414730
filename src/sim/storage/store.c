#include "sim/storage/store.h"

#include "base/processor.h"

typedef struct mote_spare {
    struct mote_spare *next;
} spare;

void mote_store_give(mote_store *store, void *memory, int size_class) {
    spare *piece = memory;
    piece->next = store->spares[size_class];
    store->spares[size_class] = piece;
    store->spare.of_class[size_class]++;
}

static bool add_spares(mote_store *store, int size_class, size_t count) {
    for (; count > 0; count--) {
        // Zeroing takes the page faults now, rather than in some later frame.
        void *memory = mote_allocate_zeroed(store->allocator, mote_class_bytes(size_class));
        if (!memory) {
            return false;
        }
        mote_store_give(store, memory, size_class);
        store->held.of_class[size_class]++;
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

void mote_store_trim(mote_store *store) {
    for (int i = 0; i < MOTE_SIZE_CLASSES; i++) {
        while (store->spares[i]) {
            mote_release(store->allocator, mote_store_take(store, i), mote_class_bytes(i));
            store->held.of_class[i]--;
        }
    }
}
