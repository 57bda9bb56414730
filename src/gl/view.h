// What shaders need to know of a camera.
#ifndef MOTE_GL_VIEW_H
#define MOTE_GL_VIEW_H

#include "base/maths.h"

#include <mote/gl.h>

typedef struct mote_gl_eye {
    float view_projection[16];
    mote_basis axes; // right, up and back, of a billboard
    bool perspective;
    mote_vec3 position; // or without perspective, the direction to it
    bool y_down;        // images must be flipped to stand upright
} mote_gl_eye;

// Each fails with MOTE_ERROR_INVALID for what cannot be drawn.
mote_result mote_gl_check_camera(const mote_camera *camera, mote_error *error);
mote_result mote_gl_find_eye(const mote_gl_view *view, mote_gl_eye *eye, mote_error *error);

// Whether any of a box, placed in the world by the matrix `model`, may be in view.
bool mote_gl_camera_sees(const mote_camera *camera, const float *model, mote_box box);

#endif
