// Making, querying and freeing a renderer.
#include "gl/renderer.h"

#include "base/error.h"
#include "gl/hooks.h"
#include "gl/paint.h"
#include "gl/texture.h"

#include <stdio.h>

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

static GLuint make_sampler(const GladGLContext *gl, int filter, int wrap) {
    static const GLint shrinking[] = {GL_NEAREST, GL_LINEAR, GL_LINEAR_MIPMAP_LINEAR};
    GLuint sampler = 0;
    gl->GenSamplers(1, &sampler);
    if (sampler) {
        gl->SamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER, shrinking[filter]);
        gl->SamplerParameteri(sampler, GL_TEXTURE_MAG_FILTER,
                              filter == MOTE_GL_NEAREST ? GL_NEAREST : GL_LINEAR);
        gl->SamplerParameteri(sampler, GL_TEXTURE_WRAP_S,
                              wrap == MOTE_GL_CLAMP ? GL_CLAMP_TO_EDGE : GL_REPEAT);
        gl->SamplerParameteri(sampler, GL_TEXTURE_WRAP_T,
                              wrap == MOTE_GL_REPEAT ? GL_REPEAT : GL_CLAMP_TO_EDGE);
    }
    return sampler;
}

static mote_result make_objects(mote_gl *renderer, mote_error *error) {
    const GladGLContext *gl = &renderer->api.gl;
    gl->GenVertexArrays(1, &renderer->vertex_array);
    gl->GenTextures(1, &renderer->words);
    bool made = renderer->vertex_array && renderer->words;
    for (int filter = 0; filter < MOTE_GL_FILTER_COUNT; filter++) {
        for (int wrap = 0; wrap < MOTE_GL_WRAP_COUNT; wrap++) {
            renderer->samplers[filter][wrap] = make_sampler(gl, filter, wrap);
            made = made && renderer->samplers[filter][wrap];
        }
    }
    if (!made) {
        return mote_fail(error, MOTE_ERROR_GL,
                         "OpenGL could not make a vertex array, texture or sampler");
    }
    return mote_gl_make_quad_indices(&renderer->api, &renderer->quad_indices, error);
}

mote_gl_ring mote_gl_new_ring(mote_gl *renderer) {
    return (mote_gl_ring){.api = &renderer->api,
                          .allocator = &renderer->def.allocator,
                          .waits = &renderer->stats.fence_waits,
                          .persistent = renderer->stats.persistent,
                          .slot_count = renderer->def.frames_in_flight};
}

static void copy_string(const GladGLContext *gl, GLenum name, char *out, size_t capacity) {
    const char *text = (const char *)gl->GetString(name);
    snprintf(out, capacity, "%s", text ? text : "");
}

static mote_result start(mote_gl *renderer, mote_error *error) {
    mote_gl_api *api = &renderer->api;
    const mote_allocator *allocator = &renderer->def.allocator;
    api->restore_state = renderer->def.restore_state;
    copy_string(&api->gl, GL_RENDERER, renderer->renderer_name, sizeof renderer->renderer_name);
    copy_string(&api->gl, GL_VERSION, renderer->version, sizeof renderer->version);
    renderer->stats = (mote_gl_stats){
        .persistent = api->buffer_storage && !renderer->def.force_copy,
        .renderer = renderer->renderer_name,
        .version = renderer->version,
    };
    renderer->textures = mote_gl_texture_cache(api, allocator, renderer->def.texture_budget);
    renderer->programs = mote_gl_program_cache(api, allocator);
    renderer->history = mote_gl_history_cache(allocator);
    renderer->ring = mote_gl_new_ring(renderer);
    renderer->list.allocator = allocator;
    mote_result result = mote_materials_init(&renderer->materials, allocator, error);
    return result == MOTE_OK ? make_objects(renderer, error) : result;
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

// Frees all that drawing makes again when it is needed.
static void release_remakeable(mote_gl *renderer, bool lost) {
    mote_gl_drop_frame(renderer);
    for (int points = 0; points < MOTE_COUNT_OF(renderer->ribbon_indices); points++) {
        if (renderer->ribbon_indices[points].buffer && !lost) {
            renderer->api.gl.DeleteBuffers(1, &renderer->ribbon_indices[points].buffer);
        }
        renderer->ribbon_indices[points] = (mote_gl_ribbon_indices){0};
    }
    mote_gl_cache_release(&renderer->textures, lost);
    mote_gl_cache_release(&renderer->programs, lost);
    mote_gl_ring_release(&renderer->ring, lost);
    mote_array_release(&renderer->commands, &renderer->def.allocator);
    mote_draw_list_release(&renderer->list);
    renderer->list = (mote_draw_list){.allocator = &renderer->def.allocator};
}

static void release(mote_gl *renderer, bool lost) {
    if (!renderer) {
        return;
    }
    mote_gl_release_sprite_batches(renderer, lost);
    release_remakeable(renderer, lost);
    mote_gl_cache_release(&renderer->history, lost);
    mote_materials_release(&renderer->materials);
    if (!lost) {
        const GladGLContext *gl = &renderer->api.gl;
        gl->DeleteVertexArrays(1, &renderer->vertex_array);
        gl->DeleteTextures(1, &renderer->words);
        gl->DeleteBuffers(1, &renderer->quad_indices);
        for (int filter = 0; filter < MOTE_GL_FILTER_COUNT; filter++) {
            gl->DeleteSamplers(MOTE_GL_WRAP_COUNT, renderer->samplers[filter]);
        }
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
    release_remakeable(renderer, false);
    // A deleted buffer keeps its memory for as long as one of these refers to it.
    const GladGLContext *gl = &renderer->api.gl;
    GLuint vertex_array = 0;
    GLuint words = 0;
    gl->GenVertexArrays(1, &vertex_array);
    gl->GenTextures(1, &words);
    if (vertex_array) {
        gl->DeleteVertexArrays(1, &renderer->vertex_array);
        renderer->vertex_array = vertex_array;
        renderer->attributes = 0;
    }
    if (words) {
        gl->DeleteTextures(1, &renderer->words);
        renderer->words = words;
    }
}

void mote_gl_sweep(mote_gl *renderer) {
    mote_gl_cache_sweep(&renderer->textures);
    mote_gl_cache_sweep(&renderer->programs);
    mote_gl_cache_sweep(&renderer->history);
}

mote_result mote_gl_load_material(mote_gl *renderer, const mote_material_def *def) {
    if (!renderer) {
        return MOTE_ERROR_INVALID;
    }
    mote_error error = {0};
    mote_material_data *material = mote_materials_add(&renderer->materials, def, &error);
    if (!material) {
        return mote_gl_report(renderer, &error);
    }
    // The commonest kind of quad, so that the program stands a good chance of being used.
    mote_gl_variant quads = {renderer->api.fetch_bytes > 0 ? MOTE_GL_FETCH : 0,
                             MOTE_PLANE_BIT(MOTE_PLANE_X) | MOTE_PLANE_BIT(MOTE_PLANE_Y) |
                                 MOTE_PLANE_BIT(MOTE_PLANE_COLOR) |
                                 MOTE_PLANE_BIT(MOTE_PLANE_POSE) | MOTE_PLANE_BIT(MOTE_PLANE_SIZE)};
    mote_result result = mote_gl_check_paint(renderer, material, quads, &error);
    mote_materials_drop(&renderer->materials, material);
    return result == MOTE_OK ? result : mote_gl_report(renderer, &error);
}

mote_result mote_gl_report(mote_gl *renderer, const mote_error *failure) {
    renderer->error = *failure;
    mote_log_write(&renderer->def.log, MOTE_LOG_ERROR, "%s", failure->message);
    return failure->code;
}

const mote_error *mote_gl_error(const mote_gl *renderer) {
    static const mote_error no_renderer = {MOTE_ERROR_INVALID, "the renderer is NULL"};
    return renderer ? &renderer->error : &no_renderer;
}

const char *mote_gl_shader_error(const mote_gl *renderer) {
    return renderer ? renderer->shader_error : NULL;
}

mote_gl_stats mote_gl_get_stats(const mote_gl *renderer) {
    if (!renderer) {
        return (mote_gl_stats){.renderer = "", .version = ""};
    }
    mote_gl_stats stats = renderer->stats;
    stats.buffer_bytes = mote_gl_ring_bytes(&renderer->ring);
    for (uint32_t points = 1; points <= MOTE_MAX_TRAIL_POINTS; points++) {
        stats.buffer_bytes += renderer->ribbon_indices[points].capacity *
                              mote_gl_indices_in_ribbon(points) * sizeof(uint32_t);
    }
    stats.texture_bytes = renderer->textures.cost;
    stats.programs = (int)renderer->programs.entries.count;
    return stats;
}
