#include "editor/panels/search.h"

#include "editor/document/memory.h"
#include "editor/panels/records.h"
#include "editor/ui/widgets.h"
#include "file/text.h"

typedef struct search {
    editor_session *session;
    bool in_help; // no name has the words
    bool counts_only;
    int found;
    editor_place last; // of the latest that was shown
} search;

// Each word of `words` must be somewhere in `text`.
static bool has_words(const char *text, const char *words) {
    for (const char *word = words + strspn(words, " _."); *word; word += strspn(word, " _.")) {
        const size_t length = strcspn(word, " _.");
        const char *at = text;
        while (*at && !mote_starts_with(at, word, length)) {
            at++;
        }
        if (!*at) {
            return false;
        }
        word += length;
    }
    return true;
}

editor_text editor_caption_of(const editor_version *version, const editor_place *place) {
    editor_text caption = {"Effect"};
    if (place->material != EDITOR_NONE) {
        EDITOR_PRINT(caption.chars, "Material %.100s",
                     editor_material_name(version, editor_material_id(place->material)).chars);
    }
    for (int i = 0; i < place->depth; i++) {
        const mote_field *field = place->steps[i].field;
        const size_t end = strlen(caption.chars);
        if (field->record == &mote_layer_record) {
            caption = editor_layer_name(version, place->steps[i].index);
        } else {
            editor_print(caption.chars + end, sizeof caption.chars - end,
                         field->type == MOTE_FIELD_LIST ? "  /  %s %d" : "  /  %s", field->name,
                         place->steps[i].index + 1);
        }
    }
    return caption;
}

static bool show_if_found(void *user, const editor_setting *setting) {
    search *s = user;
    const mote_field *field = setting->field;
    const editor_place *place = &setting->place;
    if (field->record == &mote_layer_record) {
        return false;
    }
    const bool in_group = place->depth > (place->material == EDITOR_NONE);
    char text[1024];
    EDITOR_PRINT(text, "%s %s %s", in_group ? place->steps[place->depth - 1].field->name : "",
                 field->name, s->in_help ? field->help : "");
    if (field->type == MOTE_FIELD_RECORD || !has_words(text, s->session->search)) {
        return true;
    }
    if (!s->counts_only) {
        const editor_text caption = editor_caption_of(editor_shown(s->session), place);
        if (s->found == 0 || !editor_same_place(&s->last, place)) {
            ui_heading(ui_take(0, UI_ROW + 4), UI_DIM, caption.chars);
        }
        s->last = *place;
        ui_push_name(editor_setting_path(place, field).chars);
        editor_show_any(s->session, setting);
        ui_pop_id();
    }
    s->found++;
    return field->type != MOTE_FIELD_LIST;
}

// In the selected layer, its material and the effect.
static void search_all(search *s) {
    const int material = editor_selected_material(s->session);
    const editor_place places[] = {editor_layer_place(editor_selected_layer(s->session)),
                                   editor_effect_place(), editor_material_place(material)};
    s->found = 0;
    for (int i = 0; i < MOTE_COUNT_OF(places) - (material == EDITOR_NONE); i++) {
        ui_push_id(i);
        editor_walk_history(editor_history_of(s->session), &places[i], show_if_found, s);
        ui_pop_id();
    }
}

void editor_show_search(editor_session *session) {
    search s = {.session = session, .counts_only = true};
    search_all(&s);
    s = (search){.session = session, .in_help = s.found == 0};
    search_all(&s);
    if (s.found == 0) {
        ui_paragraph(UI_DIM, "No setting has those words in its name or its help.");
    }
}
