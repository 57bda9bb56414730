// A libGDX emitter as a layer: where its particles start, how they move and how they look.
#include "file/import/libgdx.h"

#include "file/import/images.h"
#include "file/import/libgdx_emission.h"
#include "file/import/libgdx_values.h"
#include "file/import/units.h"

#include <string.h>

static bool is_constant(const mote_value *value) {
    return value->change == MOTE_HOLD && value->from.min == value->from.max;
}

static bool is_zero(const mote_value *value) {
    return is_constant(value) && value->from.min == 0;
}

// ---- Spawn shape ----

// A size that never changes goes into the shape, and any other into the cycle's factor on it.
static float split_size(mote_value size, mote_value *factor) {
    if (is_constant(&size) && size.from.min >= 0) {
        return size.from.min;
    }
    *factor = size;
    return 1;
}

static void read_ellipse(const mote_gdx_emitter *emitter, mote_vec3 size, mote_layer_def *layer) {
    const mote_gdx_section *section = &emitter->sections[MOTE_GDX_SHAPE];
    mote_shape *shape = &layer->shape;
    shape->kind = MOTE_SHAPE_CIRCLE;
    shape->radius.max = 0.5F;
    shape->scale = size;
    if (!mote_gdx_flag(section, "edges")) {
        return;
    }
    shape->radius.min = 0.5F;
    // libGDX's "top" is the half that is at the top when y points down.
    mote_substring side = mote_gdx_text(section, "side");
    if (mote_substring_is(side, "top") || mote_substring_is(side, "bottom")) {
        shape->arc = mote_between(0, (mote_substring_is(side, "top") ? -179 : 179) * MOTE_DEGREE);
    }
    if (!mote_gdx_varies(&emitter->sections[MOTE_GDX_ANGLE])) {
        layer->launch.heading = MOTE_HEADING_OUTWARD;
    }
}

static void read_shape(const mote_gdx_emitter *emitter, mote_layer_def *layer) {
    const mote_gdx_section *section = &emitter->sections[MOTE_GDX_SHAPE];
    mote_substring kind = mote_gdx_text(section, "shape");
    mote_value width = mote_gdx_scaled(&emitter->sections[MOTE_GDX_WIDTH], 1);
    mote_value height = mote_gdx_scaled(&emitter->sections[MOTE_GDX_HEIGHT], 1);
    if (kind.length == 0 && section->line > 0) {
        mote_import_warn(section->importer, section->line,
                         "Spawn Shape: shape is missing, and counts as point");
    }
    bool is_ellipse = mote_substring_is(kind, "ellipse");
    if (kind.length == 0 || mote_substring_is(kind, "point") ||
        (is_ellipse && (is_zero(&width) || is_zero(&height)))) {
        return;
    }
    mote_vec3 size = {split_size(width, &layer->emission.width_scale),
                      split_size(height, &layer->emission.height_scale), 1};
    if (is_ellipse) {
        read_ellipse(emitter, size, layer);
    } else if (mote_substring_is(kind, "square")) {
        layer->shape.kind = MOTE_SHAPE_BOX;
        layer->shape.size = size;
    } else if (mote_substring_is(kind, "line")) {
        mote_vec3 *ends = mote_import_allocate(section->importer, 2, sizeof *ends);
        if (ends) {
            ends[1] = (mote_vec3){size.x, size.y, 0};
            layer->shape.kind = MOTE_SHAPE_PATH;
            layer->shape.points = ends;
            layer->shape.point_count = 2;
        }
    } else {
        mote_import_fail(section->importer, MOTE_ERROR_FORMAT, section->line,
                         "Spawn Shape: \"%.*s\" is not point, line, square or ellipse",
                         MOTE_QUOTE(kind));
    }
}

// Returns the middle of the offset, and widens a box's `extent` by its random part.
static float read_offset(const mote_gdx_section *section, const mote_value *factor,
                         mote_shape *shape, float *extent) {
    mote_range offset = mote_gdx_low(section, 1);
    double spread = (double)offset.max - offset.min;
    if (spread > 0 && shape->kind == MOTE_SHAPE_POINT) {
        shape->kind = MOTE_SHAPE_BOX;
        shape->size = (mote_vec3){0, 0, 1};
    }
    bool is_plain = is_constant(factor) && factor->from.min == 1;
    if (spread > 0 && shape->kind == MOTE_SHAPE_BOX && is_plain) {
        *extent = mote_to_float(sqrt((double)*extent * *extent + spread * spread));
    } else if (spread > 0) {
        mote_import_warn(section->importer, section->line,
                         "%s: a random offset cannot be added to this shape; its middle is used",
                         section->name);
    }
    return (float)mote_range_middle(offset);
}

// ---- Motion ----

static void read_motion(const mote_gdx_emitter *emitter, mote_layer_def *layer) {
    const mote_gdx_section *sections = emitter->sections;
    mote_launch *launch = &layer->launch;
    mote_motion *motion = &layer->motion;
    launch->direction = (mote_vec3){1, 0, 0};
    mote_value angle = mote_gdx_scaled(&sections[MOTE_GDX_ANGLE], MOTE_DEGREE);
    if (launch->heading == MOTE_HEADING_OUTWARD) {
        angle = mote_constant(0);
    }
    if (angle.change == MOTE_HOLD) {
        launch->turn = angle.from;
    } else {
        motion->steer = angle;
    }
    if (!mote_gdx_active(&sections[MOTE_GDX_VELOCITY])) {
        return; // which switches wind and gravity off too
    }
    mote_value speed = mote_gdx_scaled(&sections[MOTE_GDX_VELOCITY], 1);
    if (speed.change == MOTE_HOLD && angle.change == MOTE_HOLD) {
        launch->speed = speed.from;
    } else {
        motion->cruise = speed;
    }
    motion->drift_x = mote_gdx_scaled(&sections[MOTE_GDX_WIND], 1);
    motion->drift_y = mote_gdx_scaled(&sections[MOTE_GDX_GRAVITY], 1);
}

// libGDX honours `aligned` only on some of its paths.
static bool is_aligned(const mote_gdx_section *sections) {
    const mote_gdx_section *rotation = &sections[MOTE_GDX_ROTATION];
    bool angle_varies = mote_gdx_varies(&sections[MOTE_GDX_ANGLE]);
    if (!mote_gdx_flag(&sections[MOTE_GDX_OPTIONS], "aligned")) {
        return false;
    }
    if (mote_gdx_active(&sections[MOTE_GDX_VELOCITY])) {
        return !angle_varies || mote_gdx_varies(rotation);
    }
    return !angle_varies && mote_gdx_active(rotation) && !mote_gdx_varies(rotation);
}

// ---- Look ----

static mote_value read_size(const mote_gdx_section *section) {
    return mote_import_size(section->importer, section->line, section->name,
                            mote_gdx_scaled(section, 1));
}

static void read_look(const mote_gdx_emitter *emitter, mote_look *look) {
    const mote_gdx_section *sections = emitter->sections;
    look->sizing = MOTE_SIZE_WIDTH;
    look->size = read_size(&sections[MOTE_GDX_X_SCALE]);
    if (mote_gdx_active(&sections[MOTE_GDX_Y_SCALE])) {
        look->sizing = MOTE_SIZE_BOTH;
        look->height = read_size(&sections[MOTE_GDX_Y_SCALE]);
    }
    look->rotation = mote_gdx_scaled(&sections[MOTE_GDX_ROTATION], MOTE_DEGREE);
    look->align = is_aligned(sections) ? MOTE_ALIGN_HEADING : MOTE_ALIGN_NONE;
    look->gradient = mote_gdx_gradient(&sections[MOTE_GDX_TINT]);
    if (mote_gdx_active(&sections[MOTE_GDX_TRANSPARENCY])) {
        look->alpha = mote_gdx_scaled(&sections[MOTE_GDX_TRANSPARENCY], 1);
    }
}

static void read_blend(const mote_gdx_section *options, mote_material_def *material) {
    bool additive = mote_gdx_flag(options, "additive");
    if (!mote_gdx_flag(options, "premultipliedAlpha")) {
        material->blend = additive ? MOTE_BLEND_ADDITIVE : MOTE_BLEND_ALPHA;
    } else if (additive) {
        material->blend = MOTE_BLEND_CUSTOM;
        material->custom_blend = (mote_custom_blend){MOTE_FACTOR_ONE, MOTE_FACTOR_ONE, false, true};
    } else {
        material->blend = MOTE_BLEND_PREMULTIPLIED;
    }
}

// In an animation libGDX's size is that of the first frame, and the others keep their proportion.
static void scale_with_frames(const mote_gdx_section *images, const mote_material_def *material,
                              mote_look *look) {
    bool alike = true;
    for (int i = 1; i < material->image_count; i++) {
        alike = alike && material->images[i].width == material->images[0].width &&
                material->images[i].height == material->images[0].height;
    }
    if (alike) {
        return;
    }
    if (look->sizing == MOTE_SIZE_BOTH) {
        mote_import_warn(images->importer, images->line,
                         "Image Paths: with a Y Scale, frames of different sizes are drawn alike");
        return;
    }
    look->sizing = MOTE_SIZE_PIXELS;
    look->size.from = mote_range_times(look->size.from, 1.0 / material->images[0].width);
    look->size.to = mote_range_times(look->size.to, 1.0 / material->images[0].width);
}

static int read_paths(const mote_gdx_section *images, mote_substring *paths, int capacity) {
    int count = 0;
    mote_substring rest = images->body;
    for (mote_substring line; count < capacity && mote_gdx_next_line(&rest, &line);) {
        if (line.length > 0) {
            paths[count++] = line;
        }
    }
    return count;
}

static void read_material(const mote_gdx_emitter *emitter, mote_layer_def *layer) {
    const mote_gdx_section *images = &emitter->sections[MOTE_GDX_IMAGES];
    const mote_gdx_section *options = &emitter->sections[MOTE_GDX_OPTIONS];
    mote_importer *importer = images->importer;
    mote_material_def *material = mote_import_material(importer, layer);
    if (!material) {
        return;
    }
    mote_substring mode = mote_gdx_text(options, "spriteMode");
    bool random = mote_substring_is(mode, "random");
    bool animated = mote_substring_is(mode, "animated");
    if (!random && !animated && mode.length > 0 && !mote_substring_is(mode, "single")) {
        mote_import_warn(importer, options->line, "spriteMode: \"%.*s\" is taken for single",
                         MOTE_QUOTE(mode));
    }
    mote_substring paths[MOTE_MAX_IMAGES + 1];
    int count = read_paths(images, paths, random || animated ? MOTE_COUNT_OF(paths) : 1);
    if (count == 0) {
        mote_import_no_image(importer, images->name);
    } else if (count > MOTE_MAX_IMAGES) {
        mote_import_fail(importer, MOTE_ERROR_LIMIT, images->line, "Image Paths: more than %d",
                         MOTE_MAX_IMAGES);
    }
    mote_import_frames(importer, material, paths, count, false);
    read_blend(options, material);
    if (material->image_count == 0) {
        // The fallback image is not premultiplied.
        bool additive = mote_gdx_flag(options, "additive");
        material->blend = additive ? MOTE_BLEND_ADDITIVE : MOTE_BLEND_ALPHA;
    } else if (random) {
        layer->look.flipbook.variants = count;
    } else if (animated) {
        layer->look.flipbook.length = count;
        scale_with_frames(images, material, &layer->look);
    }
}

// ---- The whole file ----

static const char *read_name(mote_importer *importer, mote_substring name) {
    const char *colon = name.length > 0 ? memchr(name.chars, ':', name.length) : NULL;
    if (colon) {
        name = mote_substring_trim(mote_substring_after(name, (size_t)(colon - name.chars) + 1));
    }
    return name.length > 0 ? mote_import_copy(importer, name) : NULL;
}

void mote_import_libgdx(mote_importer *importer, mote_substring text) {
    mote_gdx_emitter *emitters = NULL;
    int count = mote_gdx_split(importer, text, &emitters);
    mote_layer_def *layers = mote_import_layers(importer, (size_t)count);
    for (int i = 0; i < count && importer->result == MOTE_OK; i++) {
        const mote_gdx_emitter *emitter = &emitters[i];
        mote_layer_def *layer = &layers[i];
        mote_shape *shape = &layer->shape;
        layer->name = read_name(importer, emitter->name);
        if (mote_gdx_flag(&emitter->sections[MOTE_GDX_OPTIONS], "attached")) {
            layer->space = MOTE_SPACE_LOCAL;
        }
        read_shape(emitter, layer);
        mote_gdx_read_emission(emitter, layer);
        shape->offset.x = read_offset(&emitter->sections[MOTE_GDX_X_OFFSET],
                                      &layer->emission.width_scale, shape, &shape->size.x);
        shape->offset.y = read_offset(&emitter->sections[MOTE_GDX_Y_OFFSET],
                                      &layer->emission.height_scale, shape, &shape->size.y);
        read_motion(emitter, layer);
        read_look(emitter, &layer->look);
        read_material(emitter, layer);
    }
}
