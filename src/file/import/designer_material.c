#include "file/import/designer_material.h"

#include "file/import/images.h"

#include <math.h>

// OpenGL's numbers for them.
enum { GL_SRC_COLOR = 768, GL_SRC_ALPHA_SATURATE = 776 };

static mote_factor read_factor(mote_settings *settings, const char *key, mote_factor fallback) {
    // Destination alpha is taken to be 1, as it is in the editors. A host's may hold anything.
    static const mote_factor from_src_color[] = {
        MOTE_FACTOR_SRC_COLOR, MOTE_FACTOR_ONE_MINUS_SRC_COLOR,
        MOTE_FACTOR_SRC_ALPHA, MOTE_FACTOR_ONE_MINUS_SRC_ALPHA,
        MOTE_FACTOR_ONE,       MOTE_FACTOR_ZERO,
        MOTE_FACTOR_DST_COLOR, MOTE_FACTOR_ONE_MINUS_DST_COLOR,
        MOTE_FACTOR_ZERO};
    double code = trunc(mote_settings_number(settings, key, 0));
    if (code == 0 || code == 1) {
        return code == 0 ? MOTE_FACTOR_ZERO : MOTE_FACTOR_ONE;
    }
    if (code >= GL_SRC_COLOR && code <= GL_SRC_ALPHA_SATURATE) {
        return from_src_color[(int)code - GL_SRC_COLOR];
    }
    const char *problem = "not one of OpenGL's blend factors (0, 1 or 768 to 776)";
    int line = mote_settings_find(settings, key)->line;
    if (settings->is_pex) {
        mote_import_fail(settings->importer, MOTE_ERROR_FORMAT, line, "%s: %s", key, problem);
    } else {
        mote_import_warn(settings->importer, line, "%s: %s; the usual one is used", key, problem);
    }
    return fallback;
}

static void read_blend(mote_settings *settings, mote_material_def *material) {
    mote_factor source = read_factor(settings, "blendFuncSource", MOTE_FACTOR_ONE);
    mote_factor destination =
        read_factor(settings, "blendFuncDestination", MOTE_FACTOR_ONE_MINUS_SRC_ALPHA);
    if (source == MOTE_FACTOR_ZERO && destination == MOTE_FACTOR_ZERO) {
        bool stated = mote_settings_find(settings, "blendFuncSource") != NULL;
        mote_import_warn(settings->importer, 0, "blendFuncSource, blendFuncDestination: %s",
                         stated ? "both are zero, which draws black squares"
                                : "missing, so alpha blending is used");
        if (!stated) {
            return;
        }
    }
    // For any other pair the runtimes premultiply the image but not the particle's colour, and
    // effects were tuned to how that looks.
    if (source != MOTE_FACTOR_ONE || destination != MOTE_FACTOR_ONE_MINUS_SRC_ALPHA) {
        material->blend = MOTE_BLEND_CUSTOM;
        material->custom_blend = (mote_custom_blend){source, destination, true, false};
    }
}

// Cocos2d prefers the file, and Starling's relatives the embedded image.
static mote_image read_image(mote_settings *settings) {
    mote_importer *importer = settings->importer;
    const char *data_key = settings->is_pex ? "texture data" : "textureImageData";
    const mote_setting *stored =
        mote_settings_find(settings, settings->is_pex ? "textureData" : data_key);
    mote_substring data = stored && mote_substring_trim(stored->text).length > 0
                              ? stored->text
                              : mote_substring_of("");
    mote_substring name =
        mote_settings_text(settings, settings->is_pex ? "textureName" : "textureFileName");
    if (name.length == 0 && data.length == 0) {
        mote_import_no_image(importer, settings->is_pex ? "texture" : "textureFileName");
    }
    if (settings->is_pex) {
        mote_image image = mote_import_embedded_image(importer, data_key, data);
        return image.pixels ? image : mote_import_named_image(importer, name, MOTE_SEARCH_BESIDE);
    }
    mote_image image = mote_import_named_image(
        importer, name, data.length > 0 ? MOTE_SEARCH_QUIETLY : MOTE_SEARCH_BESIDE);
    return image.pixels ? image : mote_import_embedded_image(importer, data_key, data);
}

void mote_import_designer_material(mote_settings *settings, mote_layer_def *layer) {
    mote_material_def *material = mote_import_material(settings->importer, layer);
    mote_image *image = mote_import_allocate(settings->importer, 1, sizeof *image);
    if (!image) {
        return;
    }
    read_blend(settings, material);
    *image = read_image(settings);
    if (image->pixels) {
        material->images = image;
        material->image_count = 1;
    }
}
