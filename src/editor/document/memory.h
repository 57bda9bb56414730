// The editor treats a lack of memory as a crash: it says so and ends, and the next start offers the
// work back. So no edit can fail half way.
#ifndef EDITOR_DOCUMENT_MEMORY_H
#define EDITOR_DOCUMENT_MEMORY_H

#include "base/error.h"
#include "base/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static inline void editor_require_memory(bool had_enough) {
    if (!had_enough) {
        fputs("mote edit: out of memory\n", stderr);
        exit(EXIT_FAILURE);
    }
}

static inline void *editor_need(void *memory) {
    editor_require_memory(memory != NULL);
    return memory;
}

// Appends a zeroed item.
static inline void *editor_push(mote_array *array, size_t item_size) {
    return memset(editor_need(mote_array_push(array, NULL, item_size)), 0, item_size);
}

// Into a char array, cutting off what does not fit.
#define EDITOR_PRINT(array, ...) ((void)editor_print((array), sizeof(array), __VA_ARGS__))

MOTE_PRINTF(3, 4)
static inline char *editor_print(char *text, size_t size, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return text;
}

#endif
