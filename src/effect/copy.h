// Deep copies and hashes of a checked effect's definition, by way of the table of fields.
#ifndef MOTE_EFFECT_COPY_H
#define MOTE_EFFECT_COPY_H

#include "base/memory.h"
#include "effect/fields.h"

// Points everything in `def` at copies in `arena`, whose `failed` says whether they all fitted.
void mote_own_effect_def(mote_effect_def *def, mote_arena *arena, const mote_allocator *allocator);

// Of all the settings but names and materials, which a particle's state does not depend on.
uint64_t mote_hash_effect_def(const mote_effect_def *def);

#endif
