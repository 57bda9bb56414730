#include "host/view.h"

#include <cglm/cglm.h>
#include <criterion/criterion.h>

#include <string.h>

static const mote_box box = {{-30, 10, -20}, {90, 50, 40}};

// Where a point lands in a picture of 800 by 400, in pixels from the top left.
static mote_vec3 on_screen(const host_view *view, mote_vec3 point) {
    const mote_camera camera = host_view_camera(view, 2);
    mat4 to_eye;
    mat4 to_clip;
    memcpy(to_eye, camera.view, sizeof to_eye);
    memcpy(to_clip, camera.projection, sizeof to_clip);
    vec4 at = {point.x, point.y, point.z, 1};
    glm_mat4_mulv(to_eye, at, at);
    glm_mat4_mulv(to_clip, at, at);
    return (mote_vec3){400 + 400 * at[0] / at[3], 200 - 200 * at[1] / at[3], at[2] / at[3]};
}

static host_view view_of_box(bool perspective) {
    host_extent extent = host_empty_extent(perspective, 2);
    host_extent_add_box(&extent, box);
    return host_view_of(&extent);
}

Test(view, shows_every_corner_of_its_box_and_little_more) {
    for (int perspective = 0; perspective < 2; perspective++) {
        const host_view view = view_of_box(perspective);
        float reach = 0; // from the middle, as a share of the way to the edge
        for (int corner = 0; corner < 8; corner++) {
            const mote_vec3 point = {corner & 1 ? box.max.x : box.min.x,
                                     corner & 2 ? box.max.y : box.min.y,
                                     corner & 4 ? box.max.z : box.min.z};
            const mote_vec3 at = on_screen(&view, point);
            cr_expect(at.x > 0 && at.x < 800 && at.y > 0 && at.y < 400 && fabsf(at.z) < 1);
            reach = fmaxf(reach, fmaxf(fabsf(at.x / 400 - 1), fabsf(at.y / 200 - 1)));
        }
        cr_expect(reach > 0.9F, "%g", reach);
    }
}

Test(view, the_pointer_is_under_the_mouse_after_an_orbit_and_moves_with_a_pan) {
    for (int perspective = 0; perspective < 2; perspective++) {
        host_view view = view_of_box(perspective);
        host_input input = {.width = 800, .height = 400, .mouse_x = 100, .mouse_y = 300};
        input.mouse_dx = 70;
        input.mouse_dy = -30;
        input.held[HOST_RIGHT] = true;
        host_view_steer(&view, &input);
        cr_expect_eq(view.yaw != 0, perspective);
        const mote_vec3 grabbed = host_view_pointer(&view, &input);

        input.held[HOST_RIGHT] = false;
        input.held[HOST_MIDDLE] = true;
        host_view_steer(&view, &input);
        cr_expect_float_eq(on_screen(&view, grabbed).x, 170, 0.01);
        cr_expect_float_eq(on_screen(&view, grabbed).y, 270, 0.01);
    }
}
