#include "editor/document/problems.h"

#include "editor/document/images.h"
#include "editor/document/materials.h"
#include "editor/document/memory.h"
#include "effect/unused.h"
#include "file/native/format.h"
#include "file/path.h"

void editor_add_problem(mote_array *problems, const editor_place *place, const mote_field *field,
                        bool is_error, const char *format, ...) {
    editor_problem *problem = editor_push(problems, sizeof *problem);
    *problem = (editor_problem){.place = *place, .field = field, .is_error = is_error};
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(problem->message, sizeof problem->message, format, arguments);
    va_end(arguments);
}

// ---- The error ----

// Its message starts with the path of a setting, or of a part of one.
typedef struct error_search {
    const char *message;
    editor_setting found;
    size_t length; // of its path
} error_search;

static bool match_path(void *user, const editor_setting *setting) {
    error_search *search = user;
    const editor_text path = editor_setting_path(&setting->place, setting->field);
    const size_t length = strlen(path.chars);
    const bool matches = strncmp(search->message, path.chars, length) == 0 &&
                         strchr(" .[:'", search->message[length]);
    if (matches) {
        search->found = *setting;
        search->length = length;
    }
    return matches;
}

static void add_error(const editor_version *version, const editor_preview *preview,
                      mote_array *problems) {
    const editor_place root = editor_material_place(preview->error_material);
    error_search search = {.message = preview->error.message, .found = {.place = root}};
    editor_walk(version, &root, match_path, &search);
    const mote_field *field = search.found.field;
    const char *rest = search.message + search.length;
    if (field && field->type == MOTE_FIELD_FLOAT && field->flags & MOTE_FIELD_ANGLE) {
        const double scale = mote_field_scale(field); // the message is in radians
        editor_add_problem(problems, &search.found.place, field, true,
                           "is %g, but must be from %.4g to %.4g",
                           *(const float *)editor_value(&search.found) / scale, field->min / scale,
                           field->max / scale);
    } else {
        editor_add_problem(problems, &search.found.place, field, true, "%s",
                           rest + strspn(rest, " .:"));
    }
}

// ---- Warnings ----

typedef struct warning_search {
    const editor_version *version;
    mote_array *problems;
    const mote_unused *unused;
    editor_place place;
} warning_search;

static bool match_unused(void *user, const editor_setting *setting) {
    const warning_search *search = user;
    if (setting->field == search->unused->field && setting->owner == search->unused->owner) {
        const char *rest = search->unused->message + strlen(search->unused->path);
        editor_add_problem(search->problems, &setting->place, setting->field, false, "%s",
                           rest + (rest[0] == '\'' ? strlen("'s ") : 1));
    }
    return true;
}

static void add_unused(void *user, const mote_unused *unused) {
    warning_search *search = user;
    search->unused = unused;
    for (int root = EDITOR_NONE; root < search->version->material_count; root++) {
        const editor_place place = editor_material_place(root);
        editor_walk(search->version, &place, match_unused, search);
    }
}

static bool add_if_missing(void *user, const editor_setting *setting) {
    const warning_search *search = user;
    for (int i = 0; i < editor_count_images(setting->field, setting->owner); i++) {
        const mote_image *image = editor_image_at(setting->field, setting->owner, i);
        if (editor_is_missing(image) && image->name) {
            editor_add_problem(search->problems, &setting->place, setting->field, false,
                               "cannot find %s: choose it here, or drop it on the window",
                               mote_path_file_name(image->name));
        }
    }
    return true;
}

void editor_find_problems(const editor_version *version, const editor_preview *preview,
                          mote_array *problems) {
    warning_search search = {.version = version, .problems = problems};
    problems->count = 0;
    if (preview->error.code != MOTE_OK) {
        add_error(version, preview, problems);
    } else {
        mote_find_unused(&version->effect, editor_material_lookup(version),
                         (mote_unused_report){add_unused, &search});
    }
    for (int i = EDITOR_NONE; i < version->material_count; i++) {
        search.place = editor_material_place(i);
        editor_walk(version, &search.place, add_if_missing, &search);
        if (i != EDITOR_NONE && !editor_is_material_used(version, editor_material_id(i))) {
            editor_add_problem(problems, &search.place, NULL, false, "no layer uses this material");
        }
    }
    bool any_emits = false;
    for (int i = 0; i < version->effect.layer_count; i++) {
        const mote_layer_def *layer = &version->effect.layers[i];
        any_emits = any_emits || editor_emits_steadily(layer) || layer->emission.burst_count > 0;
    }
    if (!any_emits) {
        const editor_place layer = editor_layer_place(0);
        const editor_place place = editor_group(&layer, "emission");
        editor_add_problem(problems, &place, editor_field(editor_place_record(&place), "rate"),
                           false, "no layer ever emits: give one a rate or a burst");
    }
}
