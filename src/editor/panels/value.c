#include "editor/panels/value.h"

#include "editor/document/memory.h"
#include "editor/panels/curve.h"
#include "editor/panels/numbers.h"
#include "file/native/format.h"

#include <math.h>

// A curve times a factor, rather than a way from one value to another.
static bool is_curve(const mote_value *value) {
    return value->change == MOTE_CHANGE_TO && value->curve.count > 0 && value->from.min == 0 &&
           value->from.max == 0;
}

static float middle(mote_range range) {
    return range.min / 2 + range.max / 2;
}

// ---- Modes ----

editor_mode editor_offer_modes(const editor_row *row) {
    const bool is_range = row->setting.field->type == MOTE_FIELD_RANGE;
    const mote_value *value = editor_value(&row->setting);
    const mote_range range =
        is_range ? *(const mote_range *)editor_value(&row->setting) : value->from;
    const bool holds = is_range || value->change == MOTE_HOLD;
    const bool checked[] = {false, holds && range.min == range.max, holds && range.min != range.max,
                            !holds && !is_curve(value), !holds && is_curve(value)};
    static const char *const names[] = {"", "Constant", "Random between two", "From one to another",
                                        "Curve"};
    editor_mode chosen = EDITOR_SAME_MODE;
    for (int mode = EDITOR_AS_CONSTANT; mode <= (is_range ? EDITOR_AS_RANDOM : EDITOR_AS_CURVE);
         mode++) {
        if (ui_menu_item(names[mode], NULL, checked[mode], true) &&
            (!checked[mode] || mode == EDITOR_AS_CONSTANT)) {
            chosen = (editor_mode)mode;
        }
    }
    return chosen;
}

// It looks as it did, as far as a curve can.
static mote_value as_curve(const editor_row *row, mote_value value, mote_key keys[2]) {
    const float start = middle(value.from);
    const float by = value.change == MOTE_CHANGE_BY ? start : 0;
    const float end = value.change == MOTE_HOLD ? start : middle(value.to) + by;
    float top = fabsf(start) > fabsf(end) ? start : end;
    keys[0] = (mote_key){0, top != 0 ? start / top : 0};
    keys[1] = (mote_key){1, top != 0 ? end / top : 1};
    top = top != 0 ? top : editor_make_random(row, "to", (mote_range){0, 0}, true).max;
    value.to = value.change == MOTE_HOLD && start != 0 ? value.from : (mote_range){top, top};
    value.from = (mote_range){0, 0};
    value.curve = (mote_curve){.keys = keys, .count = 2};
    value.change = MOTE_CHANGE_TO;
    return value;
}

void editor_set_mode(const editor_row *row, editor_mode mode) {
    if (row->setting.field->type == MOTE_FIELD_RANGE) {
        const mote_range range =
            editor_make_random(row, "range", *(const mote_range *)editor_value(&row->setting),
                               mode == EDITOR_AS_RANDOM);
        editor_row_set(row, &range);
        return;
    }
    const mote_value before = *(const mote_value *)editor_value(&row->setting);
    mote_value value = mote_constant(0);
    value.from = is_curve(&before) ? before.to : before.from;
    value.limit = before.limit;
    mote_key keys[2];
    if (mode == EDITOR_AS_CURVE) {
        value = as_curve(row, before, keys);
    } else if (mode == EDITOR_AS_RAMP) {
        const float end =
            middle(value.from) != 0 ? 0 : editor_make_random(row, "to", value.from, true).max;
        value.change = MOTE_CHANGE_TO;
        value.to = (mote_range){end, end};
    } else {
        value.from = editor_make_random(row, "from", value.from, mode == EDITOR_AS_RANDOM);
    }
    if (value.change != MOTE_HOLD) {
        editor_open_curve();
    }
    editor_row_set(row, &value);
}

// ---- Fields ----

static bool edit_end(const editor_row *row, const char *name, const char *label, const char *help,
                     mote_range *range, const ui_number_style *style) {
    const ui_rect box = editor_detail(label, help);
    const bool is_random = editor_is_random(name, *range);
    ui_push_name(name);
    const bool switched =
        ui_button((ui_rect){row->more.x - 1, box.y, row->more.width + 2, box.height}, "~",
                  is_random ? UI_ON : UI_FLAT, "Random between two");
    ui_pop_id();
    *range = switched ? editor_make_random(row, name, *range, !is_random) : *range;
    return editor_range_field(row, name, box, range, style) || switched;
}

static bool edit_change(const editor_row *row, mote_value *value, bool as_a_curve) {
    const ui_number_style style = editor_number_style(row);
    ui_number_style unbounded = style;
    unbounded.min = -MOTE_MAX_MAGNITUDE;
    unbounded.max = MOTE_MAX_MAGNITUDE;
    bool changed = false;
    if (as_a_curve) {
        changed =
            edit_end(row, "to", "Times", "What the curve is multiplied by.", &value->to, &style);
    } else {
        const bool adds = value->change == MOTE_CHANGE_BY;
        changed = edit_end(row, "from", "From", "Where the curve is at 0.", &value->from, &style);
        changed = edit_end(row, "to", adds ? "By" : "To", "Where the curve is at 1.", &value->to,
                           adds ? &unbounded : &style) ||
                  changed;
    }
    changed = editor_edit_curve(&value->curve, -MOTE_MAX_MAGNITUDE, MOTE_MAX_MAGNITUDE) || changed;
    if (!as_a_curve) {
        bool adds = value->change == MOTE_CHANGE_BY;
        if (ui_checkbox("adds",
                        editor_detail("Relative", "The second number is added to the first."),
                        &adds)) {
            value->change = adds ? MOTE_CHANGE_BY : MOTE_CHANGE_TO;
            changed = true;
        }
    }
    return changed;
}

static bool edit_limit(const editor_row *row, mote_value *value) {
    ui_number_style style = editor_number_style(row);
    style.min = -MOTE_MAX_MAGNITUDE;
    style.max = MOTE_MAX_MAGNITUDE;
    return editor_range_field(row, "limit",
                              editor_detail("Limits", "Each sample is kept within these."),
                              &value->limit, &style);
}

void editor_show_value(const editor_row *row) {
    mote_value value = *(const mote_value *)editor_value(&row->setting);
    bool changed = false;
    bool shows_limit =
        value.limit.min > -MOTE_MAX_MAGNITUDE || value.limit.max < MOTE_MAX_MAGNITUDE;
    if (value.change == MOTE_HOLD) {
        const ui_number_style style = editor_number_style(row);
        changed = editor_range_field(row, "from", row->box, &value.from, &style);
    } else {
        // Dragging `from` through 0 must not take its field away.
        int *as_a_curve = ui_memory("as a curve", false);
        *as_a_curve = ui_is_busy() ? *as_a_curve && is_curve(&value) : is_curve(&value);
        const bool curved = *as_a_curve;
        const double scale = mote_field_scale(row->setting.field);
        const float from = middle(value.from);
        const float times = middle(value.to) - (value.change == MOTE_CHANGE_TO ? from : 0);
        char caption[64];
        if (curved) {
            EDITOR_PRINT(caption, "× %.4g", times / scale);
        } else {
            EDITOR_PRINT(caption, "%.4g to %.4g", from / scale, (from + times) / scale);
        }
        const bool is_open = editor_curve_button(row->box, value.curve, from, times, caption);
        changed = is_open && edit_change(row, &value, curved);
        shows_limit = is_open;
    }
    if ((shows_limit && edit_limit(row, &value)) || changed) {
        editor_row_set(row, &value);
    }
}

void editor_show_curve(const editor_row *row) {
    mote_curve curve = *(const mote_curve *)editor_value(&row->setting);
    const mote_field *field = row->setting.field;
    if (curve.count == 0) { // which for some settings is a straight line, and for others no factor
        static const mote_key line[] = {{0, 0}, {1, 1}};
        if (ui_button(row->box, "Add a curve", UI_PLAIN, NULL)) {
            editor_open_curve();
            editor_row_set(row, &(mote_curve){line, MOTE_COUNT_OF(line)});
        }
    } else if (editor_curve_button(row->box, curve, 0, 1, "") &&
               editor_edit_curve(&curve, (float)field->min, (float)field->max)) {
        editor_row_set(row, &curve);
    }
}
