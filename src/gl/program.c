#include "gl/program.h"

#include "base/error.h"
#include "base/hash.h"
#include "gl/glsl_text.h"
#include "gl/scene_text.h"

#include <stdio.h>
#include <string.h>

enum { PROGRAMS_KEPT = 512, LONGEST_NAME = 1024 };

static const char *const uniform_names[MOTE_U_COUNT] = {
    [MOTE_U_VIEW] = "mote_view",
    [MOTE_U_PROJECTION] = "mote_projection",
    [MOTE_U_VIEW_PROJECTION] = "mote_view_projection",
    [MOTE_U_RIGHT] = "mote_right",
    [MOTE_U_UP] = "mote_up",
    [MOTE_U_BACK] = "mote_back",
    [MOTE_U_EYE] = "mote_eye",
    [MOTE_U_V_SIGN] = "mote_v_sign",
    [MOTE_U_PIXELS] = "mote_pixels",
    [MOTE_U_TIME] = "mote_time",
    [MOTE_U_WHOLE_SECONDS] = "mote_whole_seconds",
    [MOTE_U_SECOND_FRACTION] = "mote_second_fraction",
    [MOTE_U_MODEL] = "mote_model",
    [MOTE_U_AXIS] = "mote_axis",
    [MOTE_U_PIVOT] = "mote_pivot",
    [MOTE_U_FORM] = "mote_form",
    [MOTE_U_STARTS] = "mote_starts",
    [MOTE_U_PRESENT] = "mote_present",
    [MOTE_U_QUADS] = "mote_quads",
    [MOTE_U_SHEET] = "mote_sheet",
    [MOTE_U_LAST_LEVEL] = "mote_last_level",
    [MOTE_U_SOFT] = "mote_soft",
    [MOTE_U_TEXTURE] = "mote_texture",
    [MOTE_U_FRAMES] = "mote_frames",
    [MOTE_U_BUFFER] = "mote_buffer",
    [MOTE_U_OVERFLOW] = "mote_overflow",
    [MOTE_U_DEPTH] = "mote_depth",
    [MOTE_U_SHAPE] = "mote_shape",
    [MOTE_U_SURFACE_KIND] = "mote_surface_kind",
    [MOTE_U_NORMAL_MAP] = "mote_normal_map",
    [MOTE_U_LOOK] = "mote_look",
    [MOTE_U_LOOK_ROWS] = "mote_look_rows",
    [MOTE_U_MASK] = "mote_mask",
    [MOTE_U_DISSOLVE] = "mote_dissolve",
    [MOTE_U_DISTORTION_MAP] = "mote_distortion_map",
    [MOTE_U_COLOR_TEXTURE] = "mote_color_texture",
};

static void delete_program(const mote_gl_api *api, mote_gl_entry *entry) {
    api->gl.DeleteProgram(((mote_gl_program *)entry)->name);
}

mote_gl_cache mote_gl_program_cache(const mote_gl_api *api, const mote_allocator *allocator) {
    return (mote_gl_cache){.api = api,
                           .allocator = allocator,
                           .delete_objects = delete_program,
                           .budget = PROGRAMS_KEPT};
}

// A failure with an empty log is the driver's fault, and not the hook's.
static mote_result explain(mote_gl_program *program, const char *log, const char *file,
                           const mote_gl_source *source, mote_error *error) {
    if (!*log) {
        return mote_fail(error, MOTE_ERROR_GL, "OpenGL refused %s and gave no reason", file);
    }
    mote_gl_translate_log(log, file, source, program->log, sizeof program->log);
    mote_gl_remove_scene_prefix(program->log);
    return MOTE_ERROR_SHADER;
}

static mote_result compile(const GladGLContext *gl, mote_gl_program *program, GLuint shader,
                           const mote_gl_source *source, const char *file, mote_error *error) {
    const char *text = source->text.items;
    GLint compiled = GL_FALSE;
    gl->ShaderSource(shader, 1, &text, NULL);
    gl->CompileShader(shader);
    gl->GetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (compiled) {
        return MOTE_OK;
    }
    char log[MOTE_GL_LOG_BYTES] = "";
    gl->GetShaderInfoLog(shader, sizeof log, NULL, log);
    return explain(program, log, file, source, error);
}

static mote_result attach(const mote_gl_cache *cache, mote_gl_program *program, GLenum stage,
                          const mote_gl_hooks *hooks, mote_error *error) {
    const GladGLContext *gl = &cache->api->gl;
    GLuint shader = gl->CreateShader(stage);
    if (!shader) {
        return mote_fail(error, MOTE_ERROR_GL, "OpenGL could not make a shader");
    }
    mote_gl_source source =
        mote_gl_assemble(cache->api, cache->allocator, stage, program->variant, hooks);
    mote_result result =
        source.failed
            ? mote_fail(error, MOTE_ERROR_MEMORY, "out of memory for a shader")
            : compile(gl, program, shader, &source, mote_gl_hook_file(hooks, stage), error);
    mote_array_release(&source.text, cache->allocator);
    gl->AttachShader(program->name, shader);
    gl->DeleteShader(shader); // it now lives as long as the program
    return result;
}

// The linker names no stage, so blame goes to a hook that lacks its function, or else the user's.
static const char *file_to_blame(const mote_gl_hooks *hooks, const char *log) {
    if (hooks->scene.source &&
        (strstr(log, "mote_scene") || (!hooks->vertex.source && !hooks->fragment.source))) {
        return hooks->scene.name;
    }
    bool vertex = !hooks->fragment.source || (hooks->vertex.source && strstr(log, "mote_vertex"));
    return mote_gl_hook_file(hooks, vertex ? GL_VERTEX_SHADER : GL_FRAGMENT_SHADER);
}

static mote_result link(const GladGLContext *gl, mote_gl_program *program,
                        const mote_gl_hooks *hooks, mote_error *error) {
    GLint linked = GL_FALSE;
    gl->LinkProgram(program->name);
    gl->GetProgramiv(program->name, GL_LINK_STATUS, &linked);
    if (linked) {
        return MOTE_OK;
    }
    char log[MOTE_GL_LOG_BYTES] = "";
    gl->GetProgramInfoLog(program->name, sizeof log, NULL, log);
    return explain(program, log, file_to_blame(hooks, log), NULL, error);
}

static mote_result find_uniforms(const GladGLContext *gl, mote_gl_program *program,
                                 const mote_gl_hooks *hooks) {
    for (int i = 0; i < MOTE_U_COUNT; i++) {
        program->locations[i] = gl->GetUniformLocation(program->name, uniform_names[i]);
    }
    GLint count = 0;
    gl->GetProgramiv(program->name, GL_ACTIVE_UNIFORMS, &count);
    for (GLuint i = 0; i < (GLuint)count; i++) {
        char name[LONGEST_NAME] = "";
        GLint length = 0;
        GLenum type = 0;
        gl->GetActiveUniform(program->name, i, sizeof name, NULL, &length, &type, name);
        GLint location = gl->GetUniformLocation(program->name, name);
        bool scene = mote_gl_remove_scene_prefix(name);
        if (strncmp(name, "mote_", strlen("mote_")) == 0 || strncmp(name, "gl_", 3) == 0) {
            continue;
        }
        bool member = strchr(name, '.') != NULL;
        name[strcspn(name, "[")] = '\0'; // an array is listed as its first element
        const char *fault =
            scene && member ? "is in a struct, and so cannot be set"
                            : mote_gl_add_parameter(scene ? &program->scene : &program->material,
                                                    name, location, type, length);
        if (fault) {
            char log[MOTE_GL_LOG_BYTES];
            snprintf(log, sizeof log, "error: uniform `%s' %s", name, fault);
            return explain(program, log, file_to_blame(hooks, scene ? "mote_scene" : ""), NULL,
                           NULL);
        }
    }
    return MOTE_OK;
}

static mote_result build(const mote_gl_cache *cache, mote_gl_program *program,
                         const mote_gl_hooks *hooks, mote_error *error) {
    const GladGLContext *gl = &cache->api->gl;
    program->name = gl->CreateProgram();
    if (!program->name) {
        return mote_fail(error, MOTE_ERROR_GL, "OpenGL could not make a program");
    }
    mote_gl_label(cache->api, GL_PROGRAM, program->name,
                  mote_gl_hook_file(hooks, GL_FRAGMENT_SHADER));
    mote_result result = attach(cache, program, GL_VERTEX_SHADER, hooks, error);
    if (result == MOTE_OK) {
        result = attach(cache, program, GL_FRAGMENT_SHADER, hooks, error);
    }
    if (result == MOTE_OK) {
        result = link(gl, program, hooks, error);
    }
    if (result == MOTE_ERROR_SHADER) {
        mote_gl_explain_whole_shader(hooks->scene.source, hooks->scene.name,
                                     "vec4 mote_scene(mote_surface s)", program->log,
                                     sizeof program->log);
        mote_gl_explain_whole_shader(
            hooks->fragment.source, mote_gl_hook_file(hooks, GL_FRAGMENT_SHADER),
            "vec4 mote_fragment(mote_particle p)", program->log, sizeof program->log);
        mote_gl_explain_whole_shader(
            hooks->vertex.source, mote_gl_hook_file(hooks, GL_VERTEX_SHADER),
            "void mote_vertex(inout mote_particle p)", program->log, sizeof program->log);
    }
    return result == MOTE_OK ? find_uniforms(gl, program, hooks) : result;
}

static uint64_t key_of(uint64_t hooks, mote_gl_variant variant) {
    const uint32_t parts[] = {variant.features, variant.streams, variant.overflow, variant.look,
                              variant.fit == MOTE_GL_GENERAL};
    return mote_hash_bytes(hooks, parts, sizeof parts);
}

static const mote_gl_program *find(mote_gl_cache *cache, uint64_t key, const mote_gl_hooks *hooks,
                                   mote_gl_variant variant, mote_error *error) {
    if (variant.fit == MOTE_GL_GENERAL) {
        variant = mote_gl_generalise(cache->api, variant);
    }
    mote_gl_program *program = mote_gl_cache_find(cache, key_of(key, variant));
    if (!program && variant.fit == MOTE_GL_ANY_FIT && !(variant.features & MOTE_GL_SPRITES)) {
        program = mote_gl_cache_find(cache, key_of(key, mote_gl_generalise(cache->api, variant)));
    }
    if (program) {
        return program;
    }
    program = mote_gl_cache_add(cache, key_of(key, variant), sizeof *program, 1, error);
    if (!program) {
        return NULL;
    }
    program->variant = variant;
    mote_result result = build(cache, program, hooks, error);
    if (result == MOTE_OK) {
        return program;
    }
    if (result == MOTE_ERROR_SHADER &&
        (hooks->vertex.source || hooks->fragment.source || hooks->scene.source)) {
        delete_program(cache->api, &program->entry);
        program->name = 0;
        return program;
    }
    // The fault is the driver's, and may pass, so the next frame tries again.
    if (result == MOTE_ERROR_SHADER) {
        mote_fail(error, MOTE_ERROR_GL, "OpenGL refused mote's own shader: %s", program->log);
    }
    mote_gl_cache_remove(cache, &program->entry);
    return NULL;
}

const mote_gl_program *mote_gl_find_program(mote_gl_cache *cache, uint64_t key,
                                            const mote_gl_hooks *hooks, mote_gl_variant variant,
                                            mote_error *error) {
    const mote_gl_program *program = find(cache, key, hooks, variant, error);
    // A buffer texture needs GLSL ES 3.20, which reserves names that a hook may use, as `shared`.
    if (program && !program->name && cache->api->es && variant.features & MOTE_GL_FETCH) {
        return find(cache, key, hooks, mote_gl_without_fetch(cache->api, variant), error);
    }
    return program;
}
