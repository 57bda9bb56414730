#include "effect/copy.h"

#include "base/hash.h"

// The array, if any, that a field points at.
typedef struct contents {
    size_t pointer_offset; // within the field
    const void *items;
    size_t count, item_size;
} contents;

static contents curve_contents(mote_curve curve, size_t offset) {
    return (contents){offset + offsetof(mote_curve, keys), curve.keys, (size_t)curve.count,
                      sizeof(mote_key)};
}

static contents contents_of(const mote_field *field, const char *owner) {
    const void *at = owner + field->offset;
    if (mote_field_is_array(field)) {
        return (contents){0, mote_field_items(field, owner), (size_t)mote_field_count(field, owner),
                          mote_field_item_size(field)};
    }
    switch (field->type) {
    case MOTE_FIELD_VALUE:
        return curve_contents(((const mote_value *)at)->curve, offsetof(mote_value, curve));
    case MOTE_FIELD_CURVE:
        return curve_contents(*(const mote_curve *)at, 0);
    case MOTE_FIELD_GRADIENT: {
        const mote_gradient *gradient = at;
        return (contents){offsetof(mote_gradient, stops), gradient->stops, (size_t)gradient->count,
                          sizeof(mote_stop)};
    }
    case MOTE_FIELD_IMAGE: {
        const mote_image *image = at;
        return (contents){offsetof(mote_image, pixels), image->pixels,
                          (size_t)image->width * (size_t)image->height, 4};
    }
    default:
        return (contents){0};
    }
}

// ---- Copying ----

typedef struct copier {
    mote_arena *arena;
    const mote_allocator *allocator;
    bool host_images; // the material's `gl_texture` stands in for its images
} copier;

static void own_text(copier with, const char **text) {
    *text = mote_arena_copy_text(with.arena, with.allocator, *text);
}

static void own_image(copier with, mote_image *image, bool host_image) {
    size_t bytes = host_image ? 0 : (size_t)image->width * (size_t)image->height * 4;
    image->pixels = mote_arena_copy(with.arena, with.allocator, image->pixels, bytes);
    own_text(with, &image->name);
}

static void own_record(copier with, const mote_record *record, char *item);

// What one item of an array points at.
static void own_item(copier with, const mote_field *field, void *item) {
    if (field->type == MOTE_FIELD_LIST) {
        own_record(with, field->record, item);
    } else if (field->type == MOTE_FIELD_IMAGES) {
        own_image(with, item, with.host_images);
    } else if (field->type == MOTE_FIELD_UNIFORMS) {
        mote_uniform *uniform = item;
        own_text(with, &uniform->name);
        uniform->data = mote_arena_copy(with.arena, with.allocator, uniform->data,
                                        (size_t)uniform->count * sizeof(float));
    } else if (field->type == MOTE_FIELD_TEXTURES) {
        mote_texture *texture = item;
        own_text(with, &texture->name);
        own_image(with, &texture->image, texture->gl_texture != 0);
    }
}

static void own_field(copier with, const mote_field *field, char *owner) {
    void *at = owner + field->offset;
    contents held = contents_of(field, owner);
    if (field->type == MOTE_FIELD_RECORD) {
        own_record(with, field->record, at);
    } else if (field->type == MOTE_FIELD_TEXT) {
        own_text(with, (const char **)at);
    } else if (field->type == MOTE_FIELD_SHADER) {
        own_text(with, &((mote_shader *)at)->source);
        own_text(with, &((mote_shader *)at)->name);
    } else if (field->type == MOTE_FIELD_IMAGE) {
        own_image(with, at, false);
    } else if (held.item_size > 0) {
        char *copy =
            mote_arena_copy(with.arena, with.allocator, held.items, held.count * held.item_size);
        memcpy((char *)at + held.pointer_offset, &copy, sizeof copy);
        for (size_t i = 0; copy && i < held.count; i++) {
            own_item(with, field, copy + i * held.item_size);
        }
    }
}

static void own_record(copier with, const mote_record *record, char *item) {
    for (int i = 0; i < record->field_count; i++) {
        own_field(with, &record->fields[i], item);
    }
}

void mote_own_effect_def(mote_effect_def *def, mote_arena *arena, const mote_allocator *allocator) {
    own_record((copier){arena, allocator, false}, &mote_effect_record, (char *)def);
}

void mote_own_material_def(mote_material_def *def, mote_arena *arena,
                           const mote_allocator *allocator) {
    copier with = {arena, allocator, def->gl_texture != 0};
    own_text(with, &def->name);
    own_record(with, &mote_material_record, (char *)def);
    mote_shader *includes = mote_arena_copy(arena, allocator, def->includes,
                                            (size_t)def->include_count * sizeof *includes);
    for (int i = 0; includes && i < def->include_count; i++) {
        own_text(with, &includes[i].source);
        own_text(with, &includes[i].name);
    }
    def->includes = includes;
}

// ---- Hashing: field by field, because padding holds anything ----

static uint64_t hash_fields(uint64_t hash, const mote_record *record, const char *item,
                            const char *defaults);

static uint64_t hash_item(uint64_t hash, const mote_record *record, const void *item) {
    mote_any_item defaults;
    mote_defaults_for(record, item, &defaults);
    return hash_fields(hash, record, item, (const char *)&defaults);
}

// Even the calls that hash no bytes are part of the result.
static uint64_t hash_field(uint64_t hash, const mote_field *field, const char *owner,
                           const char *defaults) {
    const void *at = owner + field->offset;
    contents held = contents_of(field, owner);
    hash = mote_hash_bytes(hash, at, mote_plain_size(field));
    if (field->type == MOTE_FIELD_VALUE) {
        const mote_value *value = at;
        const mote_range ranges[] = {value->from, value->to, value->limit};
        hash = mote_hash_bytes(hash + value->change, ranges, sizeof ranges);
    }
    hash += field->type == MOTE_FIELD_IMAGE ? (uint64_t)((const mote_image *)at)->width : 0;
    if (field->type == MOTE_FIELD_RECORD) {
        return hash_fields(hash, field->record, at, defaults + field->offset);
    }
    if (field->type == MOTE_FIELD_LIST) {
        for (size_t i = 0; i < held.count; i++) {
            // The items of a later list may add nothing themselves, and must still be told apart.
            hash = field->version > 1 ? mote_hash_bytes(hash + 1, NULL, 0) : hash;
            hash = hash_item(hash, field->record, mote_field_item(field, owner, (int)i));
        }
        return hash;
    }
    return field->type == MOTE_FIELD_TEXT
               ? hash
               : mote_hash_bytes(hash, held.items, held.count * held.item_size);
}

// Its name goes in too, since the fields round it may be left out.
static uint64_t hash_later_field(uint64_t hash, const mote_field *field, const char *owner,
                                 const char *defaults) {
    if (field->type == MOTE_FIELD_TEXT || field->type == MOTE_FIELD_MATERIAL ||
        mote_is_default(field, owner, defaults)) {
        return hash;
    }
    uint64_t named = mote_hash_bytes(hash, field->name, strlen(field->name));
    uint64_t whole = hash_field(named, field, owner, defaults);
    // A group may differ from its default in names and materials alone.
    bool adds_nothing =
        field->type == MOTE_FIELD_RECORD && whole == hash_field(named, field, defaults, defaults);
    return adds_nothing ? hash : whole;
}

static uint64_t hash_fields(uint64_t hash, const mote_record *record, const char *item,
                            const char *defaults) {
    for (const mote_field *field = record->fields; field < record->fields + record->field_count;
         field++) {
        hash = field->version > 1 ? hash_later_field(hash, field, item, defaults)
                                  : hash_field(hash, field, item, defaults);
    }
    return hash;
}

uint64_t mote_hash_record(const mote_record *record, const void *item) {
    return hash_item(0, record, item);
}

uint64_t mote_hash_effect_def(const mote_effect_def *def) {
    return mote_hash_record(&mote_effect_record, def);
}
