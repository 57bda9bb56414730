#include "gl/variant.h"

#include "gl/mesh.h"

unsigned mote_gl_overflow_streams(const mote_gl_api *api, mote_gl_variant variant) {
    unsigned streams = variant.features & MOTE_GL_FETCH ? 0 : variant.streams;
    int taken = variant.features & MOTE_GL_MESH ? MOTE_GL_MESH_ATTRIBUTES : 0;
    for (; taken < api->max_attributes && streams != 0; taken++) {
        streams &= streams - 1;
    }
    return streams;
}

#define BIT(name) MOTE_PLANE_BIT(MOTE_PLANE_##name)

mote_gl_variant mote_gl_generalise(const mote_gl_api *api, mote_gl_variant variant) {
    variant.fit = MOTE_GL_GENERAL;
    variant.streams |= BIT(Z) | BIT(POSE) | BIT(FLIP) | BIT(INTENSITY) |
                       (variant.streams & BIT(VELOCITY_X) ? BIT(VELOCITY_Z) : 0) |
                       (variant.features & MOTE_GL_ATTACHED ? BIT(TURN_XY) | BIT(TURN_ZW) : 0);
    if (!(variant.features & MOTE_GL_RIBBON)) {
        variant.streams |= BIT(AIM) | BIT(FADE);
        variant.features |= variant.features & MOTE_GL_FRAMES ? MOTE_GL_CROSS_FADE : 0U;
    }
    variant.overflow = mote_gl_overflow_streams(api, variant);
    return variant;
}

mote_gl_variant mote_gl_without_fetch(const mote_gl_api *api, mote_gl_variant variant) {
    variant.features &= ~(unsigned)MOTE_GL_FETCH;
    variant.overflow = mote_gl_overflow_streams(api, variant);
    return variant;
}
