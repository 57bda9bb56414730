// The render target: a window's own framebuffer, or an offscreen one. Every call needs its context
// to be current. host.h describes what the calls do.
#ifndef HOST_TARGET_H
#define HOST_TARGET_H

#include "host/def.h"

#include <mote/base.h>

typedef struct host_target host_target;

// Release the result with free(); its GL objects go with the context.
host_target *host_target_create(const host_def *def, host_loader loader, mote_error *error);

const char *host_target_renderer(const host_target *target);
const char *host_target_version(const host_target *target);

void host_target_redirect(host_target *target, unsigned framebuffer);
void host_target_clear(const host_target *target, int width, int height, mote_color color);
void host_target_finish(const host_target *target);
void host_target_read(const host_target *target, int width, int height, uint8_t *pixels);

#endif
