// Each mistake is refused with its line, its key and its cause.
#include "file/loaded.h"
#include "file/native/native.h"

FILE_SUITE(errors);

#define INVALID(members, part) expect_refused(ONE_LAYER(members), MOTE_ERROR_INVALID, part)

Test(errors, an_unknown_key_suggests_the_nearest) {
    cr_assert(!try_load("{'layers': [\n{'name': '],{'}, /* a\ncomment */\n{\n'lifetim': 1}]}"));
    cr_expect_str_eq(
        error.message,
        quoted("e.mote.json:5: layers[1].lifetim: unknown key; did you mean 'lifetime'?"));
    cr_expect_str_eq(mote_world_error(world)->message, error.message);
    INVALID("'launch': {'spraed': 1}", "did you mean 'spread'?");
    INVALID("'maxParticles': 1", "did you mean 'max_particles'?");
    INVALID("'gravity': [0, 1]", "did you mean 'gravity' inside 'motion'?");
    INVALID("'look': {'color': 'red'}", "did you mean 'gradient'?");
    INVALID("'look': {'material': {'texture': 'a.png'}}", "did you mean 'image'?");
    INVALID("'look': {'size': {'form': 1}}", "look.size.form: unknown key; did you mean 'from'?");
    expect_refused("{'version': 1, 'layer': []}", MOTE_ERROR_INVALID, "did you mean 'layers'?");
}

// Checks the whole message about a one-line file.
static void expect_message(const char *text, const char *message) {
    cr_assert(!try_load(text), "%s", text);
    cr_expect_str_eq(error.message + strlen("e.mote.json:1: "), quoted(message));
}

#define MESSAGE(members, message) expect_message(ONE_LAYER(members), "layers[0]." message)

Test(errors, a_name_that_is_not_near_is_not_suggested) {
    MESSAGE("'visible': true", "visible: unknown key");
    MESSAGE("'remarks': 1", "remarks: unknown key");
    MESSAGE("'look': {'size': {'max': 1}}", "look.size.max: unknown key");
    MESSAGE("'emission': {'color': 1}", "emission.color: unknown key");
    MESSAGE("'look': {'material': 'smoke'}", "look.material: no material is named 'smoke'");
    MESSAGE("'name': 'stars', 'children': [{'layer': 'dust'}]",
            "children[0].layer: no layer is named 'dust'");
}

Test(errors, another_engines_word_leads_to_the_key) {
    expect_refused("{'layers': [{}], 'prewarm': 1}", MOTE_ERROR_INVALID, "did you mean 'warmup'?");
    INVALID("'billboard': 1", "did you mean 'facing' inside 'look'?");
    INVALID("'motion': {'colliders': [{'restitution': 1}]}", "did you mean 'bounce'?");
}

Test(errors, a_message_uses_the_files_own_keys_and_units) {
    MESSAGE("'look': {'size': {'curve': [0, 1], 'times': -5}}",
            "look.size.times is -5, but must be from 0 to 1e+09");
    MESSAGE("'look': {'size': {'by': [2, 1]}}",
            "look.size.by is reversed: its min, 2, is above its max, 1; swap them");
    MESSAGE("'look': {'size': {'to': -1}}", "look.size.to is -1, but must be from 0 to 1e+09");
    MESSAGE("'look': {'size': -1}", "look.size is -1, but must be from 0 to 1e+09");
    MESSAGE("'look': {'size': {'curve': [0, 1], 'limit': [-3, -2]}}",
            "look.size.limit is -2, but must be from 0 to 1e+09");
    MESSAGE("'launch': {'turn': [30, 10]}",
            "launch.turn is reversed: its min, 30, is above its max, 10; swap them");
    MESSAGE("'look': {'rotation': {'from': [90, 45], 'by': 1}}",
            "look.rotation.from is reversed: its min, 90, is above its max, 45; swap them");
    INVALID("'look': {'material': {'uniforms': {'ok': 1, '2d': 1}}}",
            "material.uniforms.2d: the name is '2d', but must be a GLSL name");
    INVALID("'look': {'size': {'curve': [0, 1],\n'times': -5}}", "e.mote.json:2: ");
}

Test(errors, an_unknown_name_suggests_the_nearest) {
    INVALID("'look': {'material': 'glo'}", "no material is named 'glo'; did you mean 'glow'?");
    INVALID("'name': 'stars', 'children': [{'layer': 'star'}]", "did you mean 'stars'?");
    INVALID("'space': 'global'", "expected one of 'world', 'local', not the text 'global'");
}

Test(errors, a_newer_version_says_so_before_anything_else) {
    expect_refused(
        "{'layers': [{'novelty': 1}],\n'version': 99}", MOTE_ERROR_FORMAT,
        ":2: version: this file is in version 99 of the format, which needs a newer mote");
    expect_refused("{'version': 0, 'layers': [{}]}", MOTE_ERROR_INVALID, "version: 0 is out");
}

Test(errors, a_wrong_type) {
    INVALID("'lifetime': '1,5'", "lifetime: expected a number or [min, max], not the text '1,5'");
    INVALID("'lifetime': [1, 2, 3]", "not a list of 3");
    INVALID("'look': {'material': {'uniforms': {'a': 'N/A'}}}", "expected numbers, or a colour");
    INVALID("'max_particles': 1.5", "expected a whole number, not 1.5");
    INVALID("'emission': {'loop': 1}", "expected true or false, not a number");
    INVALID("'emission': {'bursts': {}}", "expected a list in [ ], not an object");
    INVALID("'motion': {'gravity': -9}", "expected [x, y] or [x, y, z]");
    INVALID("'look': {'gradient': ['#fff', '#ggg']}", "gradient[1]: expected a colour");
    INVALID("'look': {'size': {'curve': [[0, 1], 2]}}", "curve[1]: expected [time, value]");
    INVALID("'look': {'material': {'textures': 'a.png'}}", "own is 'image'");
}

Test(errors, a_number_out_of_range_is_given_in_the_files_units) {
    INVALID("'launch': {'spread': 400}", "spread: 400 is out of range; it must be from 0 to 360");
    INVALID("'lifetime': -1", "-1 is out of range");
    INVALID("'look': {'size': 1e300}", "1e300 is too large");
    INVALID("'look': {'gradient': [255, 0, 0]}", "255 is out of range; it must be from 0 to 1");
}

Test(errors, the_effects_own_checks_are_given_a_line) {
    INVALID("\n\n'lifetime': [3, 1]", "e.mote.json:3: layers[0].lifetime is reversed");
    INVALID("'look': {\n'size': -1}", "e.mote.json:2: layers[0].look.size");
    expect_refused("{'layers': [{}], 'materials': {\n'a.b': {\n'uniforms': {'no good': 1}}}}",
                   MOTE_ERROR_INVALID, "e.mote.json:3: materials.a.b.uniforms");
    expect_refused("{'layers': []}", MOTE_ERROR_INVALID, "layers has 0");
}

Test(errors, what_could_mean_two_things) {
    INVALID("'lifetime': 1, 'Lifetime': 2", "given twice");
    expect_refused(ONE_LAYER("'lifetime': 1, 'lifetime': 2"), MOTE_ERROR_FORMAT, "duplicate");
    INVALID("'look': {'size': {'to': 1, 'by': 2}}", "only one of");
    INVALID("'look': {'size': {'from': 9, 'curve': [0, 1]}}", "use 'times'");
    INVALID("'look': {'size': {'times': 9}}", "needs a 'curve'");
    INVALID("'motion': {'forces': [{'strength': 1}]}", "forces[0]: 'kind' is missing");
    INVALID("'children': [{}]", "'layer' is missing");
    expect_refused("{'layers': [{'children': [{'layer': 'a'}]}, {'name': 'a'}, {'name': 'A'}]}",
                   MOTE_ERROR_INVALID, "2 layers are named 'a'");
    expect_refused("{'materials': {'a': {}, 'A': {}}}", MOTE_ERROR_INVALID, "given twice");
}

Test(errors, broken_json_names_its_line) {
    expect_refused("{'layers': [\n{'a': 1\n'b': 2}]}", MOTE_ERROR_FORMAT, "e.mote.json:3: ");
    expect_refused("{'layers': [{}]\n/* never", MOTE_ERROR_FORMAT, ":2: this comment is never");
    expect_refused("{'layers': [{}", MOTE_ERROR_FORMAT, "cut off");
    expect_refused("{'layers': [,]}", MOTE_ERROR_FORMAT, "e.mote.json:1: ");
    expect_refused("{'layers': [{}]} {}", MOTE_ERROR_FORMAT, "end of file expected");
    expect_refused(ONE_LAYER("'name': '\\u0000'"), MOTE_ERROR_FORMAT, "cannot have a \\u0000");
    expect_refused(" \r\n", MOTE_ERROR_FORMAT, "the file is empty");
}

Test(errors, every_half_saved_file_is_refused) {
    char *text = quoted("{'version': 1, // note\n'layers': [{'name': 'a\\\\', /* b */ 'lifetime': "
                        "[1e0, 2,], 'look': {'gradient': '#f80'}}]}");
    load(text);
    for (size_t length = strlen(text); length-- > 0;) {
        text[length] = '\0';
        expect_refused(text, MOTE_ERROR_FORMAT, "e.mote.json");
    }
}

Test(errors, a_message_cannot_carry_control_characters) {
    INVALID("'a\\u001b[2J\\nb': 1", "a?[2J?b");
}

static void find_unused(const char *path, const char *text) {
    put_text(path, quoted(text));
    const mote_effect *effect = load_path(path);
    warnings[0] = '\0';
    MUST(mote_native_warn_of_unused(world, effect, path, options.warnings, &error));
}

Test(errors, a_setting_with_no_effect_is_a_warning_with_its_line) {
    find_unused("e.json", "{'materials': {'used': {\n'Rows': 2},\n'spare': {}}, // note\n"
                          "'layers': [{'look': {'material': 'used'}, 'shape': {\n'radius': 9}}]}");
    EXPECT_TEXT(warnings, "e.json:2: materials.used.rows has no effect");
    EXPECT_TEXT(warnings, "e.json:3: materials.spare has no effect");
    EXPECT_TEXT(warnings, "e.json:5: layers[0].shape.radius has no effect");
}

Test(errors, another_engines_file_gets_no_such_warnings) {
    find_unused("e.json", "{'lifetime': {'min': 2, 'max': 3}, 'frequency': 0.5, "
                          "'startRotation': {'min': 0, 'max': 90}}");
    cr_expect_str_empty(warnings);
    MUST(mote_effect_save(world, load_path("e.json"), "saved.json", NULL));
    find_unused("saved.json", text_of("saved.json"));
    EXPECT_TEXT(warnings, "has no effect"); // so there was something to keep quiet about
}

Test(errors, wrong_arguments) {
    cr_expect(!mote_effect_load(world, "absent.json", NULL, &error) && error.code == MOTE_ERROR_IO);
    EXPECT_TEXT(error.message, "absent.json");
    cr_expect(!mote_effect_load(world, ".", NULL, &error) && error.code == MOTE_ERROR_IO);
    cr_expect(!mote_effect_load(world, NULL, NULL, &error) && error.code == MOTE_ERROR_INVALID);
    cr_expect(!mote_effect_load(NULL, "a", NULL, NULL));
    cr_expect(!mote_effect_load_memory(world, NULL, 1, NULL, NULL, NULL));
    cr_expect(!mote_effect_load_memory(world, NULL, 0, NULL, NULL, NULL));
    EXPECT_EQUAL(mote_effect_reload(world, NULL, "a", NULL, NULL), MOTE_ERROR_INVALID);
    EXPECT_EQUAL(mote_effect_save(world, NULL, "a", NULL), MOTE_ERROR_INVALID);
}
