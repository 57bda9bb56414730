// One running editor: the document, what is selected, and what the user is being asked. The panels
// read this and change it; it knows nothing of them.
#ifndef EDITOR_SESSION_SESSION_H
#define EDITOR_SESSION_SESSION_H

#include "editor/document/images.h"
#include "editor/document/materials.h"
#include "editor/document/recovery.h"
#include "editor/session/costs.h"
#include "editor/session/export.h"
#include "editor/session/gallery.h"
#include "editor/session/preferences.h"
#include "editor/session/system.h"

typedef enum editor_subject { EDITOR_A_LAYER, EDITOR_A_MATERIAL, EDITOR_THE_EFFECT } editor_subject;

typedef enum editor_tab { EDITOR_TIMELINE, EDITOR_SHADER, EDITOR_COST, EDITOR_PROBLEMS } editor_tab;

typedef enum editor_dialog {
    EDITOR_NO_DIALOG,
    EDITOR_ASK_TO_SAVE,
    EDITOR_ASK_OF_COMMENTS,
    EDITOR_ASK_OF_CONFLICT,
    EDITOR_ASK_TO_RECOVER,
    EDITOR_ASK_TO_REPLACE,
    EDITOR_BROWSE,
    EDITOR_EXPORT,
    EDITOR_MESSAGE,
    EDITOR_KEYS
} editor_dialog;

// What would drop the document, and so waits until its edits are saved or given up.
typedef enum editor_leaving {
    EDITOR_STAY,
    EDITOR_TO_FILE,
    EDITOR_TO_TEMPLATE,
    EDITOR_TO_QUIT
} editor_leaving;

typedef enum editor_purpose {
    EDITOR_FOR_NOTHING,
    EDITOR_FOR_OPENING,
    EDITOR_FOR_IMAGE,
    EDITOR_FOR_SHADER,
    EDITOR_FOR_MODEL,
    EDITOR_FOR_BACKDROP,
    EDITOR_FOR_SAVING,
    EDITOR_FOR_EXPORT
} editor_purpose;

// A file that the user is choosing.
typedef struct editor_request {
    editor_purpose purpose;
    editor_image_slot slot; // for a shader, `index` is 1 for the vertex one; for a model, the mesh
    editor_path folder, file;
    uint64_t revision; // that the slot is in, or 0 for none
    bool is_new;       // the dialog has yet to list the folder
} editor_request;

typedef struct editor_session {
    editor_system system;
    editor_document document;
    editor_recovery recovery;
    editor_recovery left; // by an editor that was killed, while the user is asked about it
    editor_preferences preferences;
    editor_stage stage;
    editor_costs costs;
    editor_gallery gallery;
    editor_export export;
    editor_canvas side_canvas; // for thumbnails and exports
    editor_image_cache images;

    editor_subject subject;
    uint32_t layer_id;
    int material;
    uint32_t muted[MOTE_MAX_LAYERS]; // layer ids, or 0
    uint32_t solo;
    char search[64];
    bool wants_search, wants_name; // the keyboard should go to that field
    editor_setting sought;         // to scroll to, if it has a field
    editor_tab tab;
    bool on_vertex_shader;
    bool on_start_screen;

    editor_dialog dialog;
    char message[MOTE_PATH_BYTES]; // for the dialog
    editor_leaving leaving;
    editor_path leaving_to, saving_to;
    editor_request request;
    char notice[512];
    double notice_until;
    bool wants_costs; // they are on show
    bool has_quit;
} editor_session;

static inline editor_history *editor_history_of(editor_session *session) {
    return &session->document.history;
}

static inline const editor_version *editor_shown(const editor_session *session) {
    return editor_now(&session->document.history);
}

// ---- Selection ----

// There is always one, even while a material or the effect is the subject.
int editor_selected_layer(const editor_session *session);
// The subject, or else the selected layer's; EDITOR_NONE for a built-in one.
int editor_selected_material(const editor_session *session);
editor_place editor_selected_place(const editor_session *session);

void editor_select_layer(editor_session *session, int layer);
void editor_select_material(editor_session *session, int material);
// Selects what has the setting, and brings it into view. `field` may be NULL.
void editor_reveal(editor_session *session, const editor_place *place, const mote_field *field);

bool editor_is_muted(const editor_session *session, int layer);
void editor_toggle_muted(editor_session *session, int layer);
// Those that are not shown, by muting or by a solo. Bit i is layer i.
uint64_t editor_unseen_layers(const editor_session *session);

// ---- Telling the user ----

// A line that shows for a few seconds.
MOTE_PRINTF(2, 3)
void editor_notify(editor_session *session, const char *format, ...);
// A dialog.
void editor_complain(editor_session *session, const mote_error *error);

// The file's name, or what stands for it before there is one.
editor_path editor_title(const editor_session *session);
// That name less its endings.
editor_path editor_document_stem(const editor_session *session);

#endif
