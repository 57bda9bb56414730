#include "base/file.h"
#include "describe/describe.h"
#include "file/number.h"

#include <stdio.h>
#include <string.h>

double describe_limit(const mote_field *field, double limit) {
    return field->type == MOTE_FIELD_INT
               ? limit
               : mote_shortest_number((float)limit, mote_field_scale(field));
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
