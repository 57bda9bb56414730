#include "gl/view.h"

#include "base/camera.h"
#include "base/error.h"

#include <cglm/mat4.h>
#include <float.h>
#include <limits.h>
#include <string.h>

mote_gl_view mote_default_gl_view(const mote_camera *camera) {
    mote_gl_view view = {.first_layer = INT_MIN,
                         .last_layer = INT_MAX,
                         .upright = true,
                         .depth_texture_scale = 1,
                         .min_depth = -INFINITY,
                         .max_depth = INFINITY,
                         .pixel_size = 1,
                         .color_texture_scale = 1};
    if (camera) {
        view.camera = *camera;
    }
    for (int i = 0; i < 16 && !camera; i += 5) {
        view.camera.view[i] = view.camera.projection[i] = 1;
    }
    return view;
}

static void multiply(const float *outer, const float *inner, float *product) {
    mat4 a;
    mat4 b;
    memcpy(a, outer, sizeof a);
    memcpy(b, inner, sizeof b);
    glm_mat4_mul(a, b, a);
    memcpy(product, a, sizeof a);
}

// Positive for a plain view, and negative for one that mirrors.
static float handedness(const mote_camera *camera) {
    const float *m = camera->view;
    mote_vec3 none = {0, 0, 0};
    return mote_dot(mote_normalize((mote_vec3){m[0], m[1], m[2]}, none),
                    mote_cross(mote_normalize((mote_vec3){m[4], m[5], m[6]}, none),
                               mote_normalize((mote_vec3){m[8], m[9], m[10]}, none)));
}

mote_result mote_gl_check_camera(const mote_camera *camera, mote_error *error) {
    if (!mote_camera_is_finite(camera)) {
        return mote_fail(error, MOTE_ERROR_INVALID, "the camera's matrices hold NaN or infinity");
    }
    // An orthographic camera can do without z, as a 2D host's often does.
    bool orthographic = camera->projection[11] == 0 && camera->view[15] != 0;
    if (!orthographic && handedness(camera) == 0) {
        return mote_fail(error, MOTE_ERROR_INVALID, "the camera's view matrix has no inverse");
    }
    return MOTE_OK;
}

mote_result mote_gl_find_eye(const mote_gl_view *view, mote_gl_eye *eye, mote_error *error) {
    *eye = (mote_gl_eye){0};
    if (!view) {
        return mote_fail(error, MOTE_ERROR_INVALID, "the view or camera is NULL");
    }
    if (view->depth_texture && !mote_within(view->depth_texture_scale, FLT_MIN, FLT_MAX)) {
        return mote_fail(error, MOTE_ERROR_INVALID, "depth_texture_scale must be above 0, not %g",
                         (double)view->depth_texture_scale);
    }
    if (view->color_texture && !mote_within(view->color_texture_scale, FLT_MIN, FLT_MAX)) {
        return mote_fail(error, MOTE_ERROR_INVALID, "color_texture_scale must be above 0, not %g",
                         (double)view->color_texture_scale);
    }
    if (view->pixel_size < 0) {
        return mote_fail(error, MOTE_ERROR_INVALID, "pixel_size must not be negative, but is %d",
                         view->pixel_size);
    }
    const mote_camera *camera = &view->camera;
    mote_result result = mote_gl_check_camera(camera, error);
    if (result != MOTE_OK) {
        return result;
    }
    multiply(camera->projection, camera->view, eye->view_projection);
    eye->axes = mote_camera_axes(camera);
    eye->perspective = camera->projection[11] != 0;
    eye->position =
        eye->perspective ? mote_camera_toward_eye(camera, (mote_vec3){0, 0, 0}) : eye->axes.z;
    if (mote_camera_is_flat(camera)) {
        eye->axes.x = (mote_vec3){mote_camera_is_behind(camera) ? -1.0F : 1.0F, 0, 0};
        eye->axes.y = (mote_vec3){0, 1, 0};
    }
    eye->y_down = view->upright && mote_camera_is_y_down(camera);
    return MOTE_OK;
}

bool mote_gl_camera_sees(const mote_camera *camera, const float *model, mote_box box) {
    mote_camera local = *camera;
    multiply(camera->view, model, local.view);
    mote_frustum frustum = mote_camera_frustum(&local);
    return mote_frustum_touches(&frustum, box);
}
