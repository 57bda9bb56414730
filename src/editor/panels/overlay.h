// Lines in the world, drawn over the viewport.
#ifndef EDITOR_PANELS_OVERLAY_H
#define EDITOR_PANELS_OVERLAY_H

#include "editor/ui/widgets.h"
#include "host/view.h"

#include <mote/value.h>

// Where a thing's own points are in the world.
typedef struct editor_frame {
    mote_vec3 origin;
    mote_vec3 axes[3];
} editor_frame;

typedef struct editor_overlay {
    ui_rect rect;
    host_view view;
    mote_camera camera;
} editor_overlay;

editor_overlay editor_overlay_of(ui_rect rect, const host_view *view);

editor_frame editor_world_frame(void);
// Within `outer`: scaled, then turned about x, y and z, then moved.
editor_frame editor_frame_in(const editor_frame *outer, mote_vec3 position, mote_vec3 rotation,
                             mote_vec3 scale);
mote_vec3 editor_to_world(const editor_frame *frame, mote_vec3 point);
// A movement in the world, along the frame's axes, which must be at right angles.
mote_vec3 editor_step_in_frame(const editor_frame *frame, mote_vec3 step);

// False if it is behind the eye.
bool editor_project(const editor_overlay *overlay, mote_vec3 point, ui_point *at);
// The movement in the world, at the depth of `point`, that moves it so far on the screen.
mote_vec3 editor_unproject_step(const editor_overlay *overlay, mote_vec3 point, ui_point step);

void editor_draw_segment(const editor_overlay *overlay, const editor_frame *frame, mote_vec3 from,
                         mote_vec3 to, ui_color color);
// Part of a circle about the frame's axis `normal`, 0 to 2.
void editor_draw_arc(const editor_overlay *overlay, const editor_frame *frame, mote_vec3 centre,
                     int normal, float radius, mote_range arc, ui_color color);
// One circle, or three if it is `solid`.
void editor_draw_sphere(const editor_overlay *overlay, const editor_frame *frame, mote_vec3 centre,
                        float radius, bool solid, ui_color color);
void editor_draw_box(const editor_overlay *overlay, const editor_frame *frame, mote_vec3 size,
                     ui_color color);
// Of a fixed length on the screen.
void editor_draw_arrow(const editor_overlay *overlay, const editor_frame *frame,
                       mote_vec3 direction, ui_color color);

// In the xy plane, or in perspective on the ground. Returns the units between its lines.
float editor_draw_grid(const editor_overlay *overlay, float ground_y, ui_color color);

#endif
