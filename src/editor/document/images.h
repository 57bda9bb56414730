// Edits of images, which materials have and so do layers' shapes.
#ifndef EDITOR_DOCUMENT_IMAGES_H
#define EDITOR_DOCUMENT_IMAGES_H

#include "editor/document/history.h"

// Reads a file, or makes a built-in image, into the open step or a new one. A failure changes
// nothing.
mote_result editor_load_image(editor_history *history, const char *path, mote_image *image,
                              mote_error *error);

// Where an image goes.
typedef struct editor_image_slot {
    editor_place place;
    const mote_field *field;
    int index;     // among several images; their count adds one
    char name[80]; // among textures
} editor_image_slot;

// `image` must be the history's.
void editor_put_image(editor_history *history, const editor_image_slot *slot, mote_image image);
// NULL if the slot is empty.
const mote_image *editor_image_in(const editor_version *version, const editor_image_slot *slot);
// A material's first image.
editor_image_slot editor_main_image_slot(int material);

// Puts `image` wherever there is one named `path`.
void editor_replace_image(editor_history *history, const char *path, mote_image image);

// Those of a field of any type, in the struct `owner`. A single one counts even with no pixels.
int editor_count_images(const mote_field *field, const void *owner);
const mote_image *editor_image_at(const mote_field *field, const void *owner, int index);

// Calls `visit` with each image that has pixels: in one struct, or in the whole version.
void editor_each_image_in(const mote_record *record, const void *owner,
                          void (*visit)(void *user, const mote_image *), void *user);
void editor_each_image(const editor_version *version, void (*visit)(void *user, const mote_image *),
                       void *user);

#endif
