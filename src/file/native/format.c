#include "file/native/format.h"

#include "base/memory.h"
#include "file/text.h"

#include <stdlib.h>
#include <string.h>

#define MEMBER(record_type, member) .name = #member, .offset = offsetof(record_type, member)

static const char *const filters[] = {"smooth", "nearest", NULL};
static const char *const blends[] = {"alpha",  "additive", "premultiplied", "multiply",
                                     "screen", "none",     "custom",        NULL};
static const char *const factors[] = {"zero",
                                      "one",
                                      "src_color",
                                      "one_minus_src_color",
                                      "src_alpha",
                                      "one_minus_src_alpha",
                                      "dst_alpha",
                                      "one_minus_dst_alpha",
                                      "dst_color",
                                      "one_minus_dst_color",
                                      "src_alpha_saturate",
                                      NULL};

static const mote_field frame_fields[] = {
    {MEMBER(mote_frame, image), .type = MOTE_FIELD_INT, .max = MOTE_MAX_IMAGES - 1, .unit = "",
     .help = "Which of the material's images it lies in, counting from 0."},
    {MEMBER(mote_frame, x), .type = MOTE_FIELD_INT, .max = MOTE_MAX_IMAGE_SIDE, .unit = "pixels",
     .help = "From the image's left edge."},
    {MEMBER(mote_frame, y), .type = MOTE_FIELD_INT, .max = MOTE_MAX_IMAGE_SIDE, .unit = "pixels",
     .help = "From the image's top edge."},
    {MEMBER(mote_frame, width), .type = MOTE_FIELD_INT, .min = 1, .max = MOTE_MAX_IMAGE_SIDE,
     .unit = "pixels", .help = "The frame's width."},
    {MEMBER(mote_frame, height), .type = MOTE_FIELD_INT, .min = 1, .max = MOTE_MAX_IMAGE_SIDE,
     .unit = "pixels", .help = "The frame's height."},
};

static void set_frame_defaults(void *item, int kind) {
    (void)kind;
    *(mote_frame *)item = (mote_frame){.width = 1, .height = 1};
}

static const mote_record frame_record = {"frame", sizeof(mote_frame), frame_fields,
                                         MOTE_COUNT_OF(frame_fields), set_frame_defaults};

static const mote_field blend_fields[] = {
    {MEMBER(mote_custom_blend, source), .type = MOTE_FIELD_ENUM, .choices = factors, .unit = "",
     .help = "OpenGL's factor on the fragment, which is the texel times the particle's colour."},
    {MEMBER(mote_custom_blend, destination), .type = MOTE_FIELD_ENUM, .choices = factors,
     .unit = "", .help = "OpenGL's factor on what is already drawn."},
    {MEMBER(mote_custom_blend, premultiply_image), .type = MOTE_FIELD_BOOL, .unit = "",
     .help = "First multiply the texel's colour by its alpha."},
    {MEMBER(mote_custom_blend, premultiply_color), .type = MOTE_FIELD_BOOL, .unit = "",
     .help = "First multiply the particle's colour by its alpha."},
};

static const mote_record blend_record = {"custom_blend", sizeof(mote_custom_blend), blend_fields,
                                         MOTE_COUNT_OF(blend_fields), NULL};

static const mote_field material_fields[] = {
    {MEMBER(mote_material_def, columns), .type = MOTE_FIELD_INT, .min = 1, .max = MOTE_MAX_FRAMES,
     .flags = MOTE_FIELD_LIVE, .unit = "",
     .help = "Cuts each image into a grid of frames, counted row by row from the top left."},
    {MEMBER(mote_material_def, rows), .type = MOTE_FIELD_INT, .min = 1, .max = MOTE_MAX_FRAMES,
     .flags = MOTE_FIELD_LIVE, .unit = "", .help = "The rows of that grid."},
    {MEMBER(mote_material_def, frames), .type = MOTE_FIELD_LIST, .max = MOTE_MAX_FRAMES,
     .flags = MOTE_FIELD_LIVE, .unit = "", .record = &frame_record,
     .count_offset = offsetof(mote_material_def, frame_count),
     .help = "Rectangles that particles choose from, in place of a grid."},
    {MEMBER(mote_material_def, filter), .type = MOTE_FIELD_ENUM, .choices = filters,
     .flags = MOTE_FIELD_LIVE, .unit = "", .help = "How the images are scaled."},
    {MEMBER(mote_material_def, blend), .type = MOTE_FIELD_ENUM, .choices = blends,
     .flags = MOTE_FIELD_LIVE, .unit = "", .help = "How particles mix with what is behind them."},
    {MEMBER(mote_material_def, custom_blend), .type = MOTE_FIELD_RECORD, .record = &blend_record,
     .flags = MOTE_FIELD_LIVE, .unit = "",
     .help = "Any pair of blend factors; giving it makes `blend` custom by default."},
    {MEMBER(mote_material_def, softness), .type = MOTE_FIELD_FLOAT, .max = MOTE_MAX_MAGNITUDE,
     .flags = MOTE_FIELD_LIVE, .unit = "unit",
     .help = "Particles fade over this distance as they near the scene, if its depth is given."},
};

static void set_material_defaults(void *item, int kind) {
    (void)kind;
    *(mote_material_def *)item = mote_default_material();
}

const mote_record mote_material_record = {"material", sizeof(mote_material_def), material_fields,
                                          MOTE_COUNT_OF(material_fields), set_material_defaults};

const mote_resource mote_resources[MOTE_RESOURCE_COUNT] = {
    {"image", MOTE_RESOURCE_IMAGES, 0, ".png",
     "A PNG, JPEG, BMP, TGA or uncompressed TIFF, or a list of them. With none, the soft dot."},
    {"vertex", MOTE_RESOURCE_SHADER, offsetof(mote_material_def, vertex), ".vert",
     "GLSL that moves each vertex."},
    {"fragment", MOTE_RESOURCE_SHADER, offsetof(mote_material_def, fragment), ".frag",
     "GLSL that colours each pixel."},
    {"uniforms", MOTE_RESOURCE_UNIFORMS, 0, NULL,
     "The value of each float, vec2, vec3 or vec4 uniform in the shaders."},
    {"textures", MOTE_RESOURCE_TEXTURES, 0, ".png",
     "The image for each sampler2D uniform in the shaders."},
};

const char *const mote_easing_names[] = {"linear", "ease_in", "ease_out", "ease_in_out", NULL};

mote_curve mote_easing_curve(int easing, mote_key keys[MOTE_EASING_KEYS]) {
    if (easing == 0) {
        return (mote_curve){0};
    }
    for (size_t i = 0; i < MOTE_EASING_KEYS; i++) {
        // In sixteenths these are exact, and so the same on every machine.
        float t = mote_even_time(i, MOTE_EASING_KEYS);
        const float eased[] = {t, t * t, t * (2 - t), t * t * (3 - 2 * t)};
        keys[i] = (mote_key){t, eased[easing]};
    }
    return (mote_curve){keys, MOTE_EASING_KEYS};
}

const char *const mote_color_names[] = {"white", "black",  "gray", "red",     "lime",   "green",
                                        "blue",  "yellow", "cyan", "magenta", "orange", NULL};
static const uint32_t named_colors[] = {0xFFFFFF, 0x000000, 0x808080, 0xFF0000, 0x00FF00, 0x008000,
                                        0x0000FF, 0xFFFF00, 0x00FFFF, 0xFF00FF, 0xFFA500};

// Gives 0xRRGGBBAA.
static bool parse_hex_color(const char *text, uint32_t *rgba) {
    size_t length = text[0] == '#' ? strspn(text + 1, "0123456789abcdefABCDEF") : 0;
    if ((length != 3 && length != 4 && length != 6 && length != 8) || text[1 + length]) {
        return false;
    }
    char digits[] = "ffffffff";
    size_t repeats = length <= 4 ? 2 : 1;
    for (size_t i = 0; i < length * repeats; i++) {
        digits[i] = text[1 + i / repeats];
    }
    *rgba = (uint32_t)strtoul(digits, NULL, 16);
    return true;
}

bool mote_parse_color(const char *text, mote_color *color) {
    int named = mote_find_name(text, mote_color_names);
    uint32_t rgba = named >= 0 ? named_colors[named] << 8 | 0xFF : 0;
    if (named < 0 && !parse_hex_color(text, &rgba)) {
        return false;
    }
    *color = (mote_color){(float)(rgba >> 24) / 255.0F, (float)(rgba >> 16 & 0xFF) / 255.0F,
                          (float)(rgba >> 8 & 0xFF) / 255.0F, (float)(rgba & 0xFF) / 255.0F};
    return true;
}

double mote_field_scale(const mote_field *field) {
    return field->flags & MOTE_FIELD_ANGLE ? 3.14159265358979323846 / 180 : 1;
}

const char *mote_field_endless_word(const mote_field *field) {
    if (field->type == MOTE_FIELD_INT && field->max == MOTE_UNLIMITED) {
        return "unlimited";
    }
    return strcmp(field->name, "duration") == 0 ? "forever" : NULL;
}

bool mote_field_is_required(const mote_field *field) {
    return field->type == MOTE_FIELD_LAYER || field == mote_force_record.fields ||
           field == mote_collider_record.fields;
}

bool mote_is_factor(mote_vec3 by_default) {
    return by_default.x == 1 && by_default.y == 1 && by_default.z == 1;
}

float mote_even_time(size_t index, size_t count) {
    return count > 1 ? (float)index / (float)(count - 1) : 0;
}
