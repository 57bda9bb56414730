#include "image/inflate.h"

#include "base/error.h"
#include "image/bytes.h"
#include "image/scratch.h"
#include "image/stb.h"

#include <limits.h>
#include <string.h>

typedef struct inflation {
    const uint8_t *bytes;
    size_t size, limit;
    mote_bytes *inflated;
    const mote_allocator *allocator;
} inflation;

static bool is_gzip(const uint8_t *bytes, size_t size) {
    return size >= 3 && bytes[0] == 0x1F && bytes[1] == 0x8B && bytes[2] == 8;
}

static bool is_zlib(const uint8_t *bytes, size_t size) {
    return size >= 2 && (bytes[0] & 0x8F) == 8 && (bytes[1] & 0x20) == 0 &&
           mote_big_endian(bytes, 2) % 31 == 0;
}

bool mote_is_compressed(const void *bytes, size_t size) {
    return is_gzip(bytes, size) || is_zlib(bytes, size);
}

static size_t skip_text(const uint8_t *bytes, size_t size, size_t at) {
    while (at < size && bytes[at] != 0) {
        at++;
    }
    return at + 1;
}

// RFC 1952. The result may be past the end.
static size_t gzip_header_size(const uint8_t *bytes, size_t size) {
    enum { HEADER_CRC = 2, EXTRA = 4, NAME = 8, COMMENT = 16 };
    if (size < 12) {
        return size;
    }
    size_t at = bytes[3] & EXTRA ? 12 + (size_t)mote_little_endian(bytes + 10, 2) : 10;
    at = bytes[3] & NAME ? skip_text(bytes, size, at) : at;
    at = bytes[3] & COMMENT ? skip_text(bytes, size, at) : at;
    return bytes[3] & HEADER_CRC ? at + 2 : at;
}

static uint32_t crc32_of(const uint8_t *bytes, size_t size) {
    uint32_t table[256];
    for (uint32_t i = 0; i < 256; i++) {
        table[i] = i;
        for (int bit = 0; bit < 8; bit++) {
            table[i] = table[i] >> 1 ^ (table[i] & 1 ? 0xEDB88320U : 0);
        }
    }
    uint32_t crc = UINT32_MAX;
    for (size_t i = 0; i < size; i++) {
        crc = crc >> 8 ^ table[(crc ^ bytes[i]) & 0xFF];
    }
    return ~crc;
}

static uint32_t adler32_of(const uint8_t *bytes, size_t size) {
    uint32_t low = 1;
    uint32_t high = 0;
    for (size_t i = 0; i < size; i++) {
        low = (low + bytes[i]) % 65521;
        high = (high + low) % 65521;
    }
    return high << 16 | low;
}

// stb does not say where the stream ended, and writers pad it, so the checksum is searched for.
static bool checksum_follows(const inflation *job, const uint8_t *inflated, size_t size) {
    bool gzip = is_gzip(job->bytes, job->size);
    uint32_t sum = gzip ? crc32_of(inflated, size) : adler32_of(inflated, size);
    for (size_t end = job->size; end >= (gzip ? 14U : 6U); end--) {
        const uint8_t *at = job->bytes + end - 4;
        if ((gzip ? mote_little_endian(at, 4) : mote_big_endian(at, 4)) == sum) {
            return true;
        }
    }
    return false;
}

static mote_result run_inflation(void *context) {
    const inflation *job = context;
    size_t start = is_gzip(job->bytes, job->size) ? gzip_header_size(job->bytes, job->size) : 2;
    if (start >= job->size) {
        return MOTE_ERROR_FORMAT;
    }
    // A guess that doubles to just over the limit, so that little more than that is ever taken.
    size_t guess = job->limit;
    while (guess > 1 << 16) {
        guess = (guess + 1) / 2;
    }
    size_t size = 0;
    const uint8_t *inflated = mote_stb_inflate(job->bytes + start, job->size - start, guess, &size);
    if (size > job->limit) {
        return MOTE_ERROR_LIMIT;
    }
    if (!inflated || !checksum_follows(job, inflated, size)) {
        return MOTE_ERROR_FORMAT;
    }
    if (!mote_bytes_allocate(job->inflated, size, job->allocator)) {
        return MOTE_ERROR_MEMORY;
    }
    memcpy(job->inflated->data, inflated, size);
    return MOTE_OK;
}

mote_result mote_inflate(const void *bytes, size_t size, size_t limit, mote_bytes *inflated,
                         const mote_allocator *allocator, mote_error *error) {
    *inflated = (mote_bytes){0};
    inflation job = {bytes, size, limit, inflated, allocator};
    mote_result result = size <= INT_MAX && mote_is_compressed(bytes, size)
                             ? mote_scratch_run(allocator, limit + limit / 2, run_inflation, &job)
                             : MOTE_ERROR_FORMAT;
    switch (result) {
    case MOTE_OK:
        return result;
    case MOTE_ERROR_LIMIT:
        return mote_fail(error, result,
                         "the compressed data holds more than the limit of %llu bytes",
                         (unsigned long long)limit);
    case MOTE_ERROR_MEMORY:
        return mote_fail(error, result, "out of memory");
    default:
        return mote_fail(error, result, "the compressed data is cut off or damaged");
    }
}
