#include "editor/session/session.h"

#include "editor/document/memory.h"
#include "host/clock.h"

#define NOTICE_SECONDS 4.0

int editor_selected_layer(const editor_session *session) {
    const int layer = editor_layer_index(editor_shown(session), session->layer_id);
    return layer == EDITOR_NONE ? 0 : layer;
}

// An undo can take the material away.
static bool has_material_subject(const editor_session *session) {
    return session->subject == EDITOR_A_MATERIAL &&
           session->material < editor_shown(session)->material_count;
}

int editor_selected_material(const editor_session *session) {
    const mote_layer_def *layer =
        &editor_shown(session)->effect.layers[editor_selected_layer(session)];
    return has_material_subject(session) ? session->material
                                         : editor_material_index(layer->look.material);
}

editor_place editor_selected_place(const editor_session *session) {
    if (has_material_subject(session)) {
        return editor_material_place(session->material);
    }
    return session->subject == EDITOR_THE_EFFECT
               ? editor_effect_place()
               : editor_layer_place(editor_selected_layer(session));
}

void editor_select_layer(editor_session *session, int layer) {
    session->subject = EDITOR_A_LAYER;
    session->layer_id = editor_shown(session)->layer_ids[layer];
}

void editor_select_material(editor_session *session, int material) {
    if (material != EDITOR_NONE) {
        session->subject = EDITOR_A_MATERIAL;
        session->material = material;
    }
}

void editor_reveal(editor_session *session, const editor_place *place, const mote_field *field) {
    session->subject = EDITOR_THE_EFFECT;
    editor_select_material(session, place->material);
    if (editor_place_layer(place) != EDITOR_NONE) {
        editor_select_layer(session, editor_place_layer(place));
    }
    session->search[0] = '\0';
    session->sought = (editor_setting){*place, field, NULL};
}

bool editor_is_muted(const editor_session *session, int layer) {
    for (int i = 0; i < MOTE_MAX_LAYERS; i++) {
        if (session->muted[i] == editor_shown(session)->layer_ids[layer]) {
            return true;
        }
    }
    return false;
}

void editor_toggle_muted(editor_session *session, int layer) {
    const editor_version *version = editor_shown(session);
    uint32_t muted[MOTE_MAX_LAYERS] = {0};
    for (int i = 0; i < version->effect.layer_count; i++) {
        muted[i] = editor_is_muted(session, i) != (i == layer) ? version->layer_ids[i] : 0;
    }
    memcpy(session->muted, muted, sizeof muted);
}

uint64_t editor_unseen_layers(const editor_session *session) {
    const editor_version *version = editor_shown(session);
    const int solo = editor_layer_index(version, session->solo);
    uint64_t unseen = 0;
    for (int i = 0; i < version->effect.layer_count; i++) {
        unseen |= (uint64_t)(solo == EDITOR_NONE ? editor_is_muted(session, i) : i != solo) << i;
    }
    return unseen;
}

void editor_notify(editor_session *session, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(session->notice, sizeof session->notice, format, arguments);
    va_end(arguments);
    session->notice_until = host_seconds() + NOTICE_SECONDS;
}

void editor_complain(editor_session *session, const mote_error *error) {
    EDITOR_PRINT(session->message, "%s", error->message);
    session->dialog = EDITOR_MESSAGE;
    session->leaving = EDITOR_STAY;
}

// A template's name starts with a number that only puts it in order.
editor_path editor_document_stem(const editor_session *session) {
    const editor_document *document = &session->document;
    if (document->path.chars[0]) {
        return editor_stem(document->path.chars);
    }
    const editor_path stem = editor_stem(document->origin.chars);
    const size_t digits = strspn(stem.chars, "0123456789");
    return editor_path_of(stem.chars + (digits == 1 && stem.chars[1] == '-' ? 2 : 0));
}

editor_path editor_title(const editor_session *session) {
    const editor_document *document = &session->document;
    editor_path title = editor_path_of(mote_path_file_name(document->path.chars));
    if (!title.chars[0]) {
        EDITOR_PRINT(title.chars, "%.200s (not saved yet)", editor_document_stem(session).chars);
    }
    return title;
}
