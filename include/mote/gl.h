// The OpenGL renderer, for GL 3.3 or later and ES 3.0 or later. You own the window, the context and
// the frame: mote draws into the bound framebuffer and viewport, never clears, and puts back all
// the state that it changes. docs/embedding.md is the guide.
//
// The rules of <mote/mote.h> hold, with these:
//   Errors     The message of a call on a renderer or its sprite batches goes to mote_gl_error()
//              and the renderer's log callback.
//   Threads    A renderer and its sprite batches are used by one thread at a time, on which the
//              context that it was created in is current.
#ifndef MOTE_GL_H
#define MOTE_GL_H

#include "base.h"
#include "lighting.h"
#include "material.h"
#include "sprite_batch.h"

#define MOTE_GL_MAX_FRAMES_IN_FLIGHT 16

// Finds a GL function by name, those of GL 1.1 too. glfwGetProcAddress and eglGetProcAddress fit.
typedef void (*mote_gl_function)(void);
typedef mote_gl_function mote_gl_loader(const char *name);

typedef struct mote_gl_def {
    mote_gl_loader *loader;
    // Default true. False saves the queries, and leaves the state that docs/embedding.md lists
    // changed.
    bool restore_state;
    // Decodes colours and images from sRGB and blends in linear space, for an sRGB or
    // floating-point (HDR) target. The default, false, does no gamma conversion.
    bool linear_color;
    // Uploads by copying even where buffers can be persistently mapped. The picture is the same.
    bool force_copy;
    // How many prepared frames the GPU may lag before a prepare waits for it, 1 to
    // MOTE_GL_MAX_FRAMES_IN_FLIGHT; default 3.
    int frames_in_flight;
    // Past this many bytes of textures, the least recently used are deleted; they are made again
    // if needed. Default 256 MiB.
    size_t texture_budget;
    mote_allocator allocator;
    mote_log log;
    // For pixel art: moves each quad, a sprite batch's too, by up to half a pixel so that its edges
    // lie between pixels. The grid starts at the viewport's lower left. Ribbons are not moved.
    bool pixel_snap;
    // In a browser, asking GL for its state stalls the frame by milliseconds. So there, unless this
    // is set, `restore_state` leaves what mote changes as a new context has it: nothing bound,
    // blending and the depth test off. Clip space is then taken to have z from -1 to 1. Only
    // `pixel_snap` still asks, for the viewport.
    bool query_in_webgl;
    // With KHR_debug, puts each submit in a debug group, and each draw in one that is named for its
    // material. A debug callback hears of every group, so unless this is set they are made only
    // under RenderDoc. Programs, textures and buffers are labelled in any case.
    bool debug_groups;
} mote_gl_def;

// How one submit draws the prepared frame.
typedef struct mote_gl_view {
    mote_camera camera;
    int first_layer, last_layer; // the draw layers to draw, both included; default all
    bool depth_test;             // against the bound depth buffer, with your own depth function
    bool depth_write;            // with `depth_test`; for opaque particles
    // Default true: images stay upright under a y-down camera. Turn it off if your projection
    // flips the whole picture, as for drawing into a top-down texture.
    bool upright;

    // For soft particles: when not 0, a GL_TEXTURE_2D of the scene's depth under this camera, which
    // materials with a `softness` fade against. It must not be attached to the target.
    uint32_t depth_texture;
    // The depth texture's size over the target's, such as 2 when you draw particles at half
    // resolution; default 1.
    float depth_texture_scale;

    // With `use_depth_range`, draws only what is from `min_depth` up to, but not at, `max_depth`,
    // so that you can draw glass between two submits. Depth is the distance in world units in front
    // of the first camera that was prepared, along its view direction; the defaults are -INFINITY
    // and INFINITY. A depth-ordered particle goes by its centre. Other layers, and ribbons, go by
    // their emitter's position if the world has `sort_emitters`, and otherwise count as at depth 0.
    bool use_depth_range;
    float min_depth, max_depth;

    // For a renderer with `pixel_snap`: the side of one pixel of your art, in pixels of the target.
    // Default 1, which 0 also means.
    int pixel_size;

    // For materials with a distortion: a GL_TEXTURE_2D with a copy of what has been drawn to the
    // target so far. It must not be attached to the target. A submit draws such materials first.
    uint32_t color_texture;
    float color_texture_scale; // its size over the target's; default 1
} mote_gl_view;

// A scene function: GLSL that the renderer applies after every material, for light, shadow and fog.
// docs/shaders.md describes it. The fields have the meanings and limits of a material's.
typedef struct mote_gl_scene_def {
    mote_shader shader; // defines vec4 mote_scene(mote_surface s)
    const mote_shader *includes;
    int include_count;
    const mote_uniform *uniforms;
    int uniform_count;
    const mote_texture *textures; // each a `gl_texture`, which is read with its own parameters
    int texture_count;
} mote_gl_scene_def;

typedef struct mote_gl_stats {
    // Of the prepared frame.
    int64_t particles;     // alive and not culled
    int64_t culled_layers; // layers of emitters that frustum culling left out
    int64_t batches;       // the draw calls that it takes to draw every layer once
    size_t bytes;          // packed for the GPU
    int64_t draws;         // draw calls made since it was prepared, sprite batches' included

    uint64_t fence_waits; // times that the renderer has ever had to wait for the GPU
    size_t buffer_bytes;  // of GL buffers held for worlds
    size_t texture_bytes; // of GL textures held
    int programs;         // GL programs held
    bool persistent;      // particles are packed straight into a mapped buffer, not copied
    const char *renderer; // GL_RENDERER; it lasts as long as the renderer
    const char *version;  // GL_VERSION, likewise
} mote_gl_stats;

MOTE_API mote_gl_def mote_default_gl(mote_gl_loader *loader);

// Every layer, with no depth test. A NULL `camera` gives identity matrices.
MOTE_API mote_gl_view mote_default_gl_view(const mote_camera *camera);

// Returns NULL on failure, with MOTE_ERROR_UNSUPPORTED if no context is current or it is too old.
// A renderer belongs to no world: it can draw any, and several can draw the same one.
MOTE_API mote_gl *mote_gl_create(const mote_gl_def *def, mote_error *error);

// Frees the renderer, its GL objects and its sprite batches. NULL is ignored.
MOTE_API void mote_gl_destroy(mote_gl *renderer);

// The same with no GL call, for when the context is lost or already gone.
MOTE_API void mote_gl_abandon(mote_gl *renderer);

// Prepares `world` for `camera` and submits the default view. It fails as those two do.
MOTE_API mote_result mote_gl_draw(mote_gl *renderer, mote_world *world, const mote_camera *camera);

// Packs the world as it is now into the renderer's buffer, in place of the last prepared frame, and
// makes any textures and programs that it needs. No other thread may use the world meanwhile.
// Frustum culling leaves out emitters whose particles all lie outside all of `cameras`, and depth
// sorting uses the first camera; with a count of 0 nothing is culled. With a fixed time step,
// particles are drawn with the interpolation that mote_world_set_draw_fraction() sets.
//
// When a material fails (MOTE_ERROR_SHADER, or an image too large for the GPU) the rest of the
// frame is still prepared, and a broken shader is replaced by its last good version or else the
// built-in one. When the frame's own memory fails (MOTE_ERROR_MEMORY, _GL, _LIMIT) the frame is
// empty. A failure that lasts is returned each time, but logged once.
MOTE_API mote_result mote_gl_prepare(mote_gl *renderer, mote_world *world,
                                     const mote_camera *cameras, int camera_count);

// Draws the prepared frame, any number of times. It never reads the world, which another thread may
// update or destroy meanwhile. A camera that is not finite, a depth range that is reversed or
// NaN, and a negative `pixel_size` are MOTE_ERROR_INVALID. So is a distortion in a view that has no
// `color_texture`: the rest is still drawn, and it is logged once.
MOTE_API mote_result mote_gl_submit(mote_gl *renderer, const mote_gl_view *view);

// Preloads a material: uploads its images, and checks that its shaders compile. The log is warned
// of uniforms that will not get the value that their author meant; see docs/shaders.md.
MOTE_API mote_result mote_gl_load_material(mote_gl *renderer, const mote_material_def *def);

// Preloads an effect of `world`: makes every texture, mesh and program that it needs, so that
// playing it links and uploads none, however its emitters are placed or share draws. Set the scene
// function or lighting first, as they change the programs. It goes on past a material that fails,
// and returns the first failure; here a broken shader is one.
MOTE_API mote_result mote_gl_load_effect(mote_gl *renderer, mote_world *world, mote_effect *effect);

// No shader, uniforms or textures.
MOTE_API mote_gl_scene_def mote_default_gl_scene(void);

// Sets the scene function, for frames that are prepared and sprite batches that are drawn from now
// on. NULL removes it. The definition is copied. A shader that does not compile is
// MOTE_ERROR_SHADER, with its file and line; on any failure the previous function stays.
MOTE_API mote_result mote_gl_set_scene(mote_gl *renderer, const mote_gl_scene_def *def);

// Sets one of the scene function's uniforms from the next submit on, adding it if it is new.
// Setting one again allocates nothing, unless it has grown.
MOTE_API mote_result mote_gl_set_scene_uniform(mote_gl *renderer, const mote_uniform *uniform);

// Likewise replaces one of the textures that its definition named.
MOTE_API mote_result mote_gl_set_scene_texture(mote_gl *renderer, const char *name,
                                               uint32_t gl_texture);

// Makes the built-in lighting the scene function, with these settings. While it stays so, further
// calls allocate and compile nothing, and count from the next submit. NULL removes the function.
MOTE_API mote_result mote_gl_set_lighting(mote_gl *renderer, const mote_lighting *lighting);

// The compiler's messages for a broken shader in the prepared frame, as lines that start
// "file:line:", or NULL if there is none. The renderer owns the text until the next prepare.
MOTE_API const char *mote_gl_shader_error(const mote_gl *renderer);

// The latest failure; its code is MOTE_OK before any. The renderer owns it.
MOTE_API const mote_error *mote_gl_error(const mote_gl *renderer);

MOTE_API mote_gl_stats mote_gl_get_stats(const mote_gl *renderer);

// Drops the prepared frame and deletes its buffers and every texture and program, as between
// levels. What is still needed is made again when it is next drawn.
MOTE_API void mote_gl_trim(mote_gl *renderer);

// Draws a sprite batch now: its trails, then its sprites. The view's layers and depth range are
// ignored.
MOTE_API mote_result mote_sprite_batch_submit(mote_sprite_batch *batch, const mote_gl_view *view);

#endif
