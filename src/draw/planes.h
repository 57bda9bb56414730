// The packed form of quads and ribbon vertices. It is private, so that it can keep shrinking.
//
// A batch is a set of planes: arrays with one 32-bit word for each quad or vertex. It has only
// those that it needs, and a missing plane reads as zeros.
//
// To add a plane, put it before MOTE_PLANE_COUNT, name it in gl/source.c, and read it in
// shaders/planes.glsl. Its number is not an attribute location: the renderer gives attributes to a
// batch's lowest planes and reads any that are left from a texture, so rare planes belong last.
#ifndef MOTE_DRAW_PLANES_H
#define MOTE_DRAW_PLANES_H

#include <limits.h>
#include <stdint.h>

typedef enum mote_plane {
    MOTE_PLANE_X, // float, in the world; a quad's centre
    MOTE_PLANE_Y,
    MOTE_PLANE_Z,
    MOTE_PLANE_COLOR, // straight alpha: red in the low byte, then green, blue and alpha
    // Bits 0-14: the frame. Bit 15: additive, where the batch's blend is alpha or additive.
    // Bits 16-31: a quad's rotation in 65,536ths of a turn, or how far a ribbon's vertex is from
    // head (0) to tail (65,535). Ribbons of the built-in dot with one blend mode omit it.
    MOTE_PLANE_POSE,
    // Two short floats: the whole width in the low half and the height in the high. Gaps in a batch
    // are quads of size 0 with finite positions. A 3D ribbon has its whole width in the low half.
    MOTE_PLANE_SIZE,
    // A direction in the world, as three signed 10-bit parts over 511 with x lowest; 0 is none.
    // An aligned quad's +x follows it as nearly as its billboard mode allows, and the rotation is
    // added. For a 3D ribbon it is the tangent, toward the head.
    MOTE_PLANE_AIM,
    MOTE_PLANE_FADE, // flipbook cross-fade: the next frame in bits 0-15, its weight over 65,535
                     // above
    MOTE_PLANE_LIFE, // the fraction of life in bits 0-15 and a random value above, over 65,535
    MOTE_PLANE_VELOCITY_X, // float
    MOTE_PLANE_VELOCITY_Y,
    MOTE_PLANE_VELOCITY_Z,
    MOTE_PLANE_USER_0, // float
    MOTE_PLANE_USER_1,
    MOTE_PLANE_USER_2,
    MOTE_PLANE_USER_3,
    MOTE_PLANE_FLIP,      // mote_flip bits
    MOTE_PLANE_INTENSITY, // float, less 1
    // Those from here on are for quads with a form (effect/form.h), which may be drawn as meshes.
    MOTE_PLANE_TILT,  // the rotations about x and, above it, y, in 65,536ths of a turn
    MOTE_PLANE_DEPTH, // float, less 1: the depth over the width
    MOTE_PLANE_RADII, // two short floats, that at v = 0 lowest
    // The emitter's rotation, as a quaternion of signed 16-bit parts over 32,767.
    MOTE_PLANE_TURN_XY,
    MOTE_PLANE_TURN_ZW,
    MOTE_PLANE_COUNT,
    // Ribbons alone, as a float: the tiled u. Without it, u is the pose's head-to-tail fraction.
    MOTE_PLANE_TILE = MOTE_PLANE_FADE
} mote_plane;

// A set of planes is an `unsigned` of these bits. One bit is kept spare, as loops shift a set
// right until it is empty, and a shift by the whole width is undefined.
#define MOTE_PLANE_BIT(plane) (1U << (plane))
_Static_assert(MOTE_PLANE_COUNT < sizeof(unsigned) * CHAR_BIT,
               "a mask of planes needs a bit for each plane, and one spare");

static inline int mote_count_planes(unsigned planes) {
    int count = 0;
    for (; planes != 0; planes &= planes - 1) {
        count++;
    }
    return count;
}

enum { MOTE_POSE_FRAME_MASK = 0x7fff, MOTE_POSE_ADDITIVE = 0x8000 };

// How an emitter's negative scale flips an image. These apply after a y-down camera has flipped it
// to stand upright.
typedef enum mote_flip {
    MOTE_FLIP_U = 1,
    MOTE_FLIP_V = 2,
    // The y scale is negative in a y-up world. Under a y-down camera that is how the host makes an
    // effect stand upright, so the camera flips nothing more.
    MOTE_FLIP_FOR_CAMERA = 4,
    // For an attached form, U, V and this mirror the layer's x, y and z, whatever the camera.
    MOTE_FLIP_W = 8
} mote_flip;

// A short float has no sign: 6 bits of exponent over 10 of mantissa, from 2^-31 to 2^32. The word
// 0 is zero, and any other is the float whose bits are (word << SHIFT) + BIAS.
enum { MOTE_SHORT_FLOAT_SHIFT = 13, MOTE_SHORT_FLOAT_BIAS = (127 - 32) << 23 };

// Quads and ribbons come in groups of this many, whatever the instruction set.
enum { MOTE_GROUP = 8 };

// Where a ribbon's vertex lies in its planes. A group's ribbons are interleaved, so that vector
// lanes are stored with no shuffle. Point 0 is the head, and `side` is the v coordinate: 0 is to
// the left of the direction of travel. The vertices of a 3D ribbon lie on its centre line, and the
// shader moves them apart, so that any camera can draw them.
static inline uint32_t mote_ribbon_vertex(uint32_t ribbon, uint32_t points, uint32_t point,
                                          uint32_t side) {
    return ((ribbon / MOTE_GROUP * points + point) * 2 + side) * MOTE_GROUP + ribbon % MOTE_GROUP;
}

// Writes the triangle list of one ribbon, tail first: 6 * (points - 1) indices.
static inline void mote_ribbon_indices(uint32_t *indices, uint32_t ribbon, uint32_t points) {
    for (uint32_t point = points - 1; point > 0; point--, indices += 6) {
        indices[0] = mote_ribbon_vertex(ribbon, points, point, 0);
        indices[1] = indices[4] = mote_ribbon_vertex(ribbon, points, point, 1);
        indices[2] = indices[3] = mote_ribbon_vertex(ribbon, points, point - 1, 0);
        indices[5] = mote_ribbon_vertex(ribbon, points, point - 1, 1);
    }
}

#endif
