// Parameters, and the other settings that steer particles, as files write them.
#include "file/loaded.h"

FILE_SUITE(steering);

#define WITH_PARAMETERS(binding)                                                                   \
    "{'parameters': [{'name': 'power', 'kind': 'number', 'number': 2},"                            \
    "{'name': 'team', 'kind': 'color', 'color': '#ff0000'}], 'layers': [{'bindings': [" binding    \
    "]}]}"

Test(steering, a_binding_names_its_setting_and_parameter) {
    const mote_effect *effect =
        load(WITH_PARAMETERS("{'setting': 'look.gradient', 'parameter': 'Team'}"));
    EXPECT_EQUAL(mote_effect_get(effect)->parameters[0].number, 2);
    EXPECT_COLOR(mote_effect_get(effect)->parameters[1].color, 1, 0, 0, 1);
    EXPECT_EQUAL(layer_of(effect, 0)->bindings[0].setting, MOTE_BIND_GRADIENT);
    EXPECT_EQUAL(layer_of(effect, 0)->bindings[0].parameter, 1);
    EXPECT_TEXT(saved_text(effect), "\"version\": 2");
    EXPECT_TEXT(saved_text(effect), "\"parameter\": \"team\"");
}

Test(steering, a_wrong_binding_names_the_cause) {
    expect_refused(WITH_PARAMETERS("{'setting': 'lifetime', 'parameter': 'powr'}"),
                   MOTE_ERROR_INVALID, "no parameter is named \"powr\"; did you mean \"power\"?");
    expect_refused(WITH_PARAMETERS("{'setting': 'look.sizes', 'parameter': 'power'}"),
                   MOTE_ERROR_INVALID, "\"user_3\", not the text \"look.sizes\"");
    expect_refused(WITH_PARAMETERS("{'setting': 'lifetime', 'parameter': 'team'}"),
                   MOTE_ERROR_INVALID, "lifetime takes a number");
    expect_refused(ONE_LAYER("'bindings': [{'setting': 'lifetime', 'parameter': 0}]"),
                   MOTE_ERROR_INVALID, "s name, not a number");
}

Test(steering, easings_and_smooth_curves_are_saved_as_they_were_written) {
    const char *saved = saved_text(load(ONE_LAYER("'look': {'size': {'to': 0, 'curve': "
                                                  "'ease_out_bounce'}}")));
    EXPECT_TEXT(saved, "\"ease_out_bounce\"");
    EXPECT_TEXT(saved, "\"version\": 2");
    const mote_effect *effect =
        load(ONE_LAYER("'trail': {'kind': 'ribbon', 'profile': {'smooth': [0, 1, 0]}}"));
    EXPECT_NEAR(layer_of(effect, 0)->trail.profile.keys[4].value, 0.75, 1e-6);
    EXPECT_TEXT(saved_text(effect), "\"smooth\": [0, 1, 0]");
    EXPECT_TEXT(saved_text(effect), "\"version\": 2");
}

Test(steering, a_wrong_or_too_new_curve_names_the_cause) {
    expect_refused(ONE_LAYER("'look': {'spin_curve': 'ease_out_boing'}"), MOTE_ERROR_INVALID,
                   "_bounce");
    expect_refused(ONE_LAYER("'look': {'spin_curve': {'smooth': [[0.5, 0], [0.2, 1], [1, 0]]}}"),
                   MOTE_ERROR_INVALID, "put them in order");
    expect_refused("{'version': 1, 'layers': [{'look': {'size': {'curve': 'ease_in_back'}}}]}",
                   MOTE_ERROR_INVALID, "needs version 2");
}
