// The images that come with mote. They are computed, with exactly rounded operations alone, so they
// are the same everywhere and add little to the library's size.
#ifndef MOTE_IMAGE_BUILT_IN_H
#define MOTE_IMAGE_BUILT_IN_H

#include <mote/image.h>

#include <string.h>

// What an image's values, which run from 0 to 1, become.
typedef enum mote_built_in_kind {
    MOTE_BUILT_IN_ALPHA,   // of white, fading to nothing at the border
    MOTE_BUILT_IN_GREY,    // opaque
    MOTE_BUILT_IN_NORMALS, // the values are heights
    MOTE_BUILT_IN_SMOKE    // there are none; smoke.h paints it
} mote_built_in_kind;

typedef struct mote_built_in {
    const char *name;
    int width, height;
    mote_built_in_kind kind;
    uint32_t seed;
    float (*value)(float x, float y); // both from -1 to 1, with y up
} mote_built_in;

// Whether a name is kept for these, even if none has it.
static inline bool mote_is_built_in_name(const char *name) {
    return strncmp(name, "mote:", strlen("mote:")) == 0;
}

// NULL for an unknown name, with a message that starts with it and lists the others.
const mote_built_in *mote_find_built_in(const char *name, mote_error *error);

// False if there is no memory.
bool mote_paint_built_in(const mote_built_in *image, uint8_t *pixels,
                         const mote_allocator *allocator);

#endif
