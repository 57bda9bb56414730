// One context's GL functions, and what it can do.
#ifndef MOTE_GL_API_H
#define MOTE_GL_API_H

#include <mote/gl.h>

// glad's only global symbols, renamed so that they never meet those of a host's own glad.
#define gladLoadGLContext mote_glad_load_gl
#define gladLoadGLContextUserPtr mote_glad_load_gl_with
#define gladLoadGLES2Context mote_glad_load_es
#define gladLoadGLES2ContextUserPtr mote_glad_load_es_with
#include "gl/glad-generated/include/glad/gl.h"

enum {
    MOTE_GL_LEAST_ATTRIBUTES = 16, // that GL 3.3, ES 3.0 and WebGL 2 promise
    // Some drivers, Apple's among them, spend one each on gl_VertexID and gl_InstanceID.
    MOTE_GL_RESERVED_ATTRIBUTES = 2
};

typedef struct mote_gl_api {
    GladGLContext gl;
    bool es;
    bool webgl;          // ES in a browser, where a query waits for another process
    bool slow_flat;      // ANGLE emulates `flat` varyings on Direct3D and Metal
    bool compatibility;  // the desktop profile that keeps the fixed-function state
    bool buffer_storage; // gl.BufferStorage works, whichever extension gave it
    bool clip_control;
    bool clip_distances;
    bool indexed_enable;  // gl.Enablei works
    bool indexed_blend;   // gl.BlendFuncSeparatei and the equations work, likewise
    bool in_debugger;     // such as RenderDoc
    bool labels;          // gl.ObjectLabel and the debug groups work, whichever extension gave them
    size_t fetch_bytes;   // the most that a buffer texture can hold; 0 without them
    int max_texture_side; // pixels
    int max_attributes;   // that a program may declare
    uint32_t max_index;   // in an index buffer

    // The renderer sets these.
    bool restore_state; // the host wants its state put back
    bool query_state;   // as it was; otherwise as in a new context
    bool groups;        // passes and draws are named
    // A vertex array to bind index buffers in, so that the host's keeps its own.
    GLuint upload_array;
} mote_gl_api;

// Fails with MOTE_ERROR_UNSUPPORTED if no context is current or it is too old.
mote_result mote_gl_api_load(mote_gl_api *api, mote_gl_loader *loader, mote_error *error);

// Names an object that has been bound, as "mote: " and `name`, for a graphics debugger.
void mote_gl_label(const mote_gl_api *api, GLenum kind, GLuint object, const char *name);

// Likewise the calls between these two, if `groups` is set.
void mote_gl_begin_group(const mote_gl_api *api, const char *name);
void mote_gl_end_group(const mote_gl_api *api);

GLint mote_gl_integer(const mote_gl_api *api, GLenum name);

// GL takes an offset into a bound buffer as a pointer.
static inline const void *mote_gl_offset(size_t bytes) {
    return (const void *)bytes; // NOLINT(performance-no-int-to-ptr)
}

#endif
