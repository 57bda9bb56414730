// A GL context for the tool, the samples and the tests: a window, or an offscreen target that needs
// no display. It is not part of the library. Windows belong to the main thread.
#ifndef HOST_HOST_H
#define HOST_HOST_H

#include "host/clock.h"
#include "host/def.h"
#include "host/input.h"

#include <mote/base.h>

typedef struct host_context host_context;

// A 1280 by 720 window with GL 3.3 core.
host_def host_default(void);
// The same without a window.
host_def host_default_headless(int width, int height);
// Turns `def` into a request for OpenGL ES 3.0.
void host_ask_for_es(host_def *def);

// Leaves the context current, with its target bound and the viewport set. Returns NULL on failure.
host_context *host_create(const host_def *def, mote_error *error);
// NULL is ignored.
void host_destroy(host_context *host);

// The get-proc-address function for this context.
host_loader host_get_loader(const host_context *host);

// Makes the context current on this thread, or releases it so that another thread can.
bool host_make_current(host_context *host);
void host_release_current(host_context *host);

// GL_RENDERER and GL_VERSION. The context owns the strings.
const char *host_renderer_name(const host_context *host);
const char *host_version_name(const host_context *host);

int host_width(const host_context *host);
int host_height(const host_context *host);

// Makes the target a framebuffer of the caller's, of this size, until the next call. 0 is a
// window's own. Do not poll a host that is redirected.
void host_redirect(host_context *host, unsigned framebuffer, int width, int height);

// Binds the target, sets the viewport to all of it, and clears colour, stencil, and depth to 1.
// `color` is stored premultiplied. Write masks and the scissor apply as the caller left them.
void host_clear(host_context *host, mote_color color);

// Waits for all drawing to end.
void host_finish(host_context *host);

// Copies the target, as stored, into width * height * 4 RGBA bytes, top row first. Read a window
// before presenting it.
void host_read_pixels(host_context *host, uint8_t *pixels);

// Saves the target with straight alpha. On failure, whatever was at `path` is left as it was.
mote_result host_save_png(host_context *host, const char *path, mote_error *error);

// Gathers input, or returns NULL once the user has closed the window. The host owns the result. A
// headless host reports its size and steps of 1/60 s.
const host_input *host_poll(host_context *host);

// Shows what was drawn, at the display's next refresh. Does nothing when headless.
void host_present(host_context *host);

void host_set_title(host_context *host, const char *title);

#endif
