// The schema holds files to the clean spelling; the reader also takes other letter case and null.
#include "describe/describe.h"
#include "file/native/writer.h"
#include "file/print.h"

#include <mote/file.h>
#include <stdio.h>

static json_t *reference_to(const char *name) {
    return json_pack("{s:s+}", "$ref", "#/definitions/", name);
}

static json_t *either(json_t *first, json_t *second) {
    return json_pack("{s:[o,o]}", "anyOf", first, second);
}

static json_t *list_of(json_t *item, int least, int most) {
    return json_pack("{s:s,s:o,s:i,s:i}", "type", "array", "items", item, "minItems", least,
                     "maxItems", most);
}

static json_t *pair_of(json_t *first, json_t *second) {
    return list_of(json_pack("[o,o]", first, second), 2, 2);
}

static json_t *of_type(const char *type) {
    return json_pack("{s:s}", "type", type);
}

static json_t *object_of(json_t *properties) {
    return json_pack("{s:s,s:o,s:b}", "type", "object", "properties", properties,
                     "additionalProperties", 0);
}

static json_t *map_of(json_t *value, int most) {
    return json_pack("{s:s,s:o,s:i}", "type", "object", "additionalProperties", value,
                     "maxProperties", most);
}

static json_t *one_of(const mote_choice *choices) {
    json_t *array = json_array();
    for (int i = 0; choices[i].name; i++) {
        array = mote_json_add(array, json_string(choices[i].name));
    }
    return json_pack("{s:o}", "enum", array);
}

static json_t *color_names(void) {
    json_t *array = json_array();
    for (int i = 0; mote_color_names[i]; i++) {
        array = mote_json_add(array, json_string(mote_color_names[i]));
    }
    return json_pack("{s:o}", "enum", array);
}

// Draft 7 ignores whatever stands beside a $ref.
static json_t *described(json_t *schema, const char *text) {
    schema = json_object_get(schema, "$ref") ? json_pack("{s:[o]}", "allOf", schema) : schema;
    return mote_json_put(schema, "description", json_string(text));
}

static json_t *described_field(json_t *schema, const mote_field *field) {
    describe_text meaning = describe_meaning(field);
    char text[sizeof meaning.chars + 64];
    (void)snprintf(text, sizeof text, field->unit ? "%s Unit: %s." : "%s", meaning.chars,
                   field->unit);
    return described(schema, text);
}

static json_t *number_for(const mote_field *field) {
    json_t *number = json_pack(
        "{s:s,s:f,s:f}", "type", field->type == MOTE_FIELD_INT ? "integer" : "number", "minimum",
        describe_limit(field, field->min), "maximum", describe_limit(field, field->max));
    const char *word = field->max_word;
    return word ? either(number, json_pack("{s:s}", "const", word)) : number;
}

static json_t *record_schema(const mote_record *record, const void *defaults);

static json_t *item_schema(const mote_record *record) {
    mote_any_item defaults;
    record->set_defaults(&defaults, 0);
    return record_schema(record, &defaults);
}

// One entry, or a list of entries and of lists of numbers.
static json_t *entries_of(json_t *entry, const char *number) {
    json_t *row = list_of(of_type(number), 1, MOTE_MAX_UNIFORM_NUMBERS);
    json_t *list = list_of(either(json_incref(entry), row), 1, MOTE_MAX_UNIFORM_NUMBERS);
    return either(entry, list);
}

static json_t *uniform_schema(void) {
    json_t *plain = entries_of(either(of_type("number"), reference_to("color")), "number");
    json_t *typed = object_of(
        json_pack("{s:O,s:o}", "color", plain, "int", entries_of(of_type("integer"), "integer")));
    return either(plain, typed);
}

static json_t *type_schema(const mote_field *field, const void *by_default) {
    switch (field->type) {
    case MOTE_FIELD_BOOL:
        return of_type("boolean");
    case MOTE_FIELD_INT:
    case MOTE_FIELD_FLOAT:
        return number_for(field);
    case MOTE_FIELD_ENUM:
        return one_of(field->choices);
    case MOTE_FIELD_VEC3:
        return mote_is_factor(*(const mote_vec3 *)by_default) || field->flags & MOTE_FIELD_ANGLE
                   ? either(number_for(field), list_of(number_for(field), 2, 3))
                   : list_of(number_for(field), 2, 3);
    case MOTE_FIELD_RANGE:
        return either(number_for(field), list_of(number_for(field), 2, 2));
    case MOTE_FIELD_VALUE:
        return reference_to("value");
    case MOTE_FIELD_CURVE:
        return reference_to("curve");
    case MOTE_FIELD_GRADIENT:
        return reference_to("gradient");
    case MOTE_FIELD_COLOR:
        return reference_to("color");
    case MOTE_FIELD_TEXT:
    case MOTE_FIELD_IMAGE:
        return of_type("string");
    case MOTE_FIELD_MATERIAL:
        return either(of_type("string"), reference_to("material"));
    case MOTE_FIELD_LAYER:
    case MOTE_FIELD_PARAMETER:
        return either(of_type("string"), of_type("integer"));
    case MOTE_FIELD_SHADER:
        return either(of_type("string"),
                      object_of(json_pack("{s:{s:[s,s],s:o}}", "source", "type", "string", "array",
                                          "items", of_type("string"))));
    case MOTE_FIELD_IMAGES:
        return either(of_type("string"), list_of(of_type("string"), 0, (int)field->max));
    case MOTE_FIELD_UNIFORMS:
        return map_of(uniform_schema(), (int)field->max);
    case MOTE_FIELD_TEXTURES:
        return map_of(of_type("string"), (int)field->max);
    case MOTE_FIELD_POINTS:
        return list_of(list_of(of_type("number"), 2, 3), (int)field->min, (int)field->max);
    case MOTE_FIELD_PER_VERTEX:
        return list_of(list_of(number_for(field), field->width, field->width), 0,
                       MOTE_MAX_MESH_VERTICES);
    case MOTE_FIELD_TRIANGLES:
        return list_of(list_of(of_type("integer"), 3, 3), 0, (int)field->max);
    case MOTE_FIELD_RECORD:
        return record_schema(field->record, by_default);
    case MOTE_FIELD_LIST:
        break;
    }
    return list_of(item_schema(field->record), (int)field->min, (int)field->max);
}

static json_t *record_schema(const mote_record *record, const void *defaults) {
    json_t *properties = json_object();
    json_t *required = json_array();
    for (int i = 0; i < record->field_count; i++) {
        const mote_field *field = &record->fields[i];
        const void *by_default = (const char *)defaults + field->offset;
        json_t *schema = described_field(type_schema(field, by_default), field);
        if (describe_is_required(field)) {
            required = mote_json_add(required, json_string(field->name));
        } else if (field->type <= MOTE_FIELD_VALUE || field->type == MOTE_FIELD_COLOR) {
            schema =
                mote_json_put(schema, "default", mote_write_setting(field, by_default, by_default));
        }
        properties = mote_json_put(properties, field->name, schema);
    }
    if (json_array_size(required) > 0) {
        return mote_json_put(object_of(properties), "required", required);
    }
    json_decref(required);
    return object_of(properties);
}

// Takes over `schema` and `property`, and returns the first.
static json_t *with_property(json_t *schema, const char *key, json_t *property) {
    if (json_object_set_new(json_object_get(schema, "properties"), key, property) != 0) {
        json_decref(schema);
        return NULL;
    }
    return schema;
}

static json_t *value_schema(void) {
    static const char *const ranges[][2] = {
        {"from", "Where it starts; if this is left out, at the setting's default."},
        {"to", "Where it ends."},
        {"by", "How much it changes."},
        {"times", "A factor on the curve."}};
    json_t *schema = object_of(json_object());
    for (int i = 0; i < MOTE_COUNT_OF(ranges); i++) {
        schema =
            with_property(schema, ranges[i][0], described(reference_to("range"), ranges[i][1]));
    }
    schema = with_property(
        schema, "curve",
        described(reference_to("curve"), "The shape of the change, or the value itself."));
    json_t *ends = list_of(json_pack("{s:[s,s]}", "type", "number", "null"), 2, 2);
    return either(reference_to("range"),
                  with_property(schema, "limit", described(ends, "Clamps each sample.")));
}

// Items that are evenly spaced, or each given a time.
static json_t *keys_of(json_t *item) {
    json_t *timed = pair_of(reference_to("fraction"), json_incref(item));
    return either(list_of(item, 0, MOTE_MAX_KEYS), list_of(timed, 0, MOTE_MAX_KEYS));
}

static json_t *definitions(void) {
    json_t *hex = json_pack("{s:s,s:s}", "type", "string", "pattern",
                            "^#([0-9a-fA-F]{3,4}|[0-9a-fA-F]{6}|[0-9a-fA-F]{8})$");
    json_t *all =
        json_pack("{s:{s:s,s:i,s:i}}", "fraction", "type", "number", "minimum", 0, "maximum", 1);
    all = mote_json_put(all, "range", either(of_type("number"), list_of(of_type("number"), 2, 2)));
    json_t *smooth = object_of(json_pack("{s:o}", "smooth", keys_of(of_type("number"))));
    all = mote_json_put(all, "curve",
                        json_pack("{s:[o,o,o]}", "anyOf", one_of(mote_easings),
                                  keys_of(of_type("number")), smooth));
    all = mote_json_put(all, "value", value_schema());
    all = mote_json_put(all, "color",
                        json_pack("{s:[o,o,o]}", "anyOf", hex, color_names(),
                                  list_of(reference_to("fraction"), 3, 4)));
    all = mote_json_put(all, "gradient",
                        either(reference_to("color"), keys_of(reference_to("color"))));
    return mote_json_put(all, "material", item_schema(&mote_material_record));
}

bool describe_schema(mote_array *text) {
    json_t *effect = with_property(item_schema(&mote_effect_record), "$schema", of_type("string"));
    json_t *version = json_pack("{s:s,s:i,s:i}", "type", "integer", "minimum", 1, "maximum",
                                mote_newest_version(&mote_effect_record));
    effect = with_property(effect, "version", described(version, "The format's version."));
    effect = with_property(effect, "materials",
                           described(map_of(reference_to("material"), MOTE_MAX_FILE_MATERIALS),
                                     "Materials that layers can name."));
    json_t *root =
        json_pack("{s:s,s:s,s:b,s:b,s:o}", "$schema", "http://json-schema.org/draft-07/schema#",
                  "title", "A mote effect", "allowComments", 1, "allowTrailingCommas", 1,
                  "definitions", definitions());
    bool done = json_object_update(root, effect) == 0 && mote_json_print(root, text, NULL);
    json_decref(effect);
    json_decref(root);
    return done;
}
