// The public helpers for rotations and cameras.
#include "support/expect.h"

static mote_vec3 project(mote_camera camera, float x, float y, float z) {
    float v[4] = {x, y, z, 1};
    const float *matrices[] = {camera.view, camera.projection};
    for (int k = 0; k < 2; k++) {
        const float in[4] = {v[0], v[1], v[2], v[3]};
        const float *m = matrices[k];
        for (int row = 0; row < 4; row++) {
            v[row] = m[row] * in[0] + m[4 + row] * in[1] + m[8 + row] * in[2] + m[12 + row] * in[3];
        }
    }
    return (mote_vec3){v[0] / v[3], v[1] / v[3], v[2] / v[3]};
}

Test(geometry, a_rotation_is_by_half_angles_about_a_unit_axis) {
    const float angles[] = {0, 1, -2.5F, 40};
    for (int i = 0; i < 4; i++) {
        mote_quat q = mote_quat_about((mote_vec3){0, 3, 4}, angles[i]);
        double sine = sin(angles[i] / 2.0);
        EXPECT_VEC3(((mote_vec3){q.x, q.y, q.z}), 0, 0.6 * sine, 0.8 * sine, 1e-5);
        EXPECT_NEAR(q.w, cos(angles[i] / 2.0), 1e-5);
    }
    EXPECT_EQUAL(mote_quat_about((mote_vec3){0, 0, 0}, 1).w, 1);
}

Test(geometry, a_flat_camera_maps_its_rectangle_either_way_up) {
    EXPECT_VEC3(project(mote_camera_2d(10, 30, 0, 8), 10, 8, 0), -1, 1, 0, 1e-5);
    EXPECT_VEC3(project(mote_camera_2d(10, 30, 8, 0), 30, 8, 10000), 1, -1, -1, 1e-5);
}

Test(geometry, a_perspective_camera_maps_its_frustum) {
    mote_camera camera =
        mote_camera_3d((mote_vec3){5, 0, 0}, (mote_vec3){0, 0, 0}, PI / 2, 2, 1, 100);
    EXPECT_VEC3(project(camera, 4, 1, -2), 1, 1, -1, 1e-4);
    EXPECT_VEC3(project(camera, -95, 0, 0), 0, 0, 1, 1e-4);
}

Test(geometry, a_camera_may_look_straight_down) {
    mote_camera camera = mote_camera_3d((mote_vec3){0, 5, 0}, (mote_vec3){0, 0, 0}, 1, 1, 1, 100);
    EXPECT_VEC3(project(camera, 0, 4, 0), 0, 0, -1, 1e-4);
    EXPECT_NEAR(vec3_length(project(camera, 1, 4, 0)), hypot(1 / tan(0.5), 1), 1e-3);
}
