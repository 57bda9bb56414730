// An export, taken apart into sprites and ribbons.
#ifndef TESTS_DRAW_PICTURE_H
#define TESTS_DRAW_PICTURE_H

#include "support/scene.h"

typedef struct sprite {
    mote_vec3 position;
    float rotation, width, height;
    mote_color color;
    int frame;
} sprite;

// A cut across a ribbon.
typedef struct section {
    mote_vec3 sides[2]; // at v = 0 and v = 1
    mote_vec3 centre;
    double width;
    float u;
    mote_color color;
} section;

typedef struct ribbon {
    section sections[MOTE_MAX_TRAIL_POINTS + 1]; // from the head
    int count;
    double length; // of the centre line
} ribbon;

// `camera` may be NULL.
mote_export export_scene(scene *s, const mote_camera *camera);

// These count through all the runs, in draw order.
int count_sprites(mote_export picture);
sprite sprite_at(mote_export picture, int index);

// Reads the ribbon whose triangles start at `*index` and moves that on. False past the last.
bool next_ribbon(const mote_run *run, int *index, ribbon *out);

// The scene's only ribbon.
ribbon only_ribbon(scene *s, const mote_camera *camera);

mote_vec3 vertex_at(const mote_run *run, uint32_t index);

#endif
