// What the drawer shows under the transport. Each fills the rest of the panel.
#ifndef EDITOR_PANELS_TABS_H
#define EDITOR_PANELS_TABS_H

#include "editor/session/session.h"

void editor_show_timeline(editor_session *session);
void editor_show_shader(editor_session *session);
void editor_show_costs(editor_session *session);
void editor_show_problem_list(editor_session *session);

// With the warnings of the file's last read.
int editor_count_problems(const editor_session *session);

#endif
