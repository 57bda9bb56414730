// A snapshot's bytes. One function describes each record, and both writes and reads it.
//
// Format 2, in which numbers are little-endian and nothing is padded:
//
//   "motesnap", and as 64-bit numbers the version, the whole size, and a checksum of the rest
//   the world: its clock, counts, seed, quality, catch-up budget, y_down and origin
//   forces, then colliders: how many fields each has, a count, and each one field by field
//   for each collider, how far it is to go in the next update
//   events:  a count, and each one
//   slots:   a count, and each one's generation and next free slot
//   effects that have emitters, oldest first: a count, and for each
//     its serial number and the hash of its settings
//     for each layer, its set of streams and whether it is in closed form
//     a count of emitters, and for each its id, state and parameters, and for each layer
//       if its shape is a mesh, whether the emitter has vertices and normals for it, and those
//       the pool's state, and for the living and then the lingering
//         a count of particles, and for each its streams in order and then its trail's samples
//
// It says nothing of how particles lie in memory. A change to it takes a new version, and a reader
// for the old one: version1.c is 1.0's.
#ifndef MOTE_SIM_SNAPSHOT_ARCHIVE_H
#define MOTE_SIM_SNAPSHOT_ARCHIVE_H

#include "effect/fields.h"
#include "sim/state.h"

#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "snapshots need their bytes swapped on a big-endian machine"
#endif

#define MOTE_SNAPSHOT_MAGIC "motesnap"
enum { MOTE_SNAPSHOT_VERSION = 2 };

typedef struct mote_snapshot_header {
    char magic[8];
    uint64_t version, size, checksum;
} mote_snapshot_header;

// With neither `in` nor `out` it only measures.
typedef struct mote_archive {
    const unsigned char *in;
    unsigned char *out;
    size_t at, size; // `size` is the input's
    int version;
    bool damaged; // once it is, what is read is zeros
} mote_archive;

// Notes the damage unless `valid`, and returns whether there is none so far.
static inline bool mote_archive_expect(mote_archive *archive, bool valid) {
    archive->damaged |= !valid;
    return !archive->damaged;
}

// Passes over input. Returns where it starts, or NULL if there is too little.
static inline const unsigned char *mote_archive_skip(mote_archive *archive, size_t size) {
    if (!mote_archive_expect(archive, size <= archive->size - archive->at)) {
        return NULL;
    }
    archive->at += size;
    return archive->in + archive->at - size;
}

static inline void mote_archive_bytes(mote_archive *archive, void *bytes, size_t size) {
    if (!archive->in) {
        if (archive->out) {
            memcpy(archive->out + archive->at, bytes, size);
        }
        archive->at += size;
        return;
    }
    const unsigned char *from = mote_archive_skip(archive, size);
    if (from) {
        memcpy(bytes, from, size);
    } else {
        memset(bytes, 0, size);
    }
}

// For a number, or a struct of nothing but floats.
#define MOTE_ARCHIVE(archive, value) mote_archive_bytes(archive, &(value), sizeof(value))

// A count of things that take at least `item_size` bytes each. Returns it.
size_t mote_archive_count(mote_archive *archive, size_t count, size_t item_size);
void mote_archive_bool(mote_archive *archive, bool *value);

// Each checks what it reads for all that could send the simulator out of bounds or into a long
// loop. The checksum has already caught accidents.
void mote_archive_world(mote_archive *archive, mote_world_state *state);
void mote_archive_records(mote_archive *archive, const mote_record *record, void *items, int *count,
                          int limit);
void mote_archive_event(mote_archive *archive, mote_event *event);
void mote_archive_instance(mote_archive *archive, mote_instance *instance);
void mote_archive_cycle(mote_archive *archive, mote_pool *pool);
void mote_archive_trail_ring(mote_archive *archive, mote_pool *pool, const mote_layout *layout);
void mote_archive_pool(mote_archive *archive, mote_pool *pool, const mote_layout *layout,
                       bool closed_form);

// An emitter's vertices for a layer, if that spawns on a mesh. False if reading found no memory.
bool mote_archive_skin(mote_archive *archive, const mote_allocator *allocator,
                       mote_instance *instance, int layer);

// One particle's rows.
void mote_archive_particle(mote_archive *archive, const mote_layout *layout, float *particle);

#endif
