// The uniforms that a material's shaders declare. They are read from the text, so that they are
// known even while it does not compile.
#ifndef EDITOR_DOCUMENT_DECLARATIONS_H
#define EDITOR_DOCUMENT_DECLARATIONS_H

#include <mote/material.h>

typedef struct editor_declaration {
    char name[64];
    int numbers; // 0 for a sampler2D
    bool is_whole;
} editor_declaration;

typedef struct editor_declarations {
    editor_declaration items[MOTE_MAX_UNIFORMS + MOTE_MAX_TEXTURES];
    int count;
} editor_declarations;

// Macros are not expanded, and types that a file cannot give a value for are left out.
void editor_find_declarations(const mote_material_def *def, editor_declarations *found);

// The zeros that it has until it is set. A vec3 or vec4 that is named like a colour is one.
mote_uniform editor_unset_uniform(const editor_declaration *declared);

#endif
