// The files that a version is made from, and whether they have changed on the disk.
#ifndef EDITOR_DOCUMENT_WATCH_H
#define EDITOR_DOCUMENT_WATCH_H

#include "editor/document/version.h"

typedef enum editor_file_kind {
    EDITOR_EFFECT_FILE,
    EDITOR_IMAGE_FILE,
    EDITOR_SHADER_FILE,
    EDITOR_INCLUDED_FILE
} editor_file_kind;

typedef struct editor_watched {
    const char *path;
    editor_file_kind kind;
    uint64_t stamp;     // as it was when last read or written
    uint64_t seen;      // at the last look
    uint64_t text_hash; // of a shader then
} editor_watched;

// A zeroed one is empty.
typedef struct editor_watch {
    mote_array files; // editor_watched
    mote_arena paths;
} editor_watch;

void editor_watch_clear(editor_watch *watch);

// Adds the files that are not watched yet, as they are now. `effect_path` may be empty.
void editor_watch_version(editor_watch *watch, const editor_version *version,
                          const char *effect_path);

// Whether it differs from its stamp. With `settled`, it must also be as at the last call, so that a
// save that is still going on is left to finish.
bool editor_has_changed(editor_watched *file, bool settled);

// Takes it as it is now.
void editor_restamp(editor_watched *file);

uint64_t editor_hash_text(const char *text);

#endif
