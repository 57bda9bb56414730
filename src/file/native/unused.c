// Turns an effect's unused settings into warnings about the lines of its file.
#include "effect/unused.h"
#include "file/assets.h"
#include "file/native/native.h"

#include <stdio.h>

static const mote_material_def *find_material(const void *world, mote_material id) {
    return mote_material_get(world, id);
}

static void warn(void *user, const mote_unused *setting) {
    mote_document *document = user;
    mote_document_warn(document, mote_json_locate(document->json, setting->path), "%s",
                       setting->message);
}

// The effect holds only the materials that its layers name.
static void warn_of_unused_materials(mote_document *document, json_t *root, const mote_world *world,
                                     const mote_effect *effect) {
    json_t *materials = mote_json_member(root, "materials");
    const char *name = NULL;
    json_t *material = NULL;
    json_object_foreach(materials, name, material) {
        if (mote_effect_find_material(world, effect, name) == MOTE_NO_MATERIAL) {
            char path[80];
            (void)snprintf(path, sizeof path, "materials.%.64s", name);
            mote_document_warn(document, mote_json_locate(document->json, path),
                               "%s has no effect: no look.material or trail.material names it",
                               path);
        }
    }
}

// `*root` stays NULL for a file that is not JSON.
static mote_result parse_again(mote_document *document, json_t **root) {
    mote_opened file;
    mote_result result =
        mote_document_open(document, document->path, MOTE_MAX_FILE_BYTES, &file, document->error);
    if (result != MOTE_OK) {
        return result;
    }
    mote_text text;
    result = mote_text_decode(document, file.asset.bytes, file.asset.size, &text);
    mote_document_close(document, &file);
    if (result == MOTE_OK && mote_json_recognise(&text)) {
        result = mote_json_parse(document, &text, MOTE_JSON_STRICT, root);
        document->json = text.chars;
    }
    return result == MOTE_ERROR_FORMAT ? MOTE_OK : result;
}

mote_result mote_native_warn_of_unused(const mote_world *world, const mote_effect *effect,
                                       const char *path, mote_log warnings, mote_error *error) {
    mote_document document;
    mote_document_init(&document, NULL, path, NULL, error);
    json_t *root = NULL;
    mote_result result = parse_again(&document, &root);
    if (root && mote_native_recognise(root)) {
        document.options.warnings = warnings; // only now, as the load gave those of decoding
        warn_of_unused_materials(&document, root, world, effect);
        mote_find_unused(mote_effect_get(effect), (mote_material_lookup){find_material, world},
                         (mote_unused_report){warn, &document});
    }
    json_decref(root);
    mote_document_release(&document);
    return result;
}
