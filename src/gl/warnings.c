#include "gl/warnings.h"

#include "base/error.h"
#include "effect/include.h"
#include "gl/glsl_text.h"

#include <stdio.h>

static const char *name_of(const mote_material_def *def) {
    return def->name ? def->name : "(unnamed)";
}

// `uniform` is NULL for a texture. A compiler may shorten an array, so its length is not checked.
static bool fits(const mote_gl_parameter *parameter, const mote_uniform *uniform,
                 bool host_texture) {
    const mote_gl_type *type = parameter->type;
    if (!uniform || type->numbers == 0) {
        return !uniform && (host_texture ? type->numbers == 0 : type->id == GL_SAMPLER_2D);
    }
    if (uniform->type == MOTE_UNIFORM_COLOR && type->numbers == 3) {
        return true;
    }
    return parameter->length > 1 || uniform->data ? uniform->count % type->numbers == 0
                                                  : uniform->count == type->numbers;
}

// `index` counts through the material's uniforms, and then its textures.
static void check_name(const mote_log *log, const mote_material_data *material,
                       const mote_gl_parameters *declared, int index) {
    static const char *const short_types[] = {"sampler2D", "float", "vec2", "vec3", "vec4"};
    const mote_material_def *def = &material->def;
    const mote_uniform *uniform = index < def->uniform_count ? &def->uniforms[index] : NULL;
    const mote_texture *texture = uniform ? NULL : &def->textures[index - def->uniform_count];
    const char *name = uniform ? uniform->name : texture->name;
    const char *kind = uniform ? "uniform" : "texture";
    uint64_t key = mote_gl_name_key(name);
    const mote_gl_parameter *found =
        mote_gl_find_parameter(declared->values, declared->value_count, key);
    found =
        found ? found : mote_gl_find_parameter(declared->samplers, declared->sampler_count, key);
    if (found && !fits(found, uniform, texture && texture->gl_texture)) {
        int count = uniform ? uniform->count : 0;
        char list[32];
        (void)snprintf(list, sizeof list, "list of %d", count);
        mote_log_write(log, MOTE_LOG_WARNING,
                       "material \"%s\" sets the %s \"%s\" as a %s, but its shader declares a %s",
                       name_of(def), kind, name, count <= 4 ? short_types[count] : list,
                       found->type->name);
    } else if (!found && !(def->normal_map && strcmp(def->normal_map, name) == 0) &&
               !mote_gl_find_word(material->vertex.source, name).text &&
               !mote_gl_find_word(material->fragment.source, name).text) {
        mote_log_write(log, MOTE_LOG_WARNING,
                       "material \"%s\" sets the %s \"%s\", which is in neither of its shaders",
                       name_of(def), kind, name);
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
static void check_initialisers(const mote_log *log, const mote_material_data *material,
                               GLenum stage) {
    const mote_material_def *def = &material->def;
    const mote_gl_hooks hooks = {.vertex = material->vertex, .fragment = material->fragment};
    const char *source = stage == GL_VERTEX_SHADER ? hooks.vertex.source : hooks.fragment.source;
    mote_gl_scanner scanner = {.at = source};
    for (mote_gl_token name = mote_gl_next_initialised_uniform(&scanner); name.text;
         name = mote_gl_next_initialised_uniform(&scanner)) {
        mote_source_line at = mote_locate_line(source, mote_gl_hook_file(&hooks, stage), name.line);
        mote_log_write(log, MOTE_LOG_WARNING,
                       "%.*s:%ld: the initialiser of uniform \"%.*s\" is ignored, and OpenGL ES "
                       "forbids it; %s material \"%s\"",
                       at.file_length, at.file, at.line, name.length, name.text,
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
                              const mote_material_data *material,
                              const mote_gl_parameters *declared, bool repeat, mote_error *error) {
    const mote_material_def *def = &material->def;
    bool has_hooks = mote_material_has_hooks(def);
    int name_count = declared ? def->uniform_count + def->texture_count : 0;
    if (!has_hooks && name_count == 0) {
        return true;
    }
    uint64_t material_key = mote_gl_key(material->shader_key, mote_gl_name_key(def->name));
    bool is_new = false;
    if (has_hooks && !record(history, material_key, &is_new, error)) {
        return false;
    }
    if (is_new || repeat) {
        check_initialisers(log, material, GL_VERTEX_SHADER);
        check_initialisers(log, material, GL_FRAGMENT_SHADER);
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
            check_name(log, material, declared, i);
        }
    }
    return true;
}
