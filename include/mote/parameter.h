// Parameters let a game steer an effect. The effect declares named numbers, colours and points, its
// layers bind settings to them, and each emitter may set its own values while it plays (emitter.h).
// Emitters with different values still share their draw calls.
#ifndef MOTE_PARAMETER_H
#define MOTE_PARAMETER_H

#include "base.h"
#include "value.h"

#define MOTE_MAX_PARAMETERS 32         // in one effect
#define MOTE_MAX_BINDINGS 32           // in one layer
#define MOTE_MAX_PARAMETER_NUMBER 1e6F // in magnitude

typedef enum mote_parameter_kind {
    MOTE_PARAMETER_NUMBER,
    MOTE_PARAMETER_COLOR,
    MOTE_PARAMETER_POINT
} mote_parameter_kind;

// The member for its kind is the default, which an emitter has until it sets its own.
typedef struct mote_parameter {
    mote_parameter_kind kind;
    const char *name; // not empty, and its own in the effect
    float number;     // default 1
    // The number is clamped to this, which mote_world_reserve_peak() also goes by. By default it is
    // as wide as it can be.
    mote_range limit;
    mote_color color; // default white
    mote_vec3 point;  // relative to the emitter; a point that an emitter sets is in the world
} mote_parameter;

// The settings of a layer that can be bound. A number or a colour multiplies its setting, and a
// point replaces it. Each is birth-time or live as its setting is, but size and alpha are live.
typedef enum mote_bindable {
    MOTE_BIND_ENABLED, // the layer spawns only while the number is above 0
    MOTE_BIND_RATE,
    MOTE_BIND_PER_DISTANCE,
    MOTE_BIND_BURST_COUNT,
    MOTE_BIND_CHILD_COUNT,
    MOTE_BIND_LIFETIME,
    MOTE_BIND_SHAPE_SCALE,
    MOTE_BIND_SHAPE_OFFSET, // a point; one in the world is where particles spawn, children too
    MOTE_BIND_SPEED,
    MOTE_BIND_GRAVITY,
    MOTE_BIND_FORCE_STRENGTH,
    MOTE_BIND_FORCE_POSITION,  // a point
    MOTE_BIND_TARGET_POSITION, // a point
    MOTE_BIND_TARGET_SPEED,
    MOTE_BIND_SIZE,
    MOTE_BIND_GRADIENT, // a colour, which acts as the emitter's tint does
    MOTE_BIND_ALPHA,    // 0 to 1
    MOTE_BIND_INTENSITY,
    MOTE_BIND_BEAM_START, // a point
    MOTE_BIND_BEAM_END,   // a point
    // For shaders, and live. A number is added to the user float. The first also takes a colour or
    // a point in the world, whose parts are added to it and to those after it.
    MOTE_BIND_USER_0,
    MOTE_BIND_USER_1,
    MOTE_BIND_USER_2,
    MOTE_BIND_USER_3
} mote_bindable;

// A layer binds each setting at most once.
typedef struct mote_binding {
    mote_bindable setting;
    int parameter; // its index in the effect
    int item;      // which burst, sub-emitter or force
} mote_binding;

// `name` is not copied until the effect is created.
MOTE_API mote_parameter mote_default_parameter(mote_parameter_kind kind, const char *name);
MOTE_API mote_binding mote_default_binding(mote_bindable setting, int parameter);

#endif
