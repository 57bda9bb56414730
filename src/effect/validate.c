#include "effect/validate.h"

#include "base/error.h"
#include "base/maths.h"
#include "effect/bindings.h"

#include <stdio.h>
#include <string.h>

#define SHORTEST_PERIOD 0.001F // seconds; a shorter loop or interval could stall a step
#define LARGEST_CURVED (10 * (double)MOTE_MAX_MAGNITUDE)

typedef struct checker {
    const mote_materials *materials;
    int layer_count, parameter_count;
    char path[256];
    const mote_spelling *spelling; // NULL for C's own
    mote_error *error;
    mote_result result;
} checker;

MOTE_PRINTF(3, 4)
static bool refuse(checker *check, const char *member, const char *format, ...) {
    mote_error cause;
    va_list arguments;
    va_start(arguments, format);
    mote_fail_list(&cause, MOTE_ERROR_INVALID, format, arguments);
    va_end(arguments);
    check->result =
        mote_fail(check->error, MOTE_ERROR_INVALID, "%s%s %s", check->path, member, cause.message);
    return false;
}

// C's units in one of those that messages use.
static double unit_of(const checker *check) {
    return check->spelling ? check->spelling->scale : 1;
}

static bool check_in_units(checker *check, const char *member, double x, double min, double max,
                           double unit) {
    return mote_within(x, min, max) ||
           refuse(check, member, "is %s%g, but must be from %g to %g",
                  isnan(x) ? "not a number: " : "", x / unit, min / unit, max / unit);
}

static bool check_number(checker *check, const char *member, double x, double min, double max) {
    return check_in_units(check, member, x, min, max, 1);
}

static bool check_vector(checker *check, mote_vec3 v, double min, double max) {
    return check_number(check, ".x", v.x, min, max) && check_number(check, ".y", v.y, min, max) &&
           check_number(check, ".z", v.z, min, max);
}

static bool check_range(checker *check, const char *member, mote_range range, double min,
                        double max) {
    double unit = unit_of(check);
    return check_in_units(check, member, range.min, min, max, unit) &&
           check_in_units(check, member, range.max, min, max, unit) &&
           (range.min <= range.max ||
            refuse(check, member, "is reversed: its min, %g, is above its max, %g; swap them",
                   range.min / unit, range.max / unit));
}

static bool check_count(checker *check, const char *member, const void *items, int count,
                        double min, double max) {
    if (!mote_within(count, min, max)) {
        refuse(check, member, "has %d items, but must have from %g to %g", count, min, max);
        if (count > max) {
            check->result = MOTE_ERROR_LIMIT;
        }
        return false;
    }
    return items || count == 0 || refuse(check, member, "is NULL, but its count is %d", count);
}

static bool check_time(checker *check, const char *member, float time, float previous) {
    return (mote_within(time, 0, 1) ||
            refuse(check, member, "has a time of %g, but times go from 0 to 1", (double)time)) &&
           (time >= previous || refuse(check, member, "has time %g after %g; put them in order",
                                       (double)time, (double)previous));
}

static bool check_curve(checker *check, const char *member, mote_curve curve, double min,
                        double max) {
    bool valid = check_count(check, member, curve.keys, curve.count, 0, MOTE_MAX_KEYS);
    for (int i = 0; valid && i < curve.count; i++) {
        valid = check_time(check, member, curve.keys[i].time, i > 0 ? curve.keys[i - 1].time : 0) &&
                check_number(check, member, curve.keys[i].value, min, max);
    }
    return valid;
}

static bool check_color(checker *check, mote_color color) {
    return check_number(check, " red", color.r, 0, 1) &&
           check_number(check, " green", color.g, 0, 1) &&
           check_number(check, " blue", color.b, 0, 1) &&
           check_number(check, " alpha", color.a, 0, 1);
}

static bool check_gradient(checker *check, mote_gradient gradient) {
    bool valid = check_count(check, "", gradient.stops, gradient.count, 0, MOTE_MAX_KEYS);
    for (int i = 0; valid && i < gradient.count; i++) {
        mote_stop stop = gradient.stops[i];
        valid = check_time(check, "", stop.time, i > 0 ? gradient.stops[i - 1].time : 0) &&
                check_color(check, stop.color);
    }
    return valid;
}

static bool check_samples(checker *check, const char *member, mote_range range, mote_range limit,
                          double min, double max) {
    mote_range clamped = {mote_clamp(range.min, limit.min, limit.max),
                          mote_clamp(range.max, limit.min, limit.max)};
    return check_range(check, member, range, -MOTE_MAX_MAGNITUDE, MOTE_MAX_MAGNITUDE) &&
           check_range(check, member, clamped, min, max);
}

static double magnitude(mote_range range) {
    return mote_max(fabsf(range.min), fabsf(range.max));
}

static bool check_value(checker *check, const mote_field *field, const mote_value *value) {
    const double big = MOTE_MAX_MAGNITUDE;
    bool to_is_a_value = value->change == MOTE_CHANGE_TO;
    const char *from = check->spelling ? check->spelling->from : ".from";
    const char *to = check->spelling ? check->spelling->to : ".to";
    if (!check_number(check, ".change", (int)value->change, MOTE_HOLD, MOTE_CHANGE_BY) ||
        !check_range(check, ".limit", value->limit, -big, big) ||
        !check_samples(check, from, value->from, value->limit, field->min, field->max) ||
        !check_samples(check, to, value->to, value->limit, to_is_a_value ? field->min : -big,
                       to_is_a_value ? field->max : big) ||
        !check_curve(check, ".curve", value->curve, -big, big)) {
        return false;
    }
    double ends = magnitude(value->from) + magnitude(value->to) +
                  fabsf(mote_clamp(0, value->limit.min, value->limit.max));
    for (int i = 0; i < value->curve.count; i++) {
        double reached = ends * fabsf(value->curve.keys[i].value);
        if (reached > LARGEST_CURVED) {
            return refuse(check, ".curve", "can take the value to %g, past the limit of %g",
                          reached / unit_of(check), LARGEST_CURVED / unit_of(check));
        }
    }
    return true;
}

static bool check_choice(checker *check, const mote_field *field, int choice) {
    int count = 0;
    while (field->choices[count].name) {
        count++;
    }
    return check_number(check, "", choice, 0, count - 1);
}

static bool check_parameter(checker *check, int index) {
    return (index >= 0 && index < check->parameter_count) ||
           refuse(check, "", "is %d, counting from 0, but the effect has %d parameters", index,
                  check->parameter_count);
}

static bool check_points(checker *check, const mote_field *field, const mote_vec3 *points,
                         int count) {
    bool valid = check_count(check, "", points, count, field->min, field->max);
    for (int i = 0; valid && i < count; i++) {
        if (!mote_bounded(points[i], MOTE_MAX_MAGNITUDE)) {
            size_t end = strlen(check->path);
            (void)snprintf(check->path + end, sizeof check->path - end, "[%d]", i);
            valid = check_vector(check, points[i], -MOTE_MAX_MAGNITUDE, MOTE_MAX_MAGNITUDE);
        }
    }
    return valid;
}

static bool check_per_vertex(checker *check, const mote_field *field, const float *numbers,
                             int count) {
    for (int i = 0; i < count * field->width; i++) {
        if (!mote_within(numbers[i], field->min, field->max)) {
            char item[16];
            (void)snprintf(item, sizeof item, "[%d]", i / field->width);
            return check_number(check, item, numbers[i], field->min, field->max);
        }
    }
    return true;
}

static bool check_triangles(checker *check, const mote_field *field, const mote_mesh *mesh) {
    if (!check_count(check, "", mesh->triangles, mesh->triangle_count, field->min, field->max)) {
        return false;
    }
    for (int i = 0; i < 3 * mesh->triangle_count; i++) {
        if (mesh->triangles[i] >= (uint32_t)mesh->vertex_count) {
            char item[16];
            (void)snprintf(item, sizeof item, "[%d]", i / 3);
            return refuse(check, item, "has the index %lu, but the mesh has %d vertices",
                          (unsigned long)mesh->triangles[i], mesh->vertex_count);
        }
    }
    return true;
}

static bool check_record(checker *check, const mote_record *record, const void *item);

static bool check_list(checker *check, const mote_field *field, const char *items, int count) {
    bool valid = check_count(check, "", items, count, field->min, field->max);
    size_t end = strlen(check->path);
    for (int i = 0; valid && i < count; i++) {
        (void)snprintf(check->path + end, sizeof check->path - end, "[%d]", i);
        valid = check_record(check, field->record, items + (size_t)i * field->record->size);
    }
    return valid;
}

static bool check_field(checker *check, const mote_field *field, const char *owner) {
    const void *at = owner + field->offset;
    switch (field->type) {
    case MOTE_FIELD_BOOL:
    case MOTE_FIELD_TEXT:
    // mote_validate_material() has the rules for these five.
    case MOTE_FIELD_SHADER:
    case MOTE_FIELD_IMAGE:
    case MOTE_FIELD_IMAGES:
    case MOTE_FIELD_UNIFORMS:
    case MOTE_FIELD_TEXTURES:
        return true;
    case MOTE_FIELD_INT:
        return check_number(check, "", *(const int *)at, field->min, field->max);
    case MOTE_FIELD_ENUM:
        return check_choice(check, field, *(const int *)at);
    case MOTE_FIELD_FLOAT:
        return check_number(check, "", *(const float *)at, field->min, field->max);
    case MOTE_FIELD_VEC3:
        return check_vector(check, *(const mote_vec3 *)at, field->min, field->max) &&
               (!(field->flags & MOTE_FIELD_DIRECTION) || !mote_is_zero(*(const mote_vec3 *)at) ||
                refuse(check, "", "is zero, but must point somewhere"));
    case MOTE_FIELD_RANGE:
        return check_range(check, "", *(const mote_range *)at, field->min, field->max);
    case MOTE_FIELD_VALUE:
        return check_value(check, field, at);
    case MOTE_FIELD_CURVE:
        return check_curve(check, "", *(const mote_curve *)at, field->min, field->max);
    case MOTE_FIELD_GRADIENT:
        return check_gradient(check, *(const mote_gradient *)at);
    case MOTE_FIELD_MATERIAL:
        return mote_materials_find(check->materials, *(const mote_material *)at) ||
               refuse(check, "", "is no material of this world: it failed, or was destroyed");
    case MOTE_FIELD_LAYER:
        return check_number(check, "", *(const int *)at, 0, check->layer_count - 1);
    case MOTE_FIELD_PARAMETER:
        return check_parameter(check, *(const int *)at);
    case MOTE_FIELD_COLOR:
        return check_color(check, *(const mote_color *)at);
    case MOTE_FIELD_POINTS:
        return check_points(check, field, mote_field_items(field, owner),
                            mote_field_count(field, owner));
    case MOTE_FIELD_PER_VERTEX:
        return check_per_vertex(check, field, mote_field_items(field, owner),
                                mote_field_count(field, owner));
    case MOTE_FIELD_TRIANGLES:
        return check_triangles(check, field, (const void *)owner);
    case MOTE_FIELD_RECORD:
        return check_record(check, field->record, at);
    case MOTE_FIELD_LIST:
        return check_list(check, field, mote_field_items(field, owner),
                          mote_field_count(field, owner));
    }
    return false;
}

static bool check_record(checker *check, const mote_record *record, const void *item) {
    size_t end = strlen(check->path);
    for (int i = 0; i < record->field_count; i++) {
        (void)snprintf(check->path + end, sizeof check->path - end, "%s%s", end > 0 ? "." : "",
                       record->fields[i].name);
        if (!check_field(check, &record->fields[i], item)) {
            return false;
        }
    }
    return true;
}

static bool check_shape_image(checker *check, const mote_shape *shape) {
    const mote_image *image = &shape->image;
    const double count = (double)image->width * image->height;
    const bool too_large = image->width > MOTE_MAX_IMAGE_SIDE ||
                           image->height > MOTE_MAX_IMAGE_SIDE || count > MOTE_MAX_SHAPE_PIXELS;
    if (too_large || image->width < 1 || image->height < 1) {
        refuse(check, ".shape.image",
               "is %d by %d pixels, but may have at most %d, and from 1 to %d a side", image->width,
               image->height, MOTE_MAX_SHAPE_PIXELS, MOTE_MAX_IMAGE_SIDE);
        check->result = too_large ? MOTE_ERROR_LIMIT : MOTE_ERROR_INVALID;
        return false;
    }
    bool shows = shape->kind != MOTE_SHAPE_IMAGE;
    for (size_t i = 0; !shows && i < (size_t)count; i++) {
        shows = image->pixels[4 * i + 3] > 0;
    }
    return shows || refuse(check, ".shape.image", "is wholly transparent, so has nowhere to spawn");
}

// The rules that span several fields.
static bool check_layer(checker *check, const mote_layer_def *layer) {
    const mote_shape *shape = &layer->shape;
    if (layer->emission.loop && layer->emission.duration.min < SHORTEST_PERIOD) {
        return refuse(check, ".emission.duration", "must be at least %g s to loop",
                      (double)SHORTEST_PERIOD);
    }
    int fewest_points = shape->kind == MOTE_SHAPE_POINTS ? 1 : 2;
    if (shape->kind >= MOTE_SHAPE_POINTS && shape->kind <= MOTE_SHAPE_LINES &&
        shape->point_count < fewest_points) {
        return refuse(check, ".shape.points", "needs at least %d for this kind", fewest_points);
    }
    if (shape->kind == MOTE_SHAPE_LINES && shape->point_count % 2 != 0) {
        return refuse(check, ".shape.points", "has %d, but lines need pairs", shape->point_count);
    }
    if (shape->image.pixels && !check_shape_image(check, shape)) {
        return false;
    }
    if (shape->kind == MOTE_SHAPE_MESH && shape->mesh.triangle_count == 0) {
        return refuse(check, ".shape.mesh",
                      "is missing: this kind needs positions and at least one triangle");
    }
    const mote_geometry *geometry = &layer->look.geometry;
    if (geometry->kind == MOTE_GEOMETRY_MESH && geometry->mesh.triangle_count == 0) {
        return refuse(check, ".look.geometry.mesh",
                      "is missing: this kind needs positions and at least one triangle");
    }
    for (int i = 0; i < layer->child_count; i++) {
        const mote_child *child = &layer->children[i];
        char member[32];
        (void)snprintf(member, sizeof member, ".children[%d].at", i);
        if ((child->trigger == MOTE_ON_FRACTION && !check_number(check, member, child->at, 0, 1)) ||
            (child->trigger == MOTE_ON_INTERVAL &&
             !check_number(check, member, child->at, SHORTEST_PERIOD, MOTE_MAX_LIFETIME))) {
            return false;
        }
    }
    return true;
}

bool mote_layer_depths(const mote_effect_def *def, int depths[MOTE_MAX_LAYERS], int *culprit) {
    memset(depths, 0, MOTE_MAX_LAYERS * sizeof *depths);
    for (int round = 0; round <= MOTE_MAX_CHILD_DEPTH; round++) {
        for (int parent = 0; parent < def->layer_count; parent++) {
            for (int i = 0; i < def->layers[parent].child_count; i++) {
                int *depth = &depths[def->layers[parent].children[i].layer];
                *depth = mote_max_int(*depth, depths[parent] + 1);
                if (*depth > MOTE_MAX_CHILD_DEPTH) {
                    *culprit = parent;
                    return false;
                }
            }
        }
    }
    return true;
}

static mote_result result_of(const checker *check) {
    if (check->error && check->result != MOTE_OK) {
        check->error->code = check->result;
    }
    return check->result;
}

mote_result mote_validate_effect(const mote_effect_def *def, const mote_materials *materials,
                                 mote_error *error) {
    if (!def) {
        return mote_fail(error, MOTE_ERROR_INVALID, "the effect's definition is NULL");
    }
    checker check = {.materials = materials,
                     .layer_count = def->layer_count,
                     .parameter_count = def->parameter_count,
                     .error = error};
    bool valid = check_record(&check, &mote_effect_record, def);
    for (int i = 0; valid && i < def->layer_count; i++) {
        (void)snprintf(check.path, sizeof check.path, "layers[%d]", i);
        valid = check_layer(&check, &def->layers[i]);
    }
    int depths[MOTE_MAX_LAYERS];
    int culprit = 0;
    if (valid && !mote_layer_depths(def, depths, &culprit)) {
        return mote_fail(error, MOTE_ERROR_LIMIT,
                         "layers[%d].children form a cycle, or a chain more than %d deep", culprit,
                         MOTE_MAX_CHILD_DEPTH);
    }
    return valid ? mote_validate_bindings(def, error) : result_of(&check);
}

mote_result mote_validate_list(const mote_record *record, const char *name, const void *items,
                               int count, int limit, mote_error *error) {
    checker check = {.error = error};
    (void)snprintf(check.path, sizeof check.path, "%s", name);
    check_list(&check, &(mote_field){.max = limit, .record = record}, items, count);
    return result_of(&check);
}

mote_result mote_validate_record(const mote_record *record, const void *item, mote_error *error) {
    checker check = {.error = error};
    check_record(&check, record, item);
    return result_of(&check);
}

mote_result mote_validate_as_written(const mote_field *field, const void *owner,
                                     const mote_spelling *spelling, mote_error *error) {
    checker check = {.spelling = spelling, .error = error};
    (void)snprintf(check.path, sizeof check.path, "%s", spelling->path);
    check_field(&check, field, owner);
    return result_of(&check);
}
