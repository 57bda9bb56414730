// What the parts of the host share. Each way of getting a context is a driver.
#ifndef HOST_CONTEXT_H
#define HOST_CONTEXT_H

#include "host/host.h"

typedef struct host_driver {
    host_loader loader;
    bool (*set_current)(void *native, bool current);
    void (*destroy)(void *native);
    void *native;
} host_driver;

typedef struct host_window host_window;
typedef struct host_target host_target;

struct host_context {
    host_driver driver;
    host_window *window; // NULL when headless
    host_target *target;
    host_input input;
};

// Fills `error`, which may be NULL, with "what: why", and returns `code`.
mote_result host_fail(mote_error *error, mote_result code, const char *what, const char *why);

// Returns NULL on success, or else a static string that says why there is no context.
const char *host_egl_open(const host_def *def, host_driver *driver);

// The window is hidden when `def` is headless. `driver->destroy` frees it.
host_window *host_window_open(const host_def *def, host_driver *driver, mote_error *error);

// Needs the context to be current. Release the result with free().
host_target *host_target_create(const host_def *def, host_loader loader, mote_error *error);

#endif
