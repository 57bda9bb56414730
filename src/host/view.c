#include "host/view.h"

#include <math.h>

#define FIELD_OF_VIEW 0.7F // radians, vertical
#define MARGIN 1.08F
#define INITIAL_PITCH 0.25F // radians: a 3D effect is first seen from a little above
#define MAX_PITCH 1.5F      // short of straight down, where "up" has no meaning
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

static host_view initial_view(const host_extent *extent) {
    return (host_view){.perspective = extent->perspective,
                       .height = 100.0F,
                       .yaw = extent->yaw,
                       .pitch = extent->pitch};
}

// The slope of the frustum's sides, less the margin, along the right (0) or the up (1) axis.
static double slope(const host_extent *extent, int axis) {
    if (!extent->perspective) {
        return 0;
    }
    return tan(FIELD_OF_VIEW / 2.0) / MARGIN * (axis == 0 ? extent->aspect : 1.0F);
}

static double dot(mote_vec3 a, mote_vec3 b) {
    return (double)a.x * b.x + (double)a.y * b.y + (double)a.z * b.z;
}

host_extent host_empty_extent(bool perspective, float aspect) {
    return (host_extent){.perspective = perspective,
                         .aspect = aspect,
                         .pitch = perspective ? INITIAL_PITCH : 0.0F,
                         .empty = true,
                         .lowest = INFINITY,
                         .min = {INFINITY, INFINITY, INFINITY},
                         .max = {-INFINITY, -INFINITY, -INFINITY}};
}

void host_extent_add_billboard(host_extent *extent, mote_vec3 centre, float width, float height) {
    const host_view view = initial_view(extent);
    const double depth = dot(centre, backward(&view));
    const double at[3] = {dot(centre, rightward(&view)), dot(centre, upward(&view)), depth};
    const double reach[3] = {width / 2.0 + depth * slope(extent, 0),
                             height / 2.0 + depth * slope(extent, 1), 0};
    for (int axis = 0; axis < 3; axis++) {
        extent->min[axis] = fmin(extent->min[axis], at[axis] - reach[axis]);
        extent->max[axis] = fmax(extent->max[axis], at[axis] + reach[axis]);
    }
    extent->lowest = fminf(extent->lowest, centre.y - height / 2);
    extent->empty = false;
}

void host_extent_add_sphere(host_extent *extent, mote_vec3 centre, float radius) {
    // A slanted plane touches a sphere further out than its radius.
    host_extent_add_billboard(extent, centre, 2 * radius * (float)hypot(1, slope(extent, 0)),
                              2 * radius * (float)hypot(1, slope(extent, 1)));
}

void host_extent_add_box(host_extent *extent, mote_box box) {
    for (int i = 0; box.min.x <= box.max.x && i < 8; i++) {
        const mote_vec3 corner = {i & 1 ? box.max.x : box.min.x, i & 2 ? box.max.y : box.min.y,
                                  i & 4 ? box.max.z : box.min.z};
        host_extent_add_billboard(extent, corner, 0, 0);
    }
}

void host_extent_merge(host_extent *extent, const host_extent *other) {
    for (int axis = 0; axis < 3; axis++) {
        extent->min[axis] = fmin(extent->min[axis], other->min[axis]);
        extent->max[axis] = fmax(extent->max[axis], other->max[axis]);
    }
    extent->lowest = fminf(extent->lowest, other->lowest);
    extent->empty = extent->empty && other->empty;
}

host_view host_view_of(const host_extent *extent) {
    host_view view = initial_view(extent);
    if (extent->empty) {
        return view;
    }
    const mote_vec3 axes[3] = {rightward(&view), upward(&view), backward(&view)};
    double middle[3];
    double size[3];
    for (int axis = 0; axis < 3; axis++) {
        middle[axis] = (extent->min[axis] + extent->max[axis]) / 2;
        size[axis] = extent->max[axis] - extent->min[axis];
        view.target = moved(view.target, axes[axis], (float)middle[axis]);
    }
    // The sizes are the frustum's at depth 0, and it narrows from there to the target's depth.
    const double height =
        fmax(size[1], size[0] / extent->aspect) - 2 * middle[2] * slope(extent, 1);
    view.height = clamped((float)height * MARGIN, MIN_HEIGHT, MAX_HEIGHT);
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
    const mote_vec3 eye = moved(at, backward(view), distance);
    mote_camera camera =
        mote_camera_3d(eye, at, FIELD_OF_VIEW, aspect, distance / 100.0F, distance * 100.0F);
    if (fabsf(view->pitch) > MAX_PITCH) { // only the yaw can say which way is up in the picture
        const mote_vec3 axes[3] = {rightward(view), upward(view), backward(view)};
        for (int row = 0; row < 3; row++) {
            camera.view[row] = axes[row].x;
            camera.view[4 + row] = axes[row].y;
            camera.view[8 + row] = axes[row].z;
            camera.view[12 + row] = (float)-dot(axes[row], eye);
        }
    }
    return camera;
}

mote_vec3 host_view_pointer(const host_view *view, const host_input *input) {
    return beside_target(view, input, input->mouse_x - (float)input->width / 2.0F,
                         input->mouse_y - (float)input->height / 2.0F);
}
