// Makes whatever driver is installed look like each kind of context that mote supports, through a
// wrapped loader that lowers the version, hides extensions and replaces limits.
#ifndef TESTS_GL_DRIVER_H
#define TESTS_GL_DRIVER_H

#include "gl/api.h"
#include "host/host.h"

// The first two between them take every drawing path.
typedef enum tier {
    TIER_CORE, // GL 4.5 where the driver has it
    TIER_ES30,
    TIER_CORE_COPYING,
    TIER_COMPATIBILITY,
    TIER_GL33,
    TIER_GL41, // as on macOS
    TIER_ES32,
    TIER_COUNT
} tier;

// Has Mesa enforce the tier too, so that using anything beyond it is a GL error. Other drivers
// ignore this. Call it before the first context is opened.
void driver_restrict_mesa(tier which);

// Opens a context for the tier, with the size and colour of `def`. Skips the test if the driver is
// too old.
host_context *driver_open(tier which, host_def def);

mote_gl_function driver_loader(const char *name);

// From now on, glGetIntegerv from driver_loader() gives `value` for `name`.
void driver_override(GLenum name, GLint value);

// From now on the context calls itself WebGL 2, and a buffer that is bound both for indices and for
// anything else fails the test. For TIER_ES30.
void driver_play_webgl(void);

// From now on the context lists this extension, in place of its first.
void driver_add_extension(const char *name);

// Calls made through driver_loader(). Tests may reset them.
typedef struct driver_counts {
    int queries; // glGet*, glIs* and glClientWaitSync, which wait for the driver
    int links;
    int texture_uploads;
    int stores_under_buffer_texture; // glBufferData while one is bound, which crashes macOS
} driver_counts;
extern driver_counts driver_calls;

// As driver_loader() shows it.
bool driver_has_extension(const char *name);

// llvmpipe is what CI runs, so tests also hold it to what GL leaves to each driver.
bool driver_is_llvmpipe(void);

// Skips the test on a driver that lacks an optional feature. llvmpipe must have it.
void driver_require(bool present, const char *feature);

#endif
