#include "gl/scene_text.h"

#include "effect/material.h"
#include "gl/glsl_text.h"

#include <stdlib.h>

static bool is_word(mote_gl_token token) {
    return token.text && strchr(MOTE_IDENTIFIER_CHARACTERS, *token.text);
}

static bool is_one_of(mote_gl_token token, const char *characters) {
    return token.text && strchr(characters, *token.text);
}

// Whether the word after this token is a variable's, function's or struct's name, and not a type.
static bool comes_before_name(mote_gl_token token) {
    static const char *const qualifiers[] = {"uniform", "const", "lowp", "mediump", "highp"};
    for (int i = 0; i < MOTE_COUNT_OF(qualifiers); i++) {
        if (mote_gl_token_is(token, qualifiers[i])) {
            return false;
        }
    }
    return is_word(token) || is_one_of(token, ",]}");
}

static int compare_tokens(const void *first, const void *second) {
    const mote_gl_token *a = first;
    const mote_gl_token *b = second;
    return a->length != b->length ? a->length - b->length
                                  : memcmp(a->text, b->text, (size_t)a->length);
}

// Lists the names that are declared outside all brackets, sorted.
static bool find_globals(const char *source, mote_array *names, const mote_allocator *allocator) {
    mote_gl_scanner scanner = {.at = source};
    mote_gl_token before = {0};
    mote_gl_token name = {0};
    int depth = 0;
    for (mote_gl_token next; (next = mote_gl_next_token(&scanner)).text != NULL;) {
        if (scanner.in_directive) {
            continue;
        }
        // After a function's body, a word before [ is the next one's return type.
        if (depth == 0 && is_word(name) && comes_before_name(before) &&
            is_one_of(next, is_one_of(before, "}") ? ";," : "([{=,;") &&
            !mote_gl_token_is(name, "main") && strncmp(name.text, "mote_", strlen("mote_")) != 0) {
            mote_gl_token *added = mote_array_push(names, allocator, sizeof *added);
            if (!added) {
                return false;
            }
            *added = name;
        }
        depth += is_one_of(next, "([{") - is_one_of(next, ")]}");
        before = name;
        name = next;
    }
    if (names->count > 0) {
        qsort(names->items, names->count, sizeof name, compare_tokens);
    }
    return true;
}

static bool add_text(mote_array *text, const mote_allocator *allocator, const char *more,
                     size_t length) {
    if (!mote_array_reserve(text, allocator, text->count + length + 1, 1)) {
        return false;
    }
    memcpy((char *)text->items + text->count, more, length);
    text->count += length;
    ((char *)text->items)[text->count] = '\0';
    return true;
}

// A struct's members keep their names, where they are declared and after a dot.
static bool add_renamed(const char *source, const mote_array *names, mote_array *text,
                        const mote_allocator *allocator) {
    mote_gl_scanner scanner = {.at = source};
    mote_gl_token before = {0};
    bool in_struct = false;
    bool fits = true;
    for (mote_gl_token token; fits && (token = mote_gl_next_token(&scanner)).text != NULL;
         before = token) {
        in_struct = mote_gl_token_is(token, "struct") || (in_struct && !is_one_of(token, "}"));
        bool member = is_one_of(before, ".") || (in_struct && !mote_gl_token_is(before, "struct") &&
                                                 comes_before_name(before));
        if (!member && names->count > 0 &&
            bsearch(&token, names->items, names->count, sizeof token, compare_tokens)) {
            fits = add_text(text, allocator, source, (size_t)(token.text - source)) &&
                   add_text(text, allocator, MOTE_GL_SCENE_PREFIX, strlen(MOTE_GL_SCENE_PREFIX));
            source = token.text;
        }
    }
    return fits && add_text(text, allocator, source, strlen(source));
}

static bool end_macros(const char *source, mote_array *text, const mote_allocator *allocator) {
    static const char undefine[] = "\n#undef ";
    mote_gl_scanner scanner = {.at = source};
    bool fits = true;
    for (mote_gl_token token; fits && (token = mote_gl_next_token(&scanner)).text != NULL;) {
        if (mote_gl_token_is(token, "#define") ||
            (mote_gl_token_is(token, "#") &&
             mote_gl_token_is(mote_gl_next_token(&scanner), "define"))) {
            mote_gl_token name = mote_gl_next_token(&scanner);
            fits = !is_word(name) || (add_text(text, allocator, undefine, strlen(undefine)) &&
                                      add_text(text, allocator, name.text, (size_t)name.length));
        }
    }
    return fits;
}

bool mote_gl_isolate_scene(const char *source, mote_array *text, const mote_allocator *allocator) {
    mote_array names = {0};
    bool done = find_globals(source, &names, allocator) &&
                add_renamed(source, &names, text, allocator) && end_macros(source, text, allocator);
    mote_array_release(&names, allocator);
    return done;
}

bool mote_gl_remove_scene_prefix(char *text) {
    const size_t length = strlen(MOTE_GL_SCENE_PREFIX);
    bool found = false;
    for (char *at = text; (at = strstr(at, MOTE_GL_SCENE_PREFIX)) != NULL; found = true) {
        memmove(at, at + length, strlen(at + length) + 1);
    }
    return found;
}
