#include "gl/glsl_text.h"

#include "effect/include.h"
#include "effect/material.h"

#include <stdio.h>
#include <string.h>

static void advance(mote_gl_scanner *scanner, size_t count) {
    for (; count > 0; count--, scanner->at++) {
        const char *at = scanner->at;
        scanner->line_ends += *at == '\n' || (*at == '\r' && at[1] != '\n');
    }
}

// The length of the comment, line continuation or white space that starts at `at`; else 0.
static size_t blank_length(const char *at) {
    if (strncmp(at, "//", 2) == 0) {
        return strcspn(at, "\r\n");
    }
    if (strncmp(at, "/*", 2) == 0) {
        const char *end = strstr(at + 2, "*/");
        return end ? (size_t)(end + 2 - at) : strlen(at);
    }
    if (at[0] == '\\' && (at[1] == '\r' || at[1] == '\n')) {
        return at[1] == '\r' && at[2] == '\n' ? 3 : 2;
    }
    return *at && strchr(" \t\v\f\r\n", *at) ? 1 : 0;
}

mote_gl_token mote_gl_next_token(mote_gl_scanner *scanner) {
    while (scanner->at && *scanner->at) {
        const char *at = scanner->at;
        size_t length = blank_length(at);
        if (length == 0) {
            length = strspn(at, MOTE_IDENTIFIER_CHARACTERS "#");
            length = length > 0 ? length : 1;
            scanner->in_directive |= *at == '#';
            scanner->at += length;
            return (mote_gl_token){at, (int)length, scanner->line_ends + 1};
        }
        scanner->in_directive &= *at != '\r' && *at != '\n';
        advance(scanner, length);
    }
    return (mote_gl_token){0};
}

bool mote_gl_token_is(mote_gl_token token, const char *word) {
    return token.text && strncmp(token.text, word, (size_t)token.length) == 0 &&
           word[token.length] == '\0';
}

mote_gl_token mote_gl_find_word(const char *source, const char *word) {
    mote_gl_scanner scanner = {.at = source};
    mote_gl_token token = mote_gl_next_token(&scanner);
    while (token.text && !mote_gl_token_is(token, word)) {
        token = mote_gl_next_token(&scanner);
    }
    return token;
}

static mote_gl_token next_code_token(mote_gl_scanner *scanner) {
    mote_gl_token token = mote_gl_next_token(scanner);
    while (token.text && scanner->in_directive) {
        token = mote_gl_next_token(scanner);
    }
    return token;
}

// Reads one variable of a declaration, through its comma or semicolon. Returns its name if it has
// an initialiser: that is the last word outside brackets before the `=`.
static mote_gl_token read_variable(mote_gl_scanner *scanner) {
    mote_gl_token name = {0};
    bool initialised = false;
    int depth = 0;
    mote_gl_token token = next_code_token(scanner);
    for (; token.text && (depth > 0 || !strchr(",;", *token.text));
         token = next_code_token(scanner)) {
        if (strchr("([{", *token.text)) {
            depth++;
        } else if (strchr(")]}", *token.text)) {
            depth--;
        } else if (depth == 0 && *token.text == '=') {
            initialised = true;
        } else if (depth == 0 && !initialised) {
            name = token;
        }
    }
    scanner->in_uniform = mote_gl_token_is(token, ",");
    return initialised ? name : (mote_gl_token){0};
}

mote_gl_token mote_gl_next_initialised_uniform(mote_gl_scanner *scanner) {
    mote_gl_token name = {0};
    while (!name.text && scanner->at && *scanner->at) {
        if (scanner->in_uniform) {
            name = read_variable(scanner);
        } else {
            scanner->in_uniform = mote_gl_token_is(next_code_token(scanner), "uniform");
        }
    }
    return name;
}

void mote_gl_explain_whole_shader(const char *source, const char *file, const char *function,
                                  char *log, size_t capacity) {
    mote_gl_token version = mote_gl_find_word(source, "#version");
    mote_gl_token entry = mote_gl_find_word(source, "main");
    if (version.text) {
        mote_source_line at = mote_locate_line(source, file, version.line);
        snprintf(log, capacity, "%.*s:%ld: error: remove the #version line; mote writes its own",
                 at.file_length, at.file, at.line);
    } else if (entry.text &&
               mote_gl_token_is(
                   mote_gl_next_token(&(mote_gl_scanner){.at = entry.text + entry.length}), "(")) {
        mote_source_line at = mote_locate_line(source, file, entry.line);
        snprintf(log, capacity, "%.*s:%ld: error: mote has its own main(); define %s instead",
                 at.file_length, at.file, at.line, function);
    }
}
