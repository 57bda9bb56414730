#include "gl/cache.h"

#include "base/error.h"
#include "base/hash.h"

#include <string.h>

enum { GRACE_SWEEPS = 8 };

uint64_t mote_gl_key(uint64_t key, uint64_t more) {
    const uint64_t both[] = {key, more};
    return mote_hash_bytes(0, both, sizeof both);
}

// The index of the first entry whose key is not less.
static size_t lower_bound(const mote_gl_cache *cache, uint64_t key) {
    mote_gl_entry **entries = cache->entries.items;
    size_t low = 0;
    size_t high = cache->entries.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (entries[middle]->key < key) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

void *mote_gl_cache_find(mote_gl_cache *cache, uint64_t key) {
    mote_gl_entry **entries = cache->entries.items;
    size_t index = lower_bound(cache, key);
    if (index == cache->entries.count || entries[index]->key != key) {
        return NULL;
    }
    entries[index]->used = cache->age;
    return entries[index];
}

void *mote_gl_cache_add(mote_gl_cache *cache, uint64_t key, size_t size, size_t cost,
                        mote_error *error) {
    size_t index = lower_bound(cache, key);
    mote_gl_entry *entry = mote_allocate_zeroed(cache->allocator, size);
    if (!entry || !mote_array_push(&cache->entries, cache->allocator, sizeof(mote_gl_entry *))) {
        mote_release(cache->allocator, entry, size);
        mote_fail(error, MOTE_ERROR_MEMORY, "out of memory for a texture or shader");
        return NULL;
    }
    *entry = (mote_gl_entry){.key = key, .used = cache->age, .size = size, .cost = cost};
    mote_gl_entry **entries = cache->entries.items;
    memmove(entries + index + 1, entries + index,
            (cache->entries.count - 1 - index) * sizeof(mote_gl_entry *));
    entries[index] = entry;
    cache->cost += cost;
    return entry;
}

static void free_entry(mote_gl_cache *cache, mote_gl_entry *entry, bool lost) {
    if (cache->delete_objects && !lost) {
        cache->delete_objects(cache->api, entry);
    }
    cache->cost -= entry->cost;
    mote_release(cache->allocator, entry, entry->size);
}

void mote_gl_cache_remove(mote_gl_cache *cache, mote_gl_entry *entry) {
    mote_gl_entry **entries = cache->entries.items;
    size_t index = lower_bound(cache, entry->key);
    cache->entries.count--;
    memmove(entries + index, entries + index + 1,
            (cache->entries.count - index) * sizeof(mote_gl_entry *));
    free_entry(cache, entry, false);
}

static mote_gl_entry *least_recently_used(const mote_gl_cache *cache) {
    mote_gl_entry **entries = cache->entries.items;
    mote_gl_entry *oldest = NULL;
    for (size_t i = 0; i < cache->entries.count; i++) {
        mote_gl_entry *entry = entries[i];
        if (!entry->pinned && entry->used + GRACE_SWEEPS < cache->age &&
            (!oldest || entry->used < oldest->used)) {
            oldest = entry;
        }
    }
    return oldest;
}

void mote_gl_cache_sweep(mote_gl_cache *cache) {
    cache->age++;
    while (cache->cost > cache->budget) {
        mote_gl_entry *entry = least_recently_used(cache);
        if (!entry) {
            return;
        }
        mote_gl_cache_remove(cache, entry);
    }
}

void mote_gl_cache_pin(mote_gl_cache *cache) {
    mote_gl_entry **entries = cache->entries.items;
    for (size_t i = 0; i < cache->entries.count; i++) {
        entries[i]->pinned = entries[i]->used == cache->age;
    }
}

void mote_gl_cache_release(mote_gl_cache *cache, bool lost) {
    mote_gl_entry **entries = cache->entries.items;
    for (size_t i = 0; i < cache->entries.count; i++) {
        free_entry(cache, entries[i], lost);
    }
    mote_array_release(&cache->entries, cache->allocator);
}
