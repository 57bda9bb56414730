#include "editor/panels/images.h"

#include "editor/document/edits.h"
#include "editor/document/memory.h"
#include "editor/session/files.h"

#include <math.h>

#define PICTURE_HEIGHT 150.0F
#define TILE_SIDE 44.0F

enum { MOST_PICTURES = 8, MOST_FRAMES_DRAWN = 1024 };

static const char *name_of(const mote_image *image) {
    if (!image || !image->pixels) {
        return "none";
    }
    return image->name ? mote_path_file_name(image->name) : "(saved with the effect)";
}

static void offer_built_in_images(editor_session *session, const editor_image_slot *slot,
                                  const char *current) {
    enum { ACROSS = 5 };
    ui_rect line = {0};
    for (int i = 0; i < EDITOR_MOST_BUILT_IN && mote_image_built_in_name(i); i++) {
        const char *name = mote_image_built_in_name(i);
        line = i % ACROSS == 0 ? ui_take(ACROSS * (TILE_SIDE + UI_SPACING) - UI_SPACING, TILE_SIDE)
                               : line;
        const ui_rect tile = ui_column(line, i % ACROSS, ACROSS);
        const ui_touch touch = ui_area(name, tile, false);
        ui_fill_rect(tile, UI_SUNKEN, UI_ROUNDING);
        ui_draw_texture(ui_inset(tile, 2, 2),
                        editor_built_in_texture(&session->images, &session->side_canvas.gl, i),
                        false, 2);
        if (touch.hovered || strcmp(name, current) == 0) {
            ui_outline_rect(tile, touch.hovered ? UI_TEXT : UI_ACCENT, UI_ROUNDING);
        }
        ui_tooltip(touch, name);
        mote_image made;
        if (touch.clicked &&
            editor_load_image(editor_history_of(session), name, &made, NULL) == MOTE_OK) {
            editor_put_image(editor_history_of(session), slot, made);
            ui_close_popup();
        }
    }
}

bool editor_image_field(editor_session *session, ui_rect rect, const editor_image_slot *slot,
                        const mote_image *image) {
    const bool has_one = image && image->pixels;
    const bool is_missing = has_one && editor_is_missing(image);
    bool removes = false;
    if (ui_begin_dropdown("image", rect, name_of(image))) {
        if (ui_menu_item(is_missing ? "Find the file…" : "Choose a file…", NULL, false, true)) {
            editor_ask_for_file(session, EDITOR_FOR_IMAGE, slot);
        }
        removes = ui_menu_item("None", NULL, !has_one, true) && has_one;
        ui_separator();
        offer_built_in_images(session, slot, name_of(image));
        ui_end_popup();
    }
    if (is_missing) {
        ui_outline_rect(rect, UI_WARNING, UI_ROUNDING);
    }
    return removes;
}

static void draw_frames(ui_rect rect, const mote_material_def *def, int index) {
    const mote_image *image = &def->images[index];
    const int cells = def->columns * def->rows;
    const int count = def->frame_count > 0 ? def->frame_count : cells > 1 ? cells : 0;
    for (int i = 0; i < count && i < MOST_FRAMES_DRAWN; i++) {
        const int row = i / def->columns;
        ui_rect part = {(float)(i % def->columns) / (float)def->columns,
                        (float)row / (float)def->rows, 1 / (float)def->columns,
                        1 / (float)def->rows};
        if (def->frame_count > 0) {
            const mote_frame *frame = &def->frames[i];
            if (frame->image != index) {
                continue;
            }
            part = (ui_rect){(float)frame->x / (float)image->width,
                             (float)frame->y / (float)image->height,
                             (float)frame->width / (float)image->width,
                             (float)frame->height / (float)image->height};
        }
        const ui_rect cell = {
            floorf(rect.x + part.x * rect.width), floorf(rect.y + part.y * rect.height),
            ceilf(part.width * rect.width) + 1, ceilf(part.height * rect.height) + 1};
        ui_outline_rect(cell, ui_faded(UI_ACCENT, 0xB0), 0);
        char number[16];
        EDITOR_PRINT(number, "%d", def->frame_count > 0 ? i : index * cells + i);
        if (cell.width > 24 && cell.height > 18) {
            ui_draw_text((ui_point){cell.x + 3, cell.y + 1}, UI_ACCENT, number);
        }
    }
}

// Returns where it is.
static ui_rect draw_picture(editor_session *session, const mote_image *image, float height) {
    ui_rect rect = editor_detail_area(height);
    const float scale = fminf(rect.width / (float)image->width, height / (float)image->height);
    const float width = roundf((float)image->width * scale);
    char size[32];
    EDITOR_PRINT(size, "%d × %d", image->width, image->height);
    if (rect.width - width > 90) {
        ui_label((ui_rect){rect.x, rect.y, 90, UI_ROW}, UI_START, UI_FAINT, size);
    }
    rect =
        (ui_rect){rect.x + rect.width - width, rect.y, width, roundf((float)image->height * scale)};
    if (ui_is_visible(rect)) {
        ui_draw_checks(rect);
        ui_draw_texture(rect, editor_texture_of(&session->images, &session->side_canvas.gl, image),
                        false, 0);
    }
    return rect;
}

void editor_show_images(const editor_row *row) {
    const editor_setting *setting = &row->setting;
    const mote_material_def *def = setting->owner;
    editor_image_slot slot = {.place = setting->place, .field = setting->field};
    const int count = def->image_count;
    for (int i = 0; i <= count && i < MOTE_MAX_IMAGES; i++) {
        ui_push_id(i);
        slot.index = i;
        const mote_image *image = i < count ? &def->images[i] : NULL;
        const ui_rect box = i == 0 ? row->box
                                   : editor_detail(image ? "And" : "Add another",
                                                   "Several images are the frames of a flipbook.");
        const bool removes = editor_image_field(row->session, box, &slot, image);
        if (image && i < MOST_PICTURES && !editor_is_missing(image)) {
            draw_frames(draw_picture(row->session, image, count > 1 ? 64 : PICTURE_HEIGHT), def, i);
        }
        ui_pop_id();
        if (removes) {
            editor_remove_item(editor_history_of(row->session), &setting->place, setting->field, i);
            return;
        }
    }
}

void editor_show_image(const editor_row *row) {
    const mote_image image = *(const mote_image *)editor_value(&row->setting);
    const editor_image_slot slot = {.place = row->setting.place, .field = row->setting.field};
    if (editor_image_field(row->session, row->box, &slot, &image)) {
        editor_reset(editor_history_of(row->session), &slot.place, slot.field);
    }
    if (image.pixels && !editor_is_missing(&image)) {
        draw_picture(row->session, &image, 64);
    }
}
