// A GL context for the tool, the samples and the tests: a window, or an offscreen target that needs
// no display. It is not part of the library. Windows belong to the main thread.
#ifndef HOST_HOST_H
#define HOST_HOST_H

#include <mote/base.h>

#define HOST_MAX_SIDE 16384 // pixels; the driver may allow less
#define HOST_MAX_KEYS 32    // key presses in one poll

typedef struct host_context host_context;

typedef enum host_profile { HOST_CORE, HOST_COMPATIBILITY, HOST_ES } host_profile;

typedef struct host_def {
    // Draws to an RGBA8 target with depth and stencil. The context comes from surfaceless EGL, else
    // an EGL device, else a hidden window.
    bool headless;
    const char *title;
    int width, height;
    host_profile profile;
    int major, minor; // the oldest version that will do; drivers often give a newer one
    bool debug;
    bool srgb; // an sRGB colour buffer; enabling GL_FRAMEBUFFER_SRGB is left to the caller
} host_def;

typedef void (*host_proc)(void);
typedef host_proc (*host_loader)(const char *name);

// Keys that type no character lie past the last Unicode code point.
enum {
    HOST_KEY_ESCAPE = 0x110000,
    HOST_KEY_ENTER,
    HOST_KEY_TAB,
    HOST_KEY_LEFT,
    HOST_KEY_RIGHT,
    HOST_KEY_UP,
    HOST_KEY_DOWN,
    HOST_KEY_F1
};

typedef enum host_button { HOST_LEFT, HOST_RIGHT, HOST_MIDDLE, HOST_BUTTONS } host_button;

// What happened since the previous poll. Lengths are framebuffer pixels from the top left corner.
typedef struct host_input {
    int width, height; // at least 1
    float scale;       // 2 on a high-density display, and so on
    float dt;          // seconds since the previous poll
    float mouse_x, mouse_y;
    float mouse_dx, mouse_dy;
    float scroll; // notches, positive away from the user
    bool hovered; // the pointer is over the window
    bool held[HOST_BUTTONS], clicked[HOST_BUTTONS];
    int keys[HOST_MAX_KEYS]; // characters typed and HOST_KEY_ values, in order, with repeats
    int key_count;
} host_input;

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

// Makes the context current on this thread, or lets go of it so that another thread can.
bool host_make_current(host_context *host);
void host_release_current(host_context *host);

// GL_RENDERER and GL_VERSION. The context owns the strings.
const char *host_renderer_name(const host_context *host);
const char *host_version_name(const host_context *host);

int host_width(const host_context *host);
int host_height(const host_context *host);

// Binds the target, sets the viewport to all of it, and clears colour, stencil, and depth to 1.
// `color` is stored premultiplied. Write masks and the scissor apply as the caller left them.
void host_clear(host_context *host, mote_color color);

// Waits for all drawing to end.
void host_finish(host_context *host);

// Copies the target, as stored, into width * height * 4 RGBA bytes, top row first. Read a window
// before presenting it.
void host_read_pixels(host_context *host, uint8_t *pixels);

// Saves the target with straight alpha, as host_write_png() does.
mote_result host_save_png(host_context *host, const char *path, mote_error *error);

// Gathers input, or returns NULL once the user has closed the window. The host owns the result. A
// headless host reports its size and steps of 1/60 s.
const host_input *host_poll(host_context *host);

// Shows what was drawn, at the display's next refresh. Does nothing when headless.
void host_present(host_context *host);

void host_set_title(host_context *host, const char *title);

// Seconds on a monotonic clock. It needs no context.
double host_seconds(void);

#endif
