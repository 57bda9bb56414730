// The text of the selected material's shaders, with the compiler's errors on their lines.
#include "editor/document/materials.h"
#include "editor/document/memory.h"
#include "editor/panels/tabs.h"
#include "editor/session/commands.h"
#include "editor/ui/widgets.h"

#include <math.h>

#define GUTTER_WIDTH 36.0F

enum { ROOM_TO_TYPE = 1 << 16 }; // bytes, which also bounds one paste

// The first message of the log that is about this line of the file, or NULL. Each line of the log
// starts "file:line:".
static const char *error_on(const char *log, const char *file, int line) {
    char start[MOTE_PATH_BYTES + 16];
    EDITOR_PRINT(start, "%s:%d:", file, line);
    const char *found = strstr(log, start);
    if (!found) {
        return NULL;
    }
    found += strlen(start);
    return found + strspn(found, "0123456789: ");
}

static void draw_gutter(ui_rect box, ui_point first_line, const char *text, const char *log,
                        const char *file) {
    ui_push_clip(box);
    ui_push_font(UI_CODE_FONT);
    const float height = ui_text_size("0").y;
    int line = 1;
    for (const char *at = text; at; line++) {
        const size_t length = strcspn(at, "\n");
        const ui_rect row = {box.x, first_line.y + height * (float)(line - 1), box.width, height};
        if (ui_is_visible(row)) {
            const char *error = error_on(log, file, line);
            char shown[256];
            EDITOR_PRINT(shown, "%d", line);
            ui_fill_rect(row, error ? ui_faded(UI_ERROR, 0x28) : UI_CLEAR, 0);
            ui_label((ui_rect){row.x, row.y, GUTTER_WIDTH - 4, height}, UI_END,
                     error ? UI_ERROR : UI_FAINT, shown);
            EDITOR_PRINT(shown, "%.*s", (int)length, at);
            const float end = first_line.x + ui_text_size(shown).x + 20;
            if (error && end + 60 < box.x + box.width) {
                ui_label((ui_rect){end, row.y, box.x + box.width - end - 12, height}, UI_START,
                         UI_ERROR, error);
            }
        }
        at = at[length] ? at + length + 1 : NULL;
    }
    ui_pop_font();
    ui_pop_clip();
}

static void edit_text(editor_session *session, int material, mote_shader shader) {
    const bool vertex = session->on_vertex_shader;
    const char *log = session->stage.compiled[material].log;
    const char *unnamed = vertex ? "vertex shader" : "fragment shader";
    ui_rect box = ui_take(0, fmaxf(ui_room().y - UI_ROW - UI_SPACING, UI_ROW));
    const ui_rect whole = box;
    ui_fill_rect(box, UI_SUNKEN, UI_ROUNDING);
    ui_cut_left(&box, GUTTER_WIDTH);
    const size_t length = strlen(shader.source);
    const size_t size = length + ROOM_TO_TYPE < MOTE_MAX_SHADER_BYTES ? length + ROOM_TO_TYPE
                                                                      : MOTE_MAX_SHADER_BYTES + 1;
    char *text = editor_need(malloc(size > length ? size : length + 1));
    memcpy(text, shader.source, length + 1);
    ui_point first_line;
    ui_push_id(2 * material + vertex);
    if (ui_code_edit("code", box, text, size > length ? size : length + 1, &first_line)) {
        editor_set_shader(editor_history_of(session), material, vertex,
                          (mote_shader){text, shader.name}, session->document.path.chars);
        editor_stage_wait_for_typing(&session->stage);
    }
    ui_pop_id();
    draw_gutter(whole, first_line, text, log, shader.name ? shader.name : unnamed);
    free(text);
    const char *warning = session->stage.compiled[material].warning;
    const char *message = log[0] ? log : warning[0] ? warning : "It compiles.";
    const char *path = shader.name && log[0] ? strstr(log, shader.name) : NULL;
    const ui_rect status = ui_take(0, UI_ROW);
    ui_label(status, UI_START,
             log[0]       ? UI_ERROR
             : warning[0] ? UI_WARNING
                          : UI_FAINT,
             path ? path + mote_path_folder_length(shader.name) : message);
    ui_tooltip(ui_area("log", status, false), log[0] || warning[0] ? message : NULL);
}

static void offer_to_start(editor_session *session, int material) {
    const bool vertex = session->on_vertex_shader;
    ui_take(0, 4);
    ui_paragraph(UI_DIM, vertex ? "A vertex shader moves the corners of each particle."
                                : "A fragment shader colours each pixel of each particle.");
    ui_take(0, 0);
    const char *label = vertex ? "Write a vertex shader" : "Write a fragment shader";
    if (ui_button(ui_take(ui_button_width(label) + 8, UI_ROW + 4), label, UI_MAIN, NULL)) {
        material = material == EDITOR_NONE ? editor_own_selected_material(session) : material;
        if (material != EDITOR_NONE) {
            editor_start_shader(session, material, vertex);
            editor_select_material(session, material);
        }
    }
}

void editor_show_shader(editor_session *session) {
    const editor_version *version = editor_shown(session);
    const int material = editor_selected_material(session);
    ui_rect bar = ui_take(0, UI_ROW);
    for (int vertex = 0; vertex < 2; vertex++) {
        if (ui_bar_button(&bar, vertex ? "Vertex" : "Fragment",
                          vertex == session->on_vertex_shader ? UI_ON : UI_FLAT, NULL)) {
            session->on_vertex_shader = vertex;
        }
    }
    mote_shader shader = {0};
    if (material != EDITOR_NONE) {
        shader = *editor_shader(&version->materials[material].def, session->on_vertex_shader);
        if (session->subject != EDITOR_A_MATERIAL &&
            ui_button(ui_cut_right(&bar, 110), "Show uniforms", UI_FLAT, NULL)) {
            editor_select_material(session, material);
        }
        char title[600];
        EDITOR_PRINT(title, "of %s%s%.200s",
                     editor_material_name(version, editor_material_id(material)).chars,
                     shader.name ? ", in " : "",
                     shader.name ? mote_path_file_name(shader.name) : "");
        ui_label(ui_inset(bar, 4, 0), UI_START, UI_DIM, title);
    }
    if (shader.source) {
        edit_text(session, material, shader);
    } else {
        offer_to_start(session, material);
    }
}
