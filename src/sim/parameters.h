// What an emitter's parameters are now, and what they make of the settings that are bound to them.
#ifndef MOTE_SIM_PARAMETERS_H
#define MOTE_SIM_PARAMETERS_H

#include "sim/state.h"

// ---- Values. `item` counts only for a setting in a list ----

// The whole parameter with the emitter's value. A point is in the world if the emitter set it, and
// otherwise relative to the emitter.
mote_parameter mote_parameter_now(const mote_instance *instance, int index);

// A point parameter in the world, as `layer` sees it.
mote_vec3 mote_parameter_point(const mote_instance *instance, const mote_layer *layer, int index);

float mote_find_factor(const mote_instance *instance, const mote_layer *layer,
                       mote_bindable setting, int item);

// The number that a setting is bound to, or 1.
static inline float mote_bound_factor(const mote_instance *instance, const mote_layer *layer,
                                      mote_bindable setting, int item) {
    return mote_is_bound(layer, setting) ? mote_find_factor(instance, layer, setting, item) : 1;
}

static inline bool mote_layer_is_on(const mote_instance *instance, const mote_layer *layer) {
    return layer->def.enabled && mote_bound_factor(instance, layer, MOTE_BIND_ENABLED, 0) > 0;
}

// The size of a burst or a sub-emitter's, with that factor on it.
static inline mote_range mote_bound_count(const mote_instance *instance, const mote_layer *layer,
                                          mote_bindable setting, int item, mote_range count) {
    if (!mote_is_bound(layer, setting)) {
        return count;
    }
    const float factor = mote_find_factor(instance, layer, setting, item);
    return (mote_range){mote_clamp(count.min * factor, 0, MOTE_MAX_MAGNITUDE),
                        mote_clamp(count.max * factor, 0, MOTE_MAX_MAGNITUDE)};
}

// A point that is in the world, or else relative to an emitter.
typedef struct mote_place {
    mote_vec3 point;
    bool in_world;
} mote_place;

// The point that a setting is bound to, or `own`.
mote_place mote_bound_place(const mote_instance *instance, const mote_layer *layer,
                            mote_bindable setting, int item, mote_place own);

// The factors that parameters put on the layer's colour and alpha.
mote_color mote_bound_tint(const mote_instance *instance, const mote_layer *layer);

// What they add to its user floats.
void mote_bound_user(const mote_instance *instance, const mote_layer *layer,
                     float user[MOTE_USER_FLOATS]);

// ---- Memory ----

// Adds the pieces that `emitters` take for their values.
void mote_parameters_count_pieces(const mote_effect_def *def, size_t emitters,
                                  mote_piece_counts *pieces);

// Values that are all unset. NULL if the effect has no parameters, or there is no memory.
mote_parameter_value *mote_parameters_take(mote_store *store, const mote_effect_def *def);
void mote_parameters_give(mote_store *store, const mote_effect_def *def,
                          mote_parameter_value *values);

// Gives an emitter the parameters of `to`, with its values for those whose name and kind stay. The
// store must have the piece.
void mote_parameters_carry_over(mote_store *store, mote_instance *instance,
                                const mote_effect_def *to);

#endif
