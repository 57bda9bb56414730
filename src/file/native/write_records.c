// Walks the table of fields. A NULL value means failure, and so does any container given one.
#include "base/maths.h"
#include "effect/material.h"
#include "file/native/native.h"
#include "file/native/writer.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { MOST_USES = 2 * MOTE_MAX_LAYERS };

typedef struct material_use {
    mote_material id;
    int count;
    const char *key; // in `materials`, which owns it; NULL until it is written there
} material_use;

typedef struct record_writer {
    mote_material_lookup lookup;
    const mote_effect_def *effect;
    const mote_file_namer *namer;
    mote_error *error;
    json_t *materials;
    material_use uses[MOST_USES];
    int version; // the lowest that holds all that is written so far
} record_writer;

static json_t *write_record(record_writer *out, json_t *object, const mote_record *record,
                            const void *item, const void *defaults);

static json_t *write_item(record_writer *out, json_t *object, const mote_record *record,
                          const void *item) {
    mote_any_item defaults;
    mote_defaults_for(record, item, &defaults);
    return write_record(out, object, record, item, &defaults);
}

// ---- Materials ----

static json_t *write_file_name(const char *name) {
    return name ? json_string_nocheck(name) : NULL;
}

static json_t *write_image(record_writer *out, const mote_image *image, uint32_t gl_texture) {
    if (gl_texture != 0) {
        mote_fail(out->error, MOTE_ERROR_UNSUPPORTED,
                  "a material uses a gl_texture, which a file cannot hold");
        return NULL;
    }
    return write_file_name(out->namer->image(out->namer->user, image));
}

static json_t *write_images(record_writer *out, const mote_material_def *material) {
    if (material->image_count == 1) {
        return write_image(out, material->images, material->gl_texture);
    }
    json_t *array = json_array();
    for (int i = 0; array && i < material->image_count; i++) {
        array = mote_json_add(array, write_image(out, &material->images[i], 0));
    }
    return array;
}

// As "#rrggbbaa", which version 1 has, or NULL if that would not be exact.
static json_t *write_hex_color(const float *parts) {
    char text[16] = "#";
    for (size_t i = 0; i < 4; i++) {
        unsigned byte = (unsigned)lroundf(fminf(fmaxf(parts[i], 0), 1) * 255) & 255;
        (void)snprintf(text + 1 + 2 * i, 3, "%02x", byte);
    }
    mote_color read = {0};
    bool exact = mote_parse_color(text, &read) && read.r == parts[0] && read.g == parts[1] &&
                 read.b == parts[2] && read.a == parts[3];
    return exact ? json_stringn(text, read.a == 1 ? 7 : 9) : NULL;
}

static json_t *write_uniform(record_writer *out, const mote_uniform *uniform) {
    const float *floats = uniform->data ? uniform->data : uniform->value;
    if (uniform->type == MOTE_UNIFORM_FLOAT && uniform->count <= 4) {
        return mote_write_floats(floats, uniform->count, 1);
    }
    bool color = uniform->type == MOTE_UNIFORM_COLOR;
    json_t *hex = color && uniform->count == 4 ? write_hex_color(floats) : NULL;
    if (hex) {
        return hex;
    }
    out->version = mote_max_int(out->version, 2);
    json_t *list = json_array();
    for (int i = 0; i < uniform->count; i++) {
        list = mote_json_add(
            list, uniform->type == MOTE_UNIFORM_INT
                      ? json_integer(mote_uniform_integer(mote_uniform_number(uniform, i)))
                      : mote_write_floats(&floats[i], 1, 1));
    }
    return uniform->type == MOTE_UNIFORM_FLOAT
               ? list
               : mote_json_put(json_object(), color ? "color" : "int", list);
}

static json_t *write_uniforms(record_writer *out, const mote_material_def *material) {
    json_t *object = json_object();
    for (int i = 0; i < material->uniform_count; i++) {
        const mote_uniform *uniform = &material->uniforms[i];
        object = mote_json_put(object, uniform->name, write_uniform(out, uniform));
    }
    return object;
}

static json_t *write_textures(record_writer *out, const mote_material_def *material) {
    json_t *object = json_object();
    for (int i = 0; object && i < material->texture_count; i++) {
        const mote_texture *texture = &material->textures[i];
        object = mote_json_put(object, texture->name,
                               write_image(out, &texture->image, texture->gl_texture));
    }
    return object;
}

static json_t *write_source(const char *source) {
    json_t *lines = json_array();
    for (const char *at = source; at;) {
        size_t length = strcspn(at, "\n");
        lines = mote_json_add(lines, json_stringn_nocheck(at, length));
        at = at[length] ? at + length + 1 : NULL;
    }
    return mote_json_put(json_object(), "source", lines);
}

static json_t *write_shader(record_writer *out, const mote_field *field,
                            const mote_material_def *material) {
    bool vertex = field->offset == offsetof(mote_material_def, vertex);
    const mote_shader *shader = vertex ? &material->vertex : &material->fragment;
    if (!shader->name && out->namer->embeds_unnamed_shaders) {
        return write_source(shader->source);
    }
    return write_file_name(
        out->namer->shader(out->namer->user, material, shader, vertex ? ".vert" : ".frag"));
}

static json_t *write_material(record_writer *out, const mote_material_def *material) {
    // Factors that are not in use would be read as a request to use them.
    mote_material_def plain = *material;
    if (plain.blend != MOTE_BLEND_CUSTOM) {
        plain.custom_blend = mote_default_material().custom_blend;
    }
    return write_item(out, json_object(), &mote_material_record, &plain);
}

// The entry for `id`, or a free one.
static material_use *use_of(record_writer *out, mote_material id) {
    material_use *use = out->uses;
    while (use->count > 0 && use->id != id && use + 1 < out->uses + MOST_USES) {
        use++;
    }
    return use;
}

static void count_use(record_writer *out, mote_material id) {
    material_use *use = use_of(out, id);
    use->id = id;
    use->count++;
}

static bool is_taken(record_writer *out, const char *name) {
    return mote_json_member(out->materials, name) ||
           (mote_same_name(name, "glow") && use_of(out, MOTE_GLOW)->id == MOTE_GLOW);
}

// Returns the key that the material is given, or NULL.
static const char *add_named_material(record_writer *out, const mote_material_def *material) {
    const char *stem = material->name ? material->name : "material";
    const char *name = stem;
    char numbered[128];
    for (int number = 2; is_taken(out, name); number++) {
        (void)snprintf(numbered, sizeof numbered, "%.100s-%d", stem, number);
        name = numbered;
    }
    if (json_object_set_new_nocheck(out->materials, name, write_material(out, material)) != 0) {
        return NULL;
    }
    return json_object_iter_key(json_object_iter_at(out->materials, name));
}

static json_t *write_material_use(record_writer *out, mote_material id) {
    if (id == MOTE_GLOW) {
        return json_string("glow");
    }
    const mote_material_def *material = out->lookup.find(out->lookup.user, id);
    if (!material) {
        mote_fail(out->error, MOTE_ERROR_INVALID, "the effect belongs to another world");
        return NULL;
    }
    material_use *use = use_of(out, id);
    if (!material->name && use->count == 1) {
        return write_material(out, material);
    }
    use->key = use->key ? use->key : add_named_material(out, material);
    return use->key ? json_string_nocheck(use->key) : NULL;
}

// ---- Records ----

// By name, unless another layer has the same one.
static json_t *write_layer(const mote_effect_def *effect, int layer) {
    const char *name = effect->layers[layer].name;
    for (int i = 0; name && i < effect->layer_count; i++) {
        const char *other = effect->layers[i].name;
        name = i != layer && other && mote_same_name(name, other) ? NULL : name;
    }
    return name ? json_string_nocheck(name) : json_integer(layer);
}

// The same for a parameter, whose name may differ from another's in letter case alone.
static json_t *write_parameter(const mote_effect_def *effect, int parameter) {
    const char *name = effect->parameters[parameter].name;
    for (int i = 0; i < effect->parameter_count; i++) {
        if (i != parameter && mote_same_name(name, effect->parameters[i].name)) {
            return json_integer(parameter);
        }
    }
    return json_string_nocheck(name);
}

static json_t *write_list(record_writer *out, const mote_field *field, const void *owner) {
    json_t *array = json_array();
    for (int i = 0; array && i < mote_field_count(field, owner); i++) {
        const void *item = mote_field_item(field, owner, i);
        if (field->type == MOTE_FIELD_POINTS) {
            mote_vec3 point = *(const mote_vec3 *)item;
            const float parts[] = {point.x, point.y, point.z};
            bool flat = point.z == 0 && !signbit(point.z);
            array = mote_json_add(array, mote_write_floats(parts, flat ? 2 : 3, 1));
        } else if (field->type == MOTE_FIELD_PER_VERTEX) {
            array = mote_json_add(array, mote_write_floats(item, field->width, 1));
        } else if (field->type == MOTE_FIELD_TRIANGLES) {
            const uint32_t *indices = item;
            array = mote_json_add(
                array, json_pack("[i,i,i]", (int)indices[0], (int)indices[1], (int)indices[2]));
        } else {
            array = mote_json_add(array, write_item(out, json_object(), field->record, item));
        }
    }
    return array;
}

static json_t *write_field(record_writer *out, const mote_field *field, const void *owner,
                           const char *defaults) {
    const void *place = (const char *)owner + field->offset;
    const void *by_default = defaults + field->offset;
    switch (field->type) {
    case MOTE_FIELD_MATERIAL:
        return write_material_use(out, *(const mote_material *)place);
    case MOTE_FIELD_LAYER:
        return write_layer(out->effect, *(const int *)place);
    case MOTE_FIELD_PARAMETER:
        return write_parameter(out->effect, *(const int *)place);
    case MOTE_FIELD_SHADER:
        return write_shader(out, field, owner);
    case MOTE_FIELD_RECORD:
        return write_record(out, json_object(), field->record, place, by_default);
    case MOTE_FIELD_IMAGE:
        return write_image(out, place, 0);
    case MOTE_FIELD_IMAGES:
        return write_images(out, owner);
    case MOTE_FIELD_UNIFORMS:
        return write_uniforms(out, owner);
    case MOTE_FIELD_TEXTURES:
        return write_textures(out, owner);
    case MOTE_FIELD_POINTS:
    case MOTE_FIELD_PER_VERTEX:
    case MOTE_FIELD_TRIANGLES:
    case MOTE_FIELD_LIST:
        return write_list(out, field, owner);
    default:
        return mote_write_setting(field, place, by_default);
    }
}

// The lowest version of the format that can say what the field holds, apart from what is within it.
static int version_needed(const mote_field *field, const char *owner) {
    const void *place = owner + field->offset;
    if (field->type == MOTE_FIELD_CURVE) {
        return mote_max_int(field->version, mote_curve_version(*(const mote_curve *)place));
    }
    if (field->type == MOTE_FIELD_VALUE && ((const mote_value *)place)->change != MOTE_HOLD) {
        return mote_max_int(field->version, mote_curve_version(((const mote_value *)place)->curve));
    }
    return field->type == MOTE_FIELD_ENUM
               ? mote_max_int(field->version, field->choices[*(const int *)place].version)
               : field->version;
}

static json_t *write_record(record_writer *out, json_t *object, const mote_record *record,
                            const void *item, const void *defaults) {
    for (int i = 0; object && i < record->field_count; i++) {
        const mote_field *field = &record->fields[i];
        if (field->flags & MOTE_FIELD_REQUIRED || !mote_is_default(field, item, defaults)) {
            out->version = mote_max_int(out->version, version_needed(field, item));
            object = mote_json_put(object, field->name, write_field(out, field, item, defaults));
        }
    }
    return object;
}

// A key keeps its place when it is set again, so this holds the first for the version.
static json_t *start_root(void) {
    return mote_json_put(json_object(), "version", json_null());
}

static json_t *finish_root(record_writer *out, json_t *root, const mote_record *record,
                           const void *item) {
    out->version = 1;
    root = write_item(out, root, record, item);
    return mote_json_put(root, "version", json_integer(out->version));
}

json_t *mote_write_root(const mote_record *record, const void *item, const mote_file_namer *namer) {
    record_writer out = {.namer = namer};
    return finish_root(&out, start_root(), record, item);
}

json_t *mote_native_write_document(const mote_effect_def *effect, mote_material_lookup materials,
                                   int material_count, const mote_file_namer *namer,
                                   mote_error *error) {
    record_writer out = {materials, effect, namer, error, json_object(), {{0}}, 0};
    for (int i = 0; i < effect->layer_count; i++) {
        count_use(&out, effect->layers[i].look.material);
        count_use(&out, effect->layers[i].trail.material);
    }
    // Any other failure writes over this.
    mote_fail(error, MOTE_ERROR_MEMORY, "out of memory");
    json_t *root = start_root();
    if (effect->name) {
        root = mote_json_put(root, "name", json_string_nocheck(effect->name));
    }
    // Its place is taken now; it fills as the layers are written.
    root = mote_json_put(root, "materials", out.materials);
    root = finish_root(&out, root, &mote_effect_record, effect);
    for (int i = 0; root && i < material_count; i++) {
        mote_material id = MOTE_FIRST_DOCUMENT_MATERIAL + (mote_material)i;
        const material_use *use = use_of(&out, id);
        if (use->id != id || use->count == 0) {
            bool added = add_named_material(&out, materials.find(materials.user, id)) != NULL;
            root = mote_json_put(root, "version", added ? json_integer(out.version) : NULL);
        }
    }
    if (root && json_object_size(out.materials) == 0) {
        json_object_del(root, "materials");
    }
    return root;
}

static const mote_material_def *find_in_world(const void *world, mote_material id) {
    return mote_material_get(world, id);
}

json_t *mote_native_write(const mote_world *world, const mote_effect_def *effect,
                          const mote_file_namer *namer, mote_error *error) {
    return mote_native_write_document(effect, (mote_material_lookup){find_in_world, world}, 0,
                                      namer, error);
}
