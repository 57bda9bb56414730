// Every row of the table of fields is complete.
#include "effect/bindings.h"

#include <criterion/criterion.h>
#include <ctype.h>

static bool is_sentence(const char *text) {
    return text && isupper((unsigned char)text[0]) && text[strlen(text) - 1] == '.';
}

static bool has_slider(const mote_field *field) {
    return field->type == MOTE_FIELD_INT ||
           (field->type >= MOTE_FIELD_FLOAT && field->type <= MOTE_FIELD_CURVE);
}

static void check_numbers(const char *in, const mote_field *field) {
    cr_expect(!has_slider(field) ||
                  (field->min <= field->slider_min && field->slider_min < field->slider_max &&
                   field->slider_max <= field->max),
              "%s.%s needs a slider within its limits", in, field->name);
    cr_expect(!mote_field_is_array(field) || (field->count_offset > 0 && field->max > 0),
              "%s.%s needs a count", in, field->name);
    cr_expect(!(field->flags & MOTE_FIELD_ANGLE) ==
                  !(field->unit && strstr(field->unit, "degrees")),
              "%s.%s is an angle if and only if it is in degrees", in, field->name);
}

static void check_conditions(const char *in, const mote_field *field) {
    bool has_parts = field->type == MOTE_FIELD_VEC3 || field->type == MOTE_FIELD_RANGE;
    bool can_change = field->type == MOTE_FIELD_VALUE || field->type == MOTE_FIELD_GRADIENT;
    cr_expect(has_parts || !(field->part_needs[0] || field->part_needs[1] || field->part_needs[2]),
              "%s.%s has no parts", in, field->name);
    cr_expect(can_change || !field->change_needs, "%s.%s cannot change", in, field->name);
}

// Returns how many of its fields, and of those within them, are from version 1.
static int check_record(const mote_record *record, int since) {
    int from_first = 0;
    for (const mote_field *field = record->fields; field < record->fields + record->field_count;
         field++) {
        const char *in = record->name;
        cr_expect(is_sentence(field->help), "%s.%s needs help", in, field->name);
        cr_expect_geq(field->version, since, "%s.%s is older than its place", in, field->name);
        since = field->version; // rows are only appended
        check_numbers(in, field);
        check_conditions(in, field);
        cr_expect((field->type == MOTE_FIELD_ENUM) == (field->choices != NULL), "%s", field->name);
        int choices_since = field->version;
        for (const mote_choice *choice = field->choices; choice && choice->name; choice++) {
            cr_expect_geq(choice->version, choices_since, "%s is too old", choice->name);
            choices_since = choice->version;
        }
        from_first += field->version == 1;
        if (field->record) {
            // A later group's fields are later too, or the hash would take them in at defaults.
            from_first +=
                check_record(field->record, field->type == MOTE_FIELD_RECORD ? field->version : 1);
        }
    }
    return from_first;
}

// The counts are release 1.0's. A new field that is marked as version 1 adds to them.
Test(table, every_field_has_help_a_version_and_a_slider_within_its_limits) {
    cr_expect_eq(check_record(&mote_effect_record, 1), 154);
    cr_expect_eq(check_record(&mote_material_record, 1), 21);
}

static unsigned bindables_in(const mote_record *record) {
    unsigned found = 0;
    for (const mote_field *field = record->fields; field < record->fields + record->field_count;
         field++) {
        found |= mote_bindable_of(field) >= 0 ? 1U << mote_bindable_of(field) : 0;
        found |= field->record ? bindables_in(field->record) : 0;
    }
    return found;
}

Test(table, every_bindable_setting_is_a_row) {
    const unsigned found = bindables_in(&mote_layer_record);
    for (int i = 0; mote_bindable_names[i].name; i++) {
        cr_expect(i < 32 && found >> i & 1, "%s is no row", mote_bindable_names[i].name);
    }
}
