// Guards that set the GL state mote needs and put the host's back. With `restore_state` off they
// make no queries and put nothing back. With `query_state` off they leave a new context's state.
#ifndef MOTE_GL_STATE_H
#define MOTE_GL_STATE_H

#include "gl/api.h"

// Where a texture is bound: a texture unit and a target, which is GL_TEXTURE_2D unless noted.
typedef enum mote_gl_texture_point {
    MOTE_GL_POINT_IMAGE,
    MOTE_GL_POINT_FRAMES,
    MOTE_GL_POINT_BUFFER, // a buffer texture
    MOTE_GL_POINT_DEPTH,
    MOTE_GL_POINT_EXTRA, // the first of a material's own, of any target
    MOTE_GL_POINT_SCENE = MOTE_GL_POINT_EXTRA + MOTE_MAX_TEXTURES, // likewise, of the scene's
    MOTE_GL_POINT_NORMAL_MAP = MOTE_GL_POINT_SCENE + MOTE_MAX_TEXTURES,
    MOTE_GL_POINT_LOOK, // the first of a look's four
    MOTE_GL_POINT_COLOR = MOTE_GL_POINT_LOOK + 4,
    MOTE_GL_POINT_OVERFLOW, // an array texture
    MOTE_GL_POINT_COUNT
} mote_gl_texture_point;

// No program reads both the buffer texture and the overflow texture, so they share a unit.
static inline GLuint mote_gl_unit_of(mote_gl_texture_point point) {
    return point == MOTE_GL_POINT_OVERFLOW ? MOTE_GL_POINT_BUFFER : point;
}

typedef struct mote_gl_blend {
    GLenum source, destination, source_alpha, destination_alpha;
} mote_gl_blend;

typedef struct mote_gl_binding {
    GLuint texture, sampler;
} mote_gl_binding;

// Around drawing. A texture binding is saved only when it is first used.
typedef struct mote_gl_draw_guard {
    const mote_gl_api *api;
    GLuint program, vertex_array, array_buffer;
    GLenum active_texture;
    mote_gl_blend blend;
    GLenum equation, alpha_equation;
    GLint polygon_modes[2]; // front and back
    bool blending, depth_test, depth_write;
    uint32_t switched_off; // a bit for each capability that was on
    unsigned used_points;  // a bit for each
    mote_gl_binding saved[MOTE_GL_POINT_COUNT], bound[MOTE_GL_POINT_COUNT];
    GLenum targets[MOTE_GL_POINT_COUNT]; // of both
} mote_gl_draw_guard;

// Between these, the program, vertex array, array buffer and blend factors are free to change.
void mote_gl_begin_drawing(mote_gl_draw_guard *guard, const mote_gl_api *api, bool depth_test,
                           bool depth_write);
void mote_gl_end_drawing(const mote_gl_draw_guard *guard);

void mote_gl_bind_texture(mote_gl_draw_guard *guard, mote_gl_texture_point point,
                          mote_gl_binding binding);
void mote_gl_bind_target(mote_gl_draw_guard *guard, mote_gl_texture_point point, GLenum target,
                         mote_gl_binding binding);
void mote_gl_set_blend(const mote_gl_api *api, mote_gl_blend blend);

// Binds GL_ARRAY_BUFFER or GL_ELEMENT_ARRAY_BUFFER, and returns what to give the second function.
GLuint mote_gl_bind_buffer(const mote_gl_api *api, GLenum target, GLuint buffer);
void mote_gl_restore_buffer(const mote_gl_api *api, GLenum target, GLuint saved);

enum { MOTE_GL_UNPACK_SETTINGS = 7 };

// Around a texture upload, which goes to the active unit from tightly packed client memory. The
// target is GL_TEXTURE_2D or GL_TEXTURE_2D_ARRAY.
typedef struct mote_gl_upload_guard {
    const mote_gl_api *api;
    GLenum target;
    GLuint texture, unpack_buffer;
    GLint settings[MOTE_GL_UNPACK_SETTINGS];
} mote_gl_upload_guard;

void mote_gl_begin_upload(mote_gl_upload_guard *guard, const mote_gl_api *api, GLenum target,
                          GLuint texture);
void mote_gl_end_upload(const mote_gl_upload_guard *guard);

#endif
