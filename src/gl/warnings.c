#include "gl/warnings.h"

#include "base/error.h"
#include "gl/glsl_text.h"

// By the number of floats.
static const GLenum types[] = {GL_SAMPLER_2D, GL_FLOAT, GL_FLOAT_VEC2, GL_FLOAT_VEC3,
                               GL_FLOAT_VEC4};
static const char *const type_names[] = {"sampler2D", "float", "vec2", "vec3", "vec4"};

// The floats in the parameter of this name, which is 0 for a sampler, or else -1.
static int floats_of(const mote_gl_parameter *parameters, int count, uint64_t name) {
    for (int i = 0; i < count; i++) {
        for (int floats = 0; floats < MOTE_COUNT_OF(types); floats++) {
            if (parameters[i].name == name && parameters[i].type == types[floats]) {
                return floats;
            }
        }
    }
    return -1;
}

static const char *name_of(const mote_material_def *def) {
    return def->name ? def->name : "(unnamed)";
}

static void check_name(const mote_log *log, const mote_material_def *def,
                       const mote_gl_program *program, const char *name, int floats) {
    const char *material = name_of(def);
    const char *kind = floats > 0 ? "uniform" : "texture";
    int declared = floats_of(program->values, program->value_count, mote_gl_name_key(name));
    if (declared < 0) {
        declared = floats_of(program->samplers, program->sampler_count, mote_gl_name_key(name));
    }
    if (declared >= 0 && declared != floats) {
        mote_log_write(log, MOTE_LOG_WARNING,
                       "material \"%s\" sets the %s \"%s\" as a %s, but its shader declares a %s",
                       material, kind, name, type_names[floats], type_names[declared]);
    } else if (declared < 0 && !mote_gl_find_word(def->vertex.source, name).text &&
               !mote_gl_find_word(def->fragment.source, name).text) {
        mote_log_write(log, MOTE_LOG_WARNING,
                       "material \"%s\" sets the %s \"%s\", which is in neither of its shaders",
                       material, kind, name);
    }
}

static bool sets_uniform(const mote_material_def *def, mote_gl_token name) {
    for (int i = 0; i < def->uniform_count; i++) {
        if (mote_gl_token_is(name, def->uniforms[i].name)) {
            return true;
        }
    }
    return false;
}

// Materials share programs, so every draw sets every uniform, to 0 where the material has no value.
static void check_initialisers(const mote_log *log, const mote_material_def *def, GLenum stage) {
    const mote_gl_hooks hooks = {def->vertex, def->fragment};
    mote_gl_scanner scanner = {.at = stage == GL_VERTEX_SHADER ? def->vertex.source
                                                               : def->fragment.source};
    for (mote_gl_token name = mote_gl_next_initialised_uniform(&scanner); name.text;
         name = mote_gl_next_initialised_uniform(&scanner)) {
        mote_log_write(log, MOTE_LOG_WARNING,
                       "%s:%d: the initialiser of uniform \"%.*s\" is ignored, and OpenGL ES "
                       "forbids it; %s material \"%s\"",
                       mote_gl_hook_file(&hooks, stage), name.line, name.length, name.text,
                       sets_uniform(def, name) ? "remove it, as the value comes from"
                                               : "the uniform is 0 until you move the value to",
                       name_of(def));
    }
}

// Sets `is_new` to whether `history` lacked the key, and adds it. False if there is no memory.
static bool record(mote_gl_cache *history, uint64_t key, bool *is_new, mote_error *error) {
    size_t size = sizeof(mote_gl_entry);
    *is_new = !mote_gl_cache_find(history, key);
    return !*is_new || mote_gl_cache_add(history, key, size, size, error);
}

bool mote_gl_warn_of_material(const mote_log *log, mote_gl_cache *history,
                              const mote_material_data *material, const mote_gl_program *program,
                              bool repeat, mote_error *error) {
    const mote_material_def *def = &material->def;
    bool has_hooks = mote_material_has_hooks(def);
    int name_count = program ? def->uniform_count + def->texture_count : 0;
    if (!has_hooks && name_count == 0) {
        return true;
    }
    uint64_t material_key = mote_gl_key(material->shader_key, mote_gl_name_key(def->name));
    bool is_new = false;
    if (has_hooks && !record(history, material_key, &is_new, error)) {
        return false;
    }
    if (is_new || repeat) {
        check_initialisers(log, def, GL_VERTEX_SHADER);
        check_initialisers(log, def, GL_FRAGMENT_SHADER);
    }
    for (int i = 0; i < name_count; i++) {
        bool value = i < def->uniform_count;
        const char *name =
            value ? def->uniforms[i].name : def->textures[i - def->uniform_count].name;
        int floats = value ? def->uniforms[i].count : 0;
        uint64_t setting = mote_gl_key(mote_gl_name_key(name), (uint64_t)floats);
        if (!record(history, mote_gl_key(material_key, setting), &is_new, error)) {
            return false;
        }
        if (is_new || repeat) {
            check_name(log, def, program, name, floats);
        }
    }
    return true;
}
