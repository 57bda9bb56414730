// Edits of the list of materials, and of their shaders and uniforms.
#ifndef EDITOR_DOCUMENT_MATERIALS_H
#define EDITOR_DOCUMENT_MATERIALS_H

#include "editor/document/history.h"

// Adds a deep copy of `def`, named `name` or a numbered form of it that is free. Returns its index,
// or EDITOR_NONE if the effect has as many as a file can hold.
int editor_add_material(editor_history *history, const mote_material_def *def, const char *name);

bool editor_is_material_used(const editor_version *version, mote_material id);

// What used it gets the built-in dot.
void editor_remove_material(editor_history *history, int material);

// False, with nothing changed, if the name is empty or another material has it.
bool editor_rename_material(editor_history *history, int material, const char *name);

// The material that a setting names. A built-in one is first replaced by an equal one that can be
// changed. EDITOR_NONE if there is no room for that.
int editor_own_material(editor_history *history, const editor_place *place,
                        const mote_field *field);

// ---- Shaders ----

static inline const mote_shader *editor_shader(const mote_material_def *def, bool vertex) {
    return vertex ? &def->vertex : &def->fragment;
}

// Also reads what it includes. A shader with a name is a file, so it changes in every material that
// has that file; one with none is kept within the effect's own file, which is at `effect_path`.
void editor_set_shader(editor_history *history, int material, bool vertex, mote_shader shader,
                       const char *effect_path);

// Reads afresh the files that a material's shaders include.
void editor_read_includes(editor_history *history, int material, const char *effect_path);

// With no name, and with the text of its includes, in `arena`. One that would be too large keeps
// its #include lines.
mote_shader editor_whole_shader(const mote_material_def *def, mote_shader shader,
                                mote_arena *arena);

// The text of a shader file, in `arena`, or NULL with a message.
const char *editor_read_shader(const char *path, mote_arena *arena, mote_error *error);

// EDITOR_NONE if the material gives it no value.
int editor_uniform_index(const mote_material_def *def, const char *name);

// Adds or replaces it, by its name, with these numbers in place of its own.
void editor_set_uniform_numbers(editor_history *history, int material, mote_uniform uniform,
                                const float *numbers);

#endif
