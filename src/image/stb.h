// The parts of stb_image and stb_image_write that mote uses. They are compiled privately, because
// hosts have their own copies. Call these inside mote_scratch_run(), which owns what they return.
#ifndef MOTE_IMAGE_STB_H
#define MOTE_IMAGE_STB_H

#include <mote/image.h>

// Sizes are at most INT_MAX. Each returns NULL for damaged data.

// RGBA pixels. `cut_off` says whether the decoder wanted more bytes than there are.
const uint8_t *mote_stb_decode(const uint8_t *bytes, size_t size, int *width, int *height,
                               bool *cut_off);

const uint8_t *mote_stb_encode_png(const mote_image *image, size_t *size);

#endif
