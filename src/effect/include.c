#include "effect/include.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Starts a comment, followed by the next line's number and its file in quotes. The shader's own
// file is written as "".
#define LINE_MARK "//mote_line "

static bool ends_line(const char *at) {
    return *at == '\n' || (*at == '\r' && at[1] != '\n');
}

static const char *skip_spaces(const char *at) {
    return at + strspn(at, " \t");
}

// `at` is a # that starts a line. What is malformed is left for the compiler to report.
static bool read_directive(const char *at, mote_include_directive *directive) {
    const char *word = skip_spaces(at + 1);
    if (strncmp(word, "include", strlen("include")) != 0) {
        return false;
    }
    const char *open = skip_spaces(word + strlen("include"));
    if (*open != '"' && *open != '<') {
        return false;
    }
    const char *name = open + 1;
    size_t length = strcspn(name, "\">\r\n");
    if (name[length] != (*open == '"' ? '"' : '>') || length >= sizeof directive->name) {
        return false;
    }
    for (size_t i = 0; i < length; i++) {
        directive->name[i] = (char)(name[i] == '\\' ? '/' : name[i]);
    }
    directive->name[length] = '\0';
    directive->start = at;
    directive->end = name + length + 1;
    return true;
}

bool mote_next_include(mote_include_directive *directive) {
    bool starts_line = directive->line == 0;
    bool in_comment = false;
    directive->line += starts_line;
    for (const char *at = directive->end; at && *at; at++) {
        if (ends_line(at)) {
            directive->line++;
            starts_line |= !in_comment;
        } else if (at[0] == (in_comment ? '*' : '/') && at[1] == (in_comment ? '/' : '*')) {
            in_comment = !in_comment;
            at++;
        } else if (!in_comment && at[0] == '/' && at[1] == '/') {
            at += strcspn(at, "\r\n") - 1;
        } else if (!in_comment && *at > ' ' && (unsigned char)*at < 0x80) {
            if (*at == '#' && starts_line && read_directive(at, directive)) {
                return true;
            }
            starts_line = false;
        }
    }
    return false;
}

// The length of `path` up to and with the last slash before `end`.
static size_t folder_before(const char *path, size_t end) {
    while (end > 0 && path[end - 1] != '/' && path[end - 1] != '\\') {
        end--;
    }
    return end;
}

void mote_include_path(const char *from, const char *name, char path[MOTE_INCLUDE_PATH_BYTES]) {
    from = from ? from : "";
    size_t kept = folder_before(from, strlen(from));
    while (name[0] == '.') {
        size_t parent = kept > 0 ? folder_before(from, kept - 1) : 0;
        if (name[1] == '/') {
            name += 2;
        } else if (name[1] == '.' && name[2] == '/' && kept > parent + 1 && from[parent] != '.') {
            kept = parent;
            name += 3;
        } else {
            break;
        }
    }
    (void)snprintf(path, MOTE_INCLUDE_PATH_BYTES, "%.*s%s", (int)kept, from, name);
}

// ---- Expanding ----

typedef struct expander {
    const mote_material_def *def;
    const mote_allocator *allocator;
    mote_expansion purpose;
    mote_array text;
    size_t bytes; // of all the files that were read, which also bounds the time
    bool out_of_memory;
    int root_line;                                       // of the outermost directive in hand
    const mote_shader *open[MOTE_MAX_INCLUDE_DEPTH + 1]; // from the shader itself inward
    char path[MOTE_INCLUDE_PATH_BYTES];
} expander;

static void emit(expander *out, const char *text, size_t length) {
    if (!mote_array_reserve(&out->text, out->allocator, out->text.count + length + 1, 1)) {
        out->out_of_memory = true;
        return;
    }
    char *end = (char *)out->text.items + out->text.count;
    memcpy(end, text, length);
    end[length] = '\0';
    out->text.count += length;
}

static void emit_text(expander *out, const char *text) {
    emit(out, text, strlen(text));
}

// A name must stay text: it may not end its line, or start a comment in an #error.
static void emit_name(expander *out, const char *name) {
    for (const char *at = name ? name : "the shader"; *at; at++) {
        emit(out, strchr("\r\n\"*", *at) ? "?" : at, 1);
    }
}

static void mark_line(expander *out, int depth, int line) {
    if (out->purpose == MOTE_EXPAND_TO_COMPILE) {
        char mark[32];
        (void)snprintf(mark, sizeof mark, "\n" LINE_MARK "%d \"", line);
        emit_text(out, mark);
        emit_name(out, depth > 0 ? out->open[depth]->name : "");
        emit_text(out, "\"\n");
    }
}

static const mote_shader *find_include(const mote_material_def *def, const char *name) {
    for (int i = 0; i < def->include_count; i++) {
        if (strcmp(def->includes[i].name, name) == 0) {
            return &def->includes[i];
        }
    }
    return NULL;
}

// The depth at which `file` is already being expanded, or -1.
static int depth_of(const expander *out, int depth, const mote_shader *file) {
    while (depth >= 0 &&
           !(out->open[depth]->name && strcmp(out->open[depth]->name, file->name) == 0)) {
        depth--;
    }
    return depth;
}

static void emit_failure(expander *out, int depth, const mote_shader *file, const char *name) {
    int first = file ? depth_of(out, depth, file) : -1;
    char text[80];
    (void)snprintf(text, sizeof text, "#error includes are nested more than %d deep at ",
                   MOTE_MAX_INCLUDE_DEPTH);
    if (first >= 0) {
        emit_text(out, "#error a circle of includes: ");
        for (int i = first; i <= depth; i++) {
            emit_name(out, out->open[i]->name);
            emit_text(out, " -> ");
        }
    } else {
        emit_text(out, file ? text : "#error cannot find the included file ");
    }
    emit_name(out, file ? file->name : name);
    emit_text(out, " ");
}

static bool is_too_large(const expander *out) {
    return out->bytes > MOTE_MAX_SHADER_BYTES;
}

static void expand(expander *out, int depth) {
    const char *rest = out->open[depth]->source;
    out->bytes += strlen(rest);
    mote_include_directive directive = {.end = rest};
    while (!is_too_large(out) && !out->out_of_memory && mote_next_include(&directive)) {
        emit(out, rest, (size_t)(directive.start - rest));
        rest = directive.end;
        out->root_line = depth == 0 ? directive.line : out->root_line;
        mote_include_path(out->open[depth]->name, directive.name, out->path);
        const mote_shader *file = find_include(out->def, out->path);
        file = file ? file : find_include(out->def, directive.name);
        out->bytes += strlen(out->path);
        if (file && depth < MOTE_MAX_INCLUDE_DEPTH && depth_of(out, depth, file) < 0) {
            out->open[depth + 1] = file;
            mark_line(out, depth + 1, 1);
            expand(out, depth + 1);
            emit_text(out, "\n");
            mark_line(out, depth, directive.line);
        } else if (out->purpose == MOTE_EXPAND_TO_COMPILE) {
            size_t before = out->text.count;
            emit_failure(out, depth, file, directive.name);
            out->bytes += out->text.count - before;
        } else {
            rest = directive.start;
        }
    }
    emit_text(out, is_too_large(out) ? "" : rest);
}

mote_shader mote_expand_shader(const mote_material_def *def, mote_shader shader,
                               mote_expansion purpose, mote_arena *arena,
                               const mote_allocator *allocator) {
    if (!mote_next_include(&(mote_include_directive){.end = shader.source})) {
        return shader;
    }
    expander out = {.def = def, .allocator = allocator, .purpose = purpose, .open = {&shader}};
    expand(&out, 0);
    if (is_too_large(&out)) {
        char text[96];
        (void)snprintf(text, sizeof text, "#error with its includes the shader is over %d bytes",
                       MOTE_MAX_SHADER_BYTES);
        out.text.count = 0;
        mark_line(&out, 0, out.root_line > 0 ? out.root_line : 1);
        emit_text(&out, text);
    }
    bool usable = !out.out_of_memory && !(is_too_large(&out) && purpose == MOTE_EXPAND_TO_SAVE);
    const char *source = usable ? mote_arena_copy_text(arena, allocator, out.text.items) : NULL;
    arena->failed |= out.out_of_memory;
    mote_array_release(&out.text, allocator);
    return (mote_shader){source, shader.name};
}

mote_source_line mote_locate_line(const char *source, const char *file, long line) {
    const mote_source_line own = {file, (int)strlen(file), line};
    mote_source_line found = own;
    long next = 2; // the line that the next line end starts
    for (const char *at = source; at && *at && next < line; at++) {
        if (!ends_line(at)) {
            continue;
        }
        if (strncmp(at + 1, LINE_MARK, strlen(LINE_MARK)) == 0) {
            char *name = NULL;
            long first = strtol(at + 1 + strlen(LINE_MARK), &name, 10);
            if (first > 0 && first <= MOTE_MAX_SHADER_BYTES && strncmp(name, " \"", 2) == 0) {
                int length = (int)strcspn(name + 2, "\"\r\n");
                found = length > 0 ? (mote_source_line){name + 2, length, 0} : own;
                found.line = first + line - next - 1;
            }
        }
        next++;
    }
    return found;
}
