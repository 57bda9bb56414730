// Small effects whose pixels follow from geometry, for `mote doctor`.
#ifndef CLI_KNOWN_PICTURES_H
#define CLI_KNOWN_PICTURES_H

#include <stdint.h>

// Each is drawn over black after a second, with the origin in the middle and a unit to a pixel.
enum { CLI_KNOWN_SIDE = 64 };

typedef struct cli_known_pixel {
    int x, y; // from the origin, with y up
    uint8_t color[3];
} cli_known_pixel;

typedef struct cli_known_picture {
    const char *name;
    const char *effect; // the text of a file
    cli_known_pixel pixels[3];
} cli_known_picture;

extern const cli_known_picture cli_known_pictures[]; // ends with a NULL name

#endif
