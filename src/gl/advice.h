// Finds the slips in a material that a GLSL compiler passes over, or explains badly.
#ifndef MOTE_GL_ADVICE_H
#define MOTE_GL_ADVICE_H

#include "effect/material.h"
#include "gl/program.h"

// Warns of each uniform or texture that the material's shaders lack, or declare with another type.
// Each is looked at once, unless `again`. False if there is no memory to remember that.
bool mote_gl_check_names(mote_gl *renderer, const mote_material_data *material,
                         const mote_gl_program *program, bool again, mote_error *error);

// If a hook that failed was written as a whole shader, replaces `log` by what to change.
void mote_gl_advise_on_hook(const char *source, const char *file, const char *function, char *log,
                            size_t capacity);

#endif
