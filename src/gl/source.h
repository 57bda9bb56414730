// Puts a stage's GLSL together, and takes a compiler's messages back to the user's own lines.
#ifndef MOTE_GL_SOURCE_H
#define MOTE_GL_SOURCE_H

#include "base/memory.h"
#include "gl/api.h"

// Each is the macro of the same name in shaders/, less the GL_.
typedef enum mote_gl_feature {
    MOTE_GL_RIBBON = 1 << 0,
    MOTE_GL_RIBBON_3D = 1 << 1,
    MOTE_GL_SPRITES = 1 << 2, // the streams are a sprite batch's arrays, not planes
    MOTE_GL_FETCH = 1 << 3,   // streams come from a texture buffer, not attributes
    MOTE_GL_AROUND_AXIS = 1 << 4,
    MOTE_GL_ALONG_AXIS = 1 << 5,
    MOTE_GL_DOT = 1 << 6,
    MOTE_GL_FRAMES = 1 << 7, // there is a table of frames
    MOTE_GL_CROSS_FADE = 1 << 8,
    MOTE_GL_MIPMAPS = 1 << 9,
    MOTE_GL_TILED = 1 << 10,
    MOTE_GL_DIVIDE_TEXEL = 1 << 11, // by its alpha
    MOTE_GL_MULTIPLY_TEXEL = 1 << 12,
    MOTE_GL_PREMULTIPLY_COLOR = 1 << 13,
    MOTE_GL_PREMULTIPLY_OUTPUT = 1 << 14,
    MOTE_GL_LINEAR = 1 << 15,
    MOTE_GL_SOFT = 1 << 16
} mote_gl_feature;

enum { MOTE_GL_MAX_STREAMS = 16, MOTE_GL_SPRITE_COLOR_STREAM = 7 };

// All but the hooks that tells one program from another.
typedef struct mote_gl_variant {
    unsigned features;
    unsigned streams; // a bit for each that is present
} mote_gl_variant;

typedef struct mote_gl_hooks {
    mote_shader vertex, fragment;
} mote_gl_hooks;

typedef struct mote_gl_source {
    mote_array text; // char, ending in a null
    const mote_allocator *allocator;
    bool failed;     // there was no memory
    int lines;       // in all
    int hook_offset; // lines before the hook's first
} mote_gl_source;

// `stage` is GL_VERTEX_SHADER or GL_FRAGMENT_SHADER. Release the text even if it failed.
mote_gl_source mote_gl_assemble(const mote_gl_api *api, const mote_allocator *allocator,
                                GLenum stage, mote_gl_variant variant, const mote_gl_hooks *hooks);

// Rewrites a driver's log as lines of "file:line: message", cut short to fit. `source` is NULL for
// a log that has no line numbers, such as the linker's.
void mote_gl_translate_log(const char *log, const char *file, const mote_gl_source *source,
                           char *out, size_t capacity);

#endif
