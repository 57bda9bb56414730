#include "editor/document/history.h"

#include "editor/document/memory.h"

typedef struct editor_step {
    editor_version version;
    mote_arena arena; // what this step added; later steps point into it too
    char name[48];
} editor_step;

static editor_step *step_at(const editor_history *history, size_t index) {
    return ((editor_step **)history->steps.items)[index];
}

static void drop_steps_from(editor_history *history, size_t first) {
    for (; history->steps.count > first; history->steps.count--) {
        editor_step *step = step_at(history, history->steps.count - 1);
        mote_arena_release(&step->arena, NULL);
        free(step);
    }
}

void editor_history_clear(editor_history *history) {
    drop_steps_from(history, 0);
    mote_array_release(&history->steps, NULL);
    mote_array_release(&history->owned, NULL);
    *history = (editor_history){.clock = history->clock};
}

const editor_version *editor_now(const editor_history *history) {
    return &step_at(history, history->current)->version;
}

static const editor_version *now_of(const void *history) {
    return editor_now(history);
}

void editor_walk_history(const editor_history *history, const editor_place *place,
                         bool (*visit)(void *user, const editor_setting *setting), void *user) {
    editor_walk_changing(now_of, history, place, visit, user);
}

void editor_note_sharing(editor_history *history) {
    history->owned.count = 0;
}

void editor_end_step(editor_history *history) {
    history->is_open = false;
    editor_note_sharing(history);
}

void editor_resume_step(editor_history *history) {
    history->is_open = history->current + 1 == history->steps.count;
}

const char *editor_undo_name(const editor_history *history) {
    return history->current > 0 ? step_at(history, history->current)->name : NULL;
}

const char *editor_redo_name(const editor_history *history) {
    const size_t next = history->current + 1;
    return next < history->steps.count ? step_at(history, next)->name : NULL;
}

bool editor_undo(editor_history *history) {
    const bool possible = editor_undo_name(history) != NULL;
    editor_end_step(history);
    history->current -= possible;
    return possible;
}

bool editor_redo(editor_history *history) {
    const bool possible = editor_redo_name(history) != NULL;
    editor_end_step(history);
    history->current += possible;
    return possible;
}

editor_version *editor_begin(editor_history *history, const char *name) {
    if (!history->is_open) {
        editor_step *step = editor_need(calloc(1, sizeof *step));
        step->version.effect = mote_default_effect(NULL, 0);
        if (history->steps.count > 0) {
            step->version = *editor_now(history);
            drop_steps_from(history, history->current + 1);
        }
        EDITOR_PRINT(step->name, "%s", name);
        history->current = history->steps.count;
        *(void **)editor_push(&history->steps, sizeof(void *)) = step;
        history->is_open = true;
    }
    editor_version *version = &step_at(history, history->current)->version;
    version->revision = ++history->clock;
    return version;
}

mote_arena *editor_step_arena(editor_history *history) {
    return &step_at(history, history->current)->arena;
}

void *editor_keep(editor_history *history, const void *bytes, size_t size) {
    return size > 0 ? editor_need(mote_arena_copy(editor_step_arena(history), NULL, bytes, size))
                    : NULL;
}

const char *editor_keep_text(editor_history *history, const char *text) {
    return text ? editor_keep(history, text, strlen(text) + 1) : NULL;
}

// `items`, or a copy if another version has them too.
static void *own(editor_history *history, const void *items, size_t size) {
    void **owned = history->owned.items;
    for (size_t i = 0; i < history->owned.count; i++) {
        if (owned[i] == items) {
            return owned[i];
        }
    }
    void *copy = editor_keep(history, items, size);
    *(void **)editor_push(&history->owned, sizeof copy) = copy;
    return copy;
}

static char *own_items(editor_history *history, const mote_field *field, void *owner) {
    const int count = mote_field_count(field, owner);
    char *items =
        own(history, mote_field_items(field, owner), (size_t)count * mote_field_item_size(field));
    mote_field_set_items(field, owner, items, count);
    return items;
}

void *editor_change(editor_history *history, const editor_place *place, const char *name) {
    editor_version *version = editor_begin(history, name);
    char *at = (char *)&version->effect;
    if (place->material != EDITOR_NONE) {
        editor_material *materials =
            own(history, version->materials, (size_t)version->material_count * sizeof *materials);
        version->materials = materials;
        materials[place->material].revision = version->revision;
        at = (char *)&materials[place->material].def;
    }
    for (int i = 0; i < place->depth; i++) {
        const mote_field *field = place->steps[i].field;
        at = field->type == MOTE_FIELD_LIST
                 ? own_items(history, field, at) +
                       (size_t)place->steps[i].index * field->record->size
                 : at + field->offset;
    }
    return at;
}

void *editor_change_items(editor_history *history, const editor_place *place,
                          const mote_field *field) {
    return own_items(history, field, editor_change(history, place, field->name));
}
