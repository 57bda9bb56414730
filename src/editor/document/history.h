// Every version of an effect since it was opened, for undo and redo. An edit copies only the arrays
// on the way to what it changes, so a step costs a few kilobytes, however large the images are.
#ifndef EDITOR_DOCUMENT_HISTORY_H
#define EDITOR_DOCUMENT_HISTORY_H

#include "editor/document/version.h"

// A zeroed history is empty, and its first edit starts from an effect with no layers.
typedef struct editor_history {
    mote_array steps; // editor_step *
    size_t current;
    bool is_open;     // the current step takes further edits
    mote_array owned; // void *: the arrays that only the open step has, and may write to
    uint64_t clock;   // the latest revision or layer id that was given out
} editor_history;

// Drops every step. Revisions are not used again.
void editor_history_clear(editor_history *history);

// The history must not be empty. What it points at stays readable while edits are made.
const editor_version *editor_now(const editor_history *history);

// As editor_walk(), but `visit` may make edits.
void editor_walk_history(const editor_history *history, const editor_place *place,
                         bool (*visit)(void *user, const editor_setting *setting), void *user);

// Edits join one step, named after the first, until this ends it. That makes a drag one step.
void editor_end_step(editor_history *history);
// Lets the step that was made last take further edits again.
void editor_resume_step(editor_history *history);

// The name of the step that each would take back or take again, or NULL if there is none.
const char *editor_undo_name(const editor_history *history);
const char *editor_redo_name(const editor_history *history);
bool editor_undo(editor_history *history);
bool editor_redo(editor_history *history);

// ---- Making an edit. Each result may be written to until the step ends. ----

// The version itself, but not what it points at.
editor_version *editor_begin(editor_history *history, const char *name);

// The struct at `place`, likewise.
void *editor_change(editor_history *history, const editor_place *place, const char *name);

// The items of one of that struct's arrays.
void *editor_change_items(editor_history *history, const editor_place *place,
                          const mote_field *field);

// Memory that lasts as long as the step, which must be open.
mote_arena *editor_step_arena(editor_history *history);
// A copy in that, or NULL for no bytes.
void *editor_keep(editor_history *history, const void *bytes, size_t size);
const char *editor_keep_text(editor_history *history, const char *text);

// Call this after copying a struct within the version, as the two then share their arrays.
void editor_note_sharing(editor_history *history);

static inline uint32_t editor_new_layer_id(editor_history *history) {
    return (uint32_t)++history->clock;
}

#endif
