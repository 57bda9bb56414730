// A world as plain arrays, for drawing it yourself with Vulkan, Metal, SDL_Renderer or the sprite
// batch in <mote/gl.h>.
#ifndef MOTE_EXPORT_H
#define MOTE_EXPORT_H

#include "base.h"
#include "material.h"

// The floats of one sprite: x, y, rotation, width, height, alpha, frame. The height is drawn times
// the frame's height over its width, so equal sizes keep the image's shape. A negative width
// or height mirrors the image. An emitter's negative y scale does that only if the export is given
// a y-up camera, or the world is `y_down`, since it is also a way to suit a y-down camera.
#define MOTE_SPRITE_FLOATS 7

// The floats of one trail vertex: x, y, u along the trail and v across it.
#define MOTE_TRAIL_VERTEX_FLOATS 4

// Sprites or trail triangles, never both, that share a material.
typedef struct mote_run {
    mote_material material;
    int draw_layer;
    mote_box bounds;

    int sprite_count;
    const float *sprites;
    const uint32_t *sprite_colors; // 0xRRGGBB
    const float *sprite_z;         // NULL where every z is 0

    int vertex_count;
    const float *vertices;
    const uint8_t *vertex_colors; // straight RGBA
    const float *vertex_z;        // NULL where every z is 0
    int index_count;
    const uint32_t *indices; // a triangle list
} mote_run;

typedef struct mote_export {
    const mote_run *runs; // in draw order
    int run_count;
} mote_export;

// Fills `out` with arrays that the world owns until its next export. They hold what GL is given:
// sizes to 1 part in 2000, angles to 0.0001 (0.002 if aligned), and colours at 1024 points of life.
// They cannot say a cross-fade, or a facing other than the camera. `camera` culls, sorts by depth,
// and turns aligned sprites and 3D ribbons toward the eye; with NULL nothing is culled and the eye
// looks along -z.
MOTE_API mote_result mote_world_export(mote_world *world, const mote_camera *camera,
                                       mote_export *out);

#endif
