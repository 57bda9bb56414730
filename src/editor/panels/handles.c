#include "editor/panels/handles.h"

#include "editor/document/edits.h"
#include "editor/document/memory.h"
#include "editor/document/parameters.h"
#include "editor/panels/row.h"

#include <math.h>

#define SHAPE_COLOR 0x6CB0FFC0U
#define FORCE_COLOR 0x7BDC9AC0U
#define COLLIDER_COLOR 0xFF9A7AC0U
#define POINT_COLOR 0xE0A0FFC0U

enum { MOST_POINT_HANDLES = 64, MOST_POINTS_DRAWN = 2000, MOST_DOTS_APART = 64 };

static const mote_vec3 zero = {0, 0, 0};
static const mote_vec3 one = {1, 1, 1};

typedef struct handles {
    editor_session *session;
    const editor_overlay *overlay;
    editor_frame emitter;
    bool is_3d;
} handles;

// Where this frame's dots are.
static struct {
    ui_point points[MOST_DOTS_APART];
    int count;
} dots;

// ---- Dragging ----

// To about a point on the screen, so that the file gets a short number.
static float rounded(const handles *h, float number, float before) {
    const double step =
        pow(10, floor(log10((double)h->overlay->view.height / h->overlay->rect.height) + 0.5));
    return number == before ? number : (float)(round(number / step) * step + 0.0);
}

// A dot that would hide another stands beside it, on a stalk.
static ui_point place_dot(ui_point wanted, ui_color color) {
    ui_point at = wanted;
    for (int i = 0; i < dots.count; i++) {
        if (hypotf(dots.points[i].x - at.x, dots.points[i].y - at.y) < 5) {
            at = (ui_point){at.x + 16, at.y - 16};
        }
    }
    if (dots.count < MOST_DOTS_APART) {
        dots.points[dots.count++] = at;
    }
    if (at.x != wanted.x) {
        ui_draw_line(wanted, at, color, 1);
    }
    return at;
}

// A dot at `point` in `frame`. Shift keeps a drag to one axis. Returns whether it has moved.
static bool drag_point(const handles *h, const char *name, const editor_frame *frame,
                       mote_vec3 *point, float radius, ui_color color) {
    static mote_vec3 grabbed;
    const mote_vec3 in_world = editor_to_world(frame, *point);
    ui_point at;
    if (!editor_project(h->overlay, in_world, &at)) {
        return false;
    }
    at = place_dot(at, color);
    const ui_touch touch = ui_area(name, ui_around(at, radius + 3), false);
    const bool is_lit = touch.hovered || touch.held;
    ui_fill_circle(at, radius + 1 + (float)is_lit, 0x000000A0);
    ui_fill_circle(at, radius + (float)is_lit, is_lit ? 0xFFFFFFFF : ui_faded(color, 255));
    ui_tooltip(touch, name);
    grabbed = touch.pressed ? *point : grabbed;
    if (!touch.held || !ui_is_dragging() || (ui_mouse_step().x == 0 && ui_mouse_step().y == 0)) {
        return false;
    }
    mote_vec3 step = editor_step_in_frame(
        frame,
        editor_unproject_step(h->overlay, editor_to_world(frame, grabbed), ui_mouse_travel()));
    step.z = h->is_3d ? step.z : 0;
    if (ui_current_input()->modifiers & UI_SHIFT) {
        const float most = fmaxf(fabsf(step.x), fmaxf(fabsf(step.y), fabsf(step.z)));
        step = (mote_vec3){fabsf(step.x) == most ? step.x : 0, fabsf(step.y) == most ? step.y : 0,
                           fabsf(step.z) == most ? step.z : 0};
    }
    *point = (mote_vec3){rounded(h, grabbed.x + step.x, grabbed.x),
                         rounded(h, grabbed.y + step.y, grabbed.y),
                         rounded(h, grabbed.z + step.z, grabbed.z)};
    return true;
}

// A length along one of the frame's axes, whose handle is at `part` of it.
static void drag_length(const handles *h, const char *name, const editor_place *place,
                        const float *length, const editor_frame *frame, int axis, float part,
                        ui_color color) {
    editor_history *history = editor_history_of(h->session);
    float parts[3] = {0};
    parts[axis] = *length * part;
    mote_vec3 point = {parts[0], parts[1], parts[2]};
    if (drag_point(h, name, frame, &point, 3, color)) {
        const float moved[] = {point.x, point.y, point.z};
        const ptrdiff_t offset =
            (const char *)length - (const char *)editor_find(editor_now(history), place);
        char *owner = editor_change(history, place, name);
        *(float *)(void *)(owner + offset) = fmaxf(moved[axis] / part, 0);
    }
}

static void drag_size(const handles *h, const editor_place *place, const mote_vec3 *size,
                      const editor_frame *frame, ui_color color) {
    drag_length(h, "width", place, &size->x, frame, 0, 0.5F, color);
    drag_length(h, "height", place, &size->y, frame, 1, 0.5F, color);
    if (h->is_3d) {
        drag_length(h, "depth", place, &size->z, frame, 2, 0.5F, color);
    }
}

// ---- Outlines ----

static mote_vec3 flattened(const handles *h, mote_vec3 vector) {
    return (mote_vec3){vector.x, vector.y, h->is_3d ? vector.z : 0};
}

static editor_frame frame_at(const handles *h, const editor_frame *outer, mote_vec3 position,
                             mote_vec3 rotation, mote_vec3 scale) {
    return editor_frame_in(outer, flattened(h, position),
                           h->is_3d ? rotation : (mote_vec3){0, 0, rotation.z}, scale);
}

static void show_points(const handles *h, const editor_place *place, const mote_shape *shape,
                        const editor_frame *frame) {
    for (int i = 0; i < shape->point_count && i < MOST_POINTS_DRAWN; i++) {
        mote_vec3 point = shape->points[i];
        if (i > 0 &&
            (shape->kind == MOTE_SHAPE_PATH || (shape->kind == MOTE_SHAPE_LINES && i % 2))) {
            editor_draw_segment(h->overlay, frame, shape->points[i - 1], point, SHAPE_COLOR);
        }
        ui_push_id(i);
        if (shape->point_count <= MOST_POINT_HANDLES &&
            drag_point(h, "point", frame, &point, 3, SHAPE_COLOR)) {
            mote_vec3 *points =
                editor_change_items(editor_history_of(h->session), place,
                                    editor_field(editor_place_record(place), "points"));
            points[i] = point;
        }
        ui_pop_id();
    }
}

static void draw_sides(const handles *h, const editor_frame *frame, float bottom, float top,
                       mote_range heights, ui_color color) {
    for (int i = 0; i < (h->is_3d ? 4 : 2); i++) {
        const mote_vec3 out = {i < 2 ? (float)(1 - 2 * i) : 0, 0, i < 2 ? 0 : (float)(5 - 2 * i)};
        editor_draw_segment(h->overlay, frame,
                            (mote_vec3){out.x * bottom, heights.min, out.z * bottom},
                            (mote_vec3){out.x * top, heights.max, out.z * top}, color);
    }
    const mote_range whole = {0, 7};
    editor_draw_arc(h->overlay, frame, (mote_vec3){0, heights.min, 0}, 1, bottom, whole, color);
    editor_draw_arc(h->overlay, frame, (mote_vec3){0, heights.max, 0}, 1, top, whole, color);
}

// It may not be valid.
static void draw_mesh(const handles *h, const editor_frame *frame, const mote_mesh *mesh) {
    for (int i = 0; i < 3 * mesh->triangle_count && i < MOST_POINTS_DRAWN; i++) {
        const uint32_t from = mesh->triangles[i];
        const uint32_t to = mesh->triangles[i % 3 == 2 ? i - 2 : i + 1];
        if (from < (uint32_t)mesh->vertex_count && to < (uint32_t)mesh->vertex_count) {
            editor_draw_segment(h->overlay, frame, mesh->positions[from], mesh->positions[to],
                                ui_faded(SHAPE_COLOR, 0x50));
        }
    }
}

static void drag_radii(const handles *h, const editor_place *place, const mote_shape *shape,
                       const editor_frame *frame) {
    editor_history *history = editor_history_of(h->session);
    const mote_range before = shape->radius;
    drag_length(h, "radius", place, &shape->radius.max, frame, 0, 1, SHAPE_COLOR);
    shape = editor_find(editor_now(history), place);
    if (before.min > 0 && before.min < before.max) {
        drag_length(h, "inner radius", place, &shape->radius.min, frame, 0, -1, SHAPE_COLOR);
    }
    const mote_range after = ((const mote_shape *)editor_find(editor_now(history), place))->radius;
    if (after.max != before.max || after.min != before.min) { // a rim stays one
        mote_shape *changed = editor_change(history, place, "radius");
        changed->radius.min = before.min == before.max ? after.max : fminf(after.min, after.max);
    }
}

static void show_shape(const handles *h, const editor_place *place, const mote_shape *shape) {
    const editor_frame frame =
        frame_at(h, &h->emitter, shape->offset, shape->rotation, shape->scale);
    const mote_vec3 size = shape->size;
    const mote_range radius = shape->radius;
    if (shape->kind == MOTE_SHAPE_LINE) {
        editor_draw_segment(h->overlay, &frame, (mote_vec3){-size.x / 2, 0, 0},
                            (mote_vec3){size.x / 2, 0, 0}, SHAPE_COLOR);
        drag_length(h, "length", place, &shape->size.x, &frame, 0, 0.5F, SHAPE_COLOR);
    } else if (shape->kind == MOTE_SHAPE_BOX) {
        editor_draw_box(h->overlay, &frame, flattened(h, size), SHAPE_COLOR);
        drag_size(h, place, &shape->size, &frame, SHAPE_COLOR);
    } else if (shape->kind == MOTE_SHAPE_IMAGE) {
        editor_draw_box(h->overlay, &frame, (mote_vec3){size.x, size.y, 0}, SHAPE_COLOR);
        drag_length(h, "width", place, &shape->size.x, &frame, 0, 0.5F, SHAPE_COLOR);
        drag_length(h, "height", place, &shape->size.y, &frame, 1, 0.5F, SHAPE_COLOR);
    } else if (shape->kind == MOTE_SHAPE_CYLINDER) {
        draw_sides(h, &frame, radius.max, radius.max, (mote_range){-size.y / 2, size.y / 2},
                   SHAPE_COLOR);
        drag_length(h, "height", place, &shape->size.y, &frame, 1, 0.5F, SHAPE_COLOR);
        drag_radii(h, place, editor_find(editor_shown(h->session), place), &frame);
    } else if (shape->kind == MOTE_SHAPE_MESH) {
        draw_mesh(h, &frame, &shape->mesh);
    } else if (shape->kind == MOTE_SHAPE_CIRCLE) {
        editor_draw_arc(h->overlay, &frame, zero, 2, radius.min, shape->arc, SHAPE_COLOR);
        editor_draw_arc(h->overlay, &frame, zero, 2, radius.max, shape->arc, SHAPE_COLOR);
        drag_radii(h, place, shape, &frame);
    } else if (shape->kind == MOTE_SHAPE_SPHERE) {
        editor_draw_sphere(h->overlay, &frame, zero, radius.min, false, SHAPE_COLOR);
        editor_draw_sphere(h->overlay, &frame, zero, radius.max, h->is_3d, SHAPE_COLOR);
        drag_radii(h, place, shape, &frame);
    } else if (shape->kind == MOTE_SHAPE_CONE) {
        draw_sides(h, &frame, 0, radius.max, (mote_range){0, size.y}, SHAPE_COLOR);
        drag_length(h, "height", place, &shape->size.y, &frame, 1, 1, SHAPE_COLOR);
        const editor_frame base = editor_frame_in(&frame, (mote_vec3){0, size.y, 0}, zero, one);
        drag_radii(h, place, editor_find(editor_shown(h->session), place), &base);
    } else if (shape->kind >= MOTE_SHAPE_POINTS && shape->kind <= MOTE_SHAPE_LINES) {
        show_points(h, place, shape, &frame);
    }
}

static editor_frame outer_frame(const handles *h, bool in_world) {
    return in_world ? editor_world_frame() : h->emitter;
}

static void show_force(const handles *h, const editor_place *place, const mote_force *force) {
    const editor_frame outer = outer_frame(h, force->in_world);
    const editor_frame frame = frame_at(h, &outer, force->position, zero, one);
    if (force->kind == MOTE_FORCE_WIND || force->kind == MOTE_FORCE_VORTEX) {
        editor_draw_arrow(h->overlay, &frame, flattened(h, force->axis), FORCE_COLOR);
    }
    if (force->reach < MOTE_MAX_MAGNITUDE) {
        editor_draw_sphere(h->overlay, &frame, zero, force->reach, h->is_3d, FORCE_COLOR);
        drag_length(h, "reach", place, &force->reach, &frame, 0, 1, FORCE_COLOR);
    }
}

static void draw_plane(const handles *h, const editor_frame *frame, mote_vec3 normal) {
    const float reach = h->overlay->view.height * (h->is_3d ? 0.8F : 4);
    const mote_vec3 tilt = {atan2f(normal.z, hypotf(normal.x, normal.y)), 0,
                            atan2f(-normal.x, normal.y)};
    const editor_frame plane = editor_frame_in(frame, zero, tilt, one);
    editor_draw_box(h->overlay, &plane, flattened(h, (mote_vec3){reach, 0, reach}), COLLIDER_COLOR);
    editor_draw_arrow(h->overlay, frame, normal, COLLIDER_COLOR);
}

static void show_collider(const handles *h, const editor_place *place,
                          const mote_collider *collider) {
    const editor_frame outer = outer_frame(h, collider->in_world);
    const bool turns =
        collider->kind == MOTE_COLLIDER_BOX || collider->kind == MOTE_COLLIDER_CAPSULE;
    const editor_frame frame =
        frame_at(h, &outer, collider->position, turns ? collider->rotation : zero, one);
    const float half = collider->kind == MOTE_COLLIDER_CAPSULE ? collider->length / 2 : 0;
    if (collider->kind == MOTE_COLLIDER_PLANE) {
        draw_plane(h, &frame, flattened(h, collider->normal));
    } else if (collider->kind == MOTE_COLLIDER_BOX) {
        editor_draw_box(h->overlay, &frame, flattened(h, collider->size), COLLIDER_COLOR);
        drag_size(h, place, &collider->size, &frame, COLLIDER_COLOR);
    } else {
        editor_draw_sphere(h->overlay, &frame, (mote_vec3){0, half, 0}, collider->radius, h->is_3d,
                           COLLIDER_COLOR);
        if (half > 0) {
            editor_draw_sphere(h->overlay, &frame, (mote_vec3){0, -half, 0}, collider->radius,
                               h->is_3d, COLLIDER_COLOR);
            draw_sides(h, &frame, collider->radius, collider->radius, (mote_range){-half, half},
                       COLLIDER_COLOR);
        }
        drag_length(h, "radius", place, &collider->radius, &frame, 0, 1, COLLIDER_COLOR);
    }
}

// ---- Any setting that is a place ----

static bool is_position(const mote_field *field) {
    return field->type == MOTE_FIELD_VEC3 && field->unit && strcmp(field->unit, "unit") == 0 &&
           field->min < 0;
}

// Noise is everywhere alike, unless it fades or ends with distance.
static bool is_nowhere(const editor_setting *setting) {
    const mote_force *force = setting->owner;
    return editor_place_record(&setting->place) == &mote_force_record &&
           force->kind == MOTE_FORCE_NOISE && force->falloff == MOTE_FALLOFF_NONE &&
           force->reach >= MOTE_MAX_MAGNITUDE;
}

static bool show_setting(void *user, const editor_setting *setting) {
    const handles *h = user;
    const editor_version *version = editor_shown(h->session);
    const mote_record *record = editor_place_record(&setting->place);
    const mote_scope scope = editor_scope(version, &setting->place);
    const bool applies = !mote_unmet_condition(setting->field, &scope);
    if (!is_position(setting->field) || is_nowhere(setting)) {
        return applies && setting->field->record != &mote_layer_record;
    }
    const mote_field *in_world = editor_field(record, "in_world");
    const editor_frame frame =
        outer_frame(h, in_world && *((const bool *)setting->owner + in_world->offset));
    const bool is_shape = strcmp(record->name, "shape") == 0;
    const ui_color color = is_shape                          ? SHAPE_COLOR
                           : record == &mote_force_record    ? FORCE_COLOR
                           : record == &mote_collider_record ? COLLIDER_COLOR
                                                             : POINT_COLOR;
    editor_text name;
    EDITOR_PRINT(name.chars, "%s %s", record->name, setting->field->name);
    if (record == &mote_parameter_record) {
        name = editor_parameter_name(version, setting->place.steps[0].index);
    }
    ui_push_name(editor_setting_path(&setting->place, setting->field).chars);
    mote_vec3 point = *(const mote_vec3 *)editor_value(setting);
    if (applies && editor_bound_parameter(version, setting) == EDITOR_NONE &&
        drag_point(h, name.chars, &frame, &point, 4, color)) {
        editor_set(editor_history_of(h->session), &setting->place, setting->field, &point);
    }
    const void *owner = editor_find(editor_shown(h->session), &setting->place);
    if (is_shape) {
        show_shape(h, &setting->place, owner);
    } else if (record == &mote_force_record) {
        show_force(h, &setting->place, owner);
    } else if (record == &mote_collider_record) {
        show_collider(h, &setting->place, owner);
    }
    ui_pop_id();
    return true;
}

// A cross with no middle, so that the handles of what is at the emitter can be reached within it.
static void show_emitter(const handles *h) {
    editor_stage *stage = &h->session->stage;
    mote_vec3 *origin = &stage->preview.playback.origin;
    ui_point at;
    if (!editor_project(h->overlay, *origin, &at)) {
        return;
    }
    const ui_touch touch = ui_area("emitter", ui_around(at, 15), false);
    const ui_color color = touch.hovered || touch.held ? 0xFFFFFFFF : 0xFFFFFFA0;
    for (int i = 0; i < 4; i++) {
        const ui_point way = {i < 2 ? (float)(1 - 2 * i) : 0, i < 2 ? 0 : (float)(5 - 2 * i)};
        const ui_point from = {at.x + 9 * way.x, at.y + 9 * way.y};
        const ui_point to = {at.x + 15 * way.x, at.y + 15 * way.y};
        ui_draw_line(from, to, 0x00000080, 3.5F);
        ui_draw_line(from, to, color, 1.5F);
    }
    ui_tooltip(
        touch,
        "The emitter. Drag it to see the effect in motion, and double-click to put it back.");
    const mote_vec3 step = editor_unproject_step(h->overlay, *origin, ui_mouse_step());
    const bool moves =
        touch.held && ui_is_dragging() && (step.x != 0 || step.y != 0 || step.z != 0);
    if (moves) {
        *origin = (mote_vec3){origin->x + step.x, origin->y + step.y, origin->z + step.z};
    }
    *origin = touch.double_clicked ? zero : *origin;
    if (touch.double_clicked || (moves && !stage->playing)) {
        editor_preview_restart(&stage->preview);
    }
    stage->is_steered = touch.held;
}

void editor_show_handles(editor_session *session, const editor_overlay *overlay) {
    const editor_stage *stage = &session->stage;
    const int layer = editor_selected_layer(session);
    const mote_transform pose = editor_playback_pose(&stage->preview.playback, stage->time);
    const editor_frame world = editor_world_frame();
    const mote_vec3 turn = {0, 0, 2 * atan2f(pose.rotation.z, pose.rotation.w)};
    handles h = {session, overlay, editor_frame_in(&world, pose.position, turn, one),
                 editor_shown(session)->effect.layers[layer].dimensions == MOTE_3D};
    dots.count = 0;
    const editor_place places[] = {editor_effect_place(), editor_layer_place(layer)};
    for (int i = 0; i < (session->subject == EDITOR_A_LAYER ? 2 : 1); i++) {
        editor_walk_history(editor_history_of(session), &places[i], show_setting, &h);
    }
    show_emitter(&h);
}
