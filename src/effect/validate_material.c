// A material's rules that span several fields or look inside its assets. They come before the
// table's limits, since they say more and tell too many frames from a number out of range.
#include "effect/validate.h"

#include "base/error.h"
#include "base/maths.h"

#include <stdio.h>

enum { LONGEST_NAME = 63 };

static mote_result check_count(const char *name, const void *items, int count, int limit,
                               mote_error *error) {
    if (count < 0 || count > limit) {
        return mote_fail(error, count < 0 ? MOTE_ERROR_INVALID : MOTE_ERROR_LIMIT,
                         "%s has %d items, but must have from 0 to %d", name, count, limit);
    }
    if (count > 0 && !items) {
        return mote_fail(error, MOTE_ERROR_INVALID, "%s is NULL, but its count is %d", name, count);
    }
    return MOTE_OK;
}

static mote_result check_image(const mote_image *image, bool needs_pixels, const char *name,
                               mote_error *error) {
    if (needs_pixels && !image->pixels) {
        return mote_fail(error, MOTE_ERROR_INVALID,
                         "%s has no pixels: the texture is missing, or failed to load", name);
    }
    bool too_large = image->width > MOTE_MAX_IMAGE_SIDE || image->height > MOTE_MAX_IMAGE_SIDE;
    if (too_large || image->width < 1 || image->height < 1) {
        return mote_fail(error, too_large ? MOTE_ERROR_LIMIT : MOTE_ERROR_INVALID,
                         "%s is %d by %d pixels, but each side must be from 1 to %d", name,
                         image->width, image->height, MOTE_MAX_IMAGE_SIDE);
    }
    return MOTE_OK;
}

static mote_result check_images(const mote_material_def *def, mote_error *error) {
    mote_result result =
        check_count("images", def->images, def->image_count, MOTE_MAX_IMAGES, error);
    if (result == MOTE_OK && def->gl_texture != 0 && def->image_count != 1) {
        return mote_fail(error, MOTE_ERROR_INVALID,
                         "gl_texture needs exactly one image, to give its width and height");
    }
    for (int i = 0; result == MOTE_OK && i < def->image_count; i++) {
        char name[32];
        (void)snprintf(name, sizeof name, "images[%d]", i);
        result = check_image(&def->images[i], def->gl_texture == 0, name, error);
    }
    static const char *const maps[MOTE_MAP_COUNT] = {NULL, "mask.image", "dissolve.image",
                                                     "distortion.image"};
    for (mote_map map = MOTE_MAP_MASK; result == MOTE_OK && map < MOTE_MAP_COUNT; map++) {
        const mote_image *image = mote_map_image(def, map);
        if (image->pixels || image->width != 0 || image->height != 0) {
            result = check_image(image, true, maps[map], error);
        }
    }
    return result;
}

static mote_result check_grid(const mote_material_def *def, mote_error *error) {
    if (def->columns < 1 || def->rows < 1) {
        return mote_fail(error, MOTE_ERROR_INVALID,
                         "columns and rows are %d and %d, but must be at least 1", def->columns,
                         def->rows);
    }
    if ((double)def->columns * def->rows * mote_max_int(def->image_count, 1) > MOTE_MAX_FRAMES) {
        return mote_fail(error, MOTE_ERROR_LIMIT, "columns and rows make more than %d frames",
                         MOTE_MAX_FRAMES);
    }
    for (int i = 0; def->frame_count == 0 && i < def->image_count; i++) {
        if (def->columns > def->images[i].width || def->rows > def->images[i].height) {
            return mote_fail(error, MOTE_ERROR_INVALID,
                             "columns and rows cut image %d into cells of less than a pixel", i);
        }
    }
    return MOTE_OK;
}

static mote_result check_frames(const mote_material_def *def, mote_error *error) {
    mote_result result =
        check_count("frames", def->frames, def->frame_count, MOTE_MAX_FRAMES, error);
    for (int i = 0; result == MOTE_OK && i < def->frame_count; i++) {
        mote_frame frame = def->frames[i];
        if (frame.image < 0 || frame.image >= def->image_count) {
            return mote_fail(error, MOTE_ERROR_INVALID,
                             "frames[%d].image is %d, but the material has %d images", i,
                             frame.image, def->image_count);
        }
        const mote_image *image = &def->images[frame.image];
        if (frame.x < 0 || frame.y < 0 || frame.width < 1 || frame.height < 1 ||
            frame.width > image->width - frame.x || frame.height > image->height - frame.y) {
            return mote_fail(error, MOTE_ERROR_INVALID,
                             "frames[%d] is %d by %d at %d, %d, but must lie within its image of "
                             "%d by %d pixels",
                             i, frame.width, frame.height, frame.x, frame.y, image->width,
                             image->height);
        }
    }
    return result == MOTE_OK ? check_grid(def, error) : result;
}

static mote_result check_settings(const mote_material_def *def, mote_error *error) {
    const mote_record *record = &mote_material_record;
    for (const mote_field *field = record->fields; field < record->fields + record->field_count;
         field++) {
        const mote_shader *shader = (const void *)((const char *)def + field->offset);
        if (field->type == MOTE_FIELD_SHADER && shader->source &&
            strlen(shader->source) > (size_t)field->max) {
            return mote_fail(error, MOTE_ERROR_LIMIT, "%s.source is longer than %d bytes",
                             field->name, (int)field->max);
        }
    }
    return mote_validate_record(record, def, error);
}

mote_result mote_validate_identifier(const char *text, const char *subject, mote_error *error) {
    size_t length = text ? strspn(text, MOTE_IDENTIFIER_CHARACTERS) : 0;
    if (length == 0 || length > LONGEST_NAME || text[length] || strchr("0123456789", text[0])) {
        return mote_fail(error, MOTE_ERROR_INVALID,
                         "%s is \"%.80s\", but must be a GLSL name: up to %d letters, digits "
                         "and underscores, with no digit first",
                         subject, text ? text : "", LONGEST_NAME);
    }
    return MOTE_OK;
}

static mote_result check_identifier(const char *text, const char *name, mote_error *error) {
    if (mote_validate_identifier(text, "", NULL) == MOTE_OK) {
        return MOTE_OK; // setting a uniform, which a game does each frame, formats no text
    }
    char subject[48];
    (void)snprintf(subject, sizeof subject, "%s.name", name);
    return mote_validate_identifier(text, subject, error);
}

mote_result mote_validate_uniform(const mote_uniform *uniform, const char *name,
                                  mote_error *error) {
    int most = uniform->data ? MOTE_MAX_UNIFORM_NUMBERS : 4;
    if (uniform->count < 1 || uniform->count > most) {
        return mote_fail(error, MOTE_ERROR_INVALID, "%s.count is %d, but must be from 1 to %d",
                         name, uniform->count, most);
    }
    if ((unsigned)uniform->type > MOTE_UNIFORM_INT) {
        return mote_fail(error, MOTE_ERROR_INVALID, "%s.type is %d, which is no mote_uniform_type",
                         name, (int)uniform->type);
    }
    if (uniform->type == MOTE_UNIFORM_COLOR && !mote_holds_colors(uniform->count)) {
        return mote_fail(error, MOTE_ERROR_INVALID,
                         "%s.count is %d, but colours need 3 numbers, or 4 for each", name,
                         uniform->count);
    }
    for (int i = 0; i < uniform->count; i++) {
        if (!isfinite(mote_uniform_number(uniform, i))) {
            return mote_fail(error, MOTE_ERROR_INVALID, "%s.%s[%d] is %g, but must be finite", name,
                             uniform->data ? "data" : "value", i, mote_uniform_number(uniform, i));
        }
    }
    return check_identifier(uniform->name, name, error);
}

static mote_result check_inputs(const mote_material_def *def, mote_error *error) {
    char name[32];
    mote_result result =
        check_count("uniforms", def->uniforms, def->uniform_count, MOTE_MAX_UNIFORMS, error);
    for (int i = 0; result == MOTE_OK && i < def->uniform_count; i++) {
        (void)snprintf(name, sizeof name, "uniforms[%d]", i);
        result = mote_validate_uniform(&def->uniforms[i], name, error);
    }
    if (result == MOTE_OK) {
        result =
            check_count("textures", def->textures, def->texture_count, MOTE_MAX_TEXTURES, error);
    }
    for (int i = 0; result == MOTE_OK && i < def->texture_count; i++) {
        (void)snprintf(name, sizeof name, "textures[%d]", i);
        result = check_identifier(def->textures[i].name, name, error);
        if (result == MOTE_OK && def->textures[i].gl_texture == 0) {
            result = check_image(&def->textures[i].image, true, name, error);
        }
    }
    return result;
}

static mote_result check_includes(const mote_material_def *def, mote_error *error) {
    mote_result result =
        check_count("includes", def->includes, def->include_count, MOTE_MAX_INCLUDES, error);
    for (int i = 0; result == MOTE_OK && i < def->include_count; i++) {
        if (!def->includes[i].name || !def->includes[i].source) {
            return mote_fail(error, MOTE_ERROR_INVALID, "includes[%d] needs a name and a source",
                             i);
        }
        if (strlen(def->includes[i].source) > MOTE_MAX_SHADER_BYTES) {
            return mote_fail(error, MOTE_ERROR_LIMIT, "includes[%d].source is longer than %d bytes",
                             i, MOTE_MAX_SHADER_BYTES);
        }
    }
    return result;
}

static mote_result check_normal_map(const mote_material_def *def, mote_error *error) {
    if (def->normal_map && mote_find_texture(def, def->normal_map) < 0) {
        return mote_fail(error, MOTE_ERROR_INVALID,
                         "normal_map is \"%.80s\", but must be the name of one of `textures`",
                         def->normal_map);
    }
    return MOTE_OK;
}

mote_result mote_validate_material(const mote_material_def *def, mote_error *error) {
    if (!def) {
        return mote_fail(error, MOTE_ERROR_INVALID, "the material's definition is NULL");
    }
    mote_result (*const checks[])(const mote_material_def *, mote_error *) = {
        check_images, check_frames, check_settings, check_inputs, check_includes, check_normal_map};
    mote_result result = MOTE_OK;
    for (int i = 0; result == MOTE_OK && i < MOTE_COUNT_OF(checks); i++) {
        result = checks[i](def, error);
    }
    return result;
}
