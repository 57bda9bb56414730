// The versions of the file format, tried on a record that has several.
#include "effect/lamp.h"
#include "file/native/reader.h"
#include "file/native/writer.h"
#include "support/expect.h"

#include <stdlib.h>

Test(versions, the_header_gives_the_newest_in_the_table) {
    EXPECT_EQUAL(mote_newest_version(&mote_effect_record), MOTE_FILE_VERSION);
    const mote_record first = lamp_record(false);
    const mote_record newest = lamp_record(true);
    EXPECT_EQUAL(mote_newest_version(&first), 2); // by a choice
    EXPECT_EQUAL(mote_newest_version(&newest), 3);
}

static void expect_written(lamp item, const char *expected) {
    const mote_record record = lamp_record(true);
    json_t *root = mote_write_root(&record, &item, NULL);
    char *text = json_dumps(root, 0);
    cr_expect_str_eq(text, expected);
    free(text);
    json_decref(root);
}

Test(versions, the_writer_gives_the_lowest_that_holds_the_item) {
    lamp item = default_lamp();
    item.style = STYLE_FLOOR;
    expect_written(item, "{\"version\": 1, \"style\": \"floor\"}");
    item.style = STYLE_LAVA;
    expect_written(item, "{\"version\": 2, \"style\": \"lava\"}");
    item = default_lamp();
    item.shade.width = 4;
    expect_written(item, "{\"version\": 2, \"shade\": {\"width\": 4.0}}");
    item = default_lamp();
    item.bulbs = (const bulb[]){{40}, {60}};
    item.bulb_count = 1;
    expect_written(item, "{\"version\": 2, \"bulbs\": [{}]}");
    item.bulb_count = 2;
    expect_written(item, "{\"version\": 3, \"bulbs\": [{}, {\"watts\": 60.0}]}");
}

// The error of reading the text, which has a code of MOTE_OK if there was none.
static mote_error read_lamp(const char *text, lamp *item) {
    const mote_record record = lamp_record(true);
    mote_error error = {0};
    mote_document document;
    mote_document_init(&document, NULL, "lamp", NULL, &error);
    document.json = text;
    mote_reader reader = {.document = &document, .root = json_loads(text, 0, NULL)};
    *item = default_lamp();
    cr_expect_eq(mote_read_root(&reader, &record, item), error.code == MOTE_OK);
    json_decref(reader.root);
    mote_document_release(&document);
    return error;
}

Test(versions, a_file_may_use_what_its_version_has_or_anything_if_it_gives_none) {
    lamp item;
    MUST(read_lamp("{\"version\": 2, \"glow\": 3, \"style\": \"lava\"}", &item).code);
    EXPECT_EQUAL(item.glow, 3);
    EXPECT_EQUAL(item.style, STYLE_LAVA);
    MUST(read_lamp("{\"bulbs\": [{\"watts\": 5}]}", &item).code);
    EXPECT_EQUAL(item.bulb_count, 1);
}

static void expect_error(const char *text, mote_result code, const char *part) {
    lamp item;
    mote_error error = read_lamp(text, &item);
    EXPECT_EQUAL(error.code, code);
    EXPECT_TEXT(error.message, part);
}

Test(versions, a_later_key_or_choice_says_which_version_it_needs) {
    expect_error("{\"version\": 1,\n\"glow\": 3}", MOTE_ERROR_INVALID,
                 "lamp:2: glow: \"glow\" needs version 2 of the format, but the file says version "
                 "1; change its \"version\" to 2");
    expect_error("{\"style\": \"lava\", \"version\": 1}", MOTE_ERROR_INVALID,
                 "style: \"lava\" needs version 2");
    expect_error("{\"version\": 2, \"bulbs\": [{\"watts\": 5}]}", MOTE_ERROR_INVALID,
                 "bulbs[0].watts: \"watts\" needs version 3");
    expect_error("{\"version\": 4}", MOTE_ERROR_FORMAT, "reads up to version 3");
}
