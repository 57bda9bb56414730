// A material holds the textures, blend mode and shaders that particles are drawn with. It is plain
// data: a renderer creates its own GL objects from it on first use. Materials that differ only in
// alpha versus additive blending are batched into one draw call.
#ifndef MOTE_MATERIAL_H
#define MOTE_MATERIAL_H

#include "base.h"
#include "image.h"
#include "value.h"

#define MOTE_MAX_IMAGES 256  // in one material
#define MOTE_MAX_FRAMES 4096 // in one material
#define MOTE_MAX_UNIFORMS 32
#define MOTE_MAX_TEXTURES 4             // extra textures in one material
#define MOTE_MAX_SHADER_BYTES (1 << 20) // with its includes
#define MOTE_MAX_UNIFORM_NUMBERS 4096   // in one array
#define MOTE_MAX_INCLUDES 64            // files in one material
#define MOTE_MAX_INCLUDE_DEPTH 16

// The id of a material. Every world has the two below, a soft white dot with no image of its own.
typedef uint32_t mote_material;
#define MOTE_NO_MATERIAL 0U // what a failed creation returns
#define MOTE_DOT 1U         // alpha blended
#define MOTE_GLOW 2U        // additive

typedef enum mote_blend {
    MOTE_BLEND_ALPHA,
    MOTE_BLEND_ADDITIVE,
    MOTE_BLEND_PREMULTIPLIED, // the images' colour is already multiplied by their alpha
    MOTE_BLEND_MULTIPLY,
    MOTE_BLEND_SCREEN,
    MOTE_BLEND_NONE,
    MOTE_BLEND_CUSTOM // see mote_custom_blend
} mote_blend;

// OpenGL's blend factors.
typedef enum mote_factor {
    MOTE_FACTOR_ZERO,
    MOTE_FACTOR_ONE,
    MOTE_FACTOR_SRC_COLOR,
    MOTE_FACTOR_ONE_MINUS_SRC_COLOR,
    MOTE_FACTOR_SRC_ALPHA,
    MOTE_FACTOR_ONE_MINUS_SRC_ALPHA,
    MOTE_FACTOR_DST_ALPHA,
    MOTE_FACTOR_ONE_MINUS_DST_ALPHA,
    MOTE_FACTOR_DST_COLOR,
    MOTE_FACTOR_ONE_MINUS_DST_COLOR,
    MOTE_FACTOR_SRC_ALPHA_SATURATE
} mote_factor;

// The fragment is texel times particle colour, blended by these factors as in glBlendFunc.
typedef struct mote_custom_blend {
    mote_factor source, destination;
    bool premultiply_image; // first multiply the texel's colour by its alpha
    bool premultiply_color; // first multiply the particle's colour by its alpha
} mote_custom_blend;

// Texture filtering: linear interpolation, or the nearest texel for pixel art.
typedef enum mote_filter { MOTE_FILTER_SMOOTH, MOTE_FILTER_NEAREST } mote_filter;

// A sprite in a texture atlas: a rectangle of one of the material's images, in pixels from its top
// left corner.
typedef struct mote_frame {
    int image;
    int x, y, width, height;
} mote_frame;

// GLSL text with one function in it; docs/shaders.md describes them.
typedef struct mote_shader {
    const char *source; // NULL for the built-in one
    const char *name;   // the file that compile errors and effect files name; may be NULL
} mote_shader;

typedef enum mote_uniform_type {
    MOTE_UNIFORM_FLOAT,
    // Floats: RGB, or RGBA for each of one or more colours. A renderer with `linear_color` decodes
    // them from sRGB, as it does particles' colours.
    MOTE_UNIFORM_COLOR,
    MOTE_UNIFORM_INT // `data` holds int32_t
} mote_uniform_type;

// The value of a uniform in the material's shaders: a scalar, a vector, a matrix column by column,
// or an array of those. The numbers are converted to the type that the shader declares.
typedef struct mote_uniform {
    const char *name;
    float value[4];
    int count; // of numbers: 1 to 4, or with `data` up to MOTE_MAX_UNIFORM_NUMBERS
    mote_uniform_type type;
    const void *data; // when not NULL, the numbers, used in place of `value`
} mote_uniform;

// How the renderer's scene function (see <mote/gl.h>) treats a material.
typedef enum mote_scene_mode {
    MOTE_SCENE_LIT,   // light, shadow and fog
    MOTE_SCENE_UNLIT, // it is marked as emissive, and so takes fog alone
    MOTE_SCENE_OFF    // the function is not called
} mote_scene_mode;

// The value of a sampler uniform in the material's shaders. A sampler2D's wrap mode is repeat. A
// cube, shadow, array or 3D sampler needs a `gl_texture`, and reads it with its own parameters.
typedef struct mote_texture {
    const char *name;
    mote_image image;
    uint32_t gl_texture; // when not 0, the host's own texture, used in place of `image`
} mote_texture;

// ---- Looks that need no shader. docs/materials.md is the guide. ----

// How an image lies on a particle, and moves over it. Each vector is in widths and heights of the
// image, with x toward its right and y toward its bottom; z is ignored.
typedef struct mote_uv {
    mote_vec3 tiling; // how often it repeats over the particle; default 1, which 0 also means
    mote_vec3 offset; // how far it is moved
    mote_vec3 scroll; // how much further in each second of the world's clock
    mote_vec3 slide;  // how much further over the particle's life
    mote_vec3 random_offset; // each particle's is moved by up to this much more
    bool clamp;              // it does not repeat, and its edge pixels run on instead
} mote_uv;

// Multiplies the image's alpha by the red times the alpha of a second image.
typedef struct mote_mask {
    mote_image image; // with no pixels there is no mask
    mote_uv uv;
} mote_mask;

typedef enum mote_dissolve_by {
    MOTE_DISSOLVE_BY_AGE,  // the fraction of the particle's life
    MOTE_DISSOLVE_BY_ALPHA // 1 less the particle's alpha, which then does not also fade it
} mote_dissolve_by;

// Cuts a particle away where the red times the alpha of `image` is below a rising level.
typedef struct mote_dissolve {
    mote_image image; // with no pixels nothing dissolves
    mote_uv uv;
    mote_dissolve_by by;
    mote_curve amount; // over that: 0 is whole and 1 is gone. With no keys, from 0 to 1
    // Both are ranges of the image's values above the cut, from 0 to 1.
    float softness;           // over which it fades in
    float edge_width;         // that glow
    mote_gradient edge_color; // from the cut inward; its alpha is how much of it shows
    float edge_intensity;     // multiplies that colour; default 1
} mote_dissolve;

// A Fresnel effect. Its weight is (1 - |normal . direction to the eye|) to the `power`: 0 where the
// surface faces the eye, and 1 at its silhouette.
typedef struct mote_rim {
    float intensity;              // of the light that is added, times the weight; default 0
    mote_gradient color;          // of that light, by the weight
    float power;                  // default 2
    float center_fade, edge_fade; // how much alpha is lost at weights of 0 and 1, from 0 to 1
} mote_rim;

// Refraction: the particle shows the view's `color_texture`, shifted, and tinted by its own colour.
// Its alpha scales both. It needs MOTE_BLEND_ALPHA.
typedef struct mote_distortion {
    float strength; // world units of shift where the normal lies across the view; 0 is off
    // A tangent-space normal map with green up. With no pixels the particle's own normal is used,
    // which makes a quad a lens.
    mote_image image;
    mote_uv uv;
} mote_distortion;

typedef struct mote_material_def {
    const char *name; // for messages and effect files; may be NULL

    // Several images are packed into one atlas. With none the material is the soft dot, which
    // counts as 64 pixels square.
    const mote_image *images;
    int image_count;
    // When not 0, the host's own GL_TEXTURE_2D, used as it is, with the image's top row at v = 0.
    // Give one image with its width and height and no pixels.
    uint32_t gl_texture;

    // The frames of a sprite sheet, for a flipbook. With none listed, each image in turn is cut
    // into a grid, counted row by row from the top left.
    const mote_frame *frames;
    int frame_count;
    int columns, rows; // default 1 by 1

    mote_filter filter;
    mote_blend blend;
    mote_custom_blend custom_blend;
    // Soft particles: they fade over this distance as they near the scene's depth, if the renderer
    // is given a depth texture. The default, 0, turns that off.
    float softness;

    mote_shader vertex, fragment;
    const mote_uniform *uniforms;
    int uniform_count;
    const mote_texture *textures;
    int texture_count;

    // The files that the shaders may #include. A name is looked for joined to the folder of the
    // including shader's `name`, and then as it is written.
    const mote_shader *includes;
    int include_count;

    mote_scene_mode scene;
    // The normal: 0 is flat, and the default, 1, a sphere on a quad and a tube on a ribbon.
    float roundness;
    // The name of one of `textures` that gives the normal instead, or NULL: a tangent-space map
    // with green up, laid out like the image. With several images it covers each frame.
    const char *normal_map;

    mote_uv uv; // of the image, within its frame
    mote_mask mask;
    // With any stops, this colours the masked image by its brightness times its alpha.
    mote_gradient ramp;
    bool ramp_by_alpha; // times the particle's alpha too, so that a flame cools as it fades
    mote_dissolve dissolve;
    mote_rim rim;
    mote_distortion distortion;
} mote_material_def;

// The alpha-blended soft dot.
MOTE_API mote_material_def mote_default_material(void);

// Returns the new material's id, or MOTE_NO_MATERIAL. Shaders are compiled by the renderer, which
// reports their errors.
MOTE_API mote_material mote_material_create(mote_world *world, const mote_material_def *def,
                                            mote_error *error);

// Replaces a material's settings for all that use it. The two built-in ones cannot be changed.
MOTE_API mote_result mote_material_update(mote_world *world, mote_material material,
                                          const mote_material_def *def, mote_error *error);

// Sets a uniform of 1 to 4 floats, adding it if it is new. Setting one again allocates nothing.
// A colour stays a colour. For a uniform that was defined with `data`, such as a matrix or an
// array, this sets the first `count` of its numbers.
MOTE_API mote_result mote_material_set_uniform(mote_world *world, mote_material material,
                                               const char *name, const float *value, int count);

// Adds or replaces a uniform of any type and size. It allocates only for a new name, or for more
// `data` than that name has had.
MOTE_API mote_result mote_material_put_uniform(mote_world *world, mote_material material,
                                               const mote_uniform *uniform);

// The material's settings, or NULL for a stale id. The world owns them until the material is next
// changed or is freed.
MOTE_API const mote_material_def *mote_material_get(const mote_world *world,
                                                    mote_material material);

// Finds where frame `index` lies, whether the frames are listed or a grid.
MOTE_API mote_result mote_material_frame(mote_world *world, mote_material material, int index,
                                         mote_frame *frame);

// Releases your reference to a material. It is freed, and its id goes stale, once no effect uses
// it.
MOTE_API mote_result mote_material_destroy(mote_world *world, mote_material material);

#endif
