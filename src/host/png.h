// Saving pictures. These functions need no context.
#ifndef HOST_PNG_H
#define HOST_PNG_H

#include <mote/base.h>

// Turns `count` premultiplied RGBA pixels into straight ones. Additive light, which is colour with
// no alpha, gets the least alpha that can carry it, so the picture is unchanged over black.
void host_straighten_alpha(uint8_t *pixels, size_t count);

// Writes RGBA bytes, top row first, with sides of at most HOST_MAX_SIDE. On failure, whatever was
// at `path` is left as it was.
mote_result host_write_png(const char *path, const uint8_t *pixels, int width, int height,
                           mote_error *error);

#endif
