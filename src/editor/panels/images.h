// A material's images: choosing them, seeing their frames, and finding a missing one.
#ifndef EDITOR_PANELS_IMAGES_H
#define EDITOR_PANELS_IMAGES_H

#include "editor/document/images.h"
#include "editor/panels/row.h"

void editor_show_images(const editor_row *row);
void editor_show_image(const editor_row *row);

// One image, which may be NULL. Returns whether the user asked to remove it.
bool editor_image_field(editor_session *session, ui_rect rect, const editor_image_slot *slot,
                        const mote_image *image);

#endif
