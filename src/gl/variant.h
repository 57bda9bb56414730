// What tells one program from another, apart from its hooks.
#ifndef MOTE_GL_VARIANT_H
#define MOTE_GL_VARIANT_H

#include "draw/planes.h"
#include "gl/api.h"

// Each is the macro of the same name in shaders/, less the GL_.
typedef enum mote_gl_feature {
    MOTE_GL_RIBBON = 1 << 0,
    MOTE_GL_RIBBON_3D = 1 << 1,
    MOTE_GL_SPRITES = 1 << 2, // the streams are a sprite batch's arrays, not planes
    MOTE_GL_FETCH = 1 << 3,   // streams come from a buffer texture, not attributes
    MOTE_GL_AROUND_AXIS = 1 << 4,
    MOTE_GL_ALONG_AXIS = 1 << 5,
    MOTE_GL_DOT = 1 << 6,
    MOTE_GL_FRAMES = 1 << 7, // there is a table of frames
    MOTE_GL_CROSS_FADE = 1 << 8,
    MOTE_GL_MIPMAPS = 1 << 9,
    MOTE_GL_TILED = 1 << 10,
    MOTE_GL_DIVIDE_TEXEL = 1 << 11, // by its alpha
    MOTE_GL_MULTIPLY_TEXEL = 1 << 12,
    MOTE_GL_PREMULTIPLY_COLOR = 1 << 13,
    MOTE_GL_PREMULTIPLY_OUTPUT = 1 << 14,
    MOTE_GL_LINEAR = 1 << 15,
    MOTE_GL_SOFT = 1 << 16,
    MOTE_GL_NORMAL = 1 << 17, // the hook or the scene function needs one
    MOTE_GL_NORMAL_MAP = 1 << 18,
    MOTE_GL_SNAP = 1 << 19, // quads move to whole pixels
    // As effect/form.h has them. The four that follow FORM need it.
    MOTE_GL_FORM = 1 << 20,
    MOTE_GL_ATTACHED = 1 << 21,
    MOTE_GL_MESH = 1 << 22,
    MOTE_GL_RING = 1 << 23,
    MOTE_GL_ONE_SIDED = 1 << 24,
    MOTE_GL_FEATURES_END // stays last, so that source.c can check that it names them all
} mote_gl_feature;

// A stream is an array of one 32-bit word for each quad or vertex. Stream n is plane n of a draw
// list's batch, or the nth float of a sprite batch's sprites or trail vertices.
enum { MOTE_GL_MAX_STREAMS = MOTE_PLANE_COUNT, MOTE_GL_SPRITE_COLOR_STREAM = 7 };

_Static_assert(MOTE_GL_MAX_STREAMS <= 32, "shaders hold a mask of streams in one 32-bit uint");
_Static_assert(MOTE_GL_SPRITE_COLOR_STREAM < (int)MOTE_GL_MAX_STREAMS,
               "sprites need their streams");

// Which streams a batch has depends on how it is played: on its emitters' mirrors and intensities,
// and on what it shares a draw with. That is too many programs to link ahead, so a preload adds a
// general one, which has all such streams and is told by a uniform which of them are present.
typedef enum mote_gl_fit {
    MOTE_GL_ANY_FIT, // the exact program, unless it is not yet linked and the general one is
    MOTE_GL_EXACT,
    MOTE_GL_GENERAL
} mote_gl_fit;

typedef struct mote_gl_variant {
    unsigned features; // mote_gl_feature bits
    unsigned streams;  // a bit for each that is present
    unsigned overflow; // those of them that are read from the overflow texture
    unsigned look;     // mote_look_feature bits
    mote_gl_fit fit;
} mote_gl_variant;

// The streams that are vertex attributes. They take locations from 0 up, in order.
static inline unsigned mote_gl_attribute_streams(mote_gl_variant variant) {
    return variant.features & MOTE_GL_FETCH ? 0 : variant.streams & ~variant.overflow;
}

// Those of its streams that are left when the lowest have taken all the attributes.
unsigned mote_gl_overflow_streams(const mote_gl_api *api, mote_gl_variant variant);

// The general variant that can draw what this one does. Not for a sprite batch's.
mote_gl_variant mote_gl_generalise(const mote_gl_api *api, mote_gl_variant variant);

// The same variant, reading from attributes and not a buffer texture.
mote_gl_variant mote_gl_without_fetch(const mote_gl_api *api, mote_gl_variant variant);

#endif
