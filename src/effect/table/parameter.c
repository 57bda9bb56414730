// An effect's parameters, and its layers' bindings to them.
#include "effect/table/parameter.h"
#include "effect/bindings.h"
#include "effect/table/rows.h"

#define KIND_IS(name) (((const mote_parameter *)in->owner)->kind == MOTE_PARAMETER_##name)
#define ANY_NUMBER LIMITS(-MOTE_MAX_PARAMETER_NUMBER, MOTE_MAX_PARAMETER_NUMBER), SLIDER(0, 4)

CONDITION(is_number, "a kind of number", KIND_IS(NUMBER));
CONDITION(is_color, "a kind of color", KIND_IS(COLOR));
CONDITION(is_point, "a kind of point", KIND_IS(POINT));

static void default_parameter(void *item, int kind) {
    *(mote_parameter *)item = mote_default_parameter((mote_parameter_kind)kind, NULL);
}

#define OWNER mote_parameter
static const mote_field parameter_fields[] = {
    {CHOICE(2, kind, mote_parameter_kind_names, LIVE | REQUIRED), .help = "What it holds."},
    {FIELD(2, name, TEXT, REQUIRED), .help = "The name that bindings and the program know it by."},
    {FIELD(2, number, FLOAT, LIVE), ANY_NUMBER, .needs = {&is_number},
     .help = "The number, until an emitter sets its own."},
    {FIELD(2, limit, RANGE, LIVE), ANY_NUMBER, .needs = {&is_number},
     .help = "The range that the number is clamped to."},
    {FIELD(2, color, COLOR, LIVE), LIMITS(0, 1), .needs = {&is_color},
     .help = "The colour, until an emitter sets its own."},
    {FIELD(2, point, VEC3, LIVE), LIMITS(-BIG, BIG), SLIDER(-500, 500), .unit = "unit",
     .needs = {&is_point},
     .help = "The point, relative to the emitter, until the emitter sets one in the world."},
};
const mote_record mote_parameter_record = RECORD("parameter", parameter_fields, default_parameter);
#undef OWNER

CONDITION(listed, "a setting of a burst, a sub-emitter or a force",
          mote_bindable_items(((const mote_binding *)in->owner)->setting, in->layer) >= 0);

static void default_binding(void *item, int kind) {
    *(mote_binding *)item = mote_default_binding((mote_bindable)kind, 0);
}

#define OWNER mote_binding
static const mote_field binding_fields[] = {
    {CHOICE(2, setting, mote_bindable_names, LIVE | REQUIRED),
     .help = "The setting that is driven. A number or a colour multiplies it and a point replaces "
             "it, but each is added to user floats."},
    {FIELD(2, parameter, PARAMETER, LIVE | REQUIRED), LIMITS(0, MOTE_MAX_PARAMETERS - 1),
     .help = "The parameter that drives it."},
    {FIELD(2, item, INT, LIVE), LIMITS(0, MOTE_MAX_BURSTS - 1), SLIDER(0, 3), .needs = {&listed},
     .help = "Which burst, sub-emitter or force, counting from 0."},
};
const mote_record mote_binding_record = RECORD("binding", binding_fields, default_binding);
#undef OWNER
