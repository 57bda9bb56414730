// Writing images as PNG. The same pixels always give the same bytes.
#ifndef MOTE_IMAGE_PNG_H
#define MOTE_IMAGE_PNG_H

#include "base/file.h"

#include <mote/image.h>

#define MOTE_MAX_PNG_SIDE 16384 // pixels; sprite sheets may be larger than what mote decodes

// Fails with MOTE_ERROR_INVALID, _LIMIT or _MEMORY and a zeroed `png`.
mote_result mote_png_encode(const mote_image *image, mote_bytes *png,
                            const mote_allocator *allocator, mote_error *error);

// The same to a file, through mote_file_write(). Also MOTE_ERROR_IO.
mote_result mote_png_save(const mote_image *image, const char *path,
                          const mote_allocator *allocator, mote_error *error);

#endif
