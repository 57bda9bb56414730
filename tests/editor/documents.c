// Nothing is lost: saving, changes from outside, and recovery.
#include "editor/document/images.h"
#include "editor/document/materials.h"
#include "editor/document/parameters.h"
#include "editor/document/recovery.h"
#include "editor/fixture.h"

#include <stdio.h>
#include <stdlib.h>

TestSuite(documents, .init = scratch_enter, .fini = leave_fixture);

#define PLAIN "{'layers': [{'lifetime': 1,   'emission': {'rate': 5}}]}"
#define SHADED                                                                                     \
    "{'materials': {'m': {'fragment': 'a.frag'}}, 'layers': [{'look': {'material': 'm'}}]}"
#define LIFETIME (NOW->effect.layers[0].lifetime.min)
#define SHADER (NOW->materials[0].def.fragment)

static void type_shader(const char *source) {
    editor_set_shader(HISTORY, 0, false, (mote_shader){source, SHADER.name}, document.path.chars);
    editor_end_step(HISTORY);
}

static void reopen(const char *path) {
    cr_assert(editor_open(&document, path, NULL, &failure) == MOTE_OK, "%s", failure.message);
}

// ---- Saving ----

Test(documents, saving_an_unchanged_file_changes_no_byte) {
    open_json("/* mine */ " PLAIN "\r\n");
    const char *before = text_of("e.mote.json");
    set_lifetime(0, 2);
    set_lifetime(0, 1);
    cr_expect(save() == EDITOR_SAVED);
    cr_expect_str_eq(text_of("e.mote.json"), before);
    cr_expect(count_entries(".") == 1 && !editor_is_modified(&document));
}

Test(documents, comments_are_dropped_only_when_told_and_a_copy_is_kept) {
    open_json("// mine\n" PLAIN);
    put_text("e.mote.json.bak", "older");
    const char *before = text_of("e.mote.json");
    set_lifetime(0, 2);
    cr_expect(save() == EDITOR_SAVE_DROPS_COMMENTS);
    cr_expect_str_eq(text_of("e.mote.json"), before);
    cr_expect(editor_save(&document, "e.mote.json", true, &failure) == EDITOR_SAVED);
    cr_expect_str_eq(text_of("e.mote.json.2.bak"), before);
    cr_expect_str_eq(text_of("e.mote.json.bak"), "older");
    set_lifetime(0, 3);
    cr_expect(save() == EDITOR_SAVED);
}

Test(documents, a_save_keeps_the_schema_an_unused_material_and_a_missing_image) {
    open_json(
        "{'$schema': 'http://x//s.json', 'materials': {'spare': {'blend': 'screen'},"
        " 'm': {'image': 'art/gone.png', 'columns': 4}}, 'layers': [{'look': {'material': 'm'}}]}");
    set_lifetime(0, 2);
    cr_assert(save() == EDITOR_SAVED, "%s", failure.message);
    const char *text = text_of("e.mote.json");
    EXPECT_TEXT(text, "\"$schema\": \"http://x//s.json\"");
    EXPECT_TEXT(text, "\"spare\": {\"blend\": \"screen\"}");
    EXPECT_TEXT(text, "\"image\": \"art/gone.png\", \"columns\": 4");
}

Test(documents, another_engines_file_is_never_written_over) {
    put_json("pixi.json",
             "{'lifetime': {'min': 1, 'max': 2}, 'frequency': 0.1, 'pos': {'x': 0, 'y': 0},"
             " 'alpha': {'start': 1, 'end': 0}, 'speed': {'start': 9, 'end': 9}}");
    const char *before = text_of("pixi.json");
    reopen("pixi.json");
    cr_expect_str_empty(document.path.chars);
    cr_expect(editor_save(&document, "pixi.json", true, &failure) == EDITOR_SAVE_FAILED);
    EXPECT_TEXT(failure.message, "is not a mote effect");
    cr_expect_str_eq(text_of("pixi.json"), before);
    cr_expect(editor_save(&document, "pixi.mote.json", false, &failure) == EDITOR_SAVED);
}

Test(documents, an_invalid_effect_or_a_bad_path_is_refused_and_stays_modified) {
    open_json(PLAIN);
    const char *before = text_of("e.mote.json");
    set_lifetime(0, -1);
    cr_expect(save() == EDITOR_SAVE_FAILED);
    EXPECT_TEXT(failure.message, "layers[0].lifetime is -1");
    set_lifetime(0, 2);
    cr_expect(editor_save(&document, "nowhere/e.mote.json", false, &failure) == EDITOR_SAVE_FAILED);
    cr_expect_str_eq(text_of("e.mote.json"), before);
    cr_expect(editor_is_modified(&document));
    put_text("broken.json", "{\"layers\": [");
    cr_expect(editor_open(&document, "broken.json", NULL, &failure) == MOTE_ERROR_FORMAT);
    EXPECT_EQUAL(LIFETIME, 2);
}

Test(documents, a_shader_is_saved_in_its_file_but_save_as_leaves_that_alone) {
    put_text("a.frag", "one");
    open_json(SHADED);
    const char *before = text_of("e.mote.json");
    type_shader("two");
    cr_expect(save() == EDITOR_SAVED);
    cr_expect_str_eq(text_of("a.frag"), "two");
    cr_expect_str_eq(text_of("e.mote.json"), before);
    type_shader("three");
    cr_expect(editor_save(&document, "copy.mote.json", false, &failure) == EDITOR_SAVED);
    type_shader("four");
    cr_expect(save() == EDITOR_SAVED);
    cr_expect_str_eq(text_of("a.frag"), "two");
    EXPECT_TEXT(text_of("copy.mote.json"), "{\"source\": [\"four\"]}");
}

Test(documents, an_image_elsewhere_is_named_and_not_copied) {
    put_png("art/dot.png", 2, 2, 0xFF0000FF);
    put_json("game/fx/e.mote.json", "{'layers': [{'look': {'material': {'image': 'gone.png'}}}]}");
    reopen("game/fx/e.mote.json");
    mote_image image;
    MUST(editor_load_image(HISTORY, editor_absolute("art/dot.png").chars, &image, &failure));
    editor_replace_image(HISTORY, NOW->materials[0].def.images[0].name, image);
    cr_expect(save() == EDITOR_SAVED);
    EXPECT_TEXT(text_of("game/fx/e.mote.json"), "\"../../art/dot.png\"");
    EXPECT_EQUAL(count_entries("game/fx"), 1);
}

Test(documents, the_image_of_a_shape_is_relinked_and_watched_like_any_other) {
    put_png("logo.png", 2, 2, 0xFF0000FF);
    open_json("{'layers': [{'shape': {'kind': 'image', 'image': 'gone.png'}}]}");
    mote_image image;
    MUST(editor_load_image(HISTORY, editor_absolute("logo.png").chars, &image, &failure));
    editor_replace_image(HISTORY, NOW->effect.layers[0].shape.image.name, image);
    cr_expect(save() == EDITOR_SAVED);
    EXPECT_TEXT(text_of("e.mote.json"), "\"logo.png\"");
    put_png("logo.png", 9, 2, 0xFF0000FF);
    cr_expect(look_outside() == EDITOR_TAKEN_UP && NOW->effect.layers[0].shape.image.width == 9);
}

Test(documents, a_template_is_saved_whole_and_left_as_it_was) {
    put_text("data/a.frag", "#include \"b.glsl\"\n");
    put_text("data/b.glsl", "included");
    put_png("data/t.png", 2, 2, 0xFF0000FF);
    put_json("data/t.mote.json",
             "{'layers': [{'look': {'material': {'image': 't.png', 'fragment': 'a.frag'}}}]}");
    MUST(editor_open(&document, "data/t.mote.json", "data", &failure));
    cr_expect_str_empty(document.path.chars);
    put_text("mine.png", "the user's own");
    cr_expect(editor_save(&document, "mine.mote.json", false, &failure) == EDITOR_SAVED);
    EXPECT_TEXT(text_of("mine.mote.json"), "\"included\"");
    EXPECT_TEXT(text_of("mine.mote.json"), "\"mine-2.png\"");
    cr_expect_str_eq(text_of("mine.png"), "the user's own");
    const int files = count_entries(".");
    set_lifetime(0, 2);
    cr_expect(save() == EDITOR_SAVED && count_entries(".") == files);
}

// ---- Changes from outside ----

Test(documents, a_change_outside_is_taken_up_and_can_be_undone) {
    open_json(PLAIN);
    put_json("e.mote.json", "{'layers': [{'lifetime': 7}]}");
    cr_expect(look_outside() == EDITOR_TAKEN_UP);
    cr_expect(LIFETIME == 7 && !editor_is_modified(&document));
    put_json("e.mote.json", "{'layers': [{'lifetime': ");
    cr_expect(look_outside() == EDITOR_UNREADABLE);
    cr_expect(save() == EDITOR_SAVE_CONFLICTS);
    cr_expect(editor_undo(HISTORY) && LIFETIME == 1 && editor_is_modified(&document));
}

Test(documents, a_change_on_both_sides_is_asked_about_even_if_unnoticed) {
    open_json(PLAIN);
    set_lifetime(0, 2);
    put_json("e.mote.json", "{'layers': [{'lifetime': 7}]}");
    cr_expect(save() == EDITOR_SAVE_CONFLICTS);
    cr_expect(save() == EDITOR_SAVE_CONFLICTS);
    EXPECT_TEXT(text_of("e.mote.json"), "7");
    editor_keep_own(&document);
    cr_expect(save() == EDITOR_SAVED);
    set_lifetime(0, 3);
    put_json("e.mote.json", "{'layers': [{'lifetime': 8}]}");
    cr_expect(look_outside() == EDITOR_CONFLICT && LIFETIME == 3);
    MUST(editor_reload(&document, &failure));
    cr_expect(LIFETIME == 8 && editor_undo(HISTORY) && LIFETIME == 3);
}

Test(documents, a_shader_or_image_changed_outside_joins_unsaved_edits) {
    put_text("a.frag", "one");
    put_png("i.png", 2, 2, 0xFF0000FF);
    open_json("{'layers': [{'look': {'material': {'image': 'i.png', 'fragment': 'a.frag'}}}]}");
    set_lifetime(0, 2);
    put_text("a.frag", "second");
    put_png("i.png", 9, 2, 0xFF0000FF);
    cr_expect(look_outside() == EDITOR_TAKEN_UP);
    cr_expect_str_eq(SHADER.source, "second");
    cr_expect(NOW->materials[0].def.images[0].width == 9 && LIFETIME == 2);
    type_shader("mine");
    put_text("a.frag", "the third");
    cr_expect(look_outside() == EDITOR_CONFLICT);
    cr_expect(save() == EDITOR_SAVE_CONFLICTS);
    cr_expect_str_eq(text_of("a.frag"), "the third");
}

Test(documents, a_file_that_is_deleted_becomes_unsaved_work) {
    open_json(PLAIN);
    cr_assert(remove("e.mote.json") == 0);
    look_outside();
    cr_expect(editor_is_modified(&document) && save() == EDITOR_SAVED);
    EXPECT_TEXT(text_of("e.mote.json"), "rate");
}

// ---- Recovery ----

// The editor ends without a word, and another finds what it left.
static void crash_and_recover(void) {
    editor_recovery own;
    editor_recovery left;
    editor_path name;
    const editor_path state = editor_absolute("state");
    MUST(editor_recovery_open(&own, state.chars, &failure));
    MUST(editor_recovery_update(&own, &document, &failure));
    cr_assert_not(editor_recovery_find(&left, state.chars, &name), "it is still running");
    editor_recovery_close(&own, false);
    editor_close(&document);
    MUST(editor_recovery_open(&own, state.chars, &failure));
    cr_assert(editor_recovery_find(&left, state.chars, &name));
    cr_assert(editor_recover(&left, &document, &failure) == MOTE_OK, "%s", failure.message);
    editor_recovery_close(&left, true);
    editor_recovery_close(&own, true);
    cr_expect(editor_is_modified(&document) && count_entries("state/recovery") == 0);
}

Test(documents, unsaved_work_comes_back_with_its_shader_and_an_invalid_value) {
    put_text("a.frag", "one");
    open_json(SHADED);
    type_shader("two");
    set_lifetime(0, -4);
    crash_and_recover();
    cr_expect(LIFETIME == -4 && !document.has_conflict);
    set_lifetime(0, 1);
    cr_expect(save() == EDITOR_SAVED);
    cr_expect_str_eq(text_of("a.frag"), "two");
    cr_expect(editor_undo(HISTORY) && editor_undo(HISTORY) && !editor_undo(HISTORY));
    cr_expect_str_eq(SHADER.source, "one");
}

Test(documents, work_comes_back_in_the_middle_of_any_typing) {
    open_json("{'parameters': [{'kind': 'number', 'name': 'n'}], 'layers': [{'look': {'size': 3},"
              " 'bindings': [{'setting': 'lifetime', 'parameter': 'n'}]}]}");
    const editor_place layer = editor_layer_place(0);
    mote_layer_def *def = editor_change(HISTORY, &layer, "");
    def->lifetime = (mote_range){5, 1};
    def->look.size = mote_ramp(-3, 1e30F);
    def->launch.direction = (mote_vec3){0, 0, 0};
    def->launch.spread = 99;
    def->motion.gravity.x = -1e20F;
    def->shape.kind = MOTE_SHAPE_MESH;
    const editor_place parameter = editor_parameter_place(0);
    ((mote_parameter *)editor_change(HISTORY, &parameter, ""))->name = "";
    crash_and_recover();
    const mote_layer_def *back = NOW->effect.layers;
    cr_expect(back->lifetime.min == 5 && back->look.size.to.max == 1e30F &&
              back->binding_count == 1);
}

Test(documents, work_that_was_never_saved_comes_back_with_its_image) {
    put_png("data/t.png", 3, 2, 0xFF0000FF);
    put_json("data/t.mote.json", "{'layers': [{'look': {'material': {'image': 't.png'}}}]}");
    MUST(editor_open(&document, "data/t.mote.json", "data", &failure));
    set_lifetime(0, 5);
    crash_and_recover();
    cr_expect(LIFETIME == 5 && !document.path.chars[0]);
    cr_expect(editor_save(&document, "mine.mote.json", false, &failure) == EDITOR_SAVED);
    reopen("mine.mote.json");
    EXPECT_EQUAL(NOW->materials[0].def.images[0].width, 3);
}

Test(documents, recovered_work_does_not_write_over_a_file_that_changed_since) {
    open_json(PLAIN);
    set_lifetime(0, 2);
    put_json("e.mote.json", "{'layers': [{'lifetime': 7}]}");
    crash_and_recover();
    cr_expect(LIFETIME == 2 && save() == EDITOR_SAVE_CONFLICTS);
}
