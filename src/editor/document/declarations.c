#include "editor/document/declarations.h"

#include "editor/document/memory.h"
#include "file/text.h"
#include "gl/glsl_text.h"

// False for an unknown type.
static bool read_type(mote_gl_token token, editor_declaration *declared) {
    static const struct {
        const char *name;
        int numbers;
        bool is_whole;
    } types[] = {{"sampler2D", 0, false}, {"float", 1, false}, {"vec2", 2, false},
                 {"vec3", 3, false},      {"vec4", 4, false},  {"mat2", 4, false},
                 {"mat3", 9, false},      {"mat4", 16, false}, {"int", 1, true},
                 {"uint", 1, true},       {"bool", 1, true},   {"ivec2", 2, true},
                 {"ivec3", 3, true},      {"ivec4", 4, true}};
    for (int i = 0; i < MOTE_COUNT_OF(types); i++) {
        if (mote_gl_token_is(token, types[i].name)) {
            *declared =
                (editor_declaration){.numbers = types[i].numbers, .is_whole = types[i].is_whole};
            return true;
        }
    }
    return false;
}

static void add(editor_declarations *found, editor_declaration declared, mote_gl_token name) {
    EDITOR_PRINT(declared.name, "%.*s", name.length, name.text);
    bool is_new = (size_t)name.length < sizeof declared.name && name.text[0] >= 'A';
    for (int i = 0; i < found->count; i++) {
        is_new = is_new && strcmp(found->items[i].name, declared.name) != 0;
    }
    if (is_new && found->count < MOTE_COUNT_OF(found->items)) {
        found->items[found->count++] = declared;
    }
}

// What follows the word "uniform": `highp vec2 a, b[4];`
static void read_declaration(mote_gl_scanner *scanner, editor_declarations *found) {
    mote_gl_token token = mote_gl_next_token(scanner);
    if (mote_gl_token_is(token, "highp") || mote_gl_token_is(token, "mediump") ||
        mote_gl_token_is(token, "lowp")) {
        token = mote_gl_next_token(scanner);
    }
    editor_declaration type;
    for (bool more = read_type(token, &type); more; more = mote_gl_token_is(token, ",")) {
        const mote_gl_token name = mote_gl_next_token(scanner);
        editor_declaration declared = type;
        token = mote_gl_next_token(scanner);
        if (mote_gl_token_is(token, "[")) {
            token = mote_gl_next_token(scanner);
            const long length = token.text ? strtol(token.text, NULL, 10) : 0;
            declared.numbers *= length > 0 && length <= MOTE_MAX_UNIFORM_NUMBERS ? (int)length : 1;
            mote_gl_next_token(scanner);
            token = mote_gl_next_token(scanner);
        }
        if (name.text && (mote_gl_token_is(token, ",") || mote_gl_token_is(token, ";"))) {
            add(found, declared, name);
        }
    }
}

void editor_find_declarations(const mote_material_def *def, editor_declarations *found) {
    found->count = 0;
    for (int i = -2; i < def->include_count; i++) {
        const mote_shader *shader = i >= 0    ? &def->includes[i]
                                    : i == -1 ? &def->vertex
                                              : &def->fragment;
        mote_gl_scanner scanner = {.at = shader->source};
        for (mote_gl_token token; (token = mote_gl_next_token(&scanner)).text != NULL;) {
            if (mote_gl_token_is(token, "uniform") && !scanner.in_directive) {
                read_declaration(&scanner, found);
            }
        }
    }
}

static bool is_named_like_a_color(const char *name) {
    for (const char *at = name; *at; at++) {
        if (mote_starts_with(at, "colo", 4) || mote_starts_with(at, "tint", 4)) {
            return true;
        }
    }
    return false;
}

mote_uniform editor_unset_uniform(const editor_declaration *declared) {
    static const float zeros[MOTE_MAX_UNIFORM_NUMBERS];
    const int count = declared->numbers;
    const bool is_color = (count == 3 || count == 4) && is_named_like_a_color(declared->name);
    return (mote_uniform){.name = declared->name,
                          .count = count,
                          .type = declared->is_whole ? MOTE_UNIFORM_INT
                                  : is_color         ? MOTE_UNIFORM_COLOR
                                                     : MOTE_UNIFORM_FLOAT,
                          .data = zeros};
}
