// Images in memory, and decoding them. These functions need no world and run on any thread.
#ifndef MOTE_IMAGE_H
#define MOTE_IMAGE_H

#include "base.h"

#define MOTE_MAX_IMAGE_SIDE 8192 // pixels

typedef struct mote_image {
    int width, height;
    const uint8_t *pixels; // RGBA bytes, top row first, no padding
    const char *name;      // what messages and effect files call it; may be NULL
} mote_image;

// Decodes a PNG, JPEG, BMP, TGA or uncompressed TIFF. `allocator` may be NULL; give the same one
// to mote_image_release(). Fails with MOTE_ERROR_FORMAT, _LIMIT or _MEMORY and a zeroed `image`.
MOTE_API mote_result mote_image_decode(const void *bytes, size_t size, mote_image *image,
                                       const mote_allocator *allocator, mote_error *error);

// The same for a file, whose UTF-8 path becomes the image's name. Also MOTE_ERROR_IO.
MOTE_API mote_result mote_image_load(const char *path, mote_image *image,
                                     const mote_allocator *allocator, mote_error *error);

// Makes one of the images that come with mote, such as "mote:smoke", which is also what an effect
// file calls it. docs/materials.md shows them. An unknown name is MOTE_ERROR_INVALID.
MOTE_API mote_result mote_image_built_in(const char *name, mote_image *image,
                                         const mote_allocator *allocator, mote_error *error);

// The name of each of those, counting from 0, or NULL past the last.
MOTE_API const char *mote_image_built_in_name(int index);

// Frees what the functions above made and zeroes `image`. A zeroed image is left alone.
MOTE_API void mote_image_release(mote_image *image, const mote_allocator *allocator);

#endif
