// Compiles and links programs, cached by their hooks and variant.
#ifndef MOTE_GL_PROGRAM_H
#define MOTE_GL_PROGRAM_H

#include "gl/cache.h"
#include "gl/parameters.h"
#include "gl/source.h"

// mote's own uniforms; each is the one of the same name in shaders/.
typedef enum mote_gl_uniform {
    MOTE_U_VIEW,
    MOTE_U_PROJECTION,
    MOTE_U_VIEW_PROJECTION,
    MOTE_U_RIGHT,
    MOTE_U_UP,
    MOTE_U_BACK,
    MOTE_U_EYE,
    MOTE_U_V_SIGN,
    MOTE_U_PIXELS,
    MOTE_U_TIME,
    MOTE_U_WHOLE_SECONDS,
    MOTE_U_SECOND_FRACTION,
    MOTE_U_MODEL,
    MOTE_U_AXIS,
    MOTE_U_PIVOT,
    MOTE_U_FORM,
    MOTE_U_STARTS,
    MOTE_U_PRESENT,
    MOTE_U_QUADS,
    MOTE_U_SHEET,
    MOTE_U_LAST_LEVEL,
    MOTE_U_SOFT,
    MOTE_U_TEXTURE,
    MOTE_U_FRAMES,
    MOTE_U_BUFFER,
    MOTE_U_OVERFLOW,
    MOTE_U_DEPTH,
    MOTE_U_SHAPE,
    MOTE_U_SURFACE_KIND,
    MOTE_U_NORMAL_MAP,
    MOTE_U_LOOK,
    MOTE_U_LOOK_ROWS, // these four are in the order of mote_gl_look's textures
    MOTE_U_MASK,
    MOTE_U_DISSOLVE,
    MOTE_U_DISTORTION_MAP,
    MOTE_U_COLOR_TEXTURE,
    MOTE_U_COUNT
} mote_gl_uniform;

enum { MOTE_GL_LOG_BYTES = 2048 };

typedef struct mote_gl_program {
    mote_gl_entry entry;
    GLuint name; // 0 if it did not compile; it is cached all the same, so as not to try each frame
    mote_gl_variant variant;
    GLint locations[MOTE_U_COUNT];
    mote_gl_parameters material,
        scene;                   // the uniforms that the hooks and the scene function declare
    char log[MOTE_GL_LOG_BYTES]; // why it did not compile
} mote_gl_program;

mote_gl_cache mote_gl_program_cache(const mote_gl_api *api, const mote_allocator *allocator);

// `key` stands for the hooks. Returns NULL for any failure but a mistake in them. Draw by the
// result's own variant, which may be general, or read attributes in place of a buffer texture.
const mote_gl_program *mote_gl_find_program(mote_gl_cache *cache, uint64_t key,
                                            const mote_gl_hooks *hooks, mote_gl_variant variant,
                                            mote_error *error);

#endif
