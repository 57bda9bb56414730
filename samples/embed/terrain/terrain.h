// What the terrain sample's files share. Lengths are in metres.
#ifndef TERRAIN_H
#define TERRAIN_H

#include <mote/gl.h>
#include <mote/mote.h>

#define CELL 0.8F
enum { POINTS = 129 }; // along each side of the terrain, whose middle is the origin

// The pane stands in the plane z = 0.
#define PANE_CENTRE ((mote_vec3){0, 1.5F, 0})
#define PANE_SIZE ((mote_vec3){4.2F, 3.6F, 0})

// effects.c: each returns NULL on failure.
mote_effect *create_bonfire(mote_world *world);
mote_effect *create_flare(mote_world *world);

// scenery.c, which is the program's own drawing and uses no call of mote's.
typedef struct scenery {
    unsigned program, framebuffer, color, depth, heights;
    int width, height;
} scenery;

bool create_scenery(scenery *s, const float *heights);
// Binds a floating-point target, and draws the sky, the ground and the trees into it.
void draw_opaque(scenery *s, int width, int height, const mote_camera *camera,
                 const mote_lighting *lighting);
void draw_glass(const scenery *s);
// Adds bloom to the target, and tone-maps it into the window.
void draw_to_window(const scenery *s);

#endif
