// The kind of GL context that a program asks for.
#ifndef HOST_DEF_H
#define HOST_DEF_H

#include <stdbool.h>

#define HOST_MAX_SIDE 16384 // pixels; the driver may allow less

typedef enum host_profile { HOST_CORE, HOST_COMPATIBILITY, HOST_ES } host_profile;

typedef struct host_def {
    // Draws to an RGBA8 target with depth and stencil. The context comes from EGL, on a GPU if
    // there is one and LIBGL_ALWAYS_SOFTWARE is not set, or else from a hidden window.
    bool headless;
    const char *title;
    int width, height;
    host_profile profile;
    int major, minor; // the oldest version that will do; drivers often give a newer one
    bool debug;
    bool srgb; // an sRGB colour buffer; enabling GL_FRAMEBUFFER_SRGB is left to the caller
} host_def;

// The calling convention of the GL functions that a loader finds.
#ifdef _WIN32
#define HOST_GL_CALL __stdcall
#else
#define HOST_GL_CALL
#endif

typedef void (*host_proc)(void);
typedef host_proc (*host_loader)(const char *name);

#endif
