// An effect that is being edited, and its file: opening, saving, and changes made from outside.
#ifndef EDITOR_DOCUMENT_DOCUMENT_H
#define EDITOR_DOCUMENT_DOCUMENT_H

#include "base/file.h"
#include "editor/document/format.h"
#include "editor/document/paths.h"
#include "editor/document/watch.h"

// A zeroed document is closed.
typedef struct editor_document {
    editor_history history;
    editor_path path;   // that it is saved at; empty until it has one
    editor_path origin; // that it was opened from, which may be a template or another engine's file
    uint64_t saved_revision;
    char warnings[4096]; // of the latest read, a line each

    // The file as it was last read, and what the editor would have written in its place. While the
    // two mean the same, the file keeps its bytes.
    mote_bytes original;
    mote_array original_as_written;
    editor_file_facts facts;

    uint64_t disk_hash; // of the bytes at `path`, when they were last read or written
    bool has_conflict;  // they have changed since, and so has the document
    editor_watch watch;
} editor_document;

// Drops the history and opens any file that mote reads. A template, like another engine's file, is
// never saved over; `template_folder` is NULL for any other. A failure changes nothing.
mote_result editor_open(editor_document *document, const char *path, const char *template_folder,
                        mote_error *error);
// The same for the text of a template.
mote_result editor_open_text(editor_document *document, const char *text, const char *name,
                             mote_error *error);
void editor_close(editor_document *document);

static inline bool editor_is_open(const editor_document *document) {
    return document->history.steps.count > 0;
}

bool editor_is_modified(const editor_document *document);

// Takes the file on the disk as one more step, so that undo brings back what was here.
mote_result editor_reload(editor_document *document, mote_error *error);
// Leaves the disk's version to be written over by the next save.
void editor_keep_own(editor_document *document);

typedef enum editor_saved {
    EDITOR_SAVED,
    EDITOR_SAVE_FAILED,    // see the error; nothing that existed has been harmed
    EDITOR_SAVE_CONFLICTS, // the file has changed outside: reload, or keep the document's own
    EDITOR_SAVE_DROPS_COMMENTS
} editor_saved;

// With `drop_comments`, a file that has comments is first copied to editor_backup_path(). Saving
// to the document's own path also writes the shader files that have been edited; elsewhere, their
// text goes into the effect file, so that the first effect stays as it was.
editor_saved editor_save(editor_document *document, const char *path, bool drop_comments,
                         mote_error *error);
// A name beside the file that is free.
editor_path editor_backup_path(const char *path);

typedef enum editor_outside {
    EDITOR_UNCHANGED,
    EDITOR_TAKEN_UP,
    EDITOR_UNREADABLE, // see the error; the document is as it was
    EDITOR_CONFLICT
} editor_outside;

// Looks for changes to the effect's file, images and shaders, and takes up each that does not
// clash with an unsaved edit. A file counts once it has been the same for two calls.
editor_outside editor_look_outside(editor_document *document, mote_error *error);

#endif
