// A camera that the mouse steers: orthographic with pan and zoom, or in perspective with orbit as
// well.
#ifndef HOST_VIEW_H
#define HOST_VIEW_H

#include "host/input.h"

#include <mote/base.h>

typedef struct host_view {
    bool perspective;
    mote_vec3 target; // at the centre of the picture
    float height;     // of what is seen at the target's distance, in world units
    float yaw, pitch; // radians; at 0 the eye looks along -z, and a positive pitch looks down
} host_view;

// What a view must hold, gathered piece by piece.
typedef struct host_extent {
    bool perspective;
    float aspect; // of the picture: width over height
    // The angle that it is seen from, as in host_view. Change it only while the extent is empty.
    float yaw, pitch;
    bool empty;
    float lowest; // the least y of any piece
    // How far the pieces reach along the view's right, up and backward axes. In perspective the
    // first two are measured against the sides of the frustum, so nearer pieces count for more.
    double min[3], max[3];
} host_extent;

host_extent host_empty_extent(bool perspective, float aspect);

// An empty box adds nothing.
void host_extent_add_box(host_extent *extent, mote_box box);
// A rectangle that faces the eye.
void host_extent_add_billboard(host_extent *extent, mote_vec3 centre, float width, float height);
void host_extent_add_sphere(host_extent *extent, mote_vec3 centre, float radius);
// `other` is for the same kind of picture.
void host_extent_merge(host_extent *extent, const host_extent *other);

// The closest view that shows all of `extent`, with a margin. An empty one gives the origin.
host_view host_view_of(const host_extent *extent);

// The wheel zooms and the middle button pans. The right button orbits, or pans an orthographic
// view.
void host_view_steer(host_view *view, const host_input *input);

mote_camera host_view_camera(const host_view *view, float aspect);

// The point under the mouse, on the plane through the target that faces the eye.
mote_vec3 host_view_pointer(const host_view *view, const host_input *input);

#endif
