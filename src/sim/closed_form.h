// Motion under nothing but gravity and a constant drag, which needs no stepping. A pool of such a
// layer stores its particles as they were at some earlier time, and one set of coefficients takes
// them all to the present. Its streams are read each frame, but seldom written.
#ifndef MOTE_SIM_CLOSED_FORM_H
#define MOTE_SIM_CLOSED_FORM_H

#include "base/maths.h"

// After `time` seconds under a gravity g:
//   velocity = v * decay + g * reach      position = p + v * reach + g * fall
typedef struct mote_closed_form {
    double time, decay, reach, fall;
} mote_closed_form;

#define MOTE_NO_MOTION ((mote_closed_form){0, 1, 0, 0})

static inline mote_closed_form mote_closed_form_of(double time, double drag) {
    double x = time * drag;
    if (x < 1e-3) { // the quotients below lose their digits, but their series needs few terms
        double fall = 0.5 - x * (1.0 / 6 - x * (1.0 / 24));
        double reach = 1 - x * fall;
        return (mote_closed_form){time, 1 - x * reach, time * reach, time * time * fall};
    }
    double decay = mote_decay(x);
    double reach = (1 - decay) / drag;
    return (mote_closed_form){time, decay, reach, (time - reach) / drag};
}

// Backward in time, by its series. Strong drag has forgotten too much to be undone.
static inline mote_closed_form mote_closed_form_back(double time, double drag) {
    double x = fmin(time * drag, 1);
    double fall = 0.5 + x * (1.0 / 6 + x / 24);
    double reach = 1 + x * fall;
    return (mote_closed_form){-time, 1 + x * reach, -time * reach, time * time * fall};
}

// `first`, and then `second`.
static inline mote_closed_form mote_closed_form_join(mote_closed_form first,
                                                     mote_closed_form second) {
    return (mote_closed_form){first.time + second.time, first.decay * second.decay,
                              first.reach + first.decay * second.reach,
                              first.fall + first.reach * second.reach + second.fall};
}

// New particles are taken back to the stored time, which loses digits as it recedes. Past this, the
// stored particles are brought up to date instead.
static inline bool mote_closed_form_is_stale(mote_closed_form motion) {
    return motion.time > 1 || motion.decay < 0.25;
}

#endif
