// Warns where a material and its shaders disagree, which GL lets pass in silence.
#ifndef MOTE_GL_WARNINGS_H
#define MOTE_GL_WARNINGS_H

#include "effect/material.h"
#include "gl/program.h"

// Warns of each uniform that has an initialiser, and of each uniform or texture that the material
// sets and its shaders lack or declare with another type. `declared` is NULL if they did not
// compile. `history` records what has been checked, so that each warning is given once unless
// `repeat` is set. False if there is no memory for that.
bool mote_gl_warn_of_material(const mote_log *log, mote_gl_cache *history,
                              const mote_material_data *material,
                              const mote_gl_parameters *declared, bool repeat, mote_error *error);

#endif
