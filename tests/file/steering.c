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
