#include "base/camera.h"

#include <cglm/cam.h>
#include <cglm/mat4.h>

#include <string.h>

#define FLAT_DEPTH 10000.0F

static mote_camera camera_of(mat4 view, mat4 projection) {
    mote_camera camera;
    memcpy(camera.view, view, sizeof camera.view);
    memcpy(camera.projection, projection, sizeof camera.projection);
    return camera;
}

mote_camera mote_camera_2d(float left, float right, float bottom, float top) {
    mat4 view = GLM_MAT4_IDENTITY_INIT;
    mat4 projection;
    glm_ortho(left, right, bottom, top, -FLAT_DEPTH, FLAT_DEPTH, projection);
    return camera_of(view, projection);
}

mote_camera mote_camera_3d(mote_vec3 eye, mote_vec3 target, float fov_y, float aspect,
                           float near_plane, float far_plane) {
    bool along_y = eye.x == target.x && eye.z == target.z; // then +y cannot be up the screen
    vec3 up = {0, along_y ? 0.0F : 1.0F, along_y ? -1.0F : 0.0F};
    mat4 view;
    mat4 projection;
    glm_lookat((vec3){eye.x, eye.y, eye.z}, (vec3){target.x, target.y, target.z}, up, view);
    glm_perspective(fov_y, aspect, near_plane, far_plane, projection);
    return camera_of(view, projection);
}

bool mote_camera_is_finite(const mote_camera *camera) {
    for (int i = 0; i < 16; i++) {
        if (!isfinite(camera->view[i]) || !isfinite(camera->projection[i])) {
            return false;
        }
    }
    return true;
}

mote_frustum mote_camera_frustum(const mote_camera *camera) {
    mat4 view;
    mat4 clip;
    memcpy(view, camera->view, sizeof view);
    memcpy(clip, camera->projection, sizeof clip);
    glm_mat4_mul(clip, view, clip);
    mote_frustum frustum;
    for (int side = 0; side < 4; side++) { // w + x, w - x, w + y and w - y are positive inside
        float plane[4];
        for (int i = 0; i < 4; i++) {
            plane[i] = clip[i][3] + (side % 2 ? -clip[i][side / 2] : clip[i][side / 2]);
        }
        frustum.normals[side] = (mote_vec3){plane[0], plane[1], plane[2]};
        frustum.offsets[side] = plane[3];
    }
    return frustum;
}

bool mote_frustum_touches(const mote_frustum *frustum, mote_box box) {
    for (int side = 0; side < 4; side++) {
        mote_vec3 normal = frustum->normals[side];
        mote_vec3 deepest = {normal.x > 0 ? box.max.x : box.min.x,
                             normal.y > 0 ? box.max.y : box.min.y,
                             normal.z > 0 ? box.max.z : box.min.z};
        if (mote_dot(normal, deepest) + frustum->offsets[side] < 0) {
            return false;
        }
    }
    return true;
}

mote_basis mote_camera_axes(const mote_camera *camera) {
    const float *m = camera->view;
    mote_basis axes = MOTE_IDENTITY;
    return (mote_basis){mote_normalize((mote_vec3){m[0], m[4], m[8]}, axes.x),
                        mote_normalize((mote_vec3){m[1], m[5], m[9]}, axes.y),
                        mote_normalize((mote_vec3){m[2], m[6], m[10]}, axes.z)};
}

mote_vec3 mote_camera_toward_eye(const mote_camera *camera, mote_vec3 point) {
    const float *m = camera->view;
    bool perspective = camera->projection[11] != 0;
    if (!perspective) {
        return (mote_vec3){m[2], m[6], m[10]};
    }
    mote_basis to_eye = {{m[0], m[1], m[2]}, {m[4], m[5], m[6]}, {m[8], m[9], m[10]}};
    mote_basis to_world = mote_invert(&to_eye);
    return mote_subtract(mote_apply(&to_world, (mote_vec3){-m[12], -m[13], -m[14]}), point);
}

bool mote_camera_is_flat(const mote_camera *camera) {
    const mote_vec3 back = mote_camera_axes(camera).z;
    return fabsf(back.x) + fabsf(back.y) < 1e-5F;
}

static bool mirrors_flat_scene(const mote_camera *camera) {
    const float *m = camera->view;
    return mote_camera_is_flat(camera) && (double)m[0] * m[5] < (double)m[1] * m[4];
}

bool mote_camera_is_behind(const mote_camera *camera) {
    return mirrors_flat_scene(camera) && mote_camera_axes(camera).z.z < 0 && camera->view[5] > 0;
}

bool mote_camera_is_y_down(const mote_camera *camera) {
    return (camera->projection[5] < 0) !=
           (mirrors_flat_scene(camera) && !mote_camera_is_behind(camera));
}
