// Edits of the list of materials, and of their images, shaders and uniforms.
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

// ---- Images ----

// Reads a file, or makes a built-in image, into the open step or a new one. A failure changes
// nothing.
mote_result editor_load_image(editor_history *history, const char *path, mote_image *image,
                              mote_error *error);

// Where in a material an image goes.
typedef struct editor_image_slot {
    editor_place place;
    const mote_field *field;
    int index;     // among several images; their count adds one
    char name[80]; // among textures
} editor_image_slot;

// `image` must be the history's.
void editor_put_image(editor_history *history, const editor_image_slot *slot, mote_image image);
// NULL if the slot is empty.
const mote_image *editor_image_in(const editor_version *version, const editor_image_slot *slot);
// A material's first image.
editor_image_slot editor_main_image_slot(int material);

// Puts `image` wherever the materials have one named `path`.
void editor_replace_image(editor_history *history, const char *path, mote_image image);

// Those of a field of any type, in the struct `owner`. A single one counts even with no pixels.
int editor_count_images(const mote_field *field, const void *owner);
const mote_image *editor_image_at(const mote_field *field, const void *owner, int index);

// Calls `visit` with each of a material's images, masks and textures.
void editor_each_image(const mote_material_def *def, void (*visit)(void *user, const mote_image *),
                       void *user);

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
