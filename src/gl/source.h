// Assembles a stage's GLSL, and maps a compiler's messages back to the user's own lines.
#ifndef MOTE_GL_SOURCE_H
#define MOTE_GL_SOURCE_H

#include "base/memory.h"
#include "gl/api.h"
#include "gl/variant.h"

// The functions that a material puts in place of the built-in ones, and the scene function as
// mote_gl_isolate_scene() leaves it. Their includes are expanded.
typedef struct mote_gl_hooks {
    mote_shader vertex, fragment, scene;
} mote_gl_hooks;

// What messages call the hook of a stage.
const char *mote_gl_hook_file(const mote_gl_hooks *hooks, GLenum stage);

typedef struct mote_gl_source {
    mote_array text; // char, ending in a null
    const mote_allocator *allocator;
    bool failed;       // there was no memory
    int lines;         // in all
    int hook_offset;   // lines before the hook's first
    int scene_offset;  // likewise
    const char *hook;  // NULL for the built-in one
    mote_shader scene; // zeroed where the stage has none
} mote_gl_source;

// `stage` is GL_VERTEX_SHADER or GL_FRAGMENT_SHADER. Release the text even if it failed.
mote_gl_source mote_gl_assemble(const mote_gl_api *api, const mote_allocator *allocator,
                                GLenum stage, mote_gl_variant variant, const mote_gl_hooks *hooks);

// The text of the built-in scene function. Release it even if it failed.
mote_gl_source mote_gl_lighting_source(const mote_allocator *allocator);

// Rewrites a driver's log as lines of "file:line: message", cut short to fit. `source` is NULL for
// a log that has no line numbers, such as the linker's.
void mote_gl_translate_log(const char *log, const char *file, const mote_gl_source *source,
                           char *out, size_t capacity);

#endif
