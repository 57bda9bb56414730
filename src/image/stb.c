#include "image/stb.h"

#include "image/scratch.h"

#include <string.h>

#ifdef __GNUC__
#pragma GCC diagnostic ignored "-Wunused-function"
#endif

// The analyser is given the declarations alone: its findings in stb are not ours to act on.
#ifndef __clang_analyzer__
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#endif

#define STBI_ONLY_PNG
#define STBI_ONLY_JPEG
#define STBI_ONLY_BMP
#define STBI_ONLY_TGA
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_NO_FAILURE_STRINGS
#define STBI_MAX_DIMENSIONS MOTE_MAX_IMAGE_SIDE
#define STBI_MALLOC mote_scratch_allocate
#define STBI_REALLOC mote_scratch_resize
#define STBI_FREE mote_scratch_release
// Some of stb's assertions can be reached by a damaged file.
#define STBI_ASSERT(condition) ((condition) ? (void)0 : mote_scratch_abort(MOTE_ERROR_FORMAT))

// Before 2.28, the JPEG bit reader stops short at a marker, after which a damaged file can take
// more bits than it holds and shift by too many. These macros rename its definition, which they
// know by the type among its arguments, to refill_to_marker(), and send every call to
// refill_fully().
#ifdef STB_IMAGE_IMPLEMENTATION
static void refill_fully(void *decoder);
#define SECOND_OF(first, second, ...) second
#define SECOND(list) SECOND_OF list
#define REFILL_stbi__jpeg , refill_to_marker,
#define stbi__grow_buffer_unsafe(argument) SECOND((REFILL_##argument, refill_fully, ))(argument)
#endif

#include <stb_image.h>

#ifdef STB_IMAGE_IMPLEMENTATION
static void refill_fully(void *decoder) {
    stbi__jpeg *jpeg = decoder;
    while (jpeg->code_bits <= 24) {
        refill_to_marker(jpeg); // which supplies zeros once it has met one
    }
}
#endif

#define STBI_WRITE_NO_STDIO
#define STBIW_MALLOC mote_scratch_allocate
#define STBIW_REALLOC mote_scratch_resize
#define STBIW_FREE mote_scratch_release
#include <stb_image_write.h>

// Reading from memory, stb takes whatever is missing for zeros. Through callbacks, we can tell.
typedef struct source {
    const uint8_t *bytes;
    size_t size, position;
    const char *buffer; // where stb reads ahead to; any other read is for bytes that it needs
    bool *cut_off;
} source;

static int source_read(void *user, char *data, int wanted) {
    source *from = user;
    if (!from->buffer) {
        from->buffer = data;
    }
    size_t left = from->size - from->position;
    size_t count = left < (size_t)wanted ? left : (size_t)wanted;
    if (count < (size_t)wanted && (count == 0 || data != from->buffer)) {
        *from->cut_off = true;
        mote_scratch_abort(MOTE_ERROR_FORMAT);
    }
    memcpy(data, from->bytes + from->position, count);
    from->position += count;
    return (int)count;
}

static void source_skip(void *user, int count) {
    source *from = user;
    size_t left = from->size - from->position;
    from->position += (size_t)count < left ? (size_t)count : left;
}

static int source_ended(void *user) {
    const source *from = user;
    return from->position == from->size;
}

const uint8_t *mote_stb_decode(const uint8_t *bytes, size_t size, int *width, int *height,
                               bool *cut_off) {
    static const stbi_io_callbacks callbacks = {source_read, source_skip, source_ended};
    *cut_off = false;
    source from = {.bytes = bytes, .size = size, .cut_off = cut_off};
    int channels = 0;
    return stbi_load_from_callbacks(&callbacks, &from, width, height, &channels, 4);
}

typedef struct sink {
    uint8_t *bytes;
    size_t size;
} sink;

static void sink_write(void *user, void *data, int size) {
    sink *to = user;
    to->bytes = mote_scratch_resize(to->bytes, to->size + (size_t)size);
    memcpy(to->bytes + to->size, data, (size_t)size);
    to->size += (size_t)size;
}

const uint8_t *mote_stb_encode_png(const mote_image *image, size_t *size) {
    sink to = {0};
    stbi_write_png_to_func(sink_write, &to, image->width, image->height, 4, image->pixels, 0);
    *size = to.size;
    return to.bytes;
}
