// Objects kept by a hash of what they were made from. Past a budget, the least recently
// used are freed.
#ifndef MOTE_GL_CACHE_H
#define MOTE_GL_CACHE_H

#include "base/memory.h"
#include "gl/api.h"

// The first member of each cached struct.
typedef struct mote_gl_entry {
    uint64_t key;
    uint64_t used; // the cache's age when it was last found
    size_t size;   // of its allocation
    size_t cost;   // against the budget
    bool pinned;   // the prepared frame points at it
} mote_gl_entry;

// Set the first four fields and zero the rest.
typedef struct mote_gl_cache {
    const mote_gl_api *api;
    const mote_allocator *allocator;
    void (*delete_objects)(const mote_gl_api *api, mote_gl_entry *entry); // may be NULL
    size_t budget;

    mote_array entries; // mote_gl_entry *, by rising key
    size_t cost;
    uint64_t age; // sweeps so far
} mote_gl_cache;

// Marks the entry as used. NULL if there is none.
void *mote_gl_cache_find(mote_gl_cache *cache, uint64_t key);

// Adds a zeroed struct of `size` bytes under a new key. NULL if there is no memory.
void *mote_gl_cache_add(mote_gl_cache *cache, uint64_t key, size_t size, size_t cost,
                        mote_error *error);

void mote_gl_cache_remove(mote_gl_cache *cache, mote_gl_entry *entry);

// Frees entries until the budget is met, keeping those that are pinned or were used in the last few
// sweeps: a scene that needs more than the budget is better off over it than reloading each frame.
void mote_gl_cache_sweep(mote_gl_cache *cache);

// Pins the entries that have been used since the last sweep, and no others.
void mote_gl_cache_pin(mote_gl_cache *cache);

// Leaves the cache empty and usable. With `lost` it makes no GL call.
void mote_gl_cache_release(mote_gl_cache *cache, bool lost);

// A key made from another and a number.
uint64_t mote_gl_key(uint64_t key, uint64_t more);

#endif
