// What is wrong with a version, and what `mote check` would warn of, each tied to its setting.
#ifndef EDITOR_DOCUMENT_PROBLEMS_H
#define EDITOR_DOCUMENT_PROBLEMS_H

#include "editor/document/preview.h"

typedef struct editor_problem {
    editor_place place;
    const mote_field *field; // NULL if it is about the whole struct
    bool is_error;
    char message[512]; // less the setting's path
} editor_problem;

// Replaces `problems`, an array of editor_problem. `preview` has just been given the version.
void editor_find_problems(const editor_version *version, const editor_preview *preview,
                          mote_array *problems);

MOTE_PRINTF(5, 6)
void editor_add_problem(mote_array *problems, const editor_place *place, const mote_field *field,
                        bool is_error, const char *format, ...);

#endif
