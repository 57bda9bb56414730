// A material: its images, frames, blending and shaders.
#include "effect/table/material_look.h"
#include "effect/table/rows.h"

static void default_frame(void *item, int kind) {
    (void)kind;
    *(mote_frame *)item = (mote_frame){.width = 1, .height = 1};
}

#define PIXELS(least) LIMITS(least, MOTE_MAX_IMAGE_SIDE), SLIDER(least, 1024), .unit = "pixels"

#define OWNER mote_frame
static const mote_field frame_fields[] = {
    {FIELD(1, image, INT, 0), LIMITS(0, MOTE_MAX_IMAGES - 1), SLIDER(0, 15),
     .help = "Which of the material's images it is in, counting from 0."},
    {FIELD(1, x, INT, 0), PIXELS(0), .help = "From the image's left edge."},
    {FIELD(1, y, INT, 0), PIXELS(0), .help = "From the image's top edge."},
    {FIELD(1, width, INT, 0), PIXELS(1), .help = "The frame's width."},
    {FIELD(1, height, INT, 0), PIXELS(1), .help = "The frame's height."},
};
static const mote_record frame_record = RECORD("frame", frame_fields, default_frame);
#undef OWNER

#define OWNER mote_custom_blend
static const mote_choice factors[] = {{"zero", 1},
                                      {"one", 1},
                                      {"src_color", 1},
                                      {"one_minus_src_color", 1},
                                      {"src_alpha", 1},
                                      {"one_minus_src_alpha", 1},
                                      {"dst_alpha", 1},
                                      {"one_minus_dst_alpha", 1},
                                      {"dst_color", 1},
                                      {"one_minus_dst_color", 1},
                                      {"src_alpha_saturate", 1},
                                      {0}};
static const mote_field blend_fields[] = {
    {CHOICE(1, source, factors, 0),
     .help = "OpenGL's factor on the fragment, which is the texel times the particle's colour."},
    {CHOICE(1, destination, factors, 0), .help = "OpenGL's factor on what is already drawn."},
    {FIELD(1, premultiply_image, BOOL, 0),
     .help = "First multiplies the texel's colour by its alpha."},
    {FIELD(1, premultiply_color, BOOL, 0),
     .help = "First multiplies the particle's colour by its alpha."},
};
static const mote_record blend_record = RECORD("custom_blend", blend_fields, NULL);
#undef OWNER

#define MATERIAL ((const mote_material_def *)in->owner)

CONDITION(shaded, "a vertex or fragment shader",
          MATERIAL->vertex.source || MATERIAL->fragment.source);
CONDITION(sampled, "a shader or a normal_map",
          MATERIAL->vertex.source || MATERIAL->fragment.source || MATERIAL->normal_map);
CONDITION(unmapped, "no normal_map", !MATERIAL->normal_map);
CONDITION(grid, "an image, and no list of frames",
          MATERIAL->image_count > 0 && MATERIAL->frame_count == 0);
CONDITION(textured, "an image or textures",
          MATERIAL->image_count > 0 || MATERIAL->texture_count > 0 || MATERIAL->mask.image.pixels ||
              MATERIAL->dissolve.image.pixels || MATERIAL->distortion.image.pixels);
CONDITION(ramped, "a ramp", MATERIAL->ramp.count > 0);
CONDITION(covers, "a blend of alpha", MATERIAL->blend == MOTE_BLEND_ALPHA);
CONDITION(custom, "a blend of custom", MATERIAL->blend == MOTE_BLEND_CUSTOM);

static void default_material(void *item, int kind) {
    (void)kind;
    *(mote_material_def *)item = mote_default_material();
}

#define OWNER mote_material_def
static const mote_choice filters[] = {{"smooth", 1}, {"nearest", 1}, {0}};
static const mote_choice blends[] = {
    {"alpha", 1},  {"additive", 1}, {"premultiplied", 1}, {"multiply", 1},
    {"screen", 1}, {"none", 1},     {"custom", 1},        {0}};
static const mote_choice scene_modes[] = {{"lit", 2}, {"unlit", 2}, {"off", 2}, {0}};
static const mote_field material_fields[] = {
    {KEY(1, "image", images, IMAGES, LIVE), COUNT(image_count, 0, MOTE_MAX_IMAGES),
     .help = "The texture: a PNG, JPEG, BMP, TGA or uncompressed TIFF, a built-in one "
             "such as `mote:smoke`, or a list of them. With none, the soft dot."},
    {FIELD(1, vertex, SHADER, LIVE), LIMITS(0, MOTE_MAX_SHADER_BYTES),
     .help = "A vertex shader: GLSL that moves each vertex."},
    {FIELD(1, fragment, SHADER, LIVE), LIMITS(0, MOTE_MAX_SHADER_BYTES),
     .help = "A fragment shader: GLSL that colours each pixel."},
    {FIELD(1, uniforms, UNIFORMS, LIVE), COUNT(uniform_count, 0, MOTE_MAX_UNIFORMS),
     .needs = {&shaded}, .help = "The value of each uniform in the shaders: numbers, or colours."},
    {FIELD(1, textures, TEXTURES, LIVE), COUNT(texture_count, 0, MOTE_MAX_TEXTURES),
     .needs = {&sampled},
     .help = "The image for each sampler2D uniform in the shaders, and for the normal map."},
    {FIELD(1, columns, INT, LIVE), LIMITS(1, MOTE_MAX_FRAMES), SLIDER(1, 16), .needs = {&grid},
     .help = "Cuts each image into a sprite sheet, counted row by row from the top left."},
    {FIELD(1, rows, INT, LIVE), LIMITS(1, MOTE_MAX_FRAMES), SLIDER(1, 16), .needs = {&grid},
     .help = "The rows of that grid."},
    {LIST(1, frames, frame_record, LIVE), COUNT(frame_count, 0, MOTE_MAX_FRAMES),
     .help = "The rectangles of a texture atlas, in place of a grid."},
    {CHOICE(1, filter, filters, LIVE), .needs = {&textured},
     .help = "Texture filtering: linear interpolation, or the nearest texel for pixel art."},
    {CHOICE(1, blend, blends, LIVE),
     .help = "The blend mode: how particles combine with what is behind them."},
    {FIELD(1, custom_blend, RECORD, LIVE), .record = &blend_record, .needs = {&custom},
     .help = "Any pair of blend factors; giving it makes `blend` custom by default."},
    {FIELD(1, softness, FLOAT, LIVE), LIMITS(0, BIG), SLIDER(0, 50), .unit = "unit",
     .help = "Soft particles: they fade over this distance as they near the scene, if the renderer "
             "is given its depth."},
    {CHOICE(2, scene, scene_modes, LIVE),
     .help = "What it takes from the game's scene function: light and fog, fog alone, or nothing."},
    {FIELD(2, roundness, FLOAT, LIVE), LIMITS(0, 1), SLIDER(0, 1), .needs = {&unmapped},
     .help = "The normal for lighting: 0 is flat, and 1 a sphere on a quad or a tube on a ribbon."},
    {FIELD(2, normal_map, TEXT, LIVE),
     .help = "The name of one of `textures` that is a tangent-space normal map, with green up."},
    {GROUP(2, uv, mote_uv_record), .help = "How the image lies on the particle, and scrolls."},
    {GROUP(2, mask, mote_mask_record), .help = "A second image that hides parts of the first."},
    {FIELD(2, ramp, GRADIENT, LIVE),
     .help = "A colour ramp (gradient map) over the masked image, from dark or clear to bright."},
    {FIELD(2, ramp_by_alpha, BOOL, LIVE), .needs = {&ramped},
     .help = "A fading particle moves down the ramp, as a flame cools."},
    {GROUP(2, dissolve, mote_dissolve_record),
     .help = "Cuts the particle away along a pattern, with a glowing edge."},
    {GROUP(2, rim, mote_rim_record), .help = "A Fresnel effect: light or alpha at the silhouette."},
    {GROUP(2, distortion, mote_distortion_record), .needs = {&covers},
     .help = "Refracts the scene behind the particle, if the renderer is given a copy of it."},
};
const mote_record mote_material_record = RECORD("material", material_fields, default_material);
#undef OWNER
