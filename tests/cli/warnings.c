// The warnings that `mote check` prints, and which of them --strict and --pedantic fail on.
#include "cli/tool.h"

#include "base/file.h"
#include "base/memory.h"

TestSuite(warnings, .init = scratch_enter, .fini = scratch_leave);

#define EMITS "'emission': {'rate': 9}, "
#define WHITE_SHADER "vec4 mote_fragment(mote_particle p) { return vec4(1); }\n"

// `option` is one more argument, or NULL. Returns what was printed.
static const char *expect_warning(const char *path, const char *option, const char *part,
                                  int strict_status) {
    cr_expect(RUN("check", "--strict", path, option).status == strict_status, "%s", part);
    cr_expect(RUN("check", "--pedantic", path, option).status == 1, "%s", part);
    const char *printed = RUN_OK("check", path, option).err;
    EXPECT_TEXT(printed, part);
    return printed;
}

Test(warnings, a_file_with_none_passes_both_flags) {
    put_layer("e.json", EMITS "'lifetime': 1");
    cr_expect_str_eq(RUN_OK("check", "--strict", "--pedantic", "e.json").err, "");
}

Test(warnings, a_setting_with_no_effect_is_named_with_the_reason) {
    static const char *const cases[][3] = {
        {EMITS "'shape': {'radius': 200}", "layers[0].shape.radius has no effect", "kind"},
        {"'lifetime': 0.5, 'emission': {'loop': true, 'bursts': [{'count': 10}]}",
         "layers[0].emission.loop has no effect", "duration"},
        {"'emission': {'rate': {'from': 100, 'to': 0}}",
         "layers[0].emission.rate's change over time has no effect", "duration"},
        {"'lifetime': 0.3, 'emission': {'bursts': [{'count': 24}]}, 'shape': {'kind': 'path', "
         "'points': [[0, 0], [200, 80], [320, -40]]}, 'look': {'size': 14}, 'trail': {'kind': "
         "'path'}",
         "layers[0].emission.bursts has no effect", "path"}};
    for (int i = 0; i < MOTE_COUNT_OF(cases); i++) {
        put_layer("e.json", cases[i][0]);
        EXPECT_TEXT(expect_warning("e.json", NULL, cases[i][1], 0), cases[i][2]);
    }
}

Test(warnings, a_uniform_initialiser) {
    put_text("a.frag",
             "\nuniform float k = 2.0;\nvec4 mote_fragment(mote_particle p) { return vec4(k); }");
    put_layer("e.json", EMITS "'look': {'material': {'fragment': 'a.frag'}}");
    EXPECT_TEXT(expect_warning("e.json", NULL, "a.frag:2: the initialiser of uniform \"k\"", 0),
                "ES forbids it");
}

Test(warnings, a_guessed_encoding_names_its_file) {
    put_layer("e.json", EMITS "'name': 'caf\xE9'");
    expect_warning("e.json", NULL, "e.json:1: the text is not UTF-8", 0);
    put_layer("e.json", EMITS "'name': 'cafe'");
    put_text("a.frag", WHITE_SHADER "// caf\xE9\n");
    expect_warning("e.json", "--shader=a.frag", "a.frag:2: the text is not UTF-8", 0);
}

Test(warnings, a_lone_backslash) {
    put_png("art/a.png", 1, 1, 0xFFFFFFFF);
    put_layer("e.json", EMITS "'look': {'material': {'image': 'art\\a.png'}}");
    expect_warning("e.json", NULL, "a lone backslash", 0);
}

Test(warnings, a_new_one_does_not_hide_an_old_one) {
    put_layer("e.json", EMITS "'shape': {'radius': 2}, 'look': {'material': {'image': 'a.png'}}");
    expect_warning("e.json", NULL, "has no effect", 1);
}

Test(warnings, an_importer_that_ignores_a_setting_or_assumes_one) {
    put_png("a.png", 1, 1, 0xFFFFFFFF);
    put_text("p.json", "{\"lifetime\": {\"min\": 1, \"max\": 1}, \"alpha\": {\"start\": 1}}");
    expect_warning("p.json", "--texture=a.png", "end is missing", 0);
    put_text("p.json", "{\"lifetime\": {\"min\": 1, \"max\": 1}, \"wobble\": 1}");
    expect_warning("p.json", "--texture=a.png", "wobble: ignored", 1);
}

Test(warnings, another_letter_case_fails_strict_only_where_a_missing_file_does) {
    put_png("red.png", 1, 1, 0xFF0000FF);
    if (mote_file_exists("Red.png")) {
        cr_skip_test("this disk ignores letter case");
    }
    put_layer("e.json", EMITS "'look': {'material': {'image': 'Red.png'}}");
    expect_warning("e.json", NULL, "differs in letter case", 1);
    put_text("a.frag", WHITE_SHADER);
    put_layer("e.json", EMITS "'look': {'material': {'fragment': 'A.frag'}}");
    expect_warning("e.json", NULL, "differs in letter case", 1);
    put_text("a.plist",
             "<plist><dict><key>maxParticles</key><real>20</real>"
             "<key>particleLifespan</key><real>2</real><key>blendFuncSource</key><real>770</real>"
             "<key>blendFuncDestination</key><real>1</real><key>duration</key><real>-1</real>"
             "<key>textureFileName</key><string>Red.png</string><key>textureImageData</key><string>"
             "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8Dw"
             "HwAFBQIAX8jx0gAAAABJRU5ErkJggg==</string></dict></plist>");
    expect_warning("a.plist", NULL, "differs in letter case", 0);
}
