// Turns a document into a world's materials and effect, all or nothing.
#include "effect/material.h"
#include "effect/validate.h"
#include "file/assets.h"
#include "file/json.h"
#include "file/read.h"
#include "sim/services.h"

#include <stdio.h>
#include <string.h>

// A layer has two material slots: its look, then its trail.
static mote_material material_in_slot(const mote_effect_def *effect, int slot) {
    const mote_layer_def *layer = &effect->layers[slot / 2];
    return slot % 2 ? layer->trail.material : layer->look.material;
}

typedef struct loaded_material {
    mote_material_data *made; // the loader has a reference to it
    mote_material_data *kept; // the old material whose id it takes over, or NULL
} loaded_material;

typedef struct loading {
    mote_world *world;
    mote_document document;
    loaded_material materials[MOTE_MAX_FILE_MATERIALS];
    mote_error error;
} loading;

// Validation's messages start with the path of the setting, below `key`, which may be NULL.
static mote_result fail_at_setting(mote_document *document, const char *key,
                                   const mote_error *cause) {
    mote_error located;
    mote_fail(&located, cause->code, "%s%s%s", key ? key : "", key ? "." : "", cause->message);
    if (cause->code == MOTE_ERROR_MEMORY) {
        return mote_document_out_of_memory(document);
    }
    int line = document->json ? mote_json_locate(document->json, located.message) : 0;
    return mote_document_fail(document, cause->code, line, "%s", located.message);
}

static mote_result make_materials(loading *load) {
    mote_document *document = &load->document;
    for (int i = 0; i < document->material_count; i++) {
        mote_error cause = {0};
        load->materials[i].made =
            mote_materials_add(mote_world_materials(load->world), document->materials[i], &cause);
        if (!load->materials[i].made) {
            return fail_at_setting(document, document->material_keys[i], &cause);
        }
    }
    return MOTE_OK;
}

// ---- Keeping ids through a reload ----

// Whether only `effect` refers to the material, so that changing it affects nothing else.
static bool is_private(const mote_material_data *material, const mote_effect_def *effect) {
    int uses = 0;
    for (int slot = 0; slot < 2 * effect->layer_count; slot++) {
        uses += material_in_slot(effect, slot) == material->id;
    }
    return material->destroyed && material->holds == uses;
}

static bool is_kept(const loading *load, const mote_material_data *old) {
    for (int i = 0; i < load->document.material_count; i++) {
        if (load->materials[i].kept == old) {
            return true;
        }
    }
    return false;
}

// Materials are the same one if they have the same name, or have none and are in the same slot.
static bool replaces(const mote_document *document, int index, const mote_material_data *old,
                     int slot) {
    const char *name = document->materials[index]->name;
    if (name || old->def.name) {
        return name && old->def.name && mote_same_name(name, old->def.name);
    }
    return slot < 2 * document->effect.layer_count &&
           material_in_slot(&document->effect, slot) ==
               MOTE_FIRST_DOCUMENT_MATERIAL + (mote_material)index;
}

static void match_materials(loading *load, const mote_effect_def *old_effect) {
    for (int slot = 0; slot < 2 * old_effect->layer_count; slot++) {
        mote_material_data *old = mote_materials_find(mote_world_materials(load->world),
                                                      material_in_slot(old_effect, slot));
        if (!is_private(old, old_effect) || is_kept(load, old)) {
            continue;
        }
        for (int i = 0; i < load->document.material_count; i++) {
            if (!load->materials[i].kept && replaces(&load->document, i, old, slot)) {
                load->materials[i].kept = old;
                old->holds++;
                break;
            }
        }
    }
}

// Doing this twice undoes it.
static void swap_kept_materials(loading *load) {
    for (int i = 0; i < load->document.material_count; i++) {
        if (load->materials[i].kept) {
            mote_materials_swap(load->materials[i].kept, load->materials[i].made);
        }
    }
}

// ---- The effect ----

static void use_world_id(const loading *load, mote_material *id) {
    if (*id >= MOTE_FIRST_DOCUMENT_MATERIAL) {
        const loaded_material *material = &load->materials[*id - MOTE_FIRST_DOCUMENT_MATERIAL];
        *id = material->kept ? material->kept->id : material->made->id;
    }
}

// Updates `*effect`, or creates it if it is NULL.
static mote_result make_effect(loading *load, mote_effect **effect) {
    mote_document *document = &load->document;
    mote_layer_def *layers = mote_document_layers(document);
    if (*effect) {
        match_materials(load, mote_effect_get(*effect));
    }
    for (int i = 0; i < document->effect.layer_count; i++) {
        use_world_id(load, &layers[i].look.material);
        use_world_id(load, &layers[i].trail.material);
    }
    // Checked here first, so that an error reaches the world's log once, and with its line.
    mote_error cause = {0};
    mote_result result =
        mote_validate_effect(&document->effect, mote_world_materials(load->world), &cause);
    if (result == MOTE_OK && *effect) {
        swap_kept_materials(load);
        result = mote_effect_update(load->world, *effect, &document->effect, &cause);
        if (result != MOTE_OK) {
            swap_kept_materials(load);
        }
    } else if (result == MOTE_OK) {
        *effect = mote_effect_create(load->world, &document->effect, &cause);
        result = *effect ? MOTE_OK : cause.code;
    }
    return result == MOTE_OK ? MOTE_OK : fail_at_setting(document, NULL, &cause);
}

static void release_materials(loading *load) {
    for (int i = 0; i < load->document.material_count; i++) {
        const loaded_material *material = &load->materials[i];
        if (material->made) {
            mote_material_destroy(load->world, material->made->id);
        }
        if (material->kept) {
            mote_materials_drop(mote_world_materials(load->world), material->kept);
        }
    }
}

static mote_result read_document(mote_document *document, const mote_asset *memory) {
    if (memory) {
        return memory->bytes || memory->size == 0
                   ? mote_document_read(document, memory->bytes, memory->size)
                   : mote_fail(document->error, MOTE_ERROR_INVALID, "the file's `bytes` is NULL");
    }
    if (!document->path) {
        return mote_fail(document->error, MOTE_ERROR_INVALID, "the file's `path` is NULL");
    }
    mote_opened file;
    mote_result result =
        mote_document_open(document, document->path, MOTE_MAX_FILE_BYTES, &file, document->error);
    if (result == MOTE_OK) {
        result = mote_document_read(document, file.asset.bytes, file.asset.size);
        mote_document_close(document, &file);
    }
    return result;
}

// Reads `memory`, or the file at `path` if that is NULL.
static mote_result load_effect(mote_world *world, mote_effect **effect, const mote_asset *memory,
                               const char *path, const mote_load_options *options,
                               mote_error *error) {
    if (!world) {
        return mote_fail(error, MOTE_ERROR_INVALID, "the world is NULL");
    }
    loading load = {.world = world};
    mote_document_init(&load.document, mote_world_allocator(world), path, options, &load.error);
    if (!load.document.options.warnings.write) {
        load.document.options.warnings = *mote_world_log(world);
    }
    mote_result result = read_document(&load.document, memory);
    if (result == MOTE_OK) {
        result = make_materials(&load);
    }
    if (result == MOTE_OK) {
        result = make_effect(&load, effect);
    }
    release_materials(&load);
    mote_document_release(&load.document);
    return result == MOTE_OK ? MOTE_OK : mote_world_report(world, &load.error, error);
}

static mote_result reload_effect(mote_world *world, mote_effect *effect, const mote_asset *memory,
                                 const char *path, const mote_load_options *options,
                                 mote_error *error) {
    if (world && !effect) {
        mote_error failure = {MOTE_ERROR_INVALID, "the effect to reload is NULL"};
        return mote_world_report(world, &failure, error);
    }
    return load_effect(world, &effect, memory, path, options, error);
}

mote_load_options mote_default_load_options(void) {
    return (mote_load_options){0};
}

mote_effect *mote_effect_load(mote_world *world, const char *path, const mote_load_options *options,
                              mote_error *error) {
    mote_effect *effect = NULL;
    load_effect(world, &effect, NULL, path, options, error);
    return effect;
}

mote_effect *mote_effect_load_memory(mote_world *world, const void *bytes, size_t size,
                                     const char *path, const mote_load_options *options,
                                     mote_error *error) {
    mote_effect *effect = NULL;
    load_effect(world, &effect, &(mote_asset){bytes, size, NULL}, path, options, error);
    return effect;
}

mote_result mote_effect_reload(mote_world *world, mote_effect *effect, const char *path,
                               const mote_load_options *options, mote_error *error) {
    return reload_effect(world, effect, NULL, path, options, error);
}

mote_result mote_effect_reload_memory(mote_world *world, mote_effect *effect, const void *bytes,
                                      size_t size, const char *path,
                                      const mote_load_options *options, mote_error *error) {
    return reload_effect(world, effect, &(mote_asset){bytes, size, NULL}, path, options, error);
}

mote_material mote_effect_find_material(const mote_world *world, const mote_effect *effect,
                                        const char *name) {
    const mote_effect_def *def = world && effect && name ? mote_effect_get(effect) : NULL;
    for (int slot = 0; def && slot < 2 * def->layer_count; slot++) {
        mote_material id = material_in_slot(def, slot);
        const mote_material_def *material = mote_material_get(world, id);
        if (material && material->name && mote_same_name(material->name, name)) {
            return id;
        }
    }
    return MOTE_NO_MATERIAL;
}
