// A GL context with no display.
#ifndef HOST_EGL_H
#define HOST_EGL_H

#include "host/driver.h"

// Returns NULL on success, or else a static string that says why there is no context.
const char *host_egl_open(const host_def *def, host_driver *driver);

#endif
