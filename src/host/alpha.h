// Premultiplied alpha, as GL draws it, to straight alpha, as PNG stores it.
#ifndef HOST_ALPHA_H
#define HOST_ALPHA_H

#include <stddef.h>
#include <stdint.h>

// Converts `count` RGBA pixels in place. Additive light, which is colour with no alpha, gets the
// least alpha that can carry it, so the picture is unchanged over black.
void host_straighten_alpha(uint8_t *pixels, size_t count);

#endif
