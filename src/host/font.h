// A bitmap font, as a grid of white glyphs on a transparent background. Cell 0 is the space.
#ifndef HOST_FONT_H
#define HOST_FONT_H

#include <mote/image.h>

enum {
    HOST_CELL_WIDTH = 6, // pixels, with the gap to the next glyph
    HOST_CELL_HEIGHT = 11,
    HOST_FONT_COLUMNS = 12,
    HOST_FONT_ROWS = 8,
    HOST_FONT_BLOCK = HOST_FONT_COLUMNS * HOST_FONT_ROWS - 1, // the cell that is solid
    HOST_FONT_BYTES = HOST_FONT_COLUMNS * HOST_CELL_WIDTH * HOST_FONT_ROWS * HOST_CELL_HEIGHT * 4
};

// Fills `pixels` and returns the image that they make.
mote_image host_font_image(uint8_t pixels[HOST_FONT_BYTES]);

// The cell for one byte of UTF-8, or -1 if the byte takes no room. Outside ASCII it is that of '?'.
int host_font_cell(unsigned char byte);

#endif
