// Edits keep what one part of an effect says of another, and problems are tied to their settings.
#include "editor/document/declarations.h"
#include "editor/document/layers.h"
#include "editor/document/materials.h"
#include "editor/document/parameters.h"
#include "editor/document/problems.h"
#include "editor/fixture.h"

TestSuite(editing, .init = scratch_enter, .fini = leave_fixture);

#define FAMILY                                                                                     \
    "{'parameters': [{'kind': 'color', 'name': 'unused'}, {'kind': 'number', 'name': 'power'}],"   \
    " 'materials': {'spare': {}, 'hot': {'blend': 'screen'}}, 'layers': ["                         \
    "{'name': 'other'}, {'name': 'rocket', 'emission': {'rate': 1}, 'children': [{'layer': "       \
    "'smoke'}, {'layer': 'sparks'}],"                                                              \
    " 'bindings': [{'setting': 'children.count', 'item': 1, 'parameter': 'power'}]},"              \
    "{'name': 'smoke'}, {'name': 'sparks', 'look': {'material': 'hot'}}]}"

static const mote_layer_def *layer_named(const char *name) {
    for (int i = 0; i < NOW->effect.layer_count; i++) {
        if (strcmp(NOW->effect.layers[i].name, name) == 0) {
            return &NOW->effect.layers[i];
        }
    }
    cr_assert_fail("no layer is called %s", name);
    return NULL;
}

static const char *child_of(const char *parent, int index) {
    return NOW->effect.layers[layer_named(parent)->children[index].layer].name;
}

Test(editing, a_drag_is_one_step) {
    open_json("{'layers': [{}]}");
    const editor_setting setting = setting_of(0, "lifetime");
    for (int i = 2; i <= 100; i++) {
        editor_set(HISTORY, &setting.place, setting.field, &(mote_range){(float)i, (float)i});
    }
    cr_expect_str_eq(editor_undo_name(HISTORY), "lifetime");
    cr_expect(editor_undo(HISTORY) && !editor_is_modified(&document) && !editor_undo(HISTORY));
    EXPECT_EQUAL(NOW->effect.layers[0].lifetime.max, 1);
    cr_expect(editor_redo(HISTORY) && NOW->effect.layers[0].lifetime.max == 100);
}

Test(editing, children_and_bindings_follow_their_layers) {
    open_json(FAMILY);
    const uint32_t sparks = NOW->layer_ids[3];
    editor_move_layer(HISTORY, 3, 0);
    cr_expect_str_eq(child_of("rocket", 1), "sparks");
    EXPECT_EQUAL(editor_layer_index(NOW, sparks), 0);
    cr_assert(editor_remove_layer(HISTORY, 3)); // smoke
    cr_assert(layer_named("rocket")->child_count == 1 && layer_named("rocket")->binding_count == 1);
    cr_expect_str_eq(child_of("rocket", 0), "sparks");
    EXPECT_EQUAL(layer_named("rocket")->bindings[0].item, 0);
    cr_assert(editor_duplicate_layer(HISTORY, 0));
    cr_expect_str_eq(child_of("rocket", 1), "sparks 2");
    EXPECT_EQUAL(editor_layer_parent(NOW, 1), 3);
}

Test(editing, a_duplicate_shares_nothing_with_its_original_even_within_a_step) {
    open_json("{'layers': [{'name': 'a', 'motion': {'forces': [{'kind': 'wind'}]}}]}");
    for (int layer = 0; layer < 2; layer++) {
        const editor_setting forces = setting_of(layer, "motion.forces");
        const editor_place force = editor_inside(&forces.place, forces.field, 0);
        ((mote_force *)editor_change(HISTORY, &force, ""))->strength = 10 + (float)layer;
        cr_assert(layer == 1 || editor_duplicate_layer(HISTORY, 0));
    }
    EXPECT_EQUAL(layer_named("a")->motion.forces[0].strength, 10);
    EXPECT_EQUAL(layer_named("a 2")->motion.forces[0].strength, 11);
}

Test(editing, a_layer_is_pasted_with_its_children_materials_and_parameters) {
    open_json(FAMILY);
    mote_array text = {0};
    MUST(editor_copy_layer(NOW, 1, editor_absolute("clip").chars, &text, &failure));
    open_json("{'parameters': [{'kind': 'point', 'name': 'power'}], 'materials': {'hot': {}},"
              " 'layers': [{'name': 'smoke'}]}");
    for (int i = 0; i < 2; i++) {
        MUST(editor_paste_layers(HISTORY, text.items, editor_absolute("clip").chars, &failure));
    }
    mote_array_release(&text, NULL);
    cr_expect(NOW->effect.layer_count == 7 && NOW->material_count == 2);
    cr_expect_str_eq(child_of("rocket", 0), "smoke 2");
    cr_expect_str_eq(child_of("rocket 2", 1), "sparks 2");
    cr_expect_str_eq(editor_material_name(NOW, layer_named("sparks 2")->look.material).chars,
                     "hot-2");
    cr_expect_str_eq(editor_parameter_name(NOW, layer_named("rocket")->bindings[0].parameter).chars,
                     "power_2");
    cr_expect(editor_paste_layers(HISTORY, "a shopping list", "clip", &failure) ==
              MOTE_ERROR_FORMAT);
}

Test(editing, removing_a_parameter_or_a_material_renumbers_the_rest) {
    open_json(FAMILY);
    const editor_place effect = editor_effect_place();
    editor_remove_listed(HISTORY, &effect, editor_field(&mote_effect_record, "parameters"), 0);
    EXPECT_EQUAL(layer_named("rocket")->bindings[0].parameter, 0);
    editor_remove_material(HISTORY, 0);
    cr_expect_str_eq(editor_material_name(NOW, layer_named("sparks")->look.material).chars, "hot");
    editor_remove_material(HISTORY, 0);
    EXPECT_EQUAL(layer_named("sparks")->look.material, MOTE_DOT);
    const editor_setting rate = setting_of(1, "emission.rate");
    editor_bind(HISTORY, &rate, editor_add_parameter_for(HISTORY, &rate));
    EXPECT_EQUAL(editor_bound_parameter(NOW, &rate), 1);
    editor_clear_setting(HISTORY, &effect, editor_field(&mote_effect_record, "parameters"));
    cr_expect(layer_named("rocket")->binding_count == 0 && save() == EDITOR_SAVED);
}

Test(editing, another_kind_brings_its_own_defaults) {
    open_json("{'layers': [{'motion': {'forces': [{'kind': 'wind', 'strength': 9}]}}]}");
    const editor_setting forces = setting_of(0, "motion.forces");
    const editor_place force = editor_inside(&forces.place, forces.field, 0);
    editor_set(HISTORY, &force, mote_kind_field(&mote_force_record), &(int){MOTE_FORCE_VORTEX});
    EXPECT_VEC3(NOW->effect.layers[0].motion.forces[0].axis, 0, 0, 1, 0);
    EXPECT_EQUAL(NOW->effect.layers[0].motion.forces[0].strength, 9);
}

Test(editing, a_problem_is_at_its_setting_while_the_last_good_effect_plays) {
    open_json("{'layers': [{}, {'emission': {'rate': 60}, 'shape': {'radius': 5}}]}");
    static editor_preview preview;
    mote_array found = {0};
    editor_preview_open(&preview, 1000);
    MUST(editor_preview_load(&preview, NOW, &(editor_filter){0}));
    editor_find_problems(NOW, &preview, &found);
    const editor_problem *problem = found.items;
    cr_assert(found.count == 1 && !problem->is_error &&
              problem->field == setting_of(1, "shape.radius").field);
    EXPECT_TEXT(problem->message, "has no effect: it needs a shape.kind");

    const editor_setting scale = setting_of(1, "emission.lifetime_scale");
    const mote_value negative = mote_constant(-2);
    editor_set(HISTORY, &scale.place, scale.field, &negative);
    cr_expect(editor_preview_load(&preview, NOW, &(editor_filter){0}) == MOTE_ERROR_INVALID);
    editor_find_problems(NOW, &preview, &found);
    problem = found.items;
    cr_assert(problem->is_error && problem->field == scale.field &&
              editor_same_place(&problem->place, &scale.place));
    EXPECT_TEXT(problem->message, "is -2, but must be");
    cr_assert(editor_preview_play_to(&preview, 0.5, 1e9));
    EXPECT_BETWEEN(mote_world_get_stats(preview.world).live, 30, 31);
    mote_array_release(&found, NULL);
    editor_preview_close(&preview);
}

Test(editing, uniforms_are_found_in_text_that_does_not_compile) {
    mote_material_def def = mote_default_material();
    def.fragment.source = "// uniform float no;\nuniform highp vec3 tint_a, where[2];\n"
                          "uniform sampler2D mask; uniform int count; uniform float unfinis";
    editor_declarations found;
    editor_find_declarations(&def, &found);
    cr_assert(found.count == 4);
    cr_expect(editor_unset_uniform(&found.items[0]).type == MOTE_UNIFORM_COLOR);
    cr_expect(strcmp(found.items[1].name, "where") == 0 && found.items[1].numbers == 6);
    cr_expect(found.items[2].numbers == 0 && found.items[3].is_whole);
}
