#include "host/text.h"

#include "base/error.h"
#include "host/font.h"

#include <mote/gl.h>

#include <math.h>
#include <stdlib.h>

enum {
    MAX_GLYPHS = 16384,
    MARGIN = 4,  // font pixels from the target's edge to the panel
    PADDING = 4, // and from the panel's edge to the text
};

typedef struct glyph {
    int cell, column, row;
} glyph;

struct host_text {
    host_context *host;
    mote_gl *renderer; // its own, so that text never shows in the counters of the program's
    mote_sprite_batch *batch;

    glyph glyphs[MAX_GLYPHS];
    int glyph_count, columns, rows;
    float sprites[MAX_GLYPHS + 1][MOTE_SPRITE_FLOATS]; // the panel, then the glyphs
    uint32_t colors[MAX_GLYPHS + 1];
};

static bool create_batch(host_text *text) {
    uint8_t pixels[HOST_FONT_BYTES];
    const mote_image font = host_font_image(pixels);
    text->batch = mote_sprite_batch_create(text->renderer);
    return text->batch &&
           mote_sprite_batch_set_filter(text->batch, MOTE_FILTER_NEAREST) == MOTE_OK &&
           mote_sprite_batch_set_texture(text->batch, &font, HOST_FONT_COLUMNS, HOST_FONT_ROWS) ==
               MOTE_OK;
}

host_text *host_text_create(host_context *host, mote_error *error) {
    host_text *text = calloc(1, sizeof *text);
    if (!text) {
        mote_fail(error, MOTE_ERROR_MEMORY, "out of memory for text");
        return NULL;
    }
    const mote_gl_def def = mote_default_gl(host_get_loader(host));
    text->host = host;
    text->renderer = mote_gl_create(&def, error);
    if (text->renderer && create_batch(text)) {
        return text;
    }
    if (text->renderer && error) {
        *error = *mote_gl_error(text->renderer);
    }
    host_text_destroy(text);
    return NULL;
}

void host_text_destroy(host_text *text) {
    if (text) {
        mote_gl_destroy(text->renderer);
        free(text);
    }
}

static void lay_out(host_text *text, const char *string, int max_columns, int max_rows) {
    int column = 0;
    int row = 0;
    text->glyph_count = text->columns = text->rows = 0;
    for (; *string && text->glyph_count < MAX_GLYPHS; string++) {
        const int cell = host_font_cell((unsigned char)*string);
        if (cell < 0) {
            continue;
        }
        if (*string == '\n' || column >= max_columns) {
            column = 0;
            row++;
        }
        if (row >= max_rows) {
            return;
        }
        if (*string != '\n') {
            text->glyphs[text->glyph_count++] = (glyph){cell, column++, row};
            text->columns = column > text->columns ? column : text->columns;
            text->rows = row + 1;
        }
    }
}

static uint32_t channel(float value) {
    return (uint32_t)(fminf(fmaxf(value, 0.0F), 1.0F) * 255.0F + 0.5F);
}

typedef struct rectangle {
    int left, top, width, height;
} rectangle;

static void set_sprite(host_text *text, int index, rectangle place, int cell, mote_color color) {
    float *sprite = text->sprites[index];
    sprite[0] = (float)place.left + (float)place.width / 2.0F;
    sprite[1] = -((float)place.top + (float)place.height / 2.0F);
    sprite[2] = 0.0F;
    sprite[3] = (float)place.width;
    sprite[4] = (float)place.height * HOST_CELL_WIDTH / HOST_CELL_HEIGHT;
    sprite[5] = color.a;
    sprite[6] = (float)cell;
    text->colors[index] = channel(color.r) << 16 | channel(color.g) << 8 | channel(color.b);
}

static rectangle place_panel(const host_text *text, host_anchor anchor, int width, int height) {
    rectangle panel = {MARGIN, MARGIN, text->columns * HOST_CELL_WIDTH + 2 * PADDING,
                       text->rows * HOST_CELL_HEIGHT + 2 * PADDING};
    if (anchor == HOST_TOP_RIGHT || anchor == HOST_BOTTOM_RIGHT) {
        panel.left = width - MARGIN - panel.width;
    }
    if (anchor == HOST_BOTTOM_LEFT || anchor == HOST_BOTTOM_RIGHT) {
        panel.top = height - MARGIN - panel.height;
    }
    if (anchor == HOST_CENTER) {
        panel.left = (width - panel.width) / 2;
        panel.top = (height - panel.height) / 2;
    }
    return panel;
}

void host_text_draw(host_text *text, host_anchor anchor, mote_color color, const char *string) {
    // All is measured in font pixels, each a whole number of the target's so that it stays sharp.
    const int zoom = 1 + (host_height(text->host) - 100) / 500;
    const float width = (float)host_width(text->host) / (float)zoom;
    const float height = (float)host_height(text->host) / (float)zoom;
    const int border = 2 * (MARGIN + PADDING);
    lay_out(text, string, ((int)width - border) / HOST_CELL_WIDTH,
            ((int)height - border) / HOST_CELL_HEIGHT);
    if (text->glyph_count == 0) {
        return;
    }

    const rectangle panel = place_panel(text, anchor, (int)width, (int)height);
    set_sprite(text, 0, panel, HOST_FONT_BLOCK, (mote_color){0.02F, 0.02F, 0.04F, 0.72F * color.a});
    for (int i = 0; i < text->glyph_count; i++) {
        const glyph *at = &text->glyphs[i];
        const rectangle place = {panel.left + PADDING + at->column * HOST_CELL_WIDTH,
                                 panel.top + PADDING + at->row * HOST_CELL_HEIGHT, HOST_CELL_WIDTH,
                                 HOST_CELL_HEIGHT};
        set_sprite(text, i + 1, place, at->cell, color);
    }
    const mote_camera camera = mote_camera_2d(0.0F, width, -height, 0.0F);
    if (mote_sprite_batch_set_data(text->batch, (const float *)text->sprites, text->colors,
                                   text->glyph_count + 1, NULL) == MOTE_OK) {
        mote_sprite_batch_draw(text->batch, &camera);
    }
}
