// Where the running program is.
#ifndef CLI_PROGRAM_H
#define CLI_PROGRAM_H

#include "file/path.h"

// The share/mote beside the program's bin, wherever an unpacked release was put. False if there is
// no such folder.
bool cli_find_data(char folder[MOTE_PATH_BYTES]);

#endif
