// A file as people really save it reads like the clean one.
#include "file/loaded.h"

#include <locale.h>
#include <unistd.h>

FILE_SUITE(encodings);

// Each character is below 256, so a byte of this is also a code point: the name is "café".
static const char latin[] = "{'version': 1,\n'name': 'caf\xE9', 'layers': [{\n'lifetime': [0.5, "
                            "1.25],\n'space': 'local', 'look': {'gradient': '#ff88aa'}}]}\n";

static void expect_clean(const void *bytes, size_t size) {
    mote_effect *effect = mote_effect_load_memory(world, bytes, size, NULL, NULL, &error);
    cr_assert(effect, "%s", error.message);
    cr_expect_str_eq(
        saved_text(effect),
        quoted("{\n  'version': 1,\n  'name': 'caf\xC3\xA9',\n  'layers': [\n    {'space': 'local',"
               " 'lifetime': [0.5, 1.25], 'look': {'gradient': '#ff88aa'}}\n  ]\n}\n"));
}

static void expect_clean_text(const char *text) {
    expect_clean(quoted(text), strlen(text));
}

Test(encodings, wide_encodings_with_and_without_a_mark) {
    const char *text = quoted(latin);
    for (size_t variant = 0; variant < 8; variant++) {
        size_t unit = variant & 1 ? 4 : 2;
        uint8_t bytes[4 * sizeof latin];
        size_t size = 0;
        for (int i = variant & 2 ? -1 : 0; i < (int)strlen(text); i++) {
            uint32_t code = i < 0 ? 0xFEFF : (uint8_t)text[i];
            for (size_t j = 0; j < unit; j++) {
                bytes[size++] = (uint8_t)(code >> 8 * (variant & 4 ? unit - 1 - j : j));
            }
        }
        expect_clean(bytes, size);
    }
    cr_expect_str_empty(warnings);
}

Test(encodings, a_surrogate_pair_is_one_character) {
    static const uint16_t text[] = u"{\"name\": \"\U0001F525\", \"layers\": [{}]}";
    mote_effect *effect = mote_effect_load_memory(world, text, sizeof text, NULL, NULL, &error);
    cr_assert(effect, "%s", error.message);
    cr_expect_str_eq(mote_effect_get(effect)->name, "\xF0\x9F\x94\xA5");
}

Test(encodings, windows_1252_and_a_closing_zero) {
    expect_clean(quoted(latin), sizeof latin);
    cr_expect_str_eq(mote_effect_get(load("{'name': '\x80', 'layers': [{}]}"))->name,
                     "\xE2\x82\xAC");
}

Test(encodings, gbk_warns_once_that_windows_1252_was_assumed) {
    load("{'layers': [{}],\n'name': '\xBB\xF0\xD1\xE6'}");
    cr_expect_str_eq(warnings, quoted("e.mote.json:2: the text is not UTF-8, so Windows-1252 was "
                                      "assumed, which gives '\xC2\xBB\xC3\xB0\xC3\x91\xC3\xA6' "
                                      "here; save the file as UTF-8\n"));
}

Test(encodings, an_imported_file_gets_each_warning_once) {
    put_png("art/spark.png", 1, 1, 0);
    load("{'lifetime': {'min': 1, 'max': 1}, // caf\xE9\n'behaviors': [{'type': 'textureSingle',\n"
         "'config': {'texture': 'art\\spark.png'}}]}");
    cr_expect_str_eq(warnings,
                     quoted("e.mote.json:1: the text is not UTF-8, so Windows-1252 was assumed, "
                            "which gives '\xC3\xA9' here; save the file as UTF-8\n"
                            "e.mote.json:3: 'art\\spark.png': a lone backslash was assumed to "
                            "separate folders; write / instead\n"));
}

Test(encodings, the_warning_for_a_shader_names_the_shader) {
    put_text("a.frag", "\n// caf\xE9");
    const mote_effect *effect = load(ONE_LAYER("'look': {'material': {'fragment': 'a.frag'}}"));
    cr_expect_str_eq(material_of(effect, 0)->fragment.source, "\n// caf\xC3\xA9");
    EXPECT_TEXT(warnings, "a.frag:2: the text is not UTF-8");
}

Test(encodings, what_is_no_character_does_not_stop_a_load) {
    // Shift JIS has lead bytes that Windows-1252 leaves undefined.
    const char *name = mote_effect_get(load("{'name': '\x81\x8Dz', 'layers': [{}]}"))->name;
    cr_expect(strchr(name, 'z'));
    uint16_t text[] = u"{\"name\": \"?z\", \"layers\": [{}]}";
    text[10] = 0xD800; // half of a surrogate pair
    mote_effect *effect = mote_effect_load_memory(world, text, sizeof text, NULL, NULL, &error);
    cr_assert(effect, "%s", error.message);
    cr_expect_str_eq(mote_effect_get(effect)->name, "\xEF\xBF\xBDz");
}

Test(encodings, utf16_without_a_mark_is_not_taken_for_a_tga_image) {
    static const uint16_t text[] = u"{\n        \"lifetime\": {\"min\": 1, \"max\": 1}}";
    cr_expect(mote_effect_load_memory(world, text, sizeof text, NULL, NULL, &error), "%s",
              error.message);
}

Test(encodings, a_mark_comments_commas_and_line_ends) {
    expect_clean_text("\xEF\xBB\xBF// it's {\r{'name': 'caf\xC3\xA9', /* 'a': [ */\r\n'layers':"
                      "\xC2\xA0[{'lifetime': [5e-1, 1.25,], // ]\r\n'space': 'local',\t'look': "
                      "{'gradient': '#f8a' , /**/ },},],} // end\r\n\x1A");
    expect_refused("{'layers':\r[\r\n{\n'x': 1}]}", MOTE_ERROR_INVALID, "e.mote.json:4: ");
}

Test(encodings, what_looks_like_a_comment_in_a_string_is_kept) {
    cr_expect_str_eq(mote_effect_get(load("{'name': 'a//b/*c*/,]\\'', 'layers': [{}]}"))->name,
                     "a//b/*c*/,]\"");
}

Test(encodings, other_letter_case) {
    expect_clean_text("{'VERSION': 1, 'Name': 'caf\\u00e9', 'Layers': [{'LifeTime': [0.5, 1.25],"
                      "'SPACE': 'Local', 'Look': {'Gradient': '#FF88Aa', 'Material': 'DOT'}}]}");
}

Test(encodings, a_locale_with_a_decimal_comma) {
    if (!setlocale(LC_ALL, "de_DE.UTF-8")) {
        const char *const make[] = {"localedef", "-i", "de_DE", "-f", "ISO-8859-1", "./de", NULL};
        pid_t program = start_program(make, "out", "err");
        char here[1024];
        if (program < 0 || finish_program(program) != 0 || !getcwd(here, sizeof here)) {
            cr_skip_test("there is no German locale, and localedef cannot make one");
        }
        setenv("LOCPATH", here, 1);
        cr_assert(setlocale(LC_NUMERIC, "de"));
    }
    cr_assert_str_eq(localeconv()->decimal_point, ",");
    expect_clean_text(latin);
    expect_refused(ONE_LAYER("'lifetime': -0.5"), MOTE_ERROR_INVALID, "-0.5 is out of range");
}
