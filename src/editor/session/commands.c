#include "editor/session/commands.h"

#include "base/maths.h"
#include "editor/document/edits.h"
#include "editor/document/layers.h"
#include "editor/document/materials.h"
#include "editor/document/memory.h"
#include "editor/document/parameters.h"
#include "editor/session/starters.h"
#include "effect/bindings.h"

// ---- Layers and materials ----

static void notify_of_layer_limit(editor_session *session) {
    editor_notify(session, "An effect can have %d layers at most", MOTE_MAX_LAYERS);
}

void editor_add_layer(editor_session *session, bool as_child) {
    static const mote_stop fading[] = {{0, {1, 1, 1, 1}}, {1, {1, 1, 1, 0}}};
    editor_history *history = editor_history_of(session);
    const int selected = editor_selected_layer(session);
    const float reach = as_child ? session->stage.unit / 2 : session->stage.unit;
    mote_layer_def layer = mote_default_layer();
    layer.name = as_child ? "child" : "layer";
    layer.dimensions = editor_now(history)->effect.layers[selected].dimensions;
    layer.emission.rate = mote_constant(as_child ? 0 : 20);
    layer.launch.spread = as_child ? MOTE_TURN : MOTE_TURN / 12;
    layer.launch.speed = (mote_range){80 * reach, 140 * reach};
    layer.look.material = MOTE_GLOW;
    layer.look.size = mote_constant(20 * reach);
    layer.look.gradient = (mote_gradient){fading, MOTE_COUNT_OF(fading)};
    if (!editor_insert_layer(history, selected + 1, &layer)) {
        notify_of_layer_limit(session);
        return;
    }
    if (as_child) {
        const editor_place parent = editor_layer_place(selected);
        const mote_child child = mote_default_child(MOTE_ON_DEATH, selected + 1, 5);
        editor_insert_item(history, &parent, editor_field(&mote_layer_record, "children"),
                           editor_now(history)->effect.layers[selected].child_count, &child);
    }
    editor_select_layer(session, selected + 1);
}

static void add_material(editor_session *session, const mote_material_def *def, const char *name) {
    const int added = editor_add_material(editor_history_of(session), def, name);
    editor_select_material(session, added);
    if (added == EDITOR_NONE) {
        editor_notify(session, "An effect can have %d materials at most", MOTE_MAX_FILE_MATERIALS);
    }
}

int editor_own_selected_material(editor_session *session) {
    const editor_place layer = editor_layer_place(editor_selected_layer(session));
    const editor_place look = editor_group(&layer, "look");
    const int material = editor_selected_material(session);
    return material != EDITOR_NONE
               ? material
               : editor_own_material(editor_history_of(session), &look,
                                     editor_field(editor_place_record(&look), "material"));
}

void editor_add_new_material(editor_session *session) {
    if (session->subject == EDITOR_A_LAYER && editor_selected_material(session) == EDITOR_NONE) {
        editor_select_material(session, editor_own_selected_material(session));
    } else {
        const mote_material_def def = mote_default_material();
        add_material(session, &def, "material");
    }
}

void editor_rename_selection(editor_session *session) {
    const editor_place place = editor_selected_place(session);
    editor_reveal(session, &place, editor_field(editor_place_record(&place), "name"));
    session->wants_name = true;
}

void editor_duplicate_selection(editor_session *session) {
    const editor_place place = editor_selected_place(session);
    const int layer = editor_place_layer(&place);
    if (place.material != EDITOR_NONE) {
        const editor_version *version = editor_shown(session);
        add_material(session, &version->materials[place.material].def,
                     editor_material_name(version, editor_material_id(place.material)).chars);
    } else if (layer != EDITOR_NONE && editor_duplicate_layer(editor_history_of(session), layer)) {
        editor_select_layer(session, layer + 1);
    } else if (layer != EDITOR_NONE) {
        notify_of_layer_limit(session);
    }
}

void editor_delete_selection(editor_session *session) {
    const editor_place place = editor_selected_place(session);
    const int layer = editor_place_layer(&place);
    if (place.material != EDITOR_NONE) {
        editor_remove_material(editor_history_of(session), place.material);
        session->subject = EDITOR_A_LAYER;
    } else if (layer != EDITOR_NONE && editor_remove_layer(editor_history_of(session), layer)) {
        editor_select_layer(session, mote_max_int(layer - 1, 0));
    } else if (layer != EDITOR_NONE) {
        editor_notify(session, "An effect needs at least one layer");
    }
}

// ---- The clipboard ----

static editor_path clipboard_folder(const editor_session *session) {
    const editor_system *system = &session->system;
    const editor_path folder = system->state_folder[0]
                                   ? editor_join(system->state_folder, "clipboard")
                                   : editor_path_of(system->work_folder);
    editor_make_folder(folder.chars);
    return folder;
}

void editor_copy_selected_layer(editor_session *session) {
    const int layer = editor_selected_layer(session);
    mote_array text = {0};
    mote_error error;
    if (editor_copy_layer(editor_shown(session), layer, clipboard_folder(session).chars, &text,
                          &error) == MOTE_OK) {
        session->system.clipboard.set(text.items);
        editor_notify(session, "Copied %s", editor_layer_name(editor_shown(session), layer).chars);
    } else {
        editor_complain(session, &error);
    }
    mote_array_release(&text, NULL);
}

void editor_paste(editor_session *session) {
    const char *text = session->system.clipboard.get();
    const int first = editor_shown(session)->effect.layer_count;
    mote_error error;
    if (editor_paste_layers(editor_history_of(session), text ? text : "",
                            clipboard_folder(session).chars, &error) == MOTE_OK) {
        editor_select_layer(session, first);
    } else {
        editor_notify(session, "%s", error.message);
    }
}

void editor_copy_code(editor_session *session) {
    editor_path path = session->document.path;
    if (!path.chars[0]) {
        EDITOR_PRINT(path.chars, "%.200s.mote.json", editor_document_stem(session).chars);
    }
    mote_array text = {0};
    editor_write_code(editor_shown(session), path.chars, &text);
    session->system.clipboard.set(text.items);
    mote_array_release(&text, NULL);
    editor_notify(session, "Copied the C that plays %s", mote_path_file_name(path.chars));
}

// ---- Lists and shaders ----

// A parameter that the binding can take: the effect's first such, or a new one.
static int parameter_for(editor_history *history, mote_bindable setting) {
    const unsigned kinds = mote_bindable_kinds(setting);
    const mote_effect_def *effect = &editor_now(history)->effect;
    for (int i = 0; i < effect->parameter_count; i++) {
        if (kinds >> effect->parameters[i].kind & 1) {
            return i;
        }
    }
    const int kind = mote_lowest_bit(kinds);
    const mote_parameter parameter = mote_default_parameter((mote_parameter_kind)kind, NULL);
    return mote_max_int(
        editor_add_parameter(history, &parameter, mote_parameter_kind_names[kind].name), 0);
}

// One that is not an ancestor, so that no circle is made; or EDITOR_NONE.
static int layer_for_children(editor_session *session, int parent) {
    const editor_version *version = editor_shown(session);
    const uint64_t ancestors = editor_layer_ancestors(version, parent);
    for (int i = 1; i < version->effect.layer_count; i++) {
        const int layer = (parent + i) % version->effect.layer_count;
        if (!(ancestors >> layer & 1)) {
            return layer;
        }
    }
    return EDITOR_NONE;
}

void editor_add_item(editor_session *session, const editor_place *place, const mote_field *field,
                     int kind) {
    editor_history *history = editor_history_of(session);
    const int count = mote_field_count(field, editor_find(editor_now(history), place));
    if (count >= field->max) {
        editor_notify(session, "There can be %d %s at most", count, field->name);
        return;
    }
    mote_any_item room;
    void *item = &room;
    field->record->set_defaults(item, kind);
    if (field->record == &mote_parameter_record) {
        const int added = editor_add_parameter(history, item, mote_parameter_kind_names[kind].name);
        session->sought =
            (editor_setting){editor_parameter_place(added), field->record->fields, NULL};
        return;
    }
    if (field->record == &mote_binding_record) {
        ((mote_binding *)item)->parameter = parameter_for(history, (mote_bindable)kind);
    } else if (strcmp(field->name, "children") == 0) {
        const int parent = editor_place_layer(place);
        ((mote_child *)item)->layer = layer_for_children(session, parent);
        if (((mote_child *)item)->layer == EDITOR_NONE) {
            editor_add_layer(session, true);
            editor_select_layer(session, parent);
            return;
        }
    }
    editor_insert_item(history, place, field, count, item);
    const editor_place added = editor_inside(place, field, count);
    editor_make_visible(history, &added, session->stage.unit);
    session->sought = (editor_setting){added, field->record->fields, NULL};
}

void editor_start_shader(editor_session *session, int material, bool vertex) {
    static const char *const sources[] = {
        "// p has uv, color, age (0 to 1), random, velocity and more.\n"
        "// Each uniform becomes a setting of the material.\n"
        "uniform float brightness;\n"
        "\n"
        "vec4 mote_fragment(mote_particle p) {\n"
        "    vec4 color = mote_image(p.uv) * p.color;\n"
        "    return vec4(color.rgb * brightness, color.a);\n"
        "}\n",
        "// This runs for each corner. Move it by changing p.position.\n"
        "uniform float sway;\n"
        "\n"
        "void mote_vertex(inout mote_particle p) {\n"
        "    p.position.x += sway * sin(6.2832 * (mote_cycle(1.0) + p.random));\n"
        "}\n"};
    editor_history *history = editor_history_of(session);
    editor_set_shader(history, material, vertex, (mote_shader){sources[vertex], NULL},
                      session->document.path.chars);
    const mote_uniform uniform = {.name = vertex ? "sway" : "brightness", .count = 1};
    editor_set_uniform_numbers(history, material, uniform, &(float){vertex ? 0 : 1});
    session->tab = EDITOR_SHADER;
    session->on_vertex_shader = vertex;
}
