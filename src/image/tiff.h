// Uncompressed TIFF, which particle editors embed: grey or RGB, with or without alpha, in strips of
// 8 or 16 bits a sample. Failures are MOTE_ERROR_FORMAT.
#ifndef MOTE_IMAGE_TIFF_H
#define MOTE_IMAGE_TIFF_H

#include <mote/base.h>

bool mote_tiff_recognise(const uint8_t *bytes, size_t size);

mote_result mote_tiff_measure(const uint8_t *bytes, size_t size, uint64_t *width, uint64_t *height,
                              mote_error *error);

// Writes straight RGBA of the measured size.
mote_result mote_tiff_decode(const uint8_t *bytes, size_t size, uint8_t *pixels, mote_error *error);

#endif
