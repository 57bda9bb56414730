#include "effect/validate.h"
#include "file/assets.h"
#include "file/native/reader.h"

#include <string.h>

static bool read_image(mote_reader *reader, const json_t *json, mote_image *image) {
    if (!json_is_string(json)) {
        return mote_reader_expected(reader, "an image's file name", json);
    }
    const char *name = json_string_value(json);
    return mote_reader_check(reader, mote_document_find_image(reader->document, name,
                                                              MOTE_SEARCH_RELATIVE, image)) &&
           mote_reader_check(reader, mote_document_stand_in(reader->document, name, image));
}

// Returns the images, or NULL on failure. One that is missing has no pixels.
static mote_image *read_images(mote_reader *reader, const json_t *json, const mote_field *field,
                               int *count) {
    bool several = json_is_array(json);
    mote_image *images = several ? mote_reader_items(reader, json, (int)field->max, sizeof *images)
                                 : mote_document_allocate(reader->document, 1, sizeof *images);
    if (!images && !several) {
        reader->result = MOTE_ERROR_MEMORY;
    }
    *count = several ? (int)json_array_size(json) : 1;
    for (size_t i = 0; images && i < (size_t)*count; i++) {
        if (!read_image(reader, several ? json_array_get(json, i) : json, &images[i])) {
            return NULL;
        }
    }
    return images;
}

static bool join_lines(mote_reader *reader, const json_t *lines, const char **source) {
    size_t length = 0;
    for (size_t i = 0; i < json_array_size(lines); i++) {
        if (!json_is_string(json_array_get(lines, i))) {
            return mote_reader_expected(reader, "lines of text", json_array_get(lines, i));
        }
        length += json_string_length(json_array_get(lines, i)) + 1;
    }
    char *end = mote_document_allocate(reader->document, length + 1, 1);
    *source = end;
    for (size_t i = 0; end && i < json_array_size(lines); i++) {
        const json_t *line = json_array_get(lines, i);
        if (i > 0) {
            *end++ = '\n';
        }
        memcpy(end, json_string_value(line), json_string_length(line));
        end += json_string_length(line);
    }
    return mote_reader_check(reader, end ? MOTE_OK : MOTE_ERROR_MEMORY);
}

static bool read_shader(mote_reader *reader, json_t *json, mote_shader *shader) {
    if (json_is_string(json)) {
        mote_error cause = {0};
        mote_result result =
            mote_document_find_shader(reader->document, json_string_value(json), shader, &cause);
        return result == MOTE_OK || mote_reader_fail(reader, result, "%s", cause.message);
    }
    static const char *const names[] = {"source"};
    json_t *source = NULL;
    if (json_is_object(json) && !mote_read_members(reader, json, names, 1, NULL, &source)) {
        return false;
    }
    if (!source) {
        return mote_reader_expected(reader, "a file name or {\"source\": [lines]}", json);
    }
    return json_is_array(source) ? join_lines(reader, source, &shader->source)
                                 : mote_read_text(reader, source, &shader->source);
}

static bool copy_name(mote_reader *reader, const char *name, const char **copy) {
    *copy = mote_document_copy_text(reader->document, name, strlen(name));
    return mote_reader_check(reader, *copy ? MOTE_OK : MOTE_ERROR_MEMORY);
}

static bool read_texture(mote_reader *reader, json_t *json, const char *name, void *item) {
    static const uint8_t white[] = {255, 255, 255, 255};
    mote_image image = {0};
    bool read = read_image(reader, json, &image);
    *(mote_texture *)item = (mote_texture){
        .name = name, .image = image.pixels ? image : (mote_image){1, 1, white, NULL}};
    return read;
}

static bool read_identifier(mote_reader *reader, const char *key, const char **name) {
    mote_error cause;
    return mote_validate_identifier(key, "the name", &cause) == MOTE_OK
               ? copy_name(reader, key, name)
               : mote_reader_fail(reader, cause.code, "%s", cause.message);
}

// Uniforms or textures: an object whose keys are names in the shaders. Returns the items, or NULL
// on failure.
static void *read_named(mote_reader *reader, json_t *json, const mote_field *field, int *count) {
    bool uniforms = field->type == MOTE_FIELD_UNIFORMS;
    if (!json_is_object(json)) {
        mote_reader_expected(
            reader,
            uniforms ? "an object of names and values"
                     : "an object of sampler names and files (the particles' own is \"image\")",
            json);
        return NULL;
    }
    size_t size = mote_field_item_size(field);
    char *items = mote_reader_items(reader, json, (int)field->max, size);
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(json, key, value) {
        if (json_is_null(value)) {
            continue;
        }
        size_t mark = mote_reader_enter(reader, key);
        const char *name = NULL;
        if (!items || !read_identifier(reader, key, &name) ||
            !(uniforms ? mote_read_uniform : read_texture)(reader, value, name,
                                                           items + (size_t)*count * size)) {
            return NULL;
        }
        ++*count;
        mote_reader_leave(reader, mark);
    }
    return items;
}

bool mote_read_asset(mote_reader *reader, json_t *json, const mote_field *field, char *owner) {
    if (field->type == MOTE_FIELD_SHADER) {
        return read_shader(reader, json, (void *)(owner + field->offset));
    }
    if (field->type == MOTE_FIELD_IMAGE) {
        return read_image(reader, json, (void *)(owner + field->offset));
    }
    int count = 0;
    void *items = field->type == MOTE_FIELD_IMAGES ? read_images(reader, json, field, &count)
                                                   : read_named(reader, json, field, &count);
    mote_field_set_items(field, owner, items, items ? count : 0);
    return items != NULL;
}

// If an image is missing, the dot is drawn whole, since the frames were cut for the images.
static void fall_back_to_dot(mote_material_def *material) {
    for (int i = 0; i < material->image_count; i++) {
        if (!material->images[i].pixels) {
            material->images = NULL;
            material->frames = NULL;
            material->image_count = material->frame_count = 0;
            material->columns = material->rows = 1;
        }
    }
}

// `name` is NULL for a material that is written in place.
static bool read_material(mote_reader *reader, json_t *json, const char *name, mote_material *id) {
    mote_document *document = reader->document;
    mote_material_def *material = NULL;
    if (!mote_reader_check(reader, mote_document_add_material(document, &material, id)) ||
        !copy_name(reader, reader->path, &document->material_keys[document->material_count - 1]) ||
        (name && !copy_name(reader, name, &material->name))) {
        return false;
    }
    if (json_is_object(mote_json_member(json, "custom_blend"))) {
        material->blend = MOTE_BLEND_CUSTOM;
    }
    if (!mote_read_record(reader, json, &mote_material_record, material)) {
        return false;
    }
    fall_back_to_dot(material);
    return true;
}

static mote_material find_material(const mote_document *document, const char *name) {
    for (int i = 0; i < document->material_count; i++) {
        if (document->materials[i]->name && mote_same_name(document->materials[i]->name, name)) {
            return MOTE_FIRST_DOCUMENT_MATERIAL + (mote_material)i;
        }
    }
    return MOTE_NO_MATERIAL;
}

bool mote_read_materials(mote_reader *reader, json_t *json) {
    size_t root = mote_reader_enter(reader, "materials");
    if (json && !json_is_null(json) && !json_is_object(json)) {
        return mote_reader_expected(reader, "an object of names and materials", json);
    }
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach(json, name, value) {
        size_t mark = mote_reader_enter(reader, name);
        mote_material id = find_material(reader->document, name);
        if (id != MOTE_NO_MATERIAL) {
            return mote_reader_fail(reader, MOTE_ERROR_INVALID, "this name is given twice");
        }
        if (!read_material(reader, value, name, &id)) {
            return false;
        }
        mote_reader_leave(reader, mark);
    }
    mote_reader_leave(reader, root);
    return true;
}

bool mote_read_material_use(mote_reader *reader, json_t *json, mote_material *id) {
    if (json_is_object(json)) {
        return read_material(reader, json, NULL, id);
    }
    if (!json_is_string(json)) {
        return mote_reader_expected(reader, "a material or its name", json);
    }
    const mote_document *document = reader->document;
    mote_nearest nearest = {.wanted = json_string_value(json)};
    *id = find_material(document, nearest.wanted);
    if (*id == MOTE_NO_MATERIAL && mote_same_name(nearest.wanted, "dot")) {
        *id = MOTE_DOT;
    } else if (*id == MOTE_NO_MATERIAL && mote_same_name(nearest.wanted, "glow")) {
        *id = MOTE_GLOW;
    }
    if (*id != MOTE_NO_MATERIAL) {
        return true;
    }
    for (int i = 0; i < document->material_count; i++) {
        if (document->materials[i]->name) {
            mote_nearest_offer(&nearest, document->materials[i]->name);
        }
    }
    mote_nearest_offer(&nearest, "dot");
    mote_nearest_offer(&nearest, "glow");
    return mote_reader_unknown(reader, "material", &nearest);
}
