// A GLFW window and its input.
#ifndef HOST_WINDOW_H
#define HOST_WINDOW_H

#include "host/driver.h"
#include "host/input.h"

#include <mote/base.h>

typedef struct host_window host_window;

// The window is hidden when `def` is headless. `driver->destroy` frees it.
host_window *host_window_open(const host_def *def, host_driver *driver, mote_error *error);

// Replaces `input`, the result of the previous poll. False once the user has closed the window.
bool host_window_poll(host_window *window, host_input *input);

void host_window_present(host_window *window);
void host_window_set_title(host_window *window, const char *title);

#endif
