#include "base/error.h"
#include "describe/describe.h"
#include "file/native/writer.h"
#include "file/number.h"
#include "file/print.h"

#include <mote/file.h>
#include <stdio.h>
#include <string.h>

typedef struct page {
    mote_array *text;
    bool failed;
} page;

MOTE_PRINTF(2, 3)
static void add(page *out, const char *format, ...) {
    enum { LONGEST_PIECE = 1024 };
    mote_array *text = out->text;
    if (!mote_array_reserve(text, NULL, text->count + LONGEST_PIECE, 1)) {
        out->failed = true;
        return;
    }
    char *end = (char *)text->items + text->count;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(end, LONGEST_PIECE, format, arguments);
    va_end(arguments);
    text->count += strlen(end);
}

static void add_type(page *out, const mote_field *field) {
    static const char *const names[] = {[MOTE_FIELD_BOOL] = "true or false",
                                        [MOTE_FIELD_INT] = "whole number",
                                        [MOTE_FIELD_FLOAT] = "number",
                                        [MOTE_FIELD_VEC3] = "vector",
                                        [MOTE_FIELD_RANGE] = "range",
                                        [MOTE_FIELD_VALUE] = "value",
                                        [MOTE_FIELD_CURVE] = "curve",
                                        [MOTE_FIELD_GRADIENT] = "gradient",
                                        [MOTE_FIELD_TEXT] = "text",
                                        [MOTE_FIELD_MATERIAL] = "[material](#material)",
                                        [MOTE_FIELD_LAYER] = "layer",
                                        [MOTE_FIELD_PARAMETER] = "parameter's name",
                                        [MOTE_FIELD_COLOR] = "colour",
                                        [MOTE_FIELD_POINTS] = "list of vectors",
                                        [MOTE_FIELD_PER_VERTEX] = "list of lists of numbers",
                                        [MOTE_FIELD_TRIANGLES] = "list of triples",
                                        [MOTE_FIELD_SHADER] = "file name, or `source`",
                                        [MOTE_FIELD_IMAGE] = "file name",
                                        [MOTE_FIELD_IMAGES] = "file name, or a list",
                                        [MOTE_FIELD_UNIFORMS] = "names and values",
                                        [MOTE_FIELD_TEXTURES] = "names and file names"};
    if (field->type == MOTE_FIELD_ENUM) {
        for (int i = 0; field->choices[i].name; i++) {
            add(out, "%s`%s`", i > 0 ? ", " : "", field->choices[i].name);
        }
    } else if (field->record) {
        add(out, "%s[%s](#%s)", field->type == MOTE_FIELD_LIST ? "list of " : "",
            field->record->name, field->record->name);
    } else {
        add(out, "%s", names[field->type]);
    }
    if (field->unit) {
        add(out, ", in %s", field->unit);
    }
}

// A setting as a file would give it, on one line.
static void add_setting(page *out, const mote_field *field, const void *place) {
    json_t *json = mote_write_setting(field, place, place);
    size_t count = json_array_size(json);
    add(out, "`%s", count > 0 ? "[" : "");
    for (size_t i = 0; json && (i == 0 || i < count); i++) {
        add(out, "%s", i > 0 ? ", " : "");
        bool printed = mote_json_print(count > 0 ? json_array_get(json, i) : json, out->text, NULL);
        out->text->count -= printed; // its newline
        out->failed = out->failed || !printed;
    }
    add(out, "%s`", count > 0 ? "]" : "");
    out->failed = out->failed || !json;
    json_decref(json);
}

// The defaults that some kinds of force or collider have of their own.
static void add_defaults_by_kind(page *out, const mote_record *record, const mote_field *field,
                                 const void *usual) {
    const mote_field *kind = mote_kind_field(record);
    for (int i = 0; kind && kind->choices[i].name; i++) {
        mote_any_item defaults;
        record->set_defaults(&defaults, i);
        if (!mote_is_default(field, &defaults, usual)) {
            add(out, "; %s ", kind->choices[i].name);
            add_setting(out, field, (const char *)&defaults + field->offset);
        }
    }
}

static void add_default(page *out, const mote_record *record, const mote_field *field,
                        const char *defaults) {
    if (describe_is_required(field)) {
        add(out, "required");
    } else if (field->type <= MOTE_FIELD_VALUE || field->type == MOTE_FIELD_COLOR) {
        add_setting(out, field, defaults + field->offset);
        add_defaults_by_kind(out, record, field, defaults);
    } else if (field->type == MOTE_FIELD_MATERIAL || field->type == MOTE_FIELD_GRADIENT) {
        add(out, "`\"%s\"`", field->type == MOTE_FIELD_MATERIAL ? "dot" : "white");
    }
}

static void add_limits(page *out, const mote_field *field) {
    if ((mote_field_is_array(field) && field->type != MOTE_FIELD_PER_VERTEX) ||
        field->type == MOTE_FIELD_SHADER) {
        add(out, "at most %d%s", (int)field->max, mote_field_is_array(field) ? "" : " bytes");
    } else if (field->min < field->max && field->type != MOTE_FIELD_LAYER &&
               field->type != MOTE_FIELD_PARAMETER) {
        add(out, "%s to %s", mote_number_text(describe_limit(field, field->min)).chars,
            mote_number_text(describe_limit(field, field->max)).chars);
    }
}

static void add_row(page *out, const mote_record *record, const mote_field *field,
                    const char *defaults) {
    add(out, "| `%s` | ", field->name);
    add_type(out, field);
    add(out, " | ");
    add_default(out, record, field, defaults);
    add(out, " | ");
    add_limits(out, field);
    const char *live = field->flags & MOTE_FIELD_LIVE_CURVE ? "curve" : "";
    add(out, " | %s | %s |\n", field->flags & MOTE_FIELD_LIVE ? "yes" : live,
        describe_meaning(field).chars);
}

// The keys of a file that are not settings of its effect.
static void add_file_rows(page *out) {
    add(out,
        "| `version` | whole number | the newest | 1 to %d | | The format's version. A key or "
        "choice of a later one is an error. |\n",
        mote_newest_version(&mote_effect_record));
    add(out, "| `$schema` | text | | | | For editors; mote ignores it. |\n");
    add(out,
        "| `materials` | names and [materials](#material) | | at most %d | yes | Materials "
        "that layers can name. |\n",
        MOTE_MAX_FILE_MATERIALS);
}

// `defaults` is NULL for a record that has its own.
static void add_record(page *out, const mote_record *record, const char *defaults) {
    mote_any_item own;
    char heading[64];
    (void)snprintf(heading, sizeof heading, "\n## %s\n", record->name);
    if (out->failed || strstr(out->text->items, heading)) { // several groups may share a record
        return;
    }
    if (!defaults) {
        record->set_defaults(&own, 0);
        defaults = (const char *)&own;
    }
    add(out, "\n## %s\n\n| Key | Type | Default | Limits | Live | Meaning |\n", record->name);
    add(out, "|---|---|---|---|---|---|\n");
    if (record == &mote_effect_record) {
        add_file_rows(out);
    }
    for (int i = 0; i < record->field_count; i++) {
        add_row(out, record, &record->fields[i], defaults);
    }
    for (int i = 0; i < record->field_count; i++) {
        const mote_field *field = &record->fields[i];
        if (field->record) {
            add_record(out, field->record,
                       field->type == MOTE_FIELD_RECORD ? defaults + field->offset : NULL);
        }
    }
}

bool describe_reference(mote_array *text) {
    page out = {.text = text};
    add(&out,
        "# Field reference\n\n"
        "<!-- Made from the table of fields by `ninja describe`. Change that, not this. -->\n\n"
        "Every key of a `*.mote.json` file. [Writing effects](effects.md) shows how ranges, "
        "vectors, values, curves and gradients\nare written. A *unit* is the scene's unit of "
        "length, such as a pixel or a metre.\n\n"
        "*Live* says what a reload does to particles that are already alive: with *yes* the change "
        "reaches them, with *curve*\nonly a change to the value's curve does, and otherwise it "
        "reaches new particles alone.\n\n"
        "A setting has no effect without what it *needs*, and `mote check` warns of that. A 2D "
        "layer also ignores each vector's z.\nA layer whose `trail.kind` is `path` spawns no "
        "particles: beside its trail it uses only `dimensions`, the cycle, `shape.offset`,\nthe "
        "user floats, and the size, colour and draw layer of its look.\n");
    add_record(&out, &mote_effect_record, NULL);
    add_record(&out, &mote_material_record, NULL);
    return !out.failed;
}
