#include "base/error.h"
#include "base/file.h"
#include "describe/describe.h"
#include "effect/bindings.h"
#include "file/number.h"

#include <stdio.h>
#include <string.h>

double describe_limit(const mote_field *field, double limit) {
    return field->type == MOTE_FIELD_INT
               ? limit
               : mote_shortest_number((float)limit, mote_field_scale(field));
}

bool describe_is_required(const mote_field *field) {
    return field->flags & MOTE_FIELD_REQUIRED || (mote_field_is_array(field) && field->min > 0);
}

MOTE_PRINTF(2, 3)
static void append(describe_text *text, const char *format, ...) {
    size_t used = strlen(text->chars);
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text->chars + used, sizeof text->chars - used, format, arguments);
    va_end(arguments);
}

// Nearly every field needs particles, so the reference says that once, at its top.
static bool is_worth_stating(const mote_condition *condition) {
    return condition && condition != &mote_needs_particles;
}

describe_text describe_meaning(const mote_field *field) {
    describe_text text = {{0}};
    append(&text, "%s", field->help);
    int stated = 0;
    for (int i = 0; i < MOTE_MOST_CONDITIONS; i++) {
        if (is_worth_stating(field->needs[i])) {
            append(&text, "%s%s", stated++ > 0 ? "; and " : " Needs ", field->needs[i]->text);
        }
    }
    append(&text, "%s", stated > 0 ? "." : "");
    if (is_worth_stating(field->change_needs)) {
        append(&text, " A change over time needs %s.", field->change_needs->text);
    }
    if (mote_bindable_of(field) >= 0) {
        append(&text, " A parameter can drive it.");
    }
    if (field->version > 1) {
        append(&text, " From version %d.", field->version);
    }
    for (const mote_choice *choice = field->choices; choice && choice->name; choice++) {
        if (choice->version > field->version) {
            append(&text, " `%s` is from version %d.", choice->name, choice->version);
        }
    }
    return text;
}

static bool is_current(const char *path, const mote_array *text) {
    mote_bytes file;
    bool same = mote_file_read(path, text->count, &file, NULL, NULL) == MOTE_OK &&
                file.size == text->count && memcmp(file.data, text->items, file.size) == 0;
    mote_bytes_release(&file, NULL);
    return same;
}

static bool produce(bool (*describe)(mote_array *text), const char *path, bool write) {
    mote_array text = {0};
    mote_error error = {MOTE_ERROR_MEMORY, "out of memory"};
    bool done = describe(&text);
    if (done && write) {
        done = mote_file_write(path, text.items, text.count, &error) == MOTE_OK;
    } else if (done && !is_current(path, &text)) {
        done = false;
        (void)snprintf(error.message, sizeof error.message,
                       "%.400s is out of date: run `ninja describe` in the build folder", path);
    }
    if (!done) {
        fprintf(stderr, "%s\n", error.message);
    }
    mote_array_release(&text, NULL);
    return done;
}

int main(int argc, char **argv) {
    if (argc != 4 || (strcmp(argv[1], "write") != 0 && strcmp(argv[1], "check") != 0)) {
        fprintf(stderr, "usage: mote-describe write|check SCHEMA.json REFERENCE.md\n");
        return 2;
    }
    bool write = strcmp(argv[1], "write") == 0;
    bool schema = produce(describe_schema, argv[2], write);
    bool reference = produce(describe_reference, argv[3], write);
    return schema && reference ? 0 : 1;
}
