#include "file/print.h"

#include "file/number.h"

#include <stdio.h>
#include <string.h>

enum { LINE_WIDTH = 100, MOST_ON_OWN_LINES = 12 };

typedef struct printer {
    mote_array *text;
    const mote_allocator *allocator;
    size_t line_start;
    bool failed;
} printer;

static void put(printer *out, const char *chars) {
    size_t length = strlen(chars);
    mote_array *text = out->text;
    if (out->failed || !mote_array_reserve(text, out->allocator, text->count + length + 1, 1)) {
        out->failed = true;
        return;
    }
    memcpy((char *)text->items + text->count, chars, length + 1);
    text->count += length;
}

static void start_line(printer *out, int depth) {
    put(out, "\n");
    out->line_start = out->text->count;
    for (int i = 0; i < depth; i++) {
        put(out, "  ");
    }
}

// With room for a comma after it.
static bool line_fits(const printer *out) {
    return out->text->count - out->line_start < LINE_WIDTH;
}

static void put_string(printer *out, const char *chars) {
    put(out, "\"");
    for (; *chars; chars++) {
        char piece[8] = {'\\', *chars};
        if ((unsigned char)*chars < ' ') {
            (void)snprintf(piece, sizeof piece, "\\u%04x", (unsigned char)*chars);
        }
        put(out, piece[1] != *chars || *chars == '"' || *chars == '\\' ? piece : piece + 1);
    }
    put(out, "\"");
}

static void put_scalar(printer *out, const json_t *json) {
    if (json_is_string(json)) {
        put_string(out, json_string_value(json));
    } else if (json_is_number(json)) {
        put(out, mote_number_text(json_number_value(json)).chars);
    } else if (json_is_boolean(json)) {
        put(out, json_is_true(json) ? "true" : "false");
    } else {
        put(out, "null");
    }
}

static void put_value(printer *out, json_t *json, int depth, bool on_one_line);

// On one line, this gives up as soon as the line is too long.
static void put_container(printer *out, json_t *json, int depth, bool on_one_line) {
    size_t count = json_array_size(json) + json_object_size(json);
    void *member = json_object_iter(json);
    put(out, json_is_array(json) ? "[" : "{");
    for (size_t i = 0; i < count && (!on_one_line || line_fits(out)); i++) {
        put(out, i > 0 ? "," : "");
        if (on_one_line) {
            put(out, i > 0 ? " " : "");
        } else {
            start_line(out, depth + 1);
        }
        if (member) {
            put_string(out, json_object_iter_key(member));
            put(out, ": ");
        }
        put_value(out, member ? json_object_iter_value(member) : json_array_get(json, i), depth + 1,
                  on_one_line);
        member = json_object_iter_next(json, member);
    }
    if (!on_one_line && count > 0) {
        start_line(out, depth);
    }
    put(out, json_is_array(json) ? "]" : "}");
}

// A long list of vectors, such as a mesh's, has as many on each line as fit.
static void put_rows(printer *out, json_t *json, int depth) {
    put(out, "[");
    for (size_t i = 0; i < json_array_size(json); i++) {
        put(out, i > 0 ? "," : "");
        const size_t start = out->text->count;
        put(out, " ");
        put_value(out, json_array_get(json, i), depth + 1, true);
        if (i == 0 || !line_fits(out)) {
            out->text->count = start;
            start_line(out, depth + 1);
            put_value(out, json_array_get(json, i), depth + 1, false);
        }
    }
    start_line(out, depth);
    put(out, "]");
}

static void put_value(printer *out, json_t *json, int depth, bool on_one_line) {
    if (!json_is_array(json) && !json_is_object(json)) {
        put_scalar(out, json);
        return;
    }
    size_t start = out->text->count;
    put_container(out, json, depth, true);
    // The root and its own members are a file's outline.
    if (!on_one_line && (depth < 2 || !line_fits(out))) {
        out->text->count = start;
        if (json_array_size(json) > MOST_ON_OWN_LINES && json_is_array(json_array_get(json, 0))) {
            put_rows(out, json, depth);
        } else {
            put_container(out, json, depth, false);
        }
    }
}

bool mote_json_print(json_t *json, mote_array *text, const mote_allocator *allocator) {
    printer out = {.text = text, .allocator = allocator, .line_start = text->count};
    put_value(&out, json, 0, false);
    put(&out, "\n");
    return !out.failed;
}
