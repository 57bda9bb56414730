// Searches a user's GLSL for mistakes that a compiler accepts, or explains badly.
#ifndef MOTE_GL_GLSL_TEXT_H
#define MOTE_GL_GLSL_TEXT_H

#include <stdbool.h>
#include <stddef.h>

// A word, or one other character. Comments and white space are skipped.
typedef struct mote_gl_token {
    const char *text; // into the source, with no null after it; NULL for no token
    int length;
    int line; // from 1
} mote_gl_token;

// The first token that is `word`. `source` may be NULL.
mote_gl_token mote_gl_find_word(const char *source, const char *word);

bool mote_gl_token_is(mote_gl_token token, const char *word);

// Set `at` to the source, which may be NULL, and zero the rest.
typedef struct mote_gl_scanner {
    const char *at;
    int line_ends;     // passed so far
    bool in_directive; // the latest token is on a preprocessor line
    bool in_uniform;   // and within a uniform's declaration
} mote_gl_scanner;

mote_gl_token mote_gl_next_token(mote_gl_scanner *scanner);

// The name of the next uniform that is declared with an initialiser. Macros are not expanded.
mote_gl_token mote_gl_next_initialised_uniform(mote_gl_scanner *scanner);

// If a hook that failed was written as a whole shader, replaces `log` by what to change.
void mote_gl_explain_whole_shader(const char *source, const char *file, const char *function,
                                  char *log, size_t capacity);

#endif
