// Setting an emitter's parameters from the command line.
#ifndef CLI_PARAMETERS_H
#define CLI_PARAMETERS_H

#include <mote/mote.h>

// `assignment` is NAME=VALUE, with a number, a colour or X,Y[,Z] to suit the parameter's kind.
mote_result cli_set_parameter(mote_world *world, mote_emitter emitter, const char *assignment,
                              mote_error *error);

#endif
