// The commands that open and save, and the questions that they ask on the way.
#ifndef EDITOR_SESSION_FILES_H
#define EDITOR_SESSION_FILES_H

#include "editor/session/session.h"

// Asks first if there are unsaved edits. `path` is ignored for quitting.
void editor_leave(editor_session *session, editor_leaving how, const char *path);
// Goes on with that, whether or not the edits were saved.
void editor_finish_leaving(editor_session *session);
// Closes the dialog, and gives up whatever waited on it.
void editor_cancel(editor_session *session);

// Starts a plain effect that will be saved at `path`.
void editor_start_file(editor_session *session, const char *path);

// Asks for a name if the document has none.
void editor_save_document(editor_session *session);
void editor_save_to(editor_session *session, const char *path, bool drop_comments);

// Has the user choose a file. `slot` may be NULL if the purpose needs none.
void editor_ask_for_file(editor_session *session, editor_purpose purpose,
                         const editor_image_slot *slot);
// The answer. Writing over a file is asked about, unless it is `confirmed`.
void editor_take_file(editor_session *session, const char *path, bool confirmed);

// Asks about the unsaved work of an editor that was killed, if there is any.
void editor_offer_recovery(editor_session *session);
void editor_answer_recovery(editor_session *session, bool recover);

void editor_answer_conflict(editor_session *session, bool reload);

// Keeps the copy of unsaved work, and takes up changes from outside. Returns whether there is
// something new to show.
bool editor_tend_files(editor_session *session);

void editor_keep_preferences(editor_session *session);
void editor_keep_unsaved_work(editor_session *session);

#endif
