// gzip and zlib streams, which hold the images that some editors embed.
#ifndef MOTE_FILE_IMPORT_INFLATE_H
#define MOTE_FILE_IMPORT_INFLATE_H

#include "base/file.h"

// Whether the bytes begin with either kind of header.
bool mote_is_compressed(const void *bytes, size_t size);

// Inflates to at most `limit` bytes, which is 1 GiB or less, and verifies the checksum. Padding
// after the stream is ignored. Fails with MOTE_ERROR_FORMAT, _LIMIT or _MEMORY and a zeroed
// `inflated`.
mote_result mote_inflate(const void *bytes, size_t size, size_t limit, mote_bytes *inflated,
                         const mote_allocator *allocator, mote_error *error);

#endif
