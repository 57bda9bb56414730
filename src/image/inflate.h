// gzip and zlib streams.
#ifndef MOTE_IMAGE_INFLATE_H
#define MOTE_IMAGE_INFLATE_H

#include "base/file.h"

// Whether the bytes begin as either kind of stream does.
bool mote_is_compressed(const void *bytes, size_t size);

// Inflates to at most `limit` bytes, which is from 1 byte to 1 GiB, and verifies the checksum.
// Fails with MOTE_ERROR_FORMAT, _LIMIT or _MEMORY and a zeroed `inflated`.
mote_result mote_inflate(const void *bytes, size_t size, size_t limit, mote_bytes *inflated,
                         const mote_allocator *allocator, mote_error *error);

#endif
