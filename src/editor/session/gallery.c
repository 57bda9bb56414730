#include "editor/session/gallery.h"

#include "base/maths.h"
#include "cli/capture.h"
#include "editor/document/paths.h"

#include <math.h>
#include <stdlib.h>

void editor_gallery_open(editor_gallery *gallery, const char *data_folder) {
    static const char *const folders[EDITOR_SHELVES][2] = {
        {"templates", "Templates"}, {"effects", "Gallery"}, {"looks", "Looks"}};
    for (int i = 0; i < EDITOR_SHELVES; i++) {
        editor_shelf *shelf = &gallery->shelves[i];
        shelf->title = folders[i][1];
        cli_files_find_effects(&shelf->files, editor_join(data_folder, folders[i][0]).chars, NULL);
        shelf->count = mote_min_int((int)shelf->files.files.count, EDITOR_MOST_ON_A_SHELF);
    }
}

void editor_gallery_close(editor_gallery *gallery) {
    for (int i = 0; i < EDITOR_SHELVES; i++) {
        cli_files_clear(&gallery->shelves[i].files);
    }
}

bool editor_draw_wanted_thumbnail(editor_gallery *gallery, editor_canvas *canvas) {
    editor_shelf *shelf = gallery->wanted_shelf;
    const int index = gallery->wanted;
    const int width = gallery->width;
    const int height = gallery->height;
    if (!shelf) {
        return false;
    }
    gallery->wanted_shelf = NULL;
    const cli_options options = {.at = -1,
                                 .hz = 30,
                                 .circle = -1,
                                 .width = width,
                                 .height = height,
                                 .background = {16 / 255.0F, 18 / 255.0F, 24 / 255.0F, 1},
                                 .ground_y = NAN,
                                 .fps = 30};
    shelf->tried[index] = true;
    mote_error error;
    cli_capture capture = {0};
    cli_canvas picture = {0};
    if (editor_canvas_bind(canvas, width, height, false, &error) == MOTE_OK &&
        cli_canvas_create(&picture, width, height, &error) == MOTE_OK &&
        cli_capture_open(&capture, &options, cli_files_path(&shelf->files, (size_t)index),
                         &canvas->graphics, &error) == MOTE_OK &&
        cli_capture_frame(&capture, 0, &picture, 0, 0, &error) == MOTE_OK) {
        const mote_image image = {.width = width, .height = height, .pixels = picture.pixels};
        shelf->pictures[index] = editor_upload(&canvas->gl, &image);
    }
    cli_capture_close(&capture);
    free(picture.pixels);
    return true;
}
