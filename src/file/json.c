#include "file/json.h"

#include "file/path.h"

#include <stdlib.h>
#include <string.h>

#define SPACE " \t\n"

enum {
    LONGEST_QUOTED = 100,       // bytes of a string in a warning
    MOST_ESCAPED_STRINGS = 1024 // a missing file past these gets a warning without the hint
};

static int line_at(const char *text, const char *place) {
    int line = 1;
    for (; text < place; text++) {
        line += *text == '\n';
    }
    return line;
}

// The length of the comment or no-break space at `at`, or 0. An unclosed comment is not one.
static size_t ignorable_length(const char *at) {
    if (at[0] == '/' && at[1] == '/') {
        return strcspn(at, "\n");
    }
    if (at[0] == '/' && at[1] == '*') {
        // Not strstr(), which under the sanitizers measures all the rest of the text each time.
        for (size_t i = 2; at[i]; i++) {
            if (at[i] == '*' && at[i + 1] == '/') {
                return i + 2;
            }
        }
    }
    return at[0] == '\xC2' && at[1] == '\xA0' ? 2 : 0;
}

bool mote_json_recognise(const mote_text *text) {
    const char *at = text->chars;
    for (size_t skipped = 1; skipped > 0; at += skipped) {
        at += strspn(at, SPACE);
        skipped = ignorable_length(at);
    }
    return *at == '{' || *at == '[';
}

// ---- Making it strict ----

static bool is_escape(const char *after_backslash) {
    if (*after_backslash == 'u') {
        return strspn(after_backslash + 1, "0123456789abcdefABCDEF") >= 4;
    }
    return *after_backslash && strchr("\"\\/bfnrt", *after_backslash);
}

static char *closing_quote_or_end(char *at) {
    for (at++; *at && *at != '"'; at++) {
        at += *at == '\\' && is_escape(at + 1);
    }
    return at;
}

// Records what the string from `start` to `end` parses to, and the \u escape at `escape` in it.
static mote_result note_escape(mote_document *document, const char *start, const char *end,
                               const char *escape) {
    if (document->escaped_strings.count == MOST_ESCAPED_STRINGS || end - start > MOTE_PATH_BYTES) {
        return MOTE_OK;
    }
    json_t *string = json_loadb(start, (size_t)(end - start) + 1, JSON_DECODE_ANY, NULL);
    if (!string) {
        return MOTE_OK; // parsing the whole file reports why
    }
    const char *value =
        mote_document_copy_text(document, json_string_value(string), json_string_length(string));
    json_decref(string);
    mote_escaped_string *noted =
        value ? mote_array_push(&document->escaped_strings, document->allocator, sizeof *noted)
              : NULL;
    if (!noted) {
        return mote_document_out_of_memory(document);
    }
    *noted = (mote_escaped_string){.value = value};
    memcpy(noted->escape, escape, sizeof noted->escape - 1);
    return MOTE_OK;
}

// A backslash that escapes nothing is assumed to be part of a Windows path, and becomes a slash.
// `start` and `end` are the string's quotes.
static mote_result repair_string(mote_document *document, char *start, const char *end, int line) {
    const char *unicode_escape = NULL;
    bool warned = false;
    for (char *at = start; at < end; at++) {
        if (*at == '\\' && is_escape(at + 1)) {
            unicode_escape = !unicode_escape && at[1] == 'u' ? at : unicode_escape;
            at++;
        } else if (*at == '\\') {
            if (!warned) {
                int shown = end - start <= LONGEST_QUOTED ? (int)(end - start) - 1 : LONGEST_QUOTED;
                mote_document_warn(document, line, "\"%.*s\": " MOTE_LONE_BACKSLASH_WARNING, shown,
                                   start + 1);
            }
            warned = true;
            *at = '/';
        }
    }
    return unicode_escape ? note_escape(document, start, end, unicode_escape) : MOTE_OK;
}

static char *blank_out(char *at, size_t length) {
    for (size_t i = 0; i < length; i++) {
        at[i] = at[i] == '\n' ? '\n' : ' ';
    }
    return at + length - 1;
}

typedef struct scan_state {
    int depth;
    int values;
    char previous; // the last character that was not space
    char *comma;   // that character, if it is a comma after a value
    int line;      // that `line_counted_to` is on
    const char *line_counted_to;
} scan_state;

static void take_token(scan_state *seen, char *at) {
    bool opens = *at == '{' || *at == '[';
    bool closes = *at == '}' || *at == ']';
    if (closes && seen->comma) {
        *seen->comma = ' ';
    }
    seen->depth += (int)opens - (int)closes;
    seen->values += opens || *at == ',';
    seen->comma = *at == ',' && !strchr("{[,", seen->previous) ? at : NULL;
    seen->previous = *at;
}

// Moves `*at` from a string's opening quote to its last character.
static mote_result take_string(mote_document *document, scan_state *seen, char **at) {
    char *start = *at;
    char *end = closing_quote_or_end(start);
    *at = *end ? end : end - 1;
    if (seen->depth == 0 || !*end) {
        return MOTE_OK; // it is outside the root, or cut off
    }
    seen->line += line_at(seen->line_counted_to, start) - 1;
    seen->line_counted_to = start;
    return repair_string(document, start, end, seen->line);
}

// The limits are checked here, before Jansson takes memory for each value.
static mote_result make_strict(mote_document *document, char *text) {
    scan_state seen = {.previous = ',', .line = 1, .line_counted_to = text};
    document->escaped_strings.count = 0;
    for (char *at = text; *at; at++) {
        size_t ignorable = ignorable_length(at);
        if (ignorable > 0) {
            at = blank_out(at, ignorable);
        } else if (at[0] == '/' && at[1] == '*') {
            return seen.depth == 0 && seen.values > 0
                       ? MOTE_OK
                       : mote_document_fail(document, MOTE_ERROR_FORMAT, line_at(text, at),
                                            "this comment is never closed");
        } else if (*at != ' ' && *at != '\t' && *at != '\n') {
            take_token(&seen, at);
            if (*at == '"' && take_string(document, &seen, &at) != MOTE_OK) {
                return MOTE_ERROR_MEMORY;
            }
        }
        if (seen.depth > MOTE_MAX_FILE_NESTING) {
            return mote_document_fail(document, MOTE_ERROR_LIMIT, line_at(text, at),
                                      "nested more than %d deep", MOTE_MAX_FILE_NESTING);
        }
        if (seen.values > MOTE_MAX_FILE_VALUES) {
            return mote_document_fail(document, MOTE_ERROR_LIMIT, 0, "more than %d JSON values",
                                      MOTE_MAX_FILE_VALUES);
        }
    }
    return MOTE_OK;
}

mote_result mote_json_parse(mote_document *document, mote_text *text,
                            mote_json_strictness strictness, json_t **root) {
    *root = NULL;
    mote_result result = make_strict(document, text->chars);
    if (result != MOTE_OK) {
        return result;
    }
    size_t flags = strictness == MOTE_JSON_STRICT ? JSON_REJECT_DUPLICATES : JSON_DISABLE_EOF_CHECK;
    json_error_t parse_error = {0};
    *root = json_loadb(text->chars, text->length, flags | JSON_DECODE_INT_AS_REAL, &parse_error);
    if (*root) {
        return MOTE_OK;
    }
    // Jansson gives no message for most of its failures to allocate.
    if (!parse_error.text[0] || json_error_code(&parse_error) == json_error_out_of_memory) {
        return mote_document_out_of_memory(document);
    }
    if (json_error_code(&parse_error) == json_error_null_character) {
        return mote_document_fail(document, MOTE_ERROR_FORMAT, parse_error.line,
                                  "text cannot have a \\u0000 in it");
    }
    if (strncmp(parse_error.text, "invalid Unicode", 15) == 0) { // half of a surrogate pair
        return mote_document_fail(document, MOTE_ERROR_FORMAT, parse_error.line,
                                  "%s; if that backslash is part of a path, write / instead",
                                  parse_error.text);
    }
    bool cut_off = json_error_code(&parse_error) == json_error_premature_end_of_input;
    return mote_document_fail(document, MOTE_ERROR_FORMAT, parse_error.line, "%s%s",
                              cut_off ? "the file is cut off: " : "", parse_error.text);
}

json_t *mote_json_member(const json_t *object, const char *name) {
    json_t *member = json_object_get(object, name);
    json_t *walked = (json_t *)object; // Jansson's iterators take no const
    for (void *at = json_object_iter(walked); at && !member;
         at = json_object_iter_next(walked, at)) {
        member = mote_same_name(json_object_iter_key(at), name) ? json_object_iter_value(at) : NULL;
    }
    return member;
}

// ---- Finding a value's line, which Jansson does not keep ----

static const char *skip_space(const char *at) {
    return at + strspn(at, SPACE);
}

static const char *closing_quote(const char *at) {
    for (at++; *at != '"'; at++) {
        at += *at == '\\';
    }
    return at;
}

// From one item of an array or object to the next, or NULL after the last.
static const char *next_item(const char *at) {
    for (int depth = 0; depth >= 0; at++) {
        if (*at == '"') {
            at = closing_quote(at);
        } else if (*at == ',' && depth == 0) {
            return skip_space(at + 1);
        }
        depth += (int)(*at == '{' || *at == '[') - (int)(*at == '}' || *at == ']');
    }
    return NULL;
}

// Each of the next two finds the item that `*path` starts with, and takes it off the path.

static const char *find_element(const char *array, const char **path) {
    char *end = NULL;
    long index = strtol(*path + 1, &end, 10);
    const char *item = skip_space(array + 1);
    for (; item && index > 0; index--) {
        item = next_item(item);
    }
    *path = end + (*end == ']');
    return item;
}

static const char *find_member(const char *object, const char **path) {
    const char *name = *path + (**path == '.');
    for (const char *key = skip_space(object + 1); key && *key == '"'; key = next_item(key)) {
        size_t length = (size_t)(closing_quote(key) - key - 1);
        if (mote_starts_with(name, key + 1, length) && strchr(".[: ", name[length])) {
            *path = name + length;
            return key;
        }
    }
    return NULL;
}

int mote_json_locate(const char *text, const char *path) {
    const char *found = NULL;
    const char *value = skip_space(text);
    while (*value == '{' || (*value == '[' && *path == '[')) {
        bool in_object = *value == '{';
        const char *item = in_object ? find_member(value, &path) : find_element(value, &path);
        if (!item) {
            break;
        }
        found = item;
        value = in_object ? skip_space(skip_space(closing_quote(item) + 1) + 1) : item;
    }
    return found ? line_at(text, found) : 0;
}
