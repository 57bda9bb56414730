// Remembers the last hooks of each material that compiled, to draw with while an edit is broken.
#ifndef MOTE_GL_HOOKS_H
#define MOTE_GL_HOOKS_H

#include "effect/material.h"
#include "gl/program.h"
#include "gl/scene.h"

// Holds those hooks, and a record of the warnings that have been given.
mote_gl_cache mote_gl_history_cache(const mote_allocator *allocator);

// The material's program. If its hooks do not compile, points `log` at the reason and returns the
// program of its last good hooks, or else of the built-in ones. `owner` tells apart the materials
// of different worlds. `scene` may be NULL, and is left out if it does not compile in this variant.
// NULL on any other failure.
const mote_gl_program *mote_gl_choose_program(mote_gl_cache *programs, mote_gl_cache *history,
                                              const mote_material_data *material, const void *owner,
                                              const mote_gl_scene *scene, mote_gl_variant variant,
                                              const char **log, mote_error *error);

#endif
