#include "image/png.h"

#include "base/error.h"
#include "image/scratch.h"
#include "image/stb.h"

#include <limits.h>
#include <string.h>

typedef struct encoding {
    const mote_image *image;
    mote_bytes *png;
    const mote_allocator *allocator;
} encoding;

static mote_result run_encoding(void *context) {
    const encoding *job = context;
    size_t size = 0;
    const uint8_t *bytes = mote_stb_encode_png(job->image, &size);
    if (!bytes || !mote_bytes_allocate(job->png, size, job->allocator)) {
        return MOTE_ERROR_MEMORY;
    }
    memcpy(job->png->data, bytes, size);
    return MOTE_OK;
}

mote_result mote_png_encode(const mote_image *image, mote_bytes *png,
                            const mote_allocator *allocator, mote_error *error) {
    *png = (mote_bytes){0};
    if (!image->pixels || image->width < 1 || image->height < 1) {
        return mote_fail(error, MOTE_ERROR_INVALID, "the image has no pixels");
    }
    if (image->width > MOTE_MAX_PNG_SIDE || image->height > MOTE_MAX_PNG_SIDE) {
        return mote_fail(error, MOTE_ERROR_LIMIT,
                         "a PNG of %d by %d pixels is past the limit of %d a side", image->width,
                         image->height, MOTE_MAX_PNG_SIDE);
    }
    encoding job = {image, png, allocator};
    // stb doubles its buffer in an int.
    if (mote_scratch_run(allocator, (size_t)INT_MAX / 4 * 3, run_encoding, &job) != MOTE_OK) {
        return mote_fail(error, MOTE_ERROR_MEMORY, "out of memory for a PNG of %d by %d pixels",
                         image->width, image->height);
    }
    return MOTE_OK;
}

mote_result mote_png_save(const mote_image *image, const char *path,
                          const mote_allocator *allocator, mote_error *error) {
    mote_bytes png;
    mote_result result = mote_png_encode(image, &png, allocator, error);
    if (result == MOTE_OK) {
        result = mote_file_write(path, png.data, png.size, error);
        mote_bytes_release(&png, allocator);
    }
    return result;
}
