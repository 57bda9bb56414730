// #include in shaders. Conditions are left to the GLSL compiler: every directive is expanded, and
// one that fails becomes an #error, which counts only where the compiler reaches it.
#ifndef MOTE_EFFECT_INCLUDE_H
#define MOTE_EFFECT_INCLUDE_H

#include "base/memory.h"

#include <mote/material.h>

enum { MOTE_INCLUDE_NAME_BYTES = 256, MOTE_INCLUDE_PATH_BYTES = 4096 + MOTE_INCLUDE_NAME_BYTES };

// Set `end` to the source and zero the rest; each call to mote_next_include() then finds the next.
typedef struct mote_include_directive {
    const char *start, *end;            // from the # to just past the name's closing quote
    int line;                           // from 1
    char name[MOTE_INCLUDE_NAME_BYTES]; // with forward slashes
} mote_include_directive;

bool mote_next_include(mote_include_directive *directive);

// What a material's `includes` call the file that the shader `from`, which may be NULL, names.
void mote_include_path(const char *from, const char *name, char path[MOTE_INCLUDE_PATH_BYTES]);

typedef enum mote_expansion {
    MOTE_EXPAND_TO_COMPILE, // with comments for mote_locate_line(), and #error for each failure
    MOTE_EXPAND_TO_SAVE     // a directive that fails is kept; too large a result has no source
} mote_expansion;

// `shader` with the includes of the valid `def` in place, or itself if it names none. The arena's
// `failed` says whether there was the memory.
mote_shader mote_expand_shader(const mote_material_def *def, mote_shader shader,
                               mote_expansion purpose, mote_arena *arena,
                               const mote_allocator *allocator);

typedef struct mote_source_line {
    const char *file; // with no null after it
    int file_length;
    long line;
} mote_source_line;

// Where a line of an expanded shader called `file` was written. `source` may be NULL.
mote_source_line mote_locate_line(const char *source, const char *file, long line);

#endif
