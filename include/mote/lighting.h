// The settings of the built-in scene function, for mote_gl_set_lighting() in <mote/gl.h>. Colours
// are sRGB like all others, and their alpha is ignored. Intensities are 0 or more, and may pass 1.
#ifndef MOTE_LIGHTING_H
#define MOTE_LIGHTING_H

#include "base.h"

#define MOTE_MAX_POINT_LIGHTS 8

typedef struct mote_point_light {
    mote_vec3 position;
    float range; // above 0. The light falls off as (1 - distance / range) squared
    mote_color color;
    float intensity;
} mote_point_light;

typedef struct mote_lighting {
    mote_vec3 sun_direction; // the way that its light travels; of any length but 0
    mote_color sun_color;
    float sun_intensity;
    mote_color ambient_color;
    float ambient_intensity;
    const mote_point_light *point_lights;
    int point_light_count;
    // Wrap lighting, 0 to 1: at 0 only the side that faces a light is lit, as on a solid, and at 1
    // light reaches all the way round, as through thin smoke.
    float wrap;

    // What shows through the fog is exp(-fog_density * (distance from the eye - fog_start)).
    mote_color fog_color;
    float fog_density; // 0 for no fog
    float fog_start;
} mote_lighting;

// A white sun of 0.7 that shines down y, white ambient light of 0.3, a wrap of 0.5, and no fog.
MOTE_API mote_lighting mote_default_lighting(void);

#endif
