// What the draw list needs to know of a camera.
#ifndef MOTE_BASE_CAMERA_H
#define MOTE_BASE_CAMERA_H

#include "base/maths.h"

// The four sides of a view, facing in. Depth is left out: its convention is the host's secret.
typedef struct mote_frustum {
    mote_vec3 normals[4];
    float offsets[4];
} mote_frustum;

// Whether every number in it is finite.
bool mote_camera_is_finite(const mote_camera *camera);

mote_frustum mote_camera_frustum(const mote_camera *camera);

// False only if the whole box is outside.
bool mote_frustum_touches(const mote_frustum *frustum, mote_box box);

// The same for a point, and far quicker.
static inline bool mote_frustum_holds(const mote_frustum *frustum, mote_vec3 point) {
    bool inside = true;
    for (int side = 0; side < 4; side++) {
        inside &= mote_dot(frustum->normals[side], point) + frustum->offsets[side] >= 0;
    }
    return inside;
}

// The eye's right, up and backward directions in the world.
mote_basis mote_camera_axes(const mote_camera *camera);

// Whether it looks along z, and so shows a 2D scene, whose sprites roll and mirror with the world.
bool mote_camera_is_flat(const mote_camera *camera);

// Whether it sees such a scene from behind with +y still up, which makes it a 3D scene after all.
bool mote_camera_is_behind(const mote_camera *camera);

// Whether images must be flipped to stand upright under it.
bool mote_camera_is_y_down(const mote_camera *camera);

// The direction from `point` to the eye, of any length.
mote_vec3 mote_camera_toward_eye(const mote_camera *camera, mote_vec3 point);

#endif
