// What each spelling in docs/effects.md means.
#include "file/loaded.h"

FILE_SUITE(read);

#define LAYER(members) layer_of(load(ONE_LAYER(members)), 0)
#define EXPECT_RANGE(range, least, most)                                                           \
    EXPECT_VEC3(((mote_vec3){(range).min, (range).max, 0}), least, most, 0, 1e-6)

Test(read, what_is_left_out_or_null_has_its_default) {
    const mote_layer_def *layer = LAYER("'lifetime': null, 'look': null");
    EXPECT_RANGE(layer->lifetime, 1, 1);
    EXPECT_RANGE(layer->look.size.from, 8, 8);
    EXPECT_EQUAL(layer->look.material, MOTE_DOT);
}

Test(read, a_range_is_a_number_or_a_pair) {
    const mote_layer_def *layer = LAYER("'lifetime': [1, 3], 'launch': {'speed': 2.5e1}");
    EXPECT_RANGE(layer->lifetime, 1, 3);
    EXPECT_RANGE(layer->launch.speed, 25, 25);
}

Test(read, angles_are_in_degrees) {
    const mote_layer_def *layer =
        LAYER("'launch': {'spread': 360, 'turn': [-90, 45]}, 'shape': {'rotation': 180},"
              "'look': {'rotation': {'curve': [0, 90]}}");
    EXPECT_EQUAL(layer->launch.spread, 2 * PI);
    EXPECT_RANGE(layer->launch.turn, -PI / 2, PI / 4);
    EXPECT_VEC3(layer->shape.rotation, 0, 0, PI, 0);
    const mote_value *rotation = &layer->look.rotation;
    EXPECT_NEAR(rotation->to.min * rotation->curve.keys[1].value, PI / 2, 1e-6);
}

Test(read, a_missing_z_is_zero_but_one_in_a_size) {
    const mote_layer_def *layer =
        LAYER("'shape': {'size': [4, 5], 'scale': 2, 'points': [[1, 2], [3, 4, 5]]},"
              "'motion': {'gravity': [0, -9], 'axis': [1, 0]}");
    EXPECT_VEC3(layer->shape.size, 4, 5, 1, 0);
    EXPECT_VEC3(layer->shape.scale, 2, 2, 2, 0);
    EXPECT_VEC3(layer->motion.gravity, 0, -9, 0, 0);
    EXPECT_VEC3(layer->motion.axis, 1, 0, 0, 0);
    EXPECT_VEC3(layer->shape.points[0], 1, 2, 0, 0);
    EXPECT_VEC3(layer->shape.points[1], 3, 4, 5, 0);
}

// The width of one particle that lives for a second, at half of that.
static float width_half_way(const char *size) {
    char text[256];
    snprintf(text, sizeof text, ONE_LAYER("'emission': {'bursts': [{}]}, 'look': {'size': %s}"),
             size);
    mote_emitter emitter = mote_emitter_create(world, load(text), ORIGIN);
    MUST(mote_world_update(world, 0.5F));
    mote_particle particle;
    cr_assert(mote_emitter_read(world, emitter, 0, &particle, 1) == 1);
    return particle.width;
}

Test(read, each_form_of_a_value) {
    EXPECT_NEAR(width_half_way("3"), 3, 1e-2);
    EXPECT_NEAR(width_half_way("{'from': 10, 'to': 20}"), 15, 1e-2);
    EXPECT_NEAR(width_half_way("{'from': 10, 'by': 20}"), 20, 1e-2);
    EXPECT_NEAR(width_half_way("{'to': 0}"), 4, 1e-2);
    EXPECT_NEAR(width_half_way("{'curve': [[0, 0], [0.25, 30], [1, 0]]}"), 20, 1e-2);
    EXPECT_NEAR(width_half_way("{'curve': [0, 2, 0], 'times': 7}"), 14, 1e-2);
    EXPECT_NEAR(width_half_way("{'from': 50, 'limit': [null, 12]}"), 12, 1e-2);
    EXPECT_NEAR(width_half_way("{'from': 0, 'to': 16, 'curve': 'linear'}"), 8, 1e-2);
    EXPECT_NEAR(width_half_way("{'from': 0, 'to': 16, 'curve': 'ease_in'}"), 4, 1e-2);
    EXPECT_NEAR(width_half_way("{'from': 0, 'to': 16, 'curve': 'ease_out'}"), 12, 1e-2);
    EXPECT_NEAR(width_half_way("{'from': 0, 'to': 16, 'curve': 'ease_in_out'}"), 8, 1e-2);
}

Test(read, each_form_of_a_colour) {
    const mote_stop *stops =
        LAYER("'look': {'gradient': ['#f80', '#F804', '#336699', '#33669980', [1, 0.5, 0],"
              "[0, 0, 1, 0.25], 'Orange']}")
            ->look.gradient.stops;
    EXPECT_COLOR(stops[0].color, 1, 136 / 255.0, 0, 1);
    EXPECT_COLOR(stops[1].color, 1, 136 / 255.0, 0, 68 / 255.0);
    EXPECT_COLOR(stops[2].color, 0.2, 0.4, 0.6, 1);
    EXPECT_COLOR(stops[3].color, 0.2, 0.4, 0.6, 128 / 255.0);
    EXPECT_COLOR(stops[4].color, 1, 0.5, 0, 1);
    EXPECT_COLOR(stops[5].color, 0, 0, 1, 0.25);
    EXPECT_COLOR(stops[6].color, 1, 165 / 255.0, 0, 1);
    EXPECT_EQUAL(stops[3].time, 0.5);
    EXPECT_EQUAL(stops[6].time, 1);
}

Test(read, a_gradient_is_one_colour_or_timed_stops) {
    mote_gradient one = LAYER("'look': {'gradient': [0, 1, 0]}")->look.gradient;
    EXPECT_EQUAL(one.count, 1);
    EXPECT_COLOR(one.stops[0].color, 0, 1, 0, 1);
    mote_gradient timed =
        LAYER("'look': {'gradient': [[0.25, 'red'], [0.75, [0, 0, 1]]]}")->look.gradient;
    EXPECT_EQUAL(timed.stops[1].time, 0.75);
    EXPECT_COLOR(timed.stops[1].color, 0, 0, 1, 1);
}

Test(read, the_words_for_no_end) {
    const mote_emission *emission =
        &LAYER("'emission': {'duration': 'Forever', 'bursts': [{'repeats': 'unlimited'}]}")
             ->emission;
    EXPECT_EQUAL(emission->duration.min, MOTE_FOREVER);
    EXPECT_EQUAL(emission->bursts[0].repeats, MOTE_UNLIMITED);
}

Test(read, a_force_has_its_kinds_defaults_wherever_the_kind_is_written) {
    const mote_force *forces =
        LAYER("'motion': {'forces': [{'strength': 2, 'kind': 'vortex'}, {'kind': 'wind'}]}")
            ->motion.forces;
    EXPECT_VEC3(forces[0].axis, 0, 0, 1, 0);
    EXPECT_EQUAL(forces[0].strength, 2);
    EXPECT_VEC3(forces[1].axis, 1, 0, 0, 0);
}

Test(read, children_name_their_layer_or_number_it) {
    const mote_effect *effect = load("{'layers': [{'children': [{'layer': 'Stars'}, {'layer': 1}]},"
                                     "{}, {'name': 'stars'}]}");
    EXPECT_EQUAL(layer_of(effect, 0)->children[0].layer, 2);
    EXPECT_EQUAL(layer_of(effect, 0)->children[1].layer, 1);
}

Test(read, materials_are_built_in_named_or_written_in_place) {
    const mote_effect *effect =
        load("{'layers': [{'look': {'material': 'glow'}}, {'look': {'material': 'Soot'}},"
             "{'look': {'material': 'soot'}}, {'look': {'material': {'blend': 'screen'}}}],"
             "'materials': {'soot': {'custom_blend': {'source': 'dst_color'}, 'softness': 2}}}");
    EXPECT_EQUAL(layer_of(effect, 0)->look.material, MOTE_GLOW);
    EXPECT_EQUAL(layer_of(effect, 1)->look.material, layer_of(effect, 2)->look.material);
    EXPECT_EQUAL(material_of(effect, 1)->blend, MOTE_BLEND_CUSTOM);
    EXPECT_EQUAL(material_of(effect, 1)->custom_blend.source, MOTE_FACTOR_DST_COLOR);
    EXPECT_EQUAL(material_of(effect, 1)->softness, 2);
    EXPECT_EQUAL(material_of(effect, 3)->blend, MOTE_BLEND_SCREEN);
}

Test(read, uniforms_and_shaders_written_in_place) {
    const mote_effect *effect = load(
        "{'materials': {'m': {'uniforms': {'Heat': 2, 'no': null, 'at': [3, 4], 'rim': '#0000ff'},"
        "'fragment': {'source': ['one', 'two']}, 'vertex': {'source': 'three'}}},"
        "'layers': [{'look': {'material': 'm'}}]}");
    const mote_material_def *material = material_of(effect, 0);
    cr_expect_str_eq(material->fragment.source, "one\ntwo");
    cr_expect_str_eq(material->vertex.source, "three");
    cr_expect_str_eq(material->uniforms[0].name, "Heat");
    EXPECT_EQUAL(material->uniforms[0].count, 1);
    EXPECT_EQUAL(material->uniforms[1].value[1], 4);
    EXPECT_EQUAL(material->uniforms[2].count, 4);
    EXPECT_EQUAL(material->uniforms[2].value[2], 1);

    mote_material id = mote_effect_find_material(world, effect, "m");
    MUST(mote_material_set_uniform(world, id, "Heat", (const float[]){9}, 1));
    EXPECT_EQUAL(material_of(effect, 0)->uniforms[0].value[0], 9);
    EXPECT_EQUAL(mote_effect_find_material(world, effect, "other"), MOTE_NO_MATERIAL);
}

Test(read, materials_go_with_their_effect) {
    mote_effect *effect = load(ONE_LAYER("'look': {'material': {}}"));
    mote_material id = layer_of(effect, 0)->look.material;
    mote_effect_destroy(world, effect);
    cr_expect(!mote_material_get(world, id));
}

Test(read, the_format_is_told_by_content) {
    const mote_effect *pixi = load("{'lifetime': {'min': 2, 'max': 3}, 'frequency': 0.5}");
    EXPECT_RANGE(layer_of(pixi, 0)->lifetime, 2, 3);
    put_text("native.plist", quoted(ONE_LAYER("'lifetime': 4")));
    EXPECT_RANGE(layer_of(load_path("native.plist"), 0)->lifetime, 4, 4);
}
