// Reading unsigned integers of either byte order.
#ifndef MOTE_IMAGE_BYTES_H
#define MOTE_IMAGE_BYTES_H

#include <stddef.h>
#include <stdint.h>

// Each reads `count` bytes, 8 at most.

static inline uint64_t mote_big_endian(const uint8_t *bytes, size_t count) {
    uint64_t value = 0;
    for (size_t i = 0; i < count; i++) {
        value = value << 8 | bytes[i];
    }
    return value;
}

static inline uint64_t mote_little_endian(const uint8_t *bytes, size_t count) {
    uint64_t value = 0;
    for (size_t i = count; i > 0; i--) {
        value = value << 8 | bytes[i - 1];
    }
    return value;
}

#endif
