// Deep copies and hashes of valid definitions, by way of the table of fields.
#ifndef MOTE_EFFECT_COPY_H
#define MOTE_EFFECT_COPY_H

#include "base/memory.h"
#include "effect/fields.h"

// Each points everything in `def` at copies in `arena`, whose `failed` says whether they all
// fitted. An image that a `gl_texture` stands in for is left with no pixels.
void mote_own_effect_def(mote_effect_def *def, mote_arena *arena, const mote_allocator *allocator);
void mote_own_material_def(mote_material_def *def, mote_arena *arena,
                           const mote_allocator *allocator);

// Of all the settings but names and materials, which a particle's state does not depend on.
// Snapshots hold it, so it must never change for an effect that a release could make: a field of a
// version after 1 counts only where it differs from its default.
uint64_t mote_hash_effect_def(const mote_effect_def *def);

// The same for an item of any record that has defaults of its own.
uint64_t mote_hash_record(const mote_record *record, const void *item);

#endif
