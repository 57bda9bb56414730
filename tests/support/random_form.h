// The 3D rotation, pivot, geometry, intensity and beams of a random effect's layers.
#ifndef TESTS_SUPPORT_RANDOM_FORM_H
#define TESTS_SUPPORT_RANDOM_FORM_H

#include "base/memory.h"
#include "support/dice.h"

#include <mote/effect.h>

// Two looks in three stay plain quads. A mesh is allocated from `arena`.
void random_form(dice *d, mote_arena *arena, mote_look *look);

// Turns one ribbon in two into a beam or a chain.
void random_beam(dice *d, mote_trail *trail);

// Makes the look one of plain quads, which export as sprites about their positions.
void clear_form(mote_look *look);

// One to four triangles within a unit of the origin.
mote_mesh random_mesh(dice *d, mote_arena *arena);

#endif
