// The renderer's public functions. It owns the other modules' objects, and gives each what it
// needs.
#include "gl/errors.h"
#include "gl/frame.h"
#include "gl/lighting.h"
#include "gl/sprite_batch.h"

#include <stdio.h>
#include <string.h>

struct mote_gl {
    mote_gl_def def;
    mote_gl_api api;
    mote_gl_errors errors;
    // Hashes of the last messages, so that a failure that lasts is not logged in each frame.
    uint64_t prepare_failure, submit_failure;
    int64_t draws; // since the last prepare
    uint64_t fence_waits;
    char renderer_name[256], version[128];

    mote_gl_vertex_input input;
    mote_gl_shading_cache cache;
    mote_materials materials; // those that belong to no world
    mote_gl_frame frame;
    mote_gl_sprite_batches sprite_batches;
};

mote_gl_def mote_default_gl(mote_gl_loader *loader) {
    return (mote_gl_def){.loader = loader,
                         .restore_state = true,
                         .frames_in_flight = 3,
                         .texture_budget = (size_t)256 << 20};
}

static mote_result check_def(const mote_gl_def *def, mote_error *error) {
    if (!def || !def->loader) {
        return mote_fail(error, MOTE_ERROR_INVALID,
                         "loader is NULL; give a function such as glfwGetProcAddress");
    }
    if (def->frames_in_flight < 1 || def->frames_in_flight > MOTE_GL_MAX_FRAMES_IN_FLIGHT) {
        return mote_fail(error, MOTE_ERROR_INVALID, "frames_in_flight must be 1 to %d, not %d",
                         MOTE_GL_MAX_FRAMES_IN_FLIGHT, def->frames_in_flight);
    }
    if (!def->allocator.allocate != !def->allocator.release) {
        return mote_fail(error, MOTE_ERROR_INVALID,
                         "allocator needs both of its functions, or neither");
    }
    return MOTE_OK;
}

static void copy_string(const GladGLContext *gl, GLenum name, char *out, size_t capacity) {
    const char *text = (const char *)gl->GetString(name);
    snprintf(out, capacity, "%s", text ? text : "");
}

static mote_result start(mote_gl *renderer, mote_error *error) {
    mote_gl_api *api = &renderer->api;
    const mote_allocator *allocator = &renderer->def.allocator;
    bool may_query = !api->webgl || renderer->def.query_in_webgl;
    api->restore_state = renderer->def.restore_state;
    api->query_state = api->restore_state && may_query;
    api->clip_control = api->clip_control && may_query;
    api->groups = api->labels && (renderer->def.debug_groups || api->in_debugger);
    api->gl.GenVertexArrays(1, &api->upload_array);
    copy_string(&api->gl, GL_RENDERER, renderer->renderer_name, sizeof renderer->renderer_name);
    copy_string(&api->gl, GL_VERSION, renderer->version, sizeof renderer->version);
    renderer->errors.log = &renderer->def.log;
    mote_gl_ring ring = {.api = api,
                         .allocator = allocator,
                         .waits = &renderer->fence_waits,
                         .persistent = api->buffer_storage && !renderer->def.force_copy,
                         .slot_count = renderer->def.frames_in_flight};
    mote_gl_frame_init(&renderer->frame, ring);
    renderer->sprite_batches = (mote_gl_sprite_batches){.allocator = allocator,
                                                        .errors = &renderer->errors,
                                                        .materials = &renderer->materials,
                                                        .cache = &renderer->cache,
                                                        .input = &renderer->input,
                                                        .empty_ring = ring,
                                                        .draws = &renderer->draws};
    // Each is started whatever became of the others, so that all can be released.
    const mote_result results[] = {
        mote_materials_init(&renderer->materials, allocator, error),
        mote_gl_shading_cache_init(&renderer->cache, api, &renderer->def, error),
        mote_gl_make_vertex_input(&renderer->input, api, error),
    };
    for (int i = 0; i < MOTE_COUNT_OF(results); i++) {
        if (results[i] != MOTE_OK) {
            return error->code;
        }
    }
    return MOTE_OK;
}

static mote_gl *create(const mote_gl_def *def, mote_error *error) {
    mote_gl_api api;
    if (check_def(def, error) != MOTE_OK || mote_gl_api_load(&api, def->loader, error) != MOTE_OK) {
        return NULL;
    }
    mote_gl *renderer = mote_allocate_zeroed(&def->allocator, sizeof *renderer);
    if (!renderer) {
        mote_fail(error, MOTE_ERROR_MEMORY, "out of memory for the renderer");
        return NULL;
    }
    renderer->def = *def;
    renderer->api = api;
    if (start(renderer, error) != MOTE_OK) {
        mote_gl_destroy(renderer);
        return NULL;
    }
    return renderer;
}

mote_gl *mote_gl_create(const mote_gl_def *def, mote_error *error) {
    mote_error failure = {0};
    mote_gl *renderer = create(def, &failure);
    if (!renderer) {
        mote_log_write(def ? &def->log : NULL, MOTE_LOG_ERROR, "%s", failure.message);
        mote_fail(error, failure.code, "%s", failure.message);
    }
    return renderer;
}

static void release(mote_gl *renderer, bool lost) {
    if (!renderer) {
        return;
    }
    mote_gl_release_sprite_batches(&renderer->sprite_batches, lost);
    mote_gl_frame_release(&renderer->frame, lost);
    mote_gl_scene_release(&renderer->cache.scene, &renderer->materials);
    mote_gl_shading_cache_release(&renderer->cache, lost);
    mote_materials_release(&renderer->materials);
    if (!lost) {
        mote_gl_delete_vertex_input(&renderer->input);
        renderer->api.gl.DeleteVertexArrays(1, &renderer->api.upload_array);
    }
    mote_allocator allocator = renderer->def.allocator;
    mote_release(&allocator, renderer, sizeof *renderer);
}

void mote_gl_destroy(mote_gl *renderer) {
    release(renderer, false);
}

void mote_gl_abandon(mote_gl *renderer) {
    release(renderer, true);
}

void mote_gl_trim(mote_gl *renderer) {
    if (!renderer) {
        return;
    }
    renderer->draws = 0;
    mote_gl_frame_release(&renderer->frame, false);
    mote_gl_shading_cache_trim(&renderer->cache);
    mote_gl_detach_buffers(&renderer->input);
}

static mote_result check_arguments(const mote_world *world, const mote_draw_options *options,
                                   mote_error *error) {
    if (!world) {
        return mote_fail(error, MOTE_ERROR_INVALID, "the world is NULL");
    }
    if (options->camera_count < 0 || (options->camera_count > 0 && !options->cameras)) {
        return mote_fail(error, MOTE_ERROR_INVALID,
                         "the camera is NULL, or camera_count (%d) is negative",
                         options->camera_count);
    }
    mote_result result = MOTE_OK;
    for (int i = 0; i < options->camera_count && result == MOTE_OK; i++) {
        result = mote_gl_check_camera(&options->cameras[i], error);
    }
    return result;
}

static mote_result report_once(mote_gl *renderer, uint64_t *last, const mote_error *error) {
    uint64_t previous = *last;
    *last = mote_gl_name_key(error->message);
    renderer->errors.latest = *error;
    return *last == previous ? error->code : mote_gl_report(&renderer->errors, error);
}

mote_result mote_gl_prepare(mote_gl *renderer, mote_world *world, const mote_camera *cameras,
                            int camera_count) {
    if (!renderer) {
        return MOTE_ERROR_INVALID;
    }
    mote_error error;
    mote_draw_options options = {.cameras = cameras, .camera_count = camera_count};
    if (check_arguments(world, &options, &error) != MOTE_OK) {
        return mote_gl_report(&renderer->errors, &error);
    }
    renderer->draws = 0;
    mote_gl_shading_cache_sweep(&renderer->cache);
    mote_result result =
        mote_gl_frame_prepare(&renderer->frame, &renderer->cache, world, &options, &error);
    mote_gl_shading_cache_pin(&renderer->cache);
    if (result != MOTE_OK) {
        return report_once(renderer, &renderer->prepare_failure, &error);
    }
    renderer->prepare_failure = 0;
    return MOTE_OK;
}

mote_result mote_gl_submit(mote_gl *renderer, const mote_gl_view *view) {
    if (!renderer) {
        return MOTE_ERROR_INVALID;
    }
    mote_error error;
    mote_gl_eye eye;
    if (mote_gl_find_eye(view, &eye, &error) != MOTE_OK) {
        return mote_gl_report(&renderer->errors, &error);
    }
    if (view->use_depth_range && !mote_within(view->min_depth, -INFINITY, view->max_depth)) {
        mote_fail(&error, MOTE_ERROR_INVALID, "min_depth (%g) must be at most max_depth (%g)",
                  (double)view->min_depth, (double)view->max_depth);
        return mote_gl_report(&renderer->errors, &error);
    }
    mote_gl_pass pass = {.input = &renderer->input,
                         .samplers = &renderer->cache.samplers,
                         .view = view,
                         .eye = &eye,
                         .scene = &renderer->cache.scene};
    mote_gl_frame_submit(&renderer->frame, &pass);
    renderer->draws += pass.draws;
    return pass.failure.code == MOTE_OK
               ? MOTE_OK
               : report_once(renderer, &renderer->submit_failure, &pass.failure);
}

mote_result mote_gl_draw(mote_gl *renderer, mote_world *world, const mote_camera *camera) {
    mote_result result = mote_gl_prepare(renderer, world, camera, 1);
    if (result != MOTE_ERROR_INVALID) {
        mote_gl_view view = mote_default_gl_view(camera);
        mote_result submitted = mote_gl_submit(renderer, &view);
        result = submitted == MOTE_OK ? result : submitted;
    }
    return result;
}

mote_sprite_batch *mote_sprite_batch_create(mote_gl *renderer) {
    return renderer ? mote_gl_add_sprite_batch(&renderer->sprite_batches) : NULL;
}

// The commonest kind of quad, so that a preloaded program stands a good chance of being used.
static mote_gl_variant plain_quads(const mote_gl *renderer) {
    return (mote_gl_variant){.features = renderer->api.fetch_bytes > 0 ? MOTE_GL_FETCH : 0,
                             .streams =
                                 MOTE_PLANE_BIT(MOTE_PLANE_X) | MOTE_PLANE_BIT(MOTE_PLANE_Y) |
                                 MOTE_PLANE_BIT(MOTE_PLANE_COLOR) |
                                 MOTE_PLANE_BIT(MOTE_PLANE_POSE) | MOTE_PLANE_BIT(MOTE_PLANE_SIZE)};
}

mote_result mote_gl_load_material(mote_gl *renderer, const mote_material_def *def) {
    if (!renderer) {
        return MOTE_ERROR_INVALID;
    }
    mote_error error = {0};
    mote_material_data *material = mote_materials_add(&renderer->materials, def, &error);
    if (!material) {
        return mote_gl_report(&renderer->errors, &error);
    }
    mote_gl_shading_cache_sweep(&renderer->cache);
    mote_result result =
        mote_gl_preload_shading(&renderer->cache, material, NULL, plain_quads(renderer), &error);
    mote_materials_drop(&renderer->materials, material);
    return result == MOTE_OK ? result : mote_gl_report(&renderer->errors, &error);
}

static mote_result report(mote_gl *renderer, mote_result result, const mote_error *error) {
    return result == MOTE_OK ? result : mote_gl_report(&renderer->errors, error);
}

mote_result mote_gl_load_effect(mote_gl *renderer, mote_world *world, mote_effect *effect) {
    if (!renderer) {
        return MOTE_ERROR_INVALID;
    }
    mote_error error = {MOTE_ERROR_INVALID, "the world is NULL"};
    mote_result result =
        world ? mote_gl_preload_effect(&renderer->cache, world, effect, &error) : error.code;
    return report(renderer, result, &error);
}

static mote_result replace_scene(mote_gl *renderer, const mote_gl_scene_def *def,
                                 mote_error *error) {
    mote_gl_scene scene = {0};
    mote_result result = def ? mote_gl_scene_init(&scene, &renderer->materials, def,
                                                  renderer->def.linear_color, error)
                             : MOTE_OK;
    if (def && result == MOTE_OK) {
        result = mote_gl_preload_scene(&renderer->cache, &scene, plain_quads(renderer), error);
    }
    mote_gl_scene_release(result == MOTE_OK ? &renderer->cache.scene : &scene,
                          &renderer->materials);
    if (result == MOTE_OK) {
        renderer->cache.scene = scene;
    }
    return result;
}

mote_result mote_gl_set_scene(mote_gl *renderer, const mote_gl_scene_def *def) {
    mote_error error = {0};
    return renderer ? report(renderer, replace_scene(renderer, def, &error), &error)
                    : MOTE_ERROR_INVALID;
}

mote_result mote_gl_set_scene_uniform(mote_gl *renderer, const mote_uniform *uniform) {
    if (!renderer) {
        return MOTE_ERROR_INVALID;
    }
    mote_error error;
    mote_gl_scene *scene = &renderer->cache.scene;
    int count = scene->settings ? scene->settings->def.uniform_count : 0;
    mote_result result = mote_gl_scene_set_uniform(scene, &renderer->materials, uniform, &error);
    if (result == MOTE_OK && scene->settings->def.uniform_count > count) {
        // This warns of a new name that is misspelt.
        result = mote_gl_preload_scene(&renderer->cache, scene, plain_quads(renderer), &error);
    }
    return report(renderer, result, &error);
}

mote_result mote_gl_set_scene_texture(mote_gl *renderer, const char *name, uint32_t gl_texture) {
    if (!renderer) {
        return MOTE_ERROR_INVALID;
    }
    mote_error error;
    mote_result result =
        mote_gl_scene_set_texture(&renderer->cache.scene, name, gl_texture, &error);
    return report(renderer, result, &error);
}

static mote_result start_lighting(mote_gl *renderer, const mote_gl_lighting_values *values,
                                  mote_error *error) {
    mote_gl_source source = mote_gl_lighting_source(&renderer->def.allocator);
    mote_gl_scene_def def = {.shader = {source.text.items, "lighting.glsl"},
                             .uniforms = values->uniforms,
                             .uniform_count = MOTE_GL_LIGHTING_UNIFORMS};
    mote_result result = source.failed
                             ? mote_fail(error, MOTE_ERROR_MEMORY, "out of memory for a shader")
                             : replace_scene(renderer, &def, error);
    renderer->cache.scene.built_in = result == MOTE_OK;
    mote_array_release(&source.text, &renderer->def.allocator);
    return result;
}

mote_result mote_gl_set_lighting(mote_gl *renderer, const mote_lighting *lighting) {
    if (!renderer || !lighting) {
        return mote_gl_set_scene(renderer, NULL);
    }
    mote_error error;
    mote_gl_lighting_values values;
    mote_gl_scene *scene = &renderer->cache.scene;
    mote_result result = mote_gl_convert_lighting(lighting, &values, &error);
    if (result == MOTE_OK && !scene->built_in) {
        return report(renderer, start_lighting(renderer, &values, &error), &error);
    }
    for (int i = 0; i < MOTE_GL_LIGHTING_UNIFORMS && result == MOTE_OK; i++) {
        result =
            mote_gl_scene_set_uniform(scene, &renderer->materials, &values.uniforms[i], &error);
    }
    return report(renderer, result, &error);
}

const mote_error *mote_gl_error(const mote_gl *renderer) {
    static const mote_error no_renderer = {MOTE_ERROR_INVALID, "the renderer is NULL"};
    return renderer ? &renderer->errors.latest : &no_renderer;
}

const char *mote_gl_shader_error(const mote_gl *renderer) {
    return renderer ? renderer->frame.shader_error : NULL;
}

mote_gl_stats mote_gl_get_stats(const mote_gl *renderer) {
    if (!renderer) {
        return (mote_gl_stats){.renderer = "", .version = ""};
    }
    mote_gl_stats stats = {
        .draws = renderer->draws,
        .fence_waits = renderer->fence_waits,
        .texture_bytes = renderer->cache.textures.cost,
        .programs = (int)renderer->cache.programs.entries.count,
        .persistent = renderer->frame.ring.persistent,
        .renderer = renderer->renderer_name,
        .version = renderer->version,
    };
    mote_gl_frame_add_stats(&renderer->frame, &stats);
    return stats;
}
