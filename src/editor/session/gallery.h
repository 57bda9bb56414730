// The templates and sample effects that a new effect can start from, with a picture of each.
#ifndef EDITOR_SESSION_GALLERY_H
#define EDITOR_SESSION_GALLERY_H

#include "cli/disk.h"
#include "editor/session/canvas.h"

enum { EDITOR_SHELVES = 3, EDITOR_MOST_ON_A_SHELF = 64 };

typedef struct editor_shelf {
    const char *title;
    cli_files files;
    int count;
    unsigned pictures[EDITOR_MOST_ON_A_SHELF]; // GL textures; 0 for none
    bool tried[EDITOR_MOST_ON_A_SHELF];
} editor_shelf;

typedef struct editor_gallery {
    editor_shelf shelves[EDITOR_SHELVES];
    // The picture to draw next, and its size in pixels.
    editor_shelf *wanted_shelf;
    int wanted, width, height;
} editor_gallery;

void editor_gallery_open(editor_gallery *gallery, const char *data_folder);
void editor_gallery_close(editor_gallery *gallery);

// That can take a while. False if none is wanted.
bool editor_draw_wanted_thumbnail(editor_gallery *gallery, editor_canvas *canvas);

#endif
