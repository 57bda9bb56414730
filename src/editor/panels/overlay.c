#include "editor/panels/overlay.h"

#include <math.h>

#define TURN 6.2831853F
#define ARROW_POINTS 46.0F
#define FARTHEST_POINT 30000.0F // on the screen, past which lines lose their precision

enum { CIRCLE_SEGMENTS = 64 };

editor_overlay editor_overlay_of(ui_rect rect, const host_view *view) {
    return (editor_overlay){rect, *view, host_view_camera(view, rect.width / rect.height)};
}

static mote_vec3 moved(mote_vec3 point, mote_vec3 direction, float distance) {
    return (mote_vec3){point.x + direction.x * distance, point.y + direction.y * distance,
                       point.z + direction.z * distance};
}

static float dot(mote_vec3 a, mote_vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

// ---- Frames ----

editor_frame editor_world_frame(void) {
    return (editor_frame){.axes = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
}

mote_vec3 editor_to_world(const editor_frame *frame, mote_vec3 point) {
    return moved(moved(moved(frame->origin, frame->axes[0], point.x), frame->axes[1], point.y),
                 frame->axes[2], point.z);
}

static void turn(float *a, float *b, float angle) {
    const float turned = *a * cosf(angle) - *b * sinf(angle);
    *b = *a * sinf(angle) + *b * cosf(angle);
    *a = turned;
}

editor_frame editor_frame_in(const editor_frame *outer, mote_vec3 position, mote_vec3 rotation,
                             mote_vec3 scale) {
    editor_frame frame = {editor_to_world(outer, position),
                          {{scale.x, 0, 0}, {0, scale.y, 0}, {0, 0, scale.z}}};
    editor_frame directions = *outer;
    directions.origin = (mote_vec3){0, 0, 0};
    for (mote_vec3 *axis = frame.axes; axis < frame.axes + 3; axis++) {
        turn(&axis->y, &axis->z, rotation.x);
        turn(&axis->z, &axis->x, rotation.y);
        turn(&axis->x, &axis->y, rotation.z);
        *axis = editor_to_world(&directions, *axis);
    }
    return frame;
}

mote_vec3 editor_step_in_frame(const editor_frame *frame, mote_vec3 step) {
    float parts[3];
    for (int i = 0; i < 3; i++) {
        const float square = dot(frame->axes[i], frame->axes[i]);
        parts[i] = square > 0 ? dot(step, frame->axes[i]) / square : 0;
    }
    return (mote_vec3){parts[0], parts[1], parts[2]};
}

// ---- The camera ----

typedef struct clip_point {
    float x, y, w;
} clip_point;

static clip_point to_clip(const editor_overlay *overlay, mote_vec3 point) {
    const float *v = overlay->camera.view;
    const float *p = overlay->camera.projection;
    float eye[3];
    for (int i = 0; i < 3; i++) {
        eye[i] = v[i] * point.x + v[4 + i] * point.y + v[8 + i] * point.z + v[12 + i];
    }
    return (clip_point){p[0] * eye[0] + p[12], p[5] * eye[1] + p[13], p[11] * eye[2] + p[15]};
}

static ui_point to_screen(const editor_overlay *overlay, clip_point point) {
    const ui_rect rect = overlay->rect;
    return (ui_point){rect.x + rect.width * (1 + point.x / point.w) / 2,
                      rect.y + rect.height * (1 - point.y / point.w) / 2};
}

bool editor_project(const editor_overlay *overlay, mote_vec3 point, ui_point *at) {
    const clip_point clip = to_clip(overlay, point);
    *at = to_screen(overlay, clip);
    return clip.w > 0 && fabsf(at->x) < FARTHEST_POINT && fabsf(at->y) < FARTHEST_POINT;
}

mote_vec3 editor_unproject_step(const editor_overlay *overlay, mote_vec3 point, ui_point step) {
    const float *v = overlay->camera.view;
    const float unit =
        2 * to_clip(overlay, point).w / (overlay->camera.projection[5] * overlay->rect.height);
    const mote_vec3 across =
        moved((mote_vec3){0, 0, 0}, (mote_vec3){v[0], v[4], v[8]}, step.x * unit);
    return moved(across, (mote_vec3){v[1], v[5], v[9]}, -step.y * unit);
}

// ---- Lines ----

void editor_draw_segment(const editor_overlay *overlay, const editor_frame *frame, mote_vec3 from,
                         mote_vec3 to, ui_color color) {
    const clip_point a = to_clip(overlay, editor_to_world(frame, from));
    const clip_point b = to_clip(overlay, editor_to_world(frame, to));
    // Cut to the sides of the view, which also takes off what is behind the eye.
    const float inside[4][2] = {{a.w + a.x, b.w + b.x},
                                {a.w - a.x, b.w - b.x},
                                {a.w + a.y, b.w + b.y},
                                {a.w - a.y, b.w - b.y}};
    float first = 0;
    float last = 1;
    for (int i = 0; i < 4; i++) {
        const float crossing = inside[i][0] / (inside[i][0] - inside[i][1]);
        if (inside[i][0] < 0 && inside[i][1] < 0) {
            return;
        }
        first = inside[i][0] < 0 ? fmaxf(first, crossing) : first;
        last = inside[i][1] < 0 ? fminf(last, crossing) : last;
    }
    if (first < last) {
        const clip_point way = {b.x - a.x, b.y - a.y, b.w - a.w};
        ui_draw_line(to_screen(overlay, (clip_point){a.x + way.x * first, a.y + way.y * first,
                                                     a.w + way.w * first}),
                     to_screen(overlay, (clip_point){a.x + way.x * last, a.y + way.y * last,
                                                     a.w + way.w * last}),
                     color, 1);
    }
}

void editor_draw_arc(const editor_overlay *overlay, const editor_frame *frame, mote_vec3 centre,
                     int normal, float radius, mote_range arc, ui_color color) {
    const editor_frame own = editor_world_frame();
    const float span = fminf(arc.max - arc.min, TURN);
    mote_vec3 last = centre;
    for (int i = 0; radius > 0 && i <= CIRCLE_SEGMENTS; i++) {
        const float angle = arc.min + span * (float)i / CIRCLE_SEGMENTS;
        const mote_vec3 next =
            moved(moved(centre, own.axes[(normal + 1) % 3], radius * cosf(angle)),
                  own.axes[(normal + 2) % 3], radius * sinf(angle));
        if (i > 0) {
            editor_draw_segment(overlay, frame, last, next, color);
        }
        last = next;
    }
}

void editor_draw_sphere(const editor_overlay *overlay, const editor_frame *frame, mote_vec3 centre,
                        float radius, bool solid, ui_color color) {
    for (int normal = solid ? 0 : 2; normal < 3; normal++) {
        editor_draw_arc(overlay, frame, centre, normal, radius, (mote_range){0, TURN}, color);
    }
}

static mote_vec3 corner(mote_vec3 size, int bits) {
    return (mote_vec3){bits & 1 ? size.x / 2 : -size.x / 2, bits & 2 ? size.y / 2 : -size.y / 2,
                       bits & 4 ? size.z / 2 : -size.z / 2};
}

void editor_draw_box(const editor_overlay *overlay, const editor_frame *frame, mote_vec3 size,
                     ui_color color) {
    const int corners = size.z != 0 ? 8 : 4;
    for (int from = 0; from < corners; from++) {
        for (int bit = 1; bit < corners; bit *= 2) {
            if (!(from & bit)) {
                editor_draw_segment(overlay, frame, corner(size, from), corner(size, from | bit),
                                    color);
            }
        }
    }
}

void editor_draw_arrow(const editor_overlay *overlay, const editor_frame *frame,
                       mote_vec3 direction, ui_color color) {
    const mote_vec3 step =
        editor_unproject_step(overlay, frame->origin, (ui_point){ARROW_POINTS, 0});
    const float length = sqrtf(dot(step, step) / dot(direction, direction));
    ui_point from;
    ui_point to;
    if (!editor_project(overlay, frame->origin, &from) ||
        !editor_project(
            overlay, editor_to_world(frame, moved((mote_vec3){0, 0, 0}, direction, length)), &to)) {
        return;
    }
    const float shown = hypotf(to.x - from.x, to.y - from.y);
    if (shown > 8) {
        const ui_point way = {(to.x - from.x) / shown, (to.y - from.y) / shown};
        const ui_point head[] = {{to.x - 7 * way.x + 4 * way.y, to.y - 7 * way.y - 4 * way.x},
                                 to,
                                 {to.x - 7 * way.x - 4 * way.y, to.y - 7 * way.y + 4 * way.x}};
        ui_draw_line(from, to, color, 1);
        ui_draw_path(head, 3, color, 1);
    }
}

float editor_draw_grid(const editor_overlay *overlay, float ground_y, ui_color color) {
    const host_view *view = &overlay->view;
    const float power = powf(10, floorf(log10f(view->height / 4)));
    const float spacing = view->height / power > 20 ? 5 * power : power;
    const editor_frame world = editor_world_frame();
    const editor_frame plane =
        view->perspective ? (editor_frame){{0, ground_y, 0}, {{1, 0, 0}, {0, 0, 1}, {0, 1, 0}}}
                          : world;
    const float wide = view->perspective ? 0.6F : overlay->rect.width / overlay->rect.height;
    const int lines = (int)ceilf(view->height * fmaxf(wide, 0.6F) / spacing) + 1;
    const float x = roundf(view->target.x / spacing);
    const float y = roundf((view->perspective ? view->target.z : view->target.y) / spacing);
    const float reach = (float)lines;
    for (int i = -lines; i <= lines; i++) {
        const float at[] = {x + (float)i, y + (float)i};
        const ui_color axis = ui_faded(color, (color & 255) * 5 / 2);
        editor_draw_segment(overlay, &plane, (mote_vec3){at[0] * spacing, (y - reach) * spacing, 0},
                            (mote_vec3){at[0] * spacing, (y + reach) * spacing, 0},
                            at[0] == 0 ? axis : color);
        editor_draw_segment(overlay, &plane, (mote_vec3){(x - reach) * spacing, at[1] * spacing, 0},
                            (mote_vec3){(x + reach) * spacing, at[1] * spacing, 0},
                            at[1] == 0 ? axis : color);
    }
    return spacing;
}
