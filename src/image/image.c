#include <mote/image.h>

#include "base/error.h"
#include "base/file.h"
#include "base/memory.h"
#include "image/built_in.h"
#include "image/header.h"
#include "image/scratch.h"
#include "image/stb.h"
#include "image/tiff.h"

#include <string.h>

// The largest image, uncompressed, with room for its headers.
#define MAX_FILE_BYTES ((size_t)288 << 20)

// An image is one allocation: this, the pixels, then the name. Its size is kept here so that the
// caller may rename the image before releasing it.
typedef struct prefix {
    size_t allocated;
    uint8_t padding[64 - sizeof(size_t)];
} prefix;

typedef struct decoding {
    const uint8_t *bytes;
    size_t size;
    mote_image_header header;
    bool cut_off;
    const char *name;
    mote_image *image;
    const mote_allocator *allocator;
} decoding;

static size_t pixel_bytes(const mote_image_header *header) {
    return (size_t)header->width * (size_t)header->height * 4;
}

// Fills in the image except for its pixels, which it returns.
static uint8_t *allocate_image(const decoding *job) {
    size_t name_bytes = job->name ? strlen(job->name) + 1 : 0;
    size_t allocated = sizeof(prefix) + pixel_bytes(&job->header) + name_bytes;
    prefix *start = mote_allocate(job->allocator, allocated);
    if (!start) {
        return NULL;
    }
    start->allocated = allocated;
    uint8_t *pixels = (uint8_t *)(start + 1);
    *job->image = (mote_image){job->header.width, job->header.height, pixels, NULL};
    if (job->name) {
        job->image->name = memcpy(pixels + pixel_bytes(&job->header), job->name, name_bytes);
    }
    return pixels;
}

static mote_result decode_with_stb(void *context) {
    decoding *job = context;
    int width = 0;
    int height = 0;
    const uint8_t *decoded = mote_stb_decode(job->bytes, job->size, &width, &height, &job->cut_off);
    if (!decoded || width != job->header.width || height != job->header.height) {
        return MOTE_ERROR_FORMAT;
    }
    uint8_t *pixels = allocate_image(job);
    if (!pixels) {
        return MOTE_ERROR_MEMORY;
    }
    memcpy(pixels, decoded, pixel_bytes(&job->header));
    return MOTE_OK;
}

static mote_result decode_pixels(decoding *job, mote_error *error) {
    if (job->header.format == MOTE_IMAGE_TIFF) {
        uint8_t *pixels = allocate_image(job);
        return pixels ? mote_tiff_decode(job->bytes, job->size, pixels, error) : MOTE_ERROR_MEMORY;
    }
    // stb grows its buffers by doubling. They hold the file's bytes, or up to 8 bytes a pixel.
    size_t largest = 2 * job->size + 4 * pixel_bytes(&job->header) + ((size_t)1 << 20);
    mote_result result = mote_scratch_run(job->allocator, largest, decode_with_stb, job);
    if (result == MOTE_OK || result == MOTE_ERROR_MEMORY) {
        return result;
    }
    return mote_fail(error, MOTE_ERROR_FORMAT, "the %s image is %s", job->header.format_name,
                     job->cut_off ? "cut off" : "damaged, or of a kind that cannot be read");
}

static mote_result decode(const void *bytes, size_t size, const char *name, mote_image *image,
                          const mote_allocator *allocator, mote_error *error) {
    decoding job = {
        .bytes = bytes, .size = size, .name = name, .image = image, .allocator = allocator};
    mote_result result = mote_image_measure(bytes, size, &job.header, error);
    if (result == MOTE_OK) {
        result = decode_pixels(&job, error);
    }
    if (result == MOTE_ERROR_MEMORY) {
        mote_fail(error, result, "out of memory for an image of %d by %d pixels", job.header.width,
                  job.header.height);
    }
    if (result != MOTE_OK) {
        mote_image_release(image, allocator);
    }
    return result;
}

mote_result mote_image_decode(const void *bytes, size_t size, mote_image *image,
                              const mote_allocator *allocator, mote_error *error) {
    if (image) {
        *image = (mote_image){0};
    }
    if (!image || (!bytes && size > 0)) {
        return mote_fail(error, MOTE_ERROR_INVALID, "mote_image_decode: `%s` is NULL",
                         image ? "bytes" : "image");
    }
    return decode(bytes, size, NULL, image, allocator, error);
}

mote_result mote_image_load(const char *path, mote_image *image, const mote_allocator *allocator,
                            mote_error *error) {
    if (image) {
        *image = (mote_image){0};
    }
    if (!image || !path) {
        return mote_fail(error, MOTE_ERROR_INVALID, "mote_image_load: `%s` is NULL",
                         image ? "path" : "image");
    }
    mote_bytes file;
    mote_result result = mote_file_read(path, MAX_FILE_BYTES, &file, allocator, error);
    if (result != MOTE_OK) {
        return result;
    }
    result = decode(file.data, file.size, path, image, allocator, error);
    mote_bytes_release(&file, allocator);
    if (result != MOTE_OK && error) {
        mote_fail(error, result, "%.400s: %s", path, error->message);
    }
    return result;
}

mote_result mote_image_built_in(const char *name, mote_image *image,
                                const mote_allocator *allocator, mote_error *error) {
    if (image) {
        *image = (mote_image){0};
    }
    if (!image || !name) {
        return mote_fail(error, MOTE_ERROR_INVALID, "mote_image_built_in: `%s` is NULL",
                         image ? "name" : "image");
    }
    const mote_built_in *wanted = mote_find_built_in(name, error);
    if (!wanted) {
        return MOTE_ERROR_INVALID;
    }
    decoding job = {.header = {.width = wanted->width, .height = wanted->height},
                    .name = name,
                    .image = image,
                    .allocator = allocator};
    uint8_t *pixels = allocate_image(&job);
    if (!pixels || !mote_paint_built_in(wanted, pixels, allocator)) {
        mote_image_release(image, allocator);
        return mote_fail(error, MOTE_ERROR_MEMORY, "out of memory for the image %s", name);
    }
    return MOTE_OK;
}

void mote_image_release(mote_image *image, const mote_allocator *allocator) {
    if (image && image->pixels) {
        prefix *start = (prefix *)(void *)image->pixels - 1;
        mote_release(allocator, start, start->allocated);
        *image = (mote_image){0};
    }
}
