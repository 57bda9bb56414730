#include "file/import/libgdx_text.h"

#include <stdio.h>
#include <string.h>

enum { MAX_NUMBERS = 30000 }; // in one list

static const struct {
    char name[16];
    bool required;
} headers[MOTE_GDX_SECTION_COUNT] = {
    {"Delay", true},        {"Duration", true},      {"Count", true},
    {"Emission", true},     {"Life", true},          {"Life Offset", false},
    {"X Offset", false},    {"Y Offset", false},     {"Spawn Shape", false},
    {"Spawn Width", false}, {"Spawn Height", false}, {"X Scale", true},
    {"Y Scale", false},     {"Velocity", false},     {"Angle", false},
    {"Rotation", false},    {"Wind", false},         {"Gravity", false},
    {"Tint", false},        {"Transparency", false}, {"Options", true},
    {"Image Paths", true}};

bool mote_gdx_next_line(mote_substring *text, mote_substring *line) {
    if (text->length == 0) {
        return false;
    }
    const char *end = memchr(text->chars, '\n', text->length);
    size_t length = end ? (size_t)(end - text->chars) : text->length;
    *line = mote_substring_trim((mote_substring){text->chars, length});
    *text = mote_substring_after(*text, end ? length + 1 : length);
    return true;
}

// The Name of a "- Name -" line, or nothing.
static mote_substring header_name(mote_substring line) {
    if (line.length < 3 || line.chars[0] != '-' || line.chars[line.length - 1] != '-') {
        return mote_substring_of("");
    }
    return mote_substring_trim((mote_substring){line.chars + 1, line.length - 2});
}

// Whether the next line that is not blank is an emitter's first header.
static bool delay_is_next(mote_substring text) {
    mote_substring line = {0};
    while (line.length == 0) {
        if (!mote_gdx_next_line(&text, &line)) {
            return false;
        }
    }
    return mote_substring_is(header_name(line), "Delay");
}

bool mote_gdx_recognise(mote_substring text) {
    mote_substring name;
    return delay_is_next(text) || (mote_gdx_next_line(&text, &name) && delay_is_next(text));
}

static int section_named(mote_substring name) {
    if (mote_substring_is(name, "Scale")) {
        return MOTE_GDX_X_SCALE;
    }
    if (mote_substring_is(name, "Image Path")) {
        return MOTE_GDX_IMAGES;
    }
    for (int id = 0; id < MOTE_GDX_SECTION_COUNT; id++) {
        if (mote_substring_is(name, headers[id].name)) {
            return id;
        }
    }
    return -1;
}

typedef struct splitter {
    mote_importer *importer;
    mote_gdx_emitter *emitters;
    int count;
    mote_gdx_section *open;   // the one that takes the next line, if any
    mote_gdx_section unknown; // takes the lines that are ignored
    mote_substring name;      // of the emitter that is about to begin
    int line;
} splitter;

static void begin_emitter(splitter *state) {
    if (state->count == MOTE_MAX_LAYERS) {
        mote_import_fail(state->importer, MOTE_ERROR_LIMIT, state->line, "more than %d emitters",
                         MOTE_MAX_LAYERS);
        return;
    }
    mote_gdx_emitter *emitter = &state->emitters[state->count++];
    emitter->name = state->name;
    state->name = mote_substring_of("");
    for (int id = 0; id < MOTE_GDX_SECTION_COUNT; id++) {
        emitter->sections[id] = (mote_gdx_section){state->importer, (mote_gdx_section_id)id,
                                                   headers[id].name, mote_substring_of(""), 0};
    }
}

static void begin_section(splitter *state, mote_substring name, mote_substring rest) {
    int id = section_named(name);
    if (id == MOTE_GDX_DELAY) {
        begin_emitter(state);
    }
    if (id < 0 || state->count == 0) {
        mote_import_warn(state->importer, state->line, "%.*s: ignored; libGDX has no such section",
                         MOTE_QUOTE(name));
        state->open = &state->unknown;
    } else {
        state->open = &state->emitters[state->count - 1].sections[id];
    }
    state->open->body = (mote_substring){rest.chars, 0};
    state->open->line = state->line;
}

static bool is_reading_images(const splitter *state) {
    return state->open && state->open->id == MOTE_GDX_IMAGES;
}

static void take_line(splitter *state, mote_substring line, mote_substring rest) {
    if (line.length == 0) {
        if (is_reading_images(state) && state->open->body.length > 0) {
            state->open = NULL;
        }
        return;
    }
    mote_substring header = header_name(line);
    bool is_name = !mote_substring_is(header, "Delay") && delay_is_next(rest);
    if (is_name || (header.length == 0 && !state->open)) {
        state->name = line;
    } else if (header.length > 0) {
        begin_section(state, header, rest);
    } else {
        state->open->body.length = (size_t)(rest.chars - state->open->body.chars);
    }
}

typedef struct entry {
    mote_substring key, value;
    mote_substring rest; // of the section
    int line;
} entry;

static entry first_entry(const mote_gdx_section *section) {
    return (entry){.rest = section->body, .line = section->line};
}

// Moves on to the next line that has this key.
static bool seek(entry *at, const char *key) {
    mote_substring line;
    while (mote_gdx_next_line(&at->rest, &line)) {
        at->line++;
        const char *colon = memchr(line.chars, ':', line.length);
        size_t length = colon ? (size_t)(colon - line.chars) : 0;
        at->key = mote_substring_trim((mote_substring){line.chars, length});
        if (mote_substring_is(at->key, key)) {
            at->value = mote_substring_trim(mote_substring_after(line, length + 1));
            return true;
        }
    }
    return false;
}

// libGDX takes any word but "true" for false, which is seldom what was meant.
static void warn_of_bad_flags(const mote_gdx_section *section) {
    static const char keys[][20] = {"active",  "relative", "independent",
                                    "edges",   "attached", "continuous",
                                    "aligned", "additive", "premultipliedAlpha"};
    for (int i = 0; section->id != MOTE_GDX_IMAGES && i < MOTE_COUNT_OF(keys); i++) {
        entry at = first_entry(section);
        if (seek(&at, keys[i]) && at.value.length > 0 && !mote_substring_is(at.value, "true") &&
            !mote_substring_is(at.value, "false")) {
            mote_import_warn(section->importer, at.line,
                             "%s, %s: \"%.*s\" is not true or false, and counts as false",
                             section->name, keys[i], MOTE_QUOTE(at.value));
        }
    }
}

static void check_sections(const splitter *state, const mote_gdx_emitter *emitter) {
    bool is_last = emitter == &state->emitters[state->count - 1];
    if (is_last && emitter->sections[MOTE_GDX_IMAGES].line == 0) {
        mote_import_fail(state->importer, MOTE_ERROR_FORMAT, state->line,
                         "the file is cut off inside the emitter \"%.*s\"",
                         MOTE_QUOTE(emitter->name));
    }
    for (int id = 0; id < MOTE_GDX_SECTION_COUNT; id++) {
        warn_of_bad_flags(&emitter->sections[id]);
        if (headers[id].required && emitter->sections[id].line == 0) {
            mote_import_fail(state->importer, MOTE_ERROR_FORMAT,
                             emitter->sections[MOTE_GDX_DELAY].line,
                             "the emitter \"%.*s\" has no \"- %s -\" section",
                             MOTE_QUOTE(emitter->name), headers[id].name);
        }
    }
}

int mote_gdx_split(mote_importer *importer, mote_substring text, mote_gdx_emitter **emitters) {
    *emitters = mote_import_allocate(importer, MOTE_MAX_LAYERS, sizeof **emitters);
    splitter state = {.importer = importer, .emitters = *emitters, .name = mote_substring_of("")};
    mote_substring line;
    while (importer->result == MOTE_OK && mote_gdx_next_line(&text, &line)) {
        state.line++;
        take_line(&state, line, text);
    }
    for (int i = 0; i < state.count; i++) {
        check_sections(&state, &state.emitters[i]);
    }
    if (state.name.length > 0 || state.count == 0) {
        mote_import_fail(importer, MOTE_ERROR_FORMAT, state.line,
                         "the file is cut off: no emitter follows \"%.*s\"",
                         MOTE_QUOTE(state.name));
    }
    return importer->result == MOTE_OK ? state.count : 0;
}

static float number_of(const mote_gdx_section *section, const entry *at) {
    double number = 0;
    if (!mote_substring_number(at->value, &number)) {
        mote_import_fail(section->importer, MOTE_ERROR_FORMAT, at->line,
                         "%s, %.*s: \"%.*s\" is not a number such as 1234.5", section->name,
                         MOTE_QUOTE(at->key), MOTE_QUOTE(at->value));
    }
    return (float)number;
}

mote_substring mote_gdx_text(const mote_gdx_section *section, const char *key) {
    entry at = first_entry(section);
    return seek(&at, key) ? at.value : mote_substring_of("");
}

bool mote_gdx_flag(const mote_gdx_section *section, const char *key) {
    return mote_substring_is(mote_gdx_text(section, key), "true");
}

double mote_gdx_number(const mote_gdx_section *section, const char *key) {
    entry at = first_entry(section);
    if (seek(&at, key)) {
        return number_of(section, &at);
    }
    mote_import_warn(section->importer, section->line, "%s: %s is missing, and counts as 0",
                     section->name, key);
    return 0;
}

const float *mote_gdx_numbers(const mote_gdx_section *section, const char *prefix, int *count) {
    char key[32];
    (void)snprintf(key, sizeof key, "%sCount", prefix);
    double stated = mote_gdx_number(section, key);
    *count = 0;
    if (stated > MAX_NUMBERS) {
        mote_import_fail(section->importer, MOTE_ERROR_LIMIT, section->line,
                         "%s: %s is more than the limit of %d", section->name, key, MAX_NUMBERS);
        return NULL;
    }
    float *numbers =
        stated >= 1 ? mote_import_allocate(section->importer, (size_t)stated, sizeof(float)) : NULL;
    entry at = first_entry(section);
    for (int i = 0; numbers && i < (int)stated; i++) {
        (void)snprintf(key, sizeof key, "%s%d", prefix, i);
        if (!seek(&at, key)) {
            mote_import_fail(section->importer, MOTE_ERROR_FORMAT, section->line,
                             "%s: %sCount is %d, but %s is missing", section->name, prefix,
                             (int)stated, key);
            return NULL;
        }
        numbers[i] = number_of(section, &at);
    }
    *count = numbers ? (int)stated : 0;
    return numbers;
}

bool mote_gdx_active(const mote_gdx_section *section) {
    mote_substring active = mote_gdx_text(section, "active");
    return section->line > 0 && (active.length == 0 || mote_substring_is(active, "true"));
}
