// Particles one by one, for reading and for events.
#include "sim/kernels/look.h"

// The floats of a mote_particle, and those that it is finished from.
enum {
    POSITION = 0,
    VELOCITY = 3,
    AIM = 6,
    ROTATION = 9,
    WIDTH,
    HEIGHT,
    FRAME,
    AGE,
    COLOR,
    USER = COLOR + 4,
    VALUES = USER + MOTE_USER_FLOATS
};

static void put(float *values, int which, wide value) {
    w_store(values + (size_t)which * WIDE, value);
}

static void put3(float *values, int first, wide3 v) {
    put(values, first, v.x);
    put(values, first + 1, v.y);
    put(values, first + 2, v.z);
}

static void evaluate(const mote_view *view, const lanes *these, float *values) {
    wide frame = frames_of(view, these).shown;
    extent size = extent_of(view, these, frame);
    wide_color color = color_of(view, these);
    put3(values, POSITION, position_of(view, these->i));
    put3(values, VELOCITY, velocity_of(view, these->i));
    put3(values, AIM,
         view->layer->def.look.align != MOTE_ALIGN_NONE ? aim_of(view, these) : w3_zero());
    put(values, ROTATION, rotation_of(view, these));
    put(values, WIDTH, w_clamp(size.width, 0, MOTE_MAX_MAGNITUDE));
    put(values, HEIGHT, w_clamp(size.height, 0, MOTE_MAX_MAGNITUDE));
    put(values, FRAME, frame);
    put(values, AGE, these->age);
    for (int c = 0; c < 4; c++) {
        put(values, COLOR + c, color.channels[c]);
    }
    for (int user = 0; user < MOTE_USER_FLOATS; user++) {
        put(values, USER + user, load_or(&view->span, MOTE_USER + user, these->i, 0));
    }
}

// `lane` is one column of the values.
static mote_particle particle_of(const mote_view *view, int index, const float *lane) {
    float v[VALUES];
    for (size_t i = 0; i < VALUES; i++) {
        v[i] = lane[i * WIDE];
    }
    float aligned =
        v[AIM] != 0 || v[AIM + 1] != 0 ? (float)atan2((double)v[AIM + 1], (double)v[AIM]) : 0;
    float lifetime = mote_at(&view->span, MOTE_LIFE)[index];
    mote_particle particle = {
        .position = {v[POSITION], v[POSITION + 1], v[POSITION + 2]},
        .velocity = {v[VELOCITY], v[VELOCITY + 1], v[VELOCITY + 2]},
        .rotation = v[ROTATION] + aligned,
        .width = v[WIDTH],
        .height = v[HEIGHT],
        .color = {v[COLOR], v[COLOR + 1], v[COLOR + 2], v[COLOR + 3]},
        .frame = (int)v[FRAME],
        .age = mote_min(v[AGE], lifetime),
        .lifetime = lifetime,
        .seed = mote_seed_of(&view->span, index),
    };
    memcpy(particle.user, v + USER, sizeof particle.user);
    return particle;
}

int mote_describe(const mote_view *view, bool with_dead, mote_particle *particles, int capacity) {
    int count = 0;
    for (int i = 0; i < view->span.count; i += WIDE) {
        lanes these = lanes_at(view, i);
        unsigned wanted = with_dead ? WIDE_ALL : w_bits(shown(view, &these));
        float values[VALUES * WIDE];
        if (count < capacity) {
            evaluate(view, &these, values);
        }
        for (int lane = 0; lane < WIDE && i + lane < view->span.count; lane++) {
            if (wanted >> lane & 1 && count++ < capacity) {
                particles[count - 1] = particle_of(view, i + lane, values + lane);
            }
        }
    }
    return count;
}
