// Text over the picture, in a fixed-width bitmap font, drawn with the sprite batch.
#ifndef HOST_TEXT_H
#define HOST_TEXT_H

#include "host/host.h"

typedef struct host_text host_text;

typedef enum host_anchor {
    HOST_TOP_LEFT,
    HOST_TOP_RIGHT,
    HOST_BOTTOM_LEFT,
    HOST_BOTTOM_RIGHT,
    HOST_CENTER
} host_anchor;

// The host's context must be current for all three calls. Returns NULL on failure.
host_text *host_text_create(host_context *host, mote_error *error);
// NULL is ignored.
void host_text_destroy(host_text *text);

// Draws UTF-8 `string` now, on a dark panel. Lines end at '\n' and wrap at the target's edge, and
// those past its bottom are left out. Characters outside ASCII show as '?'.
void host_text_draw(host_text *text, host_anchor anchor, mote_color color, const char *string);

#endif
