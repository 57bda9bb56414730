#include "editor/panels/uniforms.h"

#include "editor/document/declarations.h"
#include "editor/document/edits.h"
#include "editor/document/memory.h"
#include "editor/panels/images.h"
#include "effect/material.h"

#include <math.h>

enum { MOST_NUMBERS_SHOWN = 256 };

static ui_rect button_beside(const editor_row *row, ui_rect box) {
    return (ui_rect){row->more.x, box.y, row->more.width, box.height};
}

static bool edit_numbers(ui_rect box, float *numbers, int count, bool whole) {
    bool changed = false;
    for (int first = 0; first < count; first += 4) {
        const int across = count - first < 4 ? count - first : 4;
        ui_push_id(first);
        box = first > 0 ? editor_detail("", NULL) : box;
        for (int i = 0; i < across; i++) {
            const ui_rect cell = ui_column(box, i, across);
            const ui_number_style style = {4, -1e9, 1e9, NULL, NULL, whole};
            const float value = numbers[first + i];
            if (count == 1 && !whole && value > 0 && value <= 1) { // as a slider
                ui_fill_rect((ui_rect){cell.x, cell.y, cell.width * value, cell.height},
                             UI_SELECTED, UI_ROUNDING);
            }
            ui_push_id(i);
            changed = ui_float("number", cell, &numbers[first + i], &style) || changed;
            ui_pop_id();
        }
        ui_pop_id();
    }
    return changed;
}

// Returns whether the user asked to remove it.
static bool show_uniform(const editor_row *row, mote_uniform uniform, bool is_set,
                         bool is_declared) {
    const ui_rect box = editor_detail(uniform.name, NULL);
    if (uniform.count > MOST_NUMBERS_SHOWN) {
        ui_label(box, UI_START, UI_FAINT, "too many numbers to list");
        return false;
    }
    float numbers[MOST_NUMBERS_SHOWN] = {0, 0, 0, 1};
    for (int i = 0; i < uniform.count; i++) {
        numbers[i] = (float)mote_uniform_number(&uniform, i);
    }
    const bool can_be_color =
        uniform.type != MOTE_UNIFORM_INT && (uniform.count == 3 || uniform.count == 4);
    const bool is_color = can_be_color && uniform.type == MOTE_UNIFORM_COLOR;
    mote_color color = {numbers[0], numbers[1], numbers[2], numbers[3]};
    bool changed =
        is_color ? ui_color_button("color", box, &color, uniform.count == 4)
                 : edit_numbers(box, numbers, uniform.count, uniform.type == MOTE_UNIFORM_INT);
    if (is_color) {
        memcpy(numbers, &color, sizeof color);
    }
    if (ui_icon_button(button_beside(row, box), UI_MORE, UI_FAINT, "More")) {
        ui_open_popup("menu");
    }
    bool removes = false;
    if (ui_begin_popup("menu", NULL)) {
        if (ui_menu_item("As a colour", NULL, is_color, can_be_color)) {
            uniform.type = is_color ? MOTE_UNIFORM_FLOAT : MOTE_UNIFORM_COLOR;
            changed = true;
        }
        removes = ui_menu_item(is_declared ? "Reset" : "Remove", NULL, false, is_set);
        ui_end_popup();
    }
    if (changed) {
        editor_set_uniform_numbers(editor_history_of(row->session), row->setting.place.material,
                                   uniform, numbers);
    }
    return removes;
}

void editor_show_uniforms(const editor_row *row) {
    const mote_material_def def = *(const mote_material_def *)row->setting.owner;
    editor_declarations declared;
    editor_find_declarations(&def, &declared);
    ui_label(row->box, UI_START, UI_FAINT,
             declared.count + def.uniform_count > 0 ? "" : "the shaders declare none");
    bool is_shown[MOTE_MAX_UNIFORMS] = {0};
    int removed = EDITOR_NONE;
    for (int i = 0; i < declared.count + def.uniform_count; i++) {
        const bool is_declared = i < declared.count;
        const int index =
            is_declared ? editor_uniform_index(&def, declared.items[i].name) : i - declared.count;
        if (is_declared ? declared.items[i].numbers == 0 : is_shown[index]) {
            continue;
        }
        const mote_uniform uniform =
            index == EDITOR_NONE ? editor_unset_uniform(&declared.items[i]) : def.uniforms[index];
        ui_push_name(uniform.name);
        removed = show_uniform(row, uniform, index != EDITOR_NONE, is_declared) ? index : removed;
        ui_pop_id();
        if (index != EDITOR_NONE) {
            is_shown[index] = true;
        }
    }
    if (removed != EDITOR_NONE) {
        editor_remove_item(editor_history_of(row->session), &row->setting.place, row->setting.field,
                           removed);
    }
}

static bool show_texture(const editor_row *row, const char *name, const mote_image *image) {
    editor_image_slot slot = {.place = row->setting.place, .field = row->setting.field};
    EDITOR_PRINT(slot.name, "%s", name);
    ui_push_name(name);
    const bool removes = editor_image_field(row->session, editor_detail(name, NULL), &slot, image);
    ui_pop_id();
    return removes;
}

static bool has_texture(const mote_material_def *def, const char *name) {
    for (int i = 0; i < def->texture_count; i++) {
        if (strcmp(def->textures[i].name, name) == 0) {
            return true;
        }
    }
    return false;
}

void editor_show_textures(const editor_row *row) {
    const mote_material_def def = *(const mote_material_def *)row->setting.owner;
    editor_declarations declared;
    editor_find_declarations(&def, &declared);
    int removed = EDITOR_NONE;
    int shown = def.texture_count;
    for (int i = 0; i < def.texture_count; i++) {
        removed = show_texture(row, def.textures[i].name, &def.textures[i].image) ? i : removed;
    }
    for (int i = 0; i < declared.count; i++) {
        if (declared.items[i].numbers == 0 && !has_texture(&def, declared.items[i].name)) {
            show_texture(row, declared.items[i].name, NULL);
            shown++;
        }
    }
    if (def.normal_map && !has_texture(&def, def.normal_map)) {
        show_texture(row, def.normal_map, NULL);
        shown++;
    }
    ui_label(row->box, UI_START, UI_FAINT, shown > 0 ? "" : "the shaders declare none");
    if (removed != EDITOR_NONE) {
        editor_remove_item(editor_history_of(row->session), &row->setting.place, row->setting.field,
                           removed);
    }
}
