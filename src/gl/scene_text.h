// A scene function shares a shader with every material's hook, whose authors know nothing of each
// other's names. So its global names are given a prefix, and its macros end with it.
#ifndef MOTE_GL_SCENE_TEXT_H
#define MOTE_GL_SCENE_TEXT_H

#include "base/memory.h"

#define MOTE_GL_SCENE_PREFIX "mote_host0"

// Fills the empty `text` with the result, whose lines keep their numbers. False if there is no
// memory; release `text` either way.
bool mote_gl_isolate_scene(const char *source, mote_array *text, const mote_allocator *allocator);

// Takes the prefix out of a message or a uniform's name. Returns whether it was there.
bool mote_gl_remove_scene_prefix(char *text);

#endif
