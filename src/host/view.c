#include "host/view.h"

#include <math.h>

#define FIELD_OF_VIEW 0.7F // radians, vertical
#define MARGIN 1.08F
#define MAX_PITCH 1.5F // short of straight down, where "up" has no meaning
#define RADIANS_PER_PIXEL 0.006F
#define ZOOM_PER_NOTCH 0.88F
#define MIN_HEIGHT 1e-3F
#define MAX_HEIGHT 1e9F

static mote_vec3 moved(mote_vec3 point, mote_vec3 direction, float distance) {
    return (mote_vec3){point.x + direction.x * distance, point.y + direction.y * distance,
                       point.z + direction.z * distance};
}

static float clamped(float value, float min, float max) {
    return fminf(fmaxf(value, min), max);
}

static mote_vec3 rightward(const host_view *view) {
    return (mote_vec3){cosf(view->yaw), 0.0F, -sinf(view->yaw)};
}

static mote_vec3 upward(const host_view *view) {
    const float tilt = sinf(view->pitch);
    return (mote_vec3){-tilt * sinf(view->yaw), cosf(view->pitch), -tilt * cosf(view->yaw)};
}

static mote_vec3 backward(const host_view *view) {
    const float level = cosf(view->pitch);
    return (mote_vec3){level * sinf(view->yaw), sinf(view->pitch), level * cosf(view->yaw)};
}

// The point that lies so many pixels right of and below the target.
static mote_vec3 beside_target(const host_view *view, const host_input *input, float x, float y) {
    const float unit = view->height / (float)input->height;
    return moved(moved(view->target, rightward(view), x * unit), upward(view), -y * unit);
}

host_view host_view_of(mote_box box, bool perspective, float aspect) {
    host_view view = {.perspective = perspective, .height = 100.0F};
    view.pitch = perspective ? 0.25F : 0.0F;
    if (!(box.min.x <= box.max.x)) {
        return view;
    }
    const mote_vec3 size = moved(box.max, box.min, -1.0F);
    view.target = moved(box.min, size, 0.5F);
    float height = fmaxf(size.y, size.x / aspect);
    if (perspective) {
        // Seen from a little above, depth adds to the height, and the near face looms larger.
        const float tilted_height = size.y * cosf(view.pitch) + size.z * sinf(view.pitch);
        const float tilted_depth = size.y * sinf(view.pitch) + size.z * cosf(view.pitch);
        height = fmaxf(tilted_height, size.x / aspect) + tilted_depth * tanf(FIELD_OF_VIEW / 2.0F);
    }
    view.height = clamped(height * MARGIN, MIN_HEIGHT, MAX_HEIGHT);
    return view;
}

void host_view_steer(host_view *view, const host_input *input) {
    view->height =
        clamped(view->height * powf(ZOOM_PER_NOTCH, input->scroll), MIN_HEIGHT, MAX_HEIGHT);
    if (input->held[HOST_RIGHT] && view->perspective) {
        view->yaw -= input->mouse_dx * RADIANS_PER_PIXEL;
        view->pitch =
            clamped(view->pitch + input->mouse_dy * RADIANS_PER_PIXEL, -MAX_PITCH, MAX_PITCH);
    } else if (input->held[HOST_RIGHT] || input->held[HOST_MIDDLE]) {
        view->target = beside_target(view, input, -input->mouse_dx, -input->mouse_dy);
    }
}

mote_camera host_view_camera(const host_view *view, float aspect) {
    const float half = view->height / 2.0F;
    const mote_vec3 at = view->target;
    if (!view->perspective) {
        return mote_camera_2d(at.x - half * aspect, at.x + half * aspect, at.y - half, at.y + half);
    }
    const float distance = half / tanf(FIELD_OF_VIEW / 2.0F);
    return mote_camera_3d(moved(at, backward(view), distance), at, FIELD_OF_VIEW, aspect,
                          distance / 100.0F, distance * 100.0F);
}

mote_vec3 host_view_pointer(const host_view *view, const host_input *input) {
    return beside_target(view, input, input->mouse_x - (float)input->width / 2.0F,
                         input->mouse_y - (float)input->height / 2.0F);
}
