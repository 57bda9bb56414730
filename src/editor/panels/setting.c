#include "editor/panels/setting.h"

#include "editor/document/edits.h"
#include "editor/document/memory.h"
#include "editor/document/parameters.h"
#include "editor/panels/gradient.h"
#include "editor/panels/images.h"
#include "editor/panels/numbers.h"
#include "editor/panels/uniforms.h"
#include "editor/panels/value.h"
#include "editor/session/commands.h"
#include "editor/session/files.h"
#include "editor/session/starters.h"

static void show_bool(const editor_row *row) {
    bool on = *(const bool *)editor_value(&row->setting);
    if (ui_checkbox("on", row->box, &on)) {
        editor_row_set(row, &on);
    }
}

static void show_color(const editor_row *row) {
    mote_color color = *(const mote_color *)editor_value(&row->setting);
    if (ui_color_button("color", row->box, &color, true)) {
        editor_row_set(row, &color);
    }
}

static void show_text(const editor_row *row) {
    const char *given = *(const char *const *)editor_value(&row->setting);
    char text[1024];
    EDITOR_PRINT(text, "%s", given ? given : "");
    editor_session *session = row->session;
    if (session->wants_name && session->sought.field == row->setting.field) {
        session->wants_name = false;
        ui_focus_next();
    }
    if (ui_line_edit("text", row->box, text, sizeof text, "none")) {
        const bool is_kept = text[0] || row->setting.field->flags & MOTE_FIELD_REQUIRED;
        editor_row_set(row, (const void *)&(const char *){is_kept ? text : NULL});
    }
}

// ---- Choices ----

// What a setting that is an index calls each, or an empty text past the last.
static editor_text choice_name(const editor_row *row, int index) {
    const editor_version *version = editor_shown(row->session);
    const mote_field *field = row->setting.field;
    editor_text name = {""};
    if (index < 0) {
        EDITOR_PRINT(name.chars, "none");
    } else if (field->type == MOTE_FIELD_ENUM && field->choices[index].name) {
        name = editor_label_of(field->choices[index].name);
    } else if (field->type == MOTE_FIELD_LAYER && index < version->effect.layer_count) {
        name = editor_layer_name(version, index);
    } else if (field->type == MOTE_FIELD_PARAMETER && index < version->effect.parameter_count) {
        name = editor_parameter_name(version, index);
    }
    return name;
}

static void show_choice(const editor_row *row) {
    const int current = *(const int *)editor_value(&row->setting);
    if (!ui_begin_dropdown("choice", row->box, choice_name(row, current).chars)) {
        return;
    }
    for (int i = (int)row->setting.field->min; choice_name(row, i).chars[0]; i++) {
        ui_push_id(i);
        if (ui_menu_item(choice_name(row, i).chars, NULL, i == current, true) && i != current) {
            editor_row_set(row, &i);
            if (strcmp(row->setting.field->name, "kind") == 0) {
                editor_make_visible(editor_history_of(row->session), &row->setting.place,
                                    row->session->stage.unit);
            }
        }
        ui_pop_id();
    }
    ui_end_popup();
}

static void show_material(const editor_row *row) {
    editor_session *session = row->session;
    const mote_material current = *(const mote_material *)editor_value(&row->setting);
    ui_rect box = row->box;
    const bool is_built_in = editor_material_index(current) == EDITOR_NONE;
    if (ui_button(ui_cut_right(&box, 42), "Edit", UI_PLAIN,
                  is_built_in ? "Make a material of its own, to give it an image or a shader"
                              : NULL)) {
        editor_select_material(session,
                               editor_own_material(editor_history_of(session), &row->setting.place,
                                                   row->setting.field));
    }
    const editor_version *version = editor_shown(session);
    if (ui_begin_dropdown("material", box, editor_material_name(version, current).chars)) {
        for (mote_material id = MOTE_DOT; id < editor_material_id(version->material_count); id++) {
            ui_push_id((int)id);
            if (ui_menu_item(editor_material_name(version, id).chars, NULL, id == current, true) &&
                id != current) {
                editor_row_set(row, &id);
            }
            ui_pop_id();
        }
        ui_end_popup();
    }
}

static bool is_vertex_shader(const editor_row *row) {
    return row->setting.field->offset == offsetof(mote_material_def, vertex);
}

static void show_shader(const editor_row *row) {
    const mote_shader *shader = editor_value(&row->setting);
    editor_session *session = row->session;
    const char *name = shader->name ? mote_path_file_name(shader->name) : "Edit the shader";
    if (!ui_button(row->box, shader->source ? name : "Write one", UI_PLAIN, NULL)) {
        return;
    }
    if (!shader->source) {
        editor_start_shader(session, row->setting.place.material, is_vertex_shader(row));
    }
    editor_select_material(session, row->setting.place.material);
    session->on_vertex_shader = is_vertex_shader(row);
    session->tab = EDITOR_SHADER;
}

// A mesh's arrays come from a modelling program, so they are counted but not typed.
static void show_mesh_array(const editor_row *row) {
    ui_rect box = row->box;
    if (row->setting.field == mote_mesh_record.fields &&
        ui_button(ui_cut_right(&box, 130), "Import a model…", UI_PLAIN, "An OBJ or glTF file")) {
        editor_ask_for_file(row->session, EDITOR_FOR_MODEL,
                            &(editor_image_slot){.place = row->setting.place});
    }
    char text[16];
    EDITOR_PRINT(text, "%d", mote_field_count(row->setting.field, row->setting.owner));
    ui_label(box, UI_START, UI_DIM, text);
}

// There is no default, so that a type that is added to the table must be added here.
static void show_value(const editor_row *row) {
    switch (row->setting.field->type) {
    case MOTE_FIELD_BOOL:
        show_bool(row);
        break;
    case MOTE_FIELD_INT:
        editor_show_int(row);
        break;
    case MOTE_FIELD_FLOAT:
        editor_show_float(row);
        break;
    case MOTE_FIELD_VEC3:
        editor_show_vec3(row);
        break;
    case MOTE_FIELD_RANGE:
        editor_show_range(row);
        break;
    case MOTE_FIELD_VALUE:
        editor_show_value(row);
        break;
    case MOTE_FIELD_CURVE:
        editor_show_curve(row);
        break;
    case MOTE_FIELD_GRADIENT:
        editor_show_gradient(row);
        break;
    case MOTE_FIELD_COLOR:
        show_color(row);
        break;
    case MOTE_FIELD_TEXT:
        show_text(row);
        break;
    case MOTE_FIELD_ENUM:
    case MOTE_FIELD_LAYER:
    case MOTE_FIELD_PARAMETER:
        show_choice(row);
        break;
    case MOTE_FIELD_MATERIAL:
        show_material(row);
        break;
    case MOTE_FIELD_SHADER:
        show_shader(row);
        break;
    case MOTE_FIELD_POINTS:
        (editor_place_record(&row->setting.place) == &mote_mesh_record ? show_mesh_array
                                                                       : editor_show_points)(row);
        break;
    case MOTE_FIELD_PER_VERTEX:
    case MOTE_FIELD_TRIANGLES:
        show_mesh_array(row);
        break;
    case MOTE_FIELD_IMAGE:
        editor_show_image(row);
        break;
    case MOTE_FIELD_IMAGES:
        editor_show_images(row);
        break;
    case MOTE_FIELD_UNIFORMS:
        editor_show_uniforms(row);
        break;
    case MOTE_FIELD_TEXTURES:
        editor_show_textures(row);
        break;
    case MOTE_FIELD_RECORD: // the inspector lays these two out
    case MOTE_FIELD_LIST:
        break;
    }
}

// ---- Parameters ----

static void offer_binding(const editor_row *row) {
    editor_history *history = editor_history_of(row->session);
    const editor_setting *setting = &row->setting;
    if (!editor_can_bind(setting, EDITOR_ANY_KIND) || !ui_begin_menu("Bind to a parameter", true)) {
        return;
    }
    const int bound = editor_bound_parameter(editor_now(history), setting);
    if (ui_menu_item("None", NULL, bound == EDITOR_NONE, true)) {
        editor_bind(history, setting, EDITOR_NONE);
    }
    for (int i = 0; i < editor_now(history)->effect.parameter_count; i++) {
        ui_push_id(i);
        if (editor_can_bind(setting, (int)editor_now(history)->effect.parameters[i].kind) &&
            ui_menu_item(editor_parameter_name(editor_now(history), i).chars, NULL, i == bound,
                         true)) {
            editor_bind(history, setting, i);
        }
        ui_pop_id();
    }
    ui_separator();
    if (ui_menu_item("New parameter", NULL, false,
                     editor_now(history)->effect.parameter_count < MOTE_MAX_PARAMETERS)) {
        editor_bind(history, setting, editor_add_parameter_for(history, setting));
    }
    ui_end_menu();
}

static void show_binding(const editor_row *row) {
    editor_session *session = row->session;
    const int bound = editor_bound_parameter(editor_shown(session), &row->setting);
    if (bound != EDITOR_NONE &&
        ui_button(
            editor_detail("Bound to", "The game can set this parameter while the effect plays."),
            editor_parameter_name(editor_shown(session), bound).chars, UI_ON,
            "Show the parameter")) {
        const editor_place place = editor_parameter_place(bound);
        editor_reveal(session, &place, editor_field(&mote_parameter_record, "kind"));
    }
}

static void show_menu(const editor_row *row) {
    const mote_field *field = row->setting.field;
    editor_session *session = row->session;
    if (!ui_begin_popup("menu", &row->more)) {
        return;
    }
    editor_mode mode = EDITOR_SAME_MODE;
    if (field->type == MOTE_FIELD_VALUE || field->type == MOTE_FIELD_RANGE) {
        mode = editor_offer_modes(row);
        ui_separator();
    }
    if (field->type == MOTE_FIELD_SHADER && ui_menu_item("Use a file…", NULL, false, true)) {
        const editor_image_slot slot = {.place = row->setting.place,
                                        .index = is_vertex_shader(row)};
        editor_ask_for_file(session, EDITOR_FOR_SHADER, &slot);
    }
    editor_offer_max_word(row);
    offer_binding(row);
    if (ui_menu_item("Reset", NULL, false,
                     row->is_changed && !(field->flags & MOTE_FIELD_REQUIRED))) {
        editor_reset(editor_history_of(session), &row->setting.place, field);
    }
    ui_end_popup();
    if (mode != EDITOR_SAME_MODE) {
        editor_set_mode(row, mode);
    }
}

void editor_show_setting(editor_session *session, const editor_setting *setting) {
    const editor_row row = editor_begin_row(session, setting);
    show_value(&row);
    show_binding(&row);
    show_menu(&row);
    editor_end_row(&row);
}
