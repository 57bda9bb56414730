// The migration of 1.0's snapshots.
#ifndef MOTE_SIM_SNAPSHOT_VERSION1_H
#define MOTE_SIM_SNAPSHOT_VERSION1_H

#include "sim/snapshot/reader.h"

// What 1.0 wrote where the version now stands.
uint64_t mote_version1_mark(void);

// Reads all that follows the slots.
void mote_version1_read_emitters(mote_snapshot_reader *in);

#endif
