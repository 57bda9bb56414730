#include "editor/document/images.h"

#include "editor/document/edits.h"
#include "editor/document/memory.h"
#include "image/built_in.h"

mote_result editor_load_image(editor_history *history, const char *path, mote_image *image,
                              mote_error *error) {
    mote_image loaded;
    const mote_result result = mote_is_built_in_name(path)
                                   ? mote_image_built_in(path, &loaded, NULL, error)
                                   : mote_image_load(path, &loaded, NULL, error);
    if (result == MOTE_OK) {
        editor_begin(history, "image");
        *image = loaded;
        image->pixels =
            editor_keep(history, loaded.pixels, (size_t)loaded.width * (size_t)loaded.height * 4);
        image->name = editor_keep_text(history, path);
        mote_image_release(&loaded, NULL);
    }
    return result;
}

static int texture_index(const mote_material_def *def, const char *name) {
    int index = 0;
    while (index < def->texture_count && strcmp(def->textures[index].name, name) != 0) {
        index++;
    }
    return index;
}

editor_image_slot editor_main_image_slot(int material) {
    return (editor_image_slot){.place = editor_material_place(material),
                               .field = editor_field(&mote_material_record, "image")};
}

const mote_image *editor_image_in(const editor_version *version, const editor_image_slot *slot) {
    const mote_material_def *def = editor_find(version, &slot->place); // if the slot is in an array
    if (slot->field->type == MOTE_FIELD_IMAGES) {
        return slot->index < def->image_count ? &def->images[slot->index] : NULL;
    }
    if (slot->field->type == MOTE_FIELD_TEXTURES) {
        const int index = texture_index(def, slot->name);
        return index < def->texture_count ? &def->textures[index].image : NULL;
    }
    const mote_image *image = editor_value(
        &(editor_setting){slot->place, slot->field, editor_find(version, &slot->place)});
    return image->pixels ? image : NULL;
}

void editor_put_image(editor_history *history, const editor_image_slot *slot, mote_image image) {
    const mote_material_def *def = editor_change(history, &slot->place, "image"); // as above
    if (slot->field->type == MOTE_FIELD_IMAGES) {
        editor_put_item(history, &slot->place, slot->field, slot->index, &image);
    } else if (slot->field->type == MOTE_FIELD_TEXTURES) {
        const mote_texture texture = {.name = editor_keep_text(history, slot->name),
                                      .image = image};
        editor_put_item(history, &slot->place, slot->field, texture_index(def, slot->name),
                        &texture);
    } else {
        editor_set(history, &slot->place, slot->field, &image);
    }
}

static bool is_named(const char *name, const char *path) {
    return name && path && strcmp(name, path) == 0;
}

int editor_count_images(const mote_field *field, const void *owner) {
    return field->type == MOTE_FIELD_IMAGES || field->type == MOTE_FIELD_TEXTURES
               ? mote_field_count(field, owner)
               : field->type == MOTE_FIELD_IMAGE;
}

const mote_image *editor_image_at(const mote_field *field, const void *owner, int index) {
    const void *item = mote_field_is_array(field) ? mote_field_item(field, owner, index)
                                                  : (const char *)owner + field->offset;
    return field->type == MOTE_FIELD_TEXTURES ? &((const mote_texture *)item)->image : item;
}

typedef struct replacement {
    editor_history *history;
    const char *path;
    mote_image image;
} replacement;

static bool replace_in_setting(void *user, const editor_setting *setting) {
    const replacement *with = user;
    const mote_field *field = setting->field;
    for (int i = 0; i < editor_count_images(field, setting->owner); i++) {
        if (is_named(editor_image_at(field, setting->owner, i)->name, with->path)) {
            editor_image_slot slot = {.place = setting->place, .field = field, .index = i};
            if (field->type == MOTE_FIELD_TEXTURES) {
                EDITOR_PRINT(
                    slot.name, "%s",
                    ((const mote_texture *)mote_field_item(field, setting->owner, i))->name);
            }
            editor_put_image(with->history, &slot, with->image);
        }
    }
    return true;
}

void editor_replace_image(editor_history *history, const char *path, mote_image image) {
    for (int i = EDITOR_NONE; i < editor_now(history)->material_count; i++) {
        const editor_place place = editor_material_place(i);
        editor_walk_history(history, &place, replace_in_setting,
                            &(replacement){history, path, image});
    }
}

void editor_each_image_in(const mote_record *record, const void *owner,
                          void (*visit)(void *user, const mote_image *), void *user) {
    for (const mote_field *field = record->fields; field < record->fields + record->field_count;
         field++) {
        for (int i = 0; i < editor_count_images(field, owner); i++) {
            if (editor_image_at(field, owner, i)->pixels) {
                visit(user, editor_image_at(field, owner, i));
            }
        }
        if (field->type == MOTE_FIELD_RECORD) {
            editor_each_image_in(field->record, (const char *)owner + field->offset, visit, user);
        }
        for (int i = 0; field->type == MOTE_FIELD_LIST && i < mote_field_count(field, owner); i++) {
            editor_each_image_in(field->record, mote_field_item(field, owner, i), visit, user);
        }
    }
}

void editor_each_image(const editor_version *version, void (*visit)(void *user, const mote_image *),
                       void *user) {
    editor_each_image_in(&mote_effect_record, &version->effect, visit, user);
    for (int i = 0; i < version->material_count; i++) {
        editor_each_image_in(&mote_material_record, &version->materials[i].def, visit, user);
    }
}
