// A camera that the mouse steers: flat with pan and zoom, or in perspective with orbit as well.
#ifndef HOST_VIEW_H
#define HOST_VIEW_H

#include "host/host.h"

typedef struct host_view {
    bool perspective;
    mote_vec3 target; // at the centre of the picture
    float height;     // of what is seen at the target's distance, in world units
    float yaw, pitch; // radians; at 0 the eye looks along -z, and a positive pitch looks down
} host_view;

// The view that shows all of `box`, with a margin, in a picture of `aspect` (width over height).
// An empty box gives a view of the origin.
host_view host_view_of(mote_box box, bool perspective, float aspect);

// The wheel zooms and the middle button pans. The right button orbits, or pans a flat view.
void host_view_steer(host_view *view, const host_input *input);

mote_camera host_view_camera(const host_view *view, float aspect);

// The point under the mouse, on the plane through the target that faces the eye.
mote_vec3 host_view_pointer(const host_view *view, const host_input *input);

#endif
