// The row of one setting, of any type but a group or a list.
#ifndef EDITOR_PANELS_SETTING_H
#define EDITOR_PANELS_SETTING_H

#include "editor/session/session.h"

void editor_show_setting(editor_session *session, const editor_setting *setting);

#endif
