#include "editor/document/version.h"

#include "editor/document/memory.h"

#include <assert.h>

editor_place editor_effect_place(void) {
    return (editor_place){.material = EDITOR_NONE};
}

editor_place editor_layer_place(int layer) {
    const editor_place effect = editor_effect_place();
    return editor_inside(&effect, editor_field(&mote_effect_record, "layers"), layer);
}

editor_place editor_material_place(int material) {
    return (editor_place){.material = material};
}

editor_place editor_inside(const editor_place *place, const mote_field *field, int index) {
    assert(place->depth < EDITOR_MAX_DEPTH);
    editor_place inner = *place;
    inner.steps[inner.depth].field = field;
    inner.steps[inner.depth++].index = index;
    return inner;
}

editor_place editor_group(const editor_place *place, const char *name) {
    return editor_inside(place, editor_field(editor_place_record(place), name), 0);
}

bool editor_same_place(const editor_place *a, const editor_place *b) {
    bool same = a->material == b->material && a->depth == b->depth;
    for (int i = 0; same && i < a->depth; i++) {
        same = a->steps[i].field == b->steps[i].field && a->steps[i].index == b->steps[i].index;
    }
    return same;
}

int editor_place_layer(const editor_place *place) {
    return place->depth > 0 && place->steps[0].field->record == &mote_layer_record
               ? place->steps[0].index
               : EDITOR_NONE;
}

const mote_record *editor_place_record(const editor_place *place) {
    if (place->depth > 0) {
        return place->steps[place->depth - 1].field->record;
    }
    return place->material == EDITOR_NONE ? &mote_effect_record : &mote_material_record;
}

const mote_field *editor_field(const mote_record *record, const char *name) {
    for (int i = 0; i < record->field_count; i++) {
        if (strcmp(record->fields[i].name, name) == 0) {
            return &record->fields[i];
        }
    }
    return NULL;
}

const void *editor_find(const editor_version *version, const editor_place *place) {
    const void *at = &version->effect;
    if (place->material != EDITOR_NONE) {
        at = &version->materials[place->material].def;
    }
    for (int i = 0; i < place->depth; i++) {
        const mote_field *field = place->steps[i].field;
        at = field->type == MOTE_FIELD_LIST ? mote_field_item(field, at, place->steps[i].index)
                                            : (const char *)at + field->offset;
    }
    return at;
}

const void *editor_defaults(const editor_version *version, const editor_place *place,
                            mote_any_item *room) {
    editor_place item = *place;
    size_t offset = 0;
    while (item.depth > 0 && item.steps[item.depth - 1].field->type == MOTE_FIELD_RECORD) {
        offset += item.steps[--item.depth].field->offset;
    }
    mote_defaults_for(editor_place_record(&item), editor_find(version, &item), room);
    return (const char *)room + offset;
}

mote_scope editor_scope(const editor_version *version, const editor_place *place) {
    const int layer = editor_place_layer(place);
    return (mote_scope){.owner = editor_find(version, place),
                        .effect = place->material == EDITOR_NONE ? &version->effect : NULL,
                        .layer = layer == EDITOR_NONE ? NULL : &version->effect.layers[layer],
                        .materials = editor_material_lookup(version)};
}

editor_text editor_setting_path(const editor_place *place, const mote_field *field) {
    editor_text path = {""};
    for (int i = 0; i <= place->depth; i++) {
        const size_t end = strlen(path.chars);
        const mote_field *step = i < place->depth ? place->steps[i].field : field;
        if (i < place->depth && step->type == MOTE_FIELD_LIST) {
            editor_print(path.chars + end, sizeof path.chars - end, "%s[%d].", step->name,
                         place->steps[i].index);
        } else {
            editor_print(path.chars + end, sizeof path.chars - end, "%s%s", step->name,
                         i < place->depth ? "." : "");
        }
    }
    return path;
}

void editor_walk_changing(const editor_version *(*now)(const void *source), const void *source,
                          const editor_place *place,
                          bool (*visit)(void *user, const editor_setting *setting), void *user) {
    const mote_record *record = editor_place_record(place);
    for (int i = 0; i < record->field_count; i++) {
        const mote_field *field = &record->fields[i];
        const editor_setting setting = {*place, field, editor_find(now(source), place)};
        int count = visit(user, &setting) && field->record ? 1 : 0;
        if (count > 0 && field->type == MOTE_FIELD_LIST) {
            count = mote_field_count(field, editor_find(now(source), place));
        }
        for (int item = 0; item < count; item++) {
            const editor_place inner = editor_inside(place, field, item);
            editor_walk_changing(now, source, &inner, visit, user);
        }
    }
}

static const editor_version *itself(const void *version) {
    return version;
}

void editor_walk(const editor_version *version, const editor_place *place,
                 bool (*visit)(void *user, const editor_setting *setting), void *user) {
    editor_walk_changing(itself, version, place, visit, user);
}

// ---- Layers and materials ----

int editor_layer_index(const editor_version *version, uint32_t id) {
    for (int i = 0; i < version->effect.layer_count; i++) {
        if (version->layer_ids[i] == id) {
            return i;
        }
    }
    return EDITOR_NONE;
}

editor_text editor_layer_name(const editor_version *version, int layer) {
    const char *name = version->effect.layers[layer].name;
    editor_text text;
    if (name && name[0]) {
        EDITOR_PRINT(text.chars, "%s", name);
    } else {
        EDITOR_PRINT(text.chars, "layer %d", layer + 1);
    }
    return text;
}

static const mote_material_def *find_material(const void *user, mote_material id) {
    const editor_version *version = user;
    const int index = editor_material_index(id);
    return index == EDITOR_NONE ? NULL : &version->materials[index].def;
}

mote_material_lookup editor_material_lookup(const editor_version *version) {
    return (mote_material_lookup){find_material, version};
}

editor_text editor_material_name(const editor_version *version, mote_material id) {
    const mote_material_def *def = find_material(version, id);
    editor_text text;
    if (!def) {
        EDITOR_PRINT(text.chars, "%s", id == MOTE_GLOW ? "glow (built in)" : "dot (built in)");
    } else if (def->name && def->name[0]) {
        EDITOR_PRINT(text.chars, "%s", def->name);
    } else {
        EDITOR_PRINT(text.chars, "material %d", editor_material_index(id) + 1);
    }
    return text;
}

// Copies of it must be known again, so it is a pixel that no artist would paint: clear, but with
// a colour.
static const uint8_t missing_pixel[] = {0x6D, 0x6F, 0x74, 0};
const mote_image editor_missing_image = {.width = 1, .height = 1, .pixels = missing_pixel};

bool editor_is_missing(const mote_image *image) {
    return image->width == 1 && image->height == 1 && image->pixels &&
           memcmp(image->pixels, missing_pixel, sizeof missing_pixel) == 0;
}
