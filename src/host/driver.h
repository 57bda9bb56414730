// A GL context, whichever way it was made: by EGL or with a window.
#ifndef HOST_DRIVER_H
#define HOST_DRIVER_H

#include "host/def.h"

typedef struct host_driver {
    host_loader loader;
    bool (*set_current)(void *native, bool current);
    void (*destroy)(void *native);
    void *native;
} host_driver;

#endif
