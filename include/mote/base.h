// The small types that the rest of mote is written in. <mote/mote.h> has the general rules.
#ifndef MOTE_BASE_H
#define MOTE_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define MOTE_VERSION_MAJOR 1
#define MOTE_VERSION_MINOR 1
#define MOTE_VERSION_PATCH 0

#if defined(_WIN32) && defined(MOTE_BUILDING_SHARED)
#define MOTE_VISIBLE __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define MOTE_VISIBLE __attribute__((visibility("default")))
#else
#define MOTE_VISIBLE
#endif

#ifdef __cplusplus
#define MOTE_API extern "C" MOTE_VISIBLE
#else
#define MOTE_API MOTE_VISIBLE
#endif

typedef struct mote_world mote_world;
typedef struct mote_effect mote_effect;

typedef enum mote_result {
    MOTE_OK,
    MOTE_ERROR_INVALID,     // a wrong argument or setting
    MOTE_ERROR_STALE,       // the id names nothing, or something that has been destroyed
    MOTE_ERROR_MEMORY,      // an allocation failed
    MOTE_ERROR_LIMIT,       // past one of the stated limits
    MOTE_ERROR_BUSY,        // not allowed from inside this callback
    MOTE_ERROR_IO,          // a file could not be read or written
    MOTE_ERROR_FORMAT,      // a file or snapshot is damaged, or of another kind
    MOTE_ERROR_UNSUPPORTED, // the GL context or the processor lacks what was asked for
    MOTE_ERROR_GL,          // the GL driver refused a call
    MOTE_ERROR_SHADER       // a shader did not compile or link
} mote_result;

typedef struct mote_error {
    mote_result code;
    char message[512]; // names the cause, and the field or file where there is one
} mote_error;

typedef enum mote_log_level { MOTE_LOG_WARNING, MOTE_LOG_ERROR } mote_log_level;

// Receives warnings and errors on the thread that caused them. A NULL `write` discards them.
typedef struct mote_log {
    void (*write)(void *user, mote_log_level level, const char *message);
    void *user;
} mote_log;

// Two NULL functions stand for the C library's. `allocate` returns NULL on failure; `alignment` is
// a power of two, 64 at most. `release` gets the size that was asked for, and never NULL. Neither
// is called from a worker thread.
typedef struct mote_allocator {
    void *(*allocate)(void *user, size_t size, size_t alignment);
    void (*release)(void *user, void *memory, size_t size);
    void *user;
} mote_allocator;

typedef struct mote_vec3 {
    float x, y, z;
} mote_vec3;

// A rotation. It need not be of unit length, but it cannot be zero.
typedef struct mote_quat {
    float x, y, z, w;
} mote_quat;

// Straight (not premultiplied) colour, each channel 0 to 1.
typedef struct mote_color {
    float r, g, b, a;
} mote_color;

// An axis-aligned box. It is empty when min.x > max.x.
typedef struct mote_box {
    mote_vec3 min, max;
} mote_box;

// Scales, then rotates, then moves.
typedef struct mote_transform {
    mote_vec3 position;
    mote_quat rotation;
    mote_vec3 scale; // each of magnitude 1e-4 to 1e4; negative mirrors
} mote_transform;

// What the scene is seen through. Matrices are column-major, as OpenGL, cglm and GLM keep them.
typedef struct mote_camera {
    float view[16];       // world to eye; the eye looks along -z
    float projection[16]; // eye to clip space
} mote_camera;

// The library's version, such as "1.1.0". The string is static.
MOTE_API const char *mote_version(void);

// A transform at `position`, turned by `angle` about the z axis, of scale 1.
MOTE_API mote_transform mote_transform_at(mote_vec3 position, float angle);

// The rotation by `angle` about `axis`. A zero axis gives no rotation.
MOTE_API mote_quat mote_quat_about(mote_vec3 axis, float angle);

// A flat view of the given rectangle, which sees z from -10,000 to 10,000. A `bottom` greater than
// `top` makes it y-down.
MOTE_API mote_camera mote_camera_2d(float left, float right, float bottom, float top);

// A perspective view from `eye` to `target` with +y up. `fov_y` is the whole vertical angle and
// `aspect` is width over height.
MOTE_API mote_camera mote_camera_3d(mote_vec3 eye, mote_vec3 target, float fov_y, float aspect,
                                    float near_plane, float far_plane);

#endif
