// The settings whose names, or failing that whose help, have the words that were typed.
#ifndef EDITOR_PANELS_SEARCH_H
#define EDITOR_PANELS_SEARCH_H

#include "editor/session/session.h"

void editor_show_search(editor_session *session);

// Such as "flames  /  motion  /  forces 2".
editor_text editor_caption_of(const editor_version *version, const editor_place *place);

#endif
