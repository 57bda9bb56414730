#include "gl/advice.h"

#include "base/error.h"
#include "gl/renderer.h"

#include <stdio.h>
#include <string.h>

static const char word_letters[] = MOTE_IDENTIFIER_CHARACTERS "#";

// The first place, outside comments, where `word` stands whole; or NULL. `source` may be NULL.
static const char *find_word(const char *source, const char *word) {
    for (const char *at = source; at && *at;) {
        size_t length = strspn(at, word_letters);
        if (length == strlen(word) && strncmp(at, word, length) == 0) {
            return at;
        }
        if (strncmp(at, "//", 2) == 0) {
            at += strcspn(at, "\r\n");
        } else if (strncmp(at, "/*", 2) == 0) {
            at = strstr(at + 2, "*/");
            at = at ? at + 2 : NULL;
        } else {
            at += length > 0 ? length : 1;
        }
    }
    return NULL;
}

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

static void check_name(const mote_log *log, const mote_material_def *def,
                       const mote_gl_program *program, const char *name, int floats) {
    const char *material = def->name ? def->name : "(unnamed)";
    const char *kind = floats > 0 ? "uniform" : "texture";
    int declared = floats_of(program->values, program->value_count, mote_gl_name_key(name));
    if (declared < 0) {
        declared = floats_of(program->samplers, program->sampler_count, mote_gl_name_key(name));
    }
    if (declared >= 0 && declared != floats) {
        mote_log_write(log, MOTE_LOG_WARNING,
                       "material \"%s\" sets the %s \"%s\" as a %s, but its shader declares a %s",
                       material, kind, name, type_names[floats], type_names[declared]);
    } else if (declared < 0 && !find_word(def->vertex.source, name) &&
               !find_word(def->fragment.source, name)) {
        mote_log_write(log, MOTE_LOG_WARNING,
                       "material \"%s\" sets the %s \"%s\", which is in neither of its shaders",
                       material, kind, name);
    }
}

bool mote_gl_check_names(mote_gl *renderer, const mote_material_data *material,
                         const mote_gl_program *program, bool again, mote_error *error) {
    const mote_material_def *def = &material->def;
    for (int i = 0; i < def->uniform_count + def->texture_count; i++) {
        bool value = i < def->uniform_count;
        const char *name =
            value ? def->uniforms[i].name : def->textures[i - def->uniform_count].name;
        int floats = value ? def->uniforms[i].count : 0;
        uint64_t key = mote_gl_key(mote_gl_key(material->shader_key, mote_gl_name_key(def->name)),
                                   mote_gl_key(mote_gl_name_key(name), (uint64_t)floats));
        bool seen = mote_gl_cache_find(&renderer->history, key) != NULL;
        size_t size = sizeof(mote_gl_entry);
        if (!seen && !mote_gl_cache_add(&renderer->history, key, size, size, error)) {
            return false;
        }
        if (!seen || again) {
            check_name(&renderer->def.log, def, program, name, floats);
        }
    }
    return true;
}

static int line_of(const char *source, const char *place) {
    int line = 1;
    for (const char *at = source; at < place; at++) {
        line += *at == '\n' || (*at == '\r' && at[1] != '\n');
    }
    return line;
}

void mote_gl_advise_on_hook(const char *source, const char *file, const char *function, char *log,
                            size_t capacity) {
    const char *version = find_word(source, "#version");
    const char *entry = find_word(source, "main");
    if (version) {
        snprintf(log, capacity, "%s:%d: error: remove the #version line; mote writes its own", file,
                 line_of(source, version));
    } else if (entry && entry[strlen("main") + strspn(entry + strlen("main"), " \t")] == '(') {
        snprintf(log, capacity, "%s:%d: error: mote has its own main(); define %s instead", file,
                 line_of(source, entry), function);
    }
}
