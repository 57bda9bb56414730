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
