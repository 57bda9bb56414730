// Chooses a file's reader by its content, and applies the load options to what that makes.
#include "file/read.h"

#include "effect/material_look.h"
#include "file/import/import.h"
#include "file/includes.h"
#include "file/native/native.h"
#include "image/header.h"

#include <string.h>

// Leaves `native` false, and the document unfilled, for another engine's JSON.
static mote_result read_if_native(mote_document *document, mote_text *text, bool *native) {
    json_t *root = NULL;
    mote_result result = mote_json_parse(document, text, MOTE_JSON_STRICT, &root);
    *native = root ? mote_native_recognise(root) : mote_native_recognise_text(text);
    if (root && *native) {
        result = mote_native_read(document, text, root);
    }
    json_decref(root);
    return result;
}

static mote_result read_text(mote_document *document, mote_text *text) {
    if (text->chars[strspn(text->chars, " \t\n")] == '\0') {
        return mote_document_fail(document, MOTE_ERROR_FORMAT, 0, "the file is empty");
    }
    // A libGDX file begins with an emitter's name, which may look like the start of JSON.
    if (mote_json_recognise(text) && !mote_import_is_libgdx(text)) {
        bool native = false;
        mote_error untouched = document->error ? *document->error : (mote_error){0};
        mote_result result = read_if_native(document, text, &native);
        if (native || (result != MOTE_OK && result != MOTE_ERROR_FORMAT)) {
            return result;
        }
        if (document->error) {
            *document->error = untouched;
        }
    }
    return mote_import_text(document, text);
}

static mote_result read_any(mote_document *document, const void *bytes, size_t size) {
    if (size >= 8 && memcmp(bytes, "bplist00", 8) == 0) {
        return mote_import_binary_plist(document, bytes, size);
    }
    mote_text text;
    mote_result result = mote_text_decode(document, bytes, size, &text);
    if (result == MOTE_OK) {
        return read_text(document, &text);
    }
    // Only now, because TGA has no signature and UTF-16 text can pass for it.
    mote_image_header image;
    if (result == MOTE_ERROR_FORMAT && mote_image_measure(bytes, size, &image, NULL) == MOTE_OK) {
        return mote_document_fail(document, result, 0, "this is a %s image, not an effect file",
                                  image.format_name);
    }
    return result;
}

// ---- The options ----

// Swaps a built-in material for an equal one of the document's, which can be changed. `made` has
// those that have been added so far, by the built-in one's id.
static mote_result make_editable(mote_document *document, mote_material *id,
                                 mote_material made[MOTE_FIRST_DOCUMENT_MATERIAL]) {
    if (*id != MOTE_DOT && *id != MOTE_GLOW) {
        return MOTE_OK;
    }
    if (made[*id] == MOTE_NO_MATERIAL) {
        mote_material_def *material = NULL;
        mote_result result = mote_document_add_material(document, &material, &made[*id]);
        if (result != MOTE_OK) {
            return result;
        }
        material->blend = *id == MOTE_GLOW ? MOTE_BLEND_ADDITIVE : MOTE_BLEND_ALPHA;
    }
    *id = made[*id];
    return MOTE_OK;
}

static mote_result supply_texture(mote_document *document, mote_layer_def *layers) {
    mote_material made[MOTE_FIRST_DOCUMENT_MATERIAL] = {0};
    for (int i = 0; i < document->effect.layer_count; i++) {
        mote_material *id = &layers[i].look.material;
        mote_result result = make_editable(document, id, made);
        if (result != MOTE_OK) {
            return result;
        }
        mote_material_def *material = document->materials[*id - MOTE_FIRST_DOCUMENT_MATERIAL];
        if (material->image_count == 0) {
            material->images = document->options.texture;
            material->image_count = 1;
        }
    }
    return MOTE_OK;
}

static mote_result supply_shaders(mote_document *document, mote_layer_def *layers) {
    const mote_load_options *options = &document->options;
    mote_material made[MOTE_FIRST_DOCUMENT_MATERIAL] = {0};
    mote_result result = MOTE_OK;
    for (int i = 0; result == MOTE_OK && i < document->effect.layer_count; i++) {
        mote_trail *trail = &layers[i].trail;
        result = make_editable(document, &layers[i].look.material, made);
        if (result == MOTE_OK && trail->kind != MOTE_TRAIL_NONE &&
            trail->kind != MOTE_TRAIL_STAMPS) {
            result = make_editable(document, &trail->material, made);
        }
    }
    for (int i = 0; i < document->material_count; i++) {
        mote_material_def *material = document->materials[i];
        material->vertex = options->vertex.source ? options->vertex : material->vertex;
        material->fragment = options->fragment.source ? options->fragment : material->fragment;
    }
    return result;
}

// Each material keeps its own copy of its images, so one file that is named often counts often.
static mote_result check_pixels(mote_document *document) {
    double pixels = 0;
    for (int i = 0; i < document->material_count; i++) {
        const mote_material_def *material = document->materials[i];
        for (int j = 0; j < material->image_count; j++) {
            pixels += (double)material->images[j].width * material->images[j].height;
        }
        for (int j = 0; j < material->texture_count; j++) {
            const mote_image *image = &material->textures[j].image;
            pixels += (double)image->width * image->height;
        }
        for (mote_map map = MOTE_MAP_MASK; map < MOTE_MAP_COUNT; map++) {
            const mote_image *image = mote_map_image(material, map);
            pixels += (double)image->width * image->height;
        }
    }
    if (pixels > MOTE_MAX_FILE_PIXELS) {
        return mote_document_fail(document, MOTE_ERROR_LIMIT, 0,
                                  "the materials' images have more than %d pixels in all",
                                  MOTE_MAX_FILE_PIXELS);
    }
    return MOTE_OK;
}

mote_result mote_document_read(mote_document *document, const void *bytes, size_t size) {
    if (size > MOTE_MAX_FILE_BYTES) {
        return mote_document_fail(document, MOTE_ERROR_LIMIT, 0,
                                  "larger than the limit of %d bytes", MOTE_MAX_FILE_BYTES);
    }
    mote_result result = read_any(document, bytes, size);
    const mote_load_options *options = &document->options;
    mote_layer_def *layers = mote_document_layers(document);
    if (result == MOTE_OK && options->texture) {
        result = supply_texture(document, layers);
    }
    if (result == MOTE_OK && (options->vertex.source || options->fragment.source)) {
        result = supply_shaders(document, layers);
    }
    for (int i = 0; result == MOTE_OK && i < document->material_count; i++) {
        result = mote_document_find_includes(document, document->materials[i]);
    }
    return result == MOTE_OK ? check_pixels(document) : result;
}
