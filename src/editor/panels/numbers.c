#include "editor/panels/numbers.h"

#include "editor/document/edits.h"
#include "editor/document/memory.h"
#include "file/native/format.h"

#include <math.h>

enum { MOST_POINTS_LISTED = 200 };

static const char *suffix_of(const char *unit) {
    static const char *const suffixes[][2] = {
        {"s", " s"}, {"degrees", "°"}, {"degrees/s", "°/s"}, {"1/s", " / s"}, {"pixels", " px"}};
    for (int i = 0; unit && i < MOTE_COUNT_OF(suffixes); i++) {
        if (strcmp(unit, suffixes[i][0]) == 0) {
            return suffixes[i][1];
        }
    }
    return NULL;
}

// The table's sliders suit a scene in pixels.
static double length_factor(const editor_row *row) {
    const char *unit = row->setting.field->unit ? row->setting.field->unit : "";
    const double length = row->session->stage.unit;
    return strncmp(unit, "unit", 4) == 0 ? length : strstr(unit, "/unit") ? 0.1 / length : 1;
}

ui_number_style editor_number_style(const editor_row *row) {
    const mote_field *field = row->setting.field;
    const double scale = mote_field_scale(field);
    return (ui_number_style){.span = (field->slider_max - field->slider_min) * length_factor(row) /
                                     scale,
                             .min = field->min / scale,
                             .max = field->max / scale,
                             .suffix = suffix_of(field->unit),
                             .is_whole = field->type == MOTE_FIELD_INT};
}

// A number that stands for "no end" is shown as a word, and is dragged from the slider's end.
static bool edit_number(const editor_row *row, const char *name, ui_rect rect, double *number,
                        ui_number_style style) {
    const mote_field *field = row->setting.field;
    if (fabs(*number) >= MOTE_MAX_MAGNITUDE) {
        style.word = field->max_word ? field->max_word : "no limit";
        *number = copysign(style.span * 1.000001, *number);
    }
    return ui_number(name, rect, number, &style);
}

bool editor_number_field(const editor_row *row, const char *name, ui_rect rect, float *number,
                         const ui_number_style *style) {
    const double scale = mote_field_scale(row->setting.field);
    double shown = *number / scale;
    const bool changed = edit_number(row, name, rect, &shown, *style);
    *number = changed ? (float)(shown * scale) : *number;
    return changed;
}

void editor_show_int(const editor_row *row) {
    double number = *(const int *)editor_value(&row->setting);
    ui_number_style style = editor_number_style(row);
    style.span = fmin(style.span, 800);
    if (edit_number(row, "int", row->box, &number, style)) {
        editor_row_set(row, &(int){(int)number});
    }
}

void editor_show_float(const editor_row *row) {
    float number = *(const float *)editor_value(&row->setting);
    const ui_number_style style = editor_number_style(row);
    if (editor_number_field(row, "float", row->box, &number, &style)) {
        editor_row_set(row, &number);
    }
}

// ---- Vectors ----

static bool applies(const editor_row *row, int part) {
    const mote_condition *needed = row->setting.field->part_needs[part];
    return !needed || needed->holds(&row->scope);
}

static bool edit_vector(const editor_row *row, ui_rect rect, mote_vec3 *vector, const bool shown[3],
                        const ui_number_style *style) {
    static const char *const names[] = {"x", "y", "z"};
    static const ui_color colors[] = {0xF07A7AD0, 0x86D68AD0, 0x7FB0FFD0};
    float *const parts[] = {&vector->x, &vector->y, &vector->z};
    const int count = shown[0] + shown[1] + shown[2];
    bool changed = false;
    for (int i = 0, column = 0; i < 3; i++) {
        if (shown[i]) {
            const ui_rect box = ui_column(rect, column++, count);
            changed = editor_number_field(row, names[i], box, parts[i], style) || changed;
            ui_fill_rect((ui_rect){box.x, box.y + 5, 2, box.height - 10}, colors[i], 1);
            if (count < 3 && !ui_is_typing()) {
                ui_label(ui_inset(box, 7, 0), UI_START, UI_FAINT, names[i]);
            }
        }
    }
    return changed;
}

void editor_show_vec3(const editor_row *row) {
    mote_vec3 vector = *(const mote_vec3 *)editor_value(&row->setting);
    // A part that is warned of must be there to be mended.
    const bool all = editor_problem_within(row->session, &row->setting) ||
                     !(applies(row, 0) || applies(row, 1) || applies(row, 2));
    const bool shown[] = {all || applies(row, 0), all || applies(row, 1), all || applies(row, 2)};
    const ui_number_style style = editor_number_style(row);
    if (edit_vector(row, row->box, &vector, shown, &style)) {
        editor_row_set(row, &vector);
    }
}

void editor_show_points(const editor_row *row) {
    const editor_setting *setting = &row->setting;
    editor_history *history = editor_history_of(row->session);
    const int count = mote_field_count(setting->field, setting->owner);
    const mote_vec3 *points = mote_field_items(setting->field, setting->owner);
    const float unit = row->session->stage.unit;
    ui_rect box = row->box;
    if (ui_icon_button(ui_cut_right(&box, UI_ROW), UI_PLUS, UI_DIM, "Add a point")) {
        mote_vec3 point = count > 0 ? points[count - 1] : (mote_vec3){0, 0, 0};
        point.y += count > 0 ? 40 * unit : 0;
        editor_insert_item(history, &setting->place, setting->field, count, &point);
    }
    editor_text text;
    EDITOR_PRINT(text.chars, count > MOST_POINTS_LISTED ? "%d, too many to list" : "%d", count);
    ui_label(box, UI_START, UI_DIM, text.chars);
    const bool shown[] = {true, true, !row->scope.layer || row->scope.layer->dimensions == MOTE_3D};
    const ui_number_style style = {1000 * unit, -MOTE_MAX_MAGNITUDE, MOTE_MAX_MAGNITUDE, NULL, NULL,
                                   false};
    bool removed = false;
    for (int i = 0; !removed && count <= MOST_POINTS_LISTED && i < count; i++) {
        ui_push_id(i);
        EDITOR_PRINT(text.chars, "%d", i + 1);
        const ui_rect line = editor_detail(text.chars, NULL);
        mote_vec3 point = points[i];
        if (edit_vector(row, line, &point, shown, &style)) {
            ((mote_vec3 *)editor_change_items(history, &setting->place, setting->field))[i] = point;
        }
        const ui_rect cross = {row->more.x, line.y, row->more.width, line.height};
        removed = ui_icon_button(cross, UI_CROSS, UI_FAINT, "Remove this point");
        if (removed) {
            editor_remove_item(history, &setting->place, setting->field, i);
        }
        ui_pop_id();
    }
}

// ---- Ranges ----

// It is remembered, so that the ends can meet on their way past each other.
bool editor_is_random(const char *name, mote_range range) {
    int *was_random = ui_memory(name, false);
    *was_random = range.min != range.max || *was_random;
    return *was_random;
}

mote_range editor_make_random(const editor_row *row, const char *name, mote_range range,
                              bool random) {
    const mote_field *field = row->setting.field;
    *ui_memory(name, false) = random;
    if (!random || range.min != range.max) {
        const float middle = range.min / 2 + range.max / 2;
        return random ? range : (mote_range){middle, middle};
    }
    const float usual = (float)((field->slider_max - field->slider_min) * length_factor(row) / 10);
    const float middle = fabsf(range.min) >= MOTE_MAX_MAGNITUDE ? usual : range.min;
    const float spread = middle != 0 ? fabsf(middle) / 4 : usual;
    return (mote_range){fmaxf(middle - spread, (float)field->min),
                        fminf(middle + spread, (float)field->max)};
}

bool editor_range_field(const editor_row *row, const char *name, ui_rect rect, mote_range *range,
                        const ui_number_style *style) {
    if (!row->is_changed && !ui_is_busy()) {
        *ui_memory(name, false) = false;
    }
    const bool is_random = editor_is_random(name, *range);
    ui_push_name(name);
    bool changed = editor_number_field(row, "min", is_random ? ui_column(rect, 0, 2) : rect,
                                       &range->min, style);
    // One end pushes the other, but not with the first digits of a number that is being typed.
    int *is_pending = ui_memory("pending", 0);
    const int pending = changed ? 1 : *is_pending;
    const bool max_changed =
        is_random && editor_number_field(row, "max", ui_column(rect, 1, 2), &range->max, style);
    const int last = max_changed ? 2 : pending;
    changed = changed || max_changed;
    const bool is_reversed = range->min > range->max;
    const bool waits = is_random && is_reversed && ui_is_typing();
    if ((changed && !is_random) || (is_reversed && !waits && last != 0)) {
        *range =
            last == 2 ? (mote_range){range->max, range->max} : (mote_range){range->min, range->min};
        changed = true;
    }
    *ui_memory("pending", 0) = waits ? last : 0;
    ui_pop_id();
    return changed;
}

void editor_show_range(const editor_row *row) {
    mote_range range = *(const mote_range *)editor_value(&row->setting);
    const ui_number_style style = editor_number_style(row);
    if (editor_range_field(row, "range", row->box, &range, &style)) {
        editor_row_set(row, &range);
    }
}

void editor_offer_max_word(const editor_row *row) {
    const mote_field *field = row->setting.field;
    if (field->max_word &&
        ui_menu_item(editor_label_of(field->max_word).chars, NULL, false, true)) {
        const mote_range ends = {(float)field->max, (float)field->max};
        const int whole = field->type == MOTE_FIELD_INT ? (int)field->max : 0;
        editor_row_set(row, field->type == MOTE_FIELD_INT ? (const void *)&whole : &ends);
    }
}
