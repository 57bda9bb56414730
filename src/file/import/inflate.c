#include "file/import/inflate.h"

#include "base/error.h"
#include "base/memory.h"

#include <limits.h>

#define ZLIB_CONST
#include <zlib.h>

enum { GZIP_OR_ZLIB = MAX_WBITS + 32 }; // inflateInit2() then accepts either header

// zlib does not say how large a block is when it frees it, so its memory comes from an arena.
typedef struct zlib_heap {
    const mote_allocator *allocator;
    mote_arena arena;
} zlib_heap;

static voidpf allocate(voidpf user, uInt count, uInt item_size) {
    zlib_heap *heap = user;
    return mote_arena_allocate(&heap->arena, heap->allocator, (size_t)count * item_size);
}

static void release(voidpf user, voidpf memory) {
    (void)user, (void)memory;
}

bool mote_is_compressed(const void *bytes, size_t size) {
    const uint8_t *head = bytes;
    bool gzip = size >= 3 && head[0] == 0x1F && head[1] == 0x8B && head[2] == Z_DEFLATED;
    // RFC 1950: deflate, no preset dictionary, and two bytes that are a multiple of 31.
    return gzip || (size >= 2 && (head[0] & 0x8F) == Z_DEFLATED && (head[1] & 0x20) == 0 &&
                    (head[0] << 8 | head[1]) % 31 == 0);
}

static mote_result result_of(int status) {
    if (status == Z_MEM_ERROR) {
        return MOTE_ERROR_MEMORY;
    }
    return status == Z_STREAM_END ? MOTE_OK : MOTE_ERROR_FORMAT;
}

// Inflates without keeping the output, so that a bomb is refused before any memory is taken for it.
static mote_result measure(z_stream *stream, size_t limit) {
    Bytef discarded[1 << 14];
    int status = Z_OK;
    while (status == Z_OK && stream->total_out <= limit) {
        stream->next_out = discarded;
        stream->avail_out = sizeof discarded;
        status = inflate(stream, Z_NO_FLUSH);
    }
    stream->next_out = NULL;
    return stream->total_out > limit ? MOTE_ERROR_LIMIT : result_of(status);
}

static mote_result inflate_all(z_stream *stream, size_t limit, mote_bytes *inflated,
                               const mote_allocator *allocator) {
    const Bytef *input = stream->next_in;
    uInt input_size = stream->avail_in;
    mote_result result = measure(stream, limit);
    if (result != MOTE_OK) {
        return result;
    }
    if (!mote_bytes_allocate(inflated, stream->total_out, allocator)) {
        return MOTE_ERROR_MEMORY;
    }
    inflateReset(stream);
    stream->next_in = input;
    stream->avail_in = input_size;
    stream->next_out = inflated->data;
    stream->avail_out = (uInt)inflated->size;
    return result_of(inflate(stream, Z_FINISH));
}

mote_result mote_inflate(const void *bytes, size_t size, size_t limit, mote_bytes *inflated,
                         const mote_allocator *allocator, mote_error *error) {
    *inflated = (mote_bytes){0};
    zlib_heap heap = {.allocator = allocator};
    z_stream stream = {.next_in = bytes,
                       .avail_in = size < UINT_MAX ? (uInt)size : UINT_MAX,
                       .zalloc = allocate,
                       .zfree = release,
                       .opaque = &heap};
    int status = inflateInit2(&stream, GZIP_OR_ZLIB);
    mote_result result =
        status == Z_OK ? inflate_all(&stream, limit, inflated, allocator) : result_of(status);
    inflateEnd(&stream);
    mote_arena_release(&heap.arena, allocator);
    if (result == MOTE_OK) {
        return result;
    }
    mote_bytes_release(inflated, allocator);
    if (result == MOTE_ERROR_LIMIT) {
        return mote_fail(error, result,
                         "the compressed data holds more than the limit of %llu bytes",
                         (unsigned long long)limit);
    }
    return mote_fail(error, result, "%s",
                     result == MOTE_ERROR_MEMORY ? "out of memory"
                                                 : "the compressed data is cut off or damaged");
}
