// The frame of one setting in the inspector: its label, its help, the mark that it has been
// changed, its menu and its problems.
#ifndef EDITOR_PANELS_ROW_H
#define EDITOR_PANELS_ROW_H

#include "editor/session/session.h"
#include "editor/ui/widgets.h"

typedef struct editor_row {
    editor_session *session;
    editor_setting setting;
    mote_scope scope;
    bool is_changed; // from its default
    ui_rect box;     // for the value
    ui_rect more;    // of the button that opens its menu
} editor_row;

// "Max particles" for "max_particles".
editor_text editor_label_of(const char *name);

// The first condition that fails, of the setting or of what it is in; or NULL.
const mote_condition *editor_unmet(const editor_version *version, const editor_setting *setting);
bool editor_is_changed(const editor_version *version, const editor_setting *setting);
// Whether a problem is about this setting, or anything within it.
const editor_problem *editor_problem_within(const editor_session *session,
                                            const editor_setting *setting);

editor_row editor_begin_row(editor_session *session, const editor_setting *setting);
void editor_end_row(const editor_row *row);

// Sets the setting to this value of its type.
void editor_row_set(const editor_row *row, const void *value);

// A further line under a row. Returns the room beside its label, which ends under the menu button.
ui_rect editor_detail(const char *label, const char *help);
// The whole width, indented as those are.
ui_rect editor_detail_area(float height);

// A line that opens and closes. `rest` receives the room at its right, for buttons; `extra` is how
// much that is. Returns whether it is open.
bool editor_fold(const char *name, const char *title, const char *help, bool at_first, float extra,
                 ui_rect *rest);

// `field` may be NULL, for those of the struct itself.
void editor_show_problems(const editor_session *session, const editor_place *place,
                          const mote_field *field);

#endif
