// A copy of unsaved work, kept so that the next start can offer it back after a crash or a kill.
// Each running editor has a folder of its own, which it holds a lock in.
#ifndef EDITOR_DOCUMENT_RECOVERY_H
#define EDITOR_DOCUMENT_RECOVERY_H

#include "editor/document/document.h"

typedef struct editor_recovery {
    editor_path folder; // empty if there is none
    int lock;
    uint64_t revision; // that it last tried to keep, or 0
    bool is_kept;
} editor_recovery;

// Makes a folder within `state_folder`.
mote_result editor_recovery_open(editor_recovery *recovery, const char *state_folder,
                                 mote_error *error);

// Takes over the folder of an editor that ended with unsaved work. False if there is none.
// `name` receives what its file is called.
bool editor_recovery_find(editor_recovery *left, const char *state_folder, editor_path *name);

// Lets go of the folder, and with `discard` removes it.
void editor_recovery_close(editor_recovery *recovery, bool discard);

// Writes the document if it has unsaved edits, or else removes the copy.
mote_result editor_recovery_update(editor_recovery *recovery, const editor_document *document,
                                   mote_error *error);

// Opens the file that was being edited, and then the copy as one step. If that file has changed
// since, the document has a conflict.
mote_result editor_recover(const editor_recovery *left, editor_document *document,
                           mote_error *error);

#endif
