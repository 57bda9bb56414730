#include "sim/store.h"

typedef struct spare {
    struct spare *next;
} spare;

typedef struct bin {
    size_t size;
    size_t held; // pieces, in use or spare
    spare *spares;
} bin;

static bin *bin_for(mote_store *store, size_t size) {
    bin *bins = store->bins.items;
    for (size_t i = 0; i < store->bins.count; i++) {
        if (bins[i].size == size) {
            return &bins[i];
        }
    }
    bin *added = mote_array_push(&store->bins, store->allocator, sizeof *added);
    if (added) {
        *added = (bin){.size = size};
    }
    return added;
}

static void shelve(bin *home, void *memory) {
    spare *piece = memory;
    piece->next = home->spares;
    home->spares = piece;
}

static bool stock(mote_store *store, bin *home, size_t count) {
    for (; count > 0; count--) {
        // Zeroing takes the page faults now, rather than in some later frame.
        void *memory = mote_allocate_zeroed(store->allocator, home->size);
        if (!memory) {
            return false;
        }
        shelve(home, memory);
        home->held++;
        store->bytes += home->size;
    }
    return true;
}

bool mote_store_stock(mote_store *store, size_t size, size_t count) {
    bin *home = bin_for(store, size);
    return home && stock(store, home, count);
}

void *mote_store_take(mote_store *store, size_t size) {
    bin *home = bin_for(store, size);
    if (!home) {
        return NULL;
    }
    if (!home->spares) { // Headroom, so that a load that wavers about its peak stops allocating.
        stock(store, home, 4 + home->held / 8);
    }
    spare *piece = home->spares;
    if (piece) {
        home->spares = piece->next;
    }
    return piece;
}

void mote_store_give(mote_store *store, void *memory, size_t size) {
    shelve(bin_for(store, size), memory);
}

void mote_store_trim(mote_store *store) {
    bin *bins = store->bins.items;
    size_t kept = 0;
    for (size_t i = 0; i < store->bins.count; i++) {
        while (bins[i].spares) {
            spare *piece = bins[i].spares;
            bins[i].spares = piece->next;
            mote_release(store->allocator, piece, bins[i].size);
            bins[i].held--;
            store->bytes -= bins[i].size;
        }
        if (bins[i].held > 0) {
            bins[kept++] = bins[i];
        }
    }
    store->bins.count = kept;
}

void mote_store_release(mote_store *store) {
    mote_store_trim(store);
    mote_array_release(&store->bins, store->allocator);
}
