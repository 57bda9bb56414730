// The window: a live readout, and keys that change the load.
#ifndef STRESS_INTERACT_H
#define STRESS_INTERACT_H

#include "runner.h"

// Returns when the user closes the window.
bool stress_interact(stress_runner *runner, const stress_options *options);

#endif
