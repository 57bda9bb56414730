// How a layer's particles and their trails are drawn. effect.h says what birth-time and live mean.
#ifndef MOTE_LOOK_H
#define MOTE_LOOK_H

#include "base.h"
#include "material.h"
#include "mesh.h"
#include "value.h"

#define MOTE_MAX_TRAIL_POINTS 64
#define MOTE_MAX_INTENSITY 1e4F

typedef enum mote_sizing {
    MOTE_SIZE_WIDTH,  // `size` is the width; the height keeps the frame's aspect ratio
    MOTE_SIZE_SQUARE, // `size` is both
    MOTE_SIZE_BOTH,   // `size` is the width and `height` the height
    MOTE_SIZE_PIXELS, // `size` is a factor on the frame's size in pixels
    MOTE_SIZE_ASPECT  // `size` is the width, and `height` a factor on it
} mote_sizing;

// Where the image's +x points, before `rotation` is added.
typedef enum mote_align {
    MOTE_ALIGN_NONE,
    MOTE_ALIGN_HEADING, // along the initial heading, turned by `steer`
    MOTE_ALIGN_VELOCITY // along the direction of travel, or the last one if it is at rest
} mote_align;

// The billboard mode of a 3D layer's quads. Those of a 2D layer always face the camera.
typedef enum mote_facing {
    MOTE_FACE_CAMERA,
    MOTE_FACE_AROUND_AXIS, // cylindrical: the image's up is `facing_axis`, which it turns about
    MOTE_FACE_ALONG_AXIS   // fixed in the plane whose normal is `facing_axis`
} mote_facing;

// Where depth-ordered particles of different materials mingle, each change of material takes a
// draw call. A draw layer has at most this many more than if none mingled. Past that, particles of
// different materials that are close in depth may be drawn in either order.
#define MOTE_MAX_EXTRA_SORTED_DRAWS 256

// The sort mode.
typedef enum mote_order {
    MOTE_ORDER_NEWEST_ON_TOP,
    MOTE_ORDER_OLDEST_ON_TOP,
    // Far to near among all such layers of a draw layer, whatever their effect or material, to 22
    // bits of their range of depth. See also MOTE_MAX_EXTRA_SORTED_DRAWS.
    MOTE_ORDER_DEPTH
} mote_order;

typedef enum mote_pick { MOTE_PICK_RANDOM, MOTE_PICK_IN_TURN } mote_pick;

// Sprite sheet animation. The material's frames from `first` on are `variants` animations of
// `length` frames each, and a particle picks one when it spawns. A frame past the material's last
// is clamped to that.
typedef struct mote_flipbook {
    int first;
    int variants; // default 1
    int length;   // default 1
    mote_pick pick;
    float rate;        // frames a second; the default, 0, plays them once over the life
    bool loop;         // with a rate: repeat, rather than hold the last frame
    bool random_start; // start at a random frame of the animation, and loop
    bool cross_fade;   // frame blending: interpolation from each frame to the next
} mote_flipbook;

// Size and colour by speed. Each has its start at speed.min and its end at speed.max.
typedef struct mote_by_speed {
    mote_range speed;       // default 0 to 100
    mote_curve size;        // when it has keys, a factor on the size
    mote_gradient gradient; // a factor on the colour
} mote_by_speed;

// Ranges, which are sampled once, are birth-time. Curves, the gradient and all else are live, and
// so is all from `intensity` on.
typedef struct mote_look {
    mote_material material; // default MOTE_DOT
    bool hidden;            // draw only the trail, or nothing

    mote_sizing sizing;
    mote_value size;   // default 8
    mote_value height; // default 8
    float
        stretch; // stretched billboard: adds the distance covered in this many seconds to the width

    mote_value rotation;
    mote_range spin;         // angular velocity, in radians a second
    float spin_acceleration; // radians a second squared
    mote_align align;
    mote_facing facing;
    mote_vec3 facing_axis; // in the world; default +y

    // The colour is the gradient over life times these four, each 1 by default, clamped to 0..1.
    mote_gradient gradient;
    mote_value red, green, blue, alpha;
    float fade; // alpha also decays as exp(-fade * age)

    mote_flipbook flipbook;
    mote_order order;
    int draw_layer; // sorting layer, added to the emitter's; lower ones are drawn first

    // HDR: a factor on red, green and blue after they are clamped and made linear, for trails too.
    // Values above 1 need a floating-point target to show. Default 1.
    mote_value intensity;

    // `facing_axis` is in the emitter's axes, and turns and mirrors with it: for a mark on a slope.
    // A world-space particle keeps the axes that it spawned with.
    bool facing_follows_emitter;

    // 3D rotation: about the particle's x, then its y, and then by `rotation` about its z.
    mote_value rotation_x, rotation_y;
    mote_range spin_x, spin_y; // radians a second
    // The point that is at the particle's position, and that it turns and grows about. It is
    // measured from the centre in widths, heights and depths: y = -0.5 is the bottom edge.
    mote_vec3 pivot;

    mote_geometry geometry; // a quad by default
    mote_value depth;       // a solid's size along z, as a factor on its width; default 1

    float fade_in, fade_out; // seconds at each end of life over which alpha ramps from and to 0
    // Each particle is tinted by one of the stops, all equally likely, or with `palette_blend` by
    // the colour at a random time.
    mote_gradient palette;
    bool palette_blend;
    mote_by_speed by_speed;

    mote_curve spin_curve; // when it has keys, a factor over life on all spin
    // Below this speed all spin slows in proportion, so that debris stops turning as it lands.
    float spin_stop_speed;
} mote_look;

typedef enum mote_trail_kind {
    MOTE_TRAIL_NONE,
    MOTE_TRAIL_RIBBON, // behind each particle
    MOTE_TRAIL_STAMPS, // afterimages: copies of each particle's own quad
    // One ribbon through the path of the emitter's point `shape.offset`, while the layer is in its
    // cycle. The layer spawns no particles, and its look at age 0 gives the size and colour.
    MOTE_TRAIL_PATH,
    MOTE_TRAIL_BEAM, // a ribbon from each particle to `beam.end`: a laser, a rope or lightning
    // One ribbon through all of an emitter's particles in the layer, with the newest at its head.
    // Each gives the size and colour of its own point.
    MOTE_TRAIL_CHAIN
} mote_trail_kind;

// Live. A beam's width is its particle's height, however long it is.
typedef struct mote_beam {
    // In the emitter's axes, or bound to points. The head is at `start` for a particle that is at
    // its emitter, and moves with the particle from there.
    mote_vec3 start, end; // default 0 and 100, 0, 0
    float scatter;        // each beam ends at its own random point within this distance of `end`
    mote_vec3 sag;        // how far its middle hangs, along the world's axes as gravity is
    float jitter;         // how far its middle typically strays to each side, in a jagged line
    float jitter_rate;    // new jagged lines a second; with 0 a beam keeps its first. Default 20
} mote_beam;

// Live. Trails are drawn under the layer's particles.
typedef struct mote_trail {
    mote_trail_kind kind;
    float length; // seconds, for a ribbon, stamps or a path; default 0.25
    int points;   // the head, the tail, and samples length / (points - 2) apart; default 16
    // Factors on the particle's height and alpha at each end; default 1 at the head, 0 at the tail.
    float head_width, tail_width;
    float head_alpha, tail_alpha;
    mote_curve profile;     // when it has keys, a further factor on the width from head to tail
    mote_gradient gradient; // from head to tail
    bool inherit_color;     // times the particle's colour; default true
    bool linger;            // run out after the particle dies, rather than vanish; default true

    // Ribbons only. u runs from head to tail over the first frame, and v across it.
    mote_material material; // default MOTE_DOT, which gives soft edges
    float tile_length;      // the image repeats at this length; the default, 0, stretches it
    float mitre_limit;      // miter limit: the largest factor that a bend widens it by; default 2
    // An image that is not tiled is stretched over the ribbon's length as it is now. Without this,
    // u goes by time, so a ribbon that is younger than `length` shows only the image's first part.
    bool fit_image;

    mote_beam beam;
} mote_trail;

#endif
