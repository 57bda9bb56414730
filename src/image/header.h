// An image file's format and size, read without allocating anything.
#ifndef MOTE_IMAGE_HEADER_H
#define MOTE_IMAGE_HEADER_H

#include <mote/image.h>

typedef enum mote_image_format {
    MOTE_IMAGE_PNG,
    MOTE_IMAGE_JPEG,
    MOTE_IMAGE_BMP,
    MOTE_IMAGE_TGA,
    MOTE_IMAGE_TIFF
} mote_image_format;

typedef struct mote_image_header {
    mote_image_format format;
    const char *format_name;
    int width, height; // 1 to MOTE_MAX_IMAGE_SIDE
} mote_image_header;

// Fails with MOTE_ERROR_LIMIT, or with MOTE_ERROR_FORMAT, as it does for a file too short to hold
// the pixels that it claims.
mote_result mote_image_measure(const void *bytes, size_t size, mote_image_header *header,
                               mote_error *error);

#endif
