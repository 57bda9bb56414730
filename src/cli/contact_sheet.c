#include "cli/contact_sheet.h"

#include "cli/capture.h"
#include "cli/disk.h"
#include "cli/report.h"
#include "host/font.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { LABEL_HEIGHT = 32, LABEL_ZOOM = 2 }; // pixels; and pixels to one of the font's

typedef struct contact_sheet {
    const cli_options *options;
    cli_files effects;
    int columns;
    cli_canvas canvas;
    cli_graphics graphics;
    uint8_t font[HOST_FONT_BYTES];
    int failures;
} contact_sheet;

static void fill(const cli_canvas *canvas, int left, int top, int width, int height,
                 mote_color color) {
    const uint8_t bytes[4] = {(uint8_t)lroundf(color.r * 255), (uint8_t)lroundf(color.g * 255),
                              (uint8_t)lroundf(color.b * 255), (uint8_t)lroundf(color.a * 255)};
    for (int y = top; y < top + height; y++) {
        for (int x = left; x < left + width; x++) {
            memcpy(cli_canvas_pixel(canvas, x, y), bytes, 4);
        }
    }
}

static void draw_glyph(const contact_sheet *sheet, int cell, int left, int top, int zoom,
                       mote_color color) {
    for (int y = 0; y < HOST_CELL_HEIGHT; y++) {
        for (int x = 0; x < HOST_CELL_WIDTH; x++) {
            int column = cell % HOST_FONT_COLUMNS * HOST_CELL_WIDTH + x;
            int row = cell / HOST_FONT_COLUMNS * HOST_CELL_HEIGHT + y;
            if (sheet->font[(row * HOST_FONT_COLUMNS * HOST_CELL_WIDTH + column) * 4 + 3] > 0) {
                fill(&sheet->canvas, left + x * zoom, top + y * zoom, zoom, zoom, color);
            }
        }
    }
}

// Centres `length` bytes of text in a label's room. Text that is too long is drawn smaller, and
// then loses its start, since the end of a path says most.
static void draw_label(const contact_sheet *sheet, const char *text, size_t length, int left,
                       int top, mote_color color) {
    int count = 0;
    for (size_t i = 0; i < length; i++) {
        count += host_font_cell((unsigned char)text[i]) >= 0;
    }
    int width = sheet->options->width;
    int room = width / HOST_CELL_WIDTH - 2; // in small glyphs, with a gap to the neighbours
    int zoom = count * LABEL_ZOOM <= room ? LABEL_ZOOM : 1;
    int skipped = count > room ? count - room : 0;
    int x = left + (width - (count - skipped) * HOST_CELL_WIDTH * zoom) / 2;
    int y = top + (LABEL_HEIGHT - HOST_CELL_HEIGHT * zoom) / 2;
    for (size_t i = 0; i < length; i++) {
        int cell = host_font_cell((unsigned char)text[i]);
        if (cell >= 0 && skipped-- <= 0) {
            draw_glyph(sheet, cell, x, y, zoom, color);
            x += HOST_CELL_WIDTH * zoom;
        }
    }
}

static mote_color label_color(mote_color background) {
    if (background.a < 1) {
        return (mote_color){0.5F, 0.5F, 0.5F, 1}; // legible over light and dark
    }
    bool light = 0.3F * background.r + 0.6F * background.g + 0.1F * background.b > 0.5F;
    return light ? (mote_color){0.1F, 0.1F, 0.1F, 1} : (mote_color){0.8F, 0.8F, 0.85F, 1};
}

static void draw_cell(contact_sheet *sheet, int index) {
    const cli_options *options = sheet->options;
    const char *path = cli_files_path(&sheet->effects, (size_t)index);
    int left = index % sheet->columns * options->width;
    int top = index / sheet->columns * (options->height + LABEL_HEIGHT);
    cli_capture capture;
    mote_error error = {0};
    if (cli_capture_open(&capture, options, path, &sheet->graphics, &error) != MOTE_OK ||
        cli_capture_frame(&capture, 0, &sheet->canvas, left, top, &error) != MOTE_OK) {
        cli_report(&error);
        sheet->failures++;
        int middle = options->height > LABEL_HEIGHT ? (options->height - LABEL_HEIGHT) / 2 : 0;
        draw_label(sheet, "failed", strlen("failed"), left, top + middle,
                   (mote_color){1, 0.4F, 0.4F, 1});
    }
    cli_capture_close(&capture);

    const char *name = path + strlen(options->files[0]);
    name += name[0] == '/';
    size_t length = strlen(name) - (cli_ends_with(name, ".mote.json") ? strlen(".mote.json") : 0);
    draw_label(sheet, name, length, left, top + options->height, label_color(options->background));
}

static mote_result draw_sheet(contact_sheet *sheet, mote_error *error) {
    const cli_options *options = sheet->options;
    if (cli_files_find_effects(&sheet->effects, options->files[0], error) != MOTE_OK) {
        return error->code;
    }
    int count = (int)sheet->effects.files.count;
    sheet->columns = options->sheet_columns > 0 ? options->sheet_columns : (int)ceil(sqrt(count));
    int64_t rows = (count + sheet->columns - 1) / sheet->columns;
    if (cli_canvas_create(&sheet->canvas, (int64_t)sheet->columns * options->width,
                          rows * (options->height + LABEL_HEIGHT), error) != MOTE_OK ||
        cli_capture_need_graphics(&sheet->graphics, options, error) != MOTE_OK) {
        return error->code;
    }
    host_font_image(sheet->font);
    fill(&sheet->canvas, 0, 0, sheet->canvas.width, sheet->canvas.height, options->background);
    for (int i = 0; i < count; i++) {
        draw_cell(sheet, i);
    }
    return cli_canvas_save(&sheet->canvas, options->output, error);
}

int cli_render_contact_sheet(const cli_options *options) {
    contact_sheet sheet = {.options = options};
    mote_error error = {0};
    mote_result result = draw_sheet(&sheet, &error);
    cli_graphics_close(&sheet.graphics);
    cli_files_clear(&sheet.effects);
    free(sheet.canvas.pixels);
    if (result != MOTE_OK) {
        cli_report(&error);
        return result == MOTE_ERROR_LIMIT ? CLI_EXIT_WRONG_CALL : CLI_EXIT_FAILED;
    }
    return sheet.failures == 0 ? CLI_EXIT_OK : CLI_EXIT_FAILED;
}
