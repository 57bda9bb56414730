// The settings of a struct, with its groups and lists, laid out from the table of fields.
#ifndef EDITOR_PANELS_RECORDS_H
#define EDITOR_PANELS_RECORDS_H

#include "editor/session/session.h"

editor_setting editor_setting_at(const editor_session *session, const editor_place *place,
                                 const mote_field *field);
bool editor_is_shown(const editor_session *session, const editor_setting *setting);
// Whether the setting that is to be brought into view is at or below `place`.
bool editor_holds_sought(const editor_session *session, const editor_place *place);

void editor_show_record(editor_session *session, const editor_place *place);
// Of any type. The first leaves out one that does not apply.
void editor_show_field(editor_session *session, const editor_place *place, const mote_field *field);
void editor_show_any(editor_session *session, const editor_setting *setting);

#endif
