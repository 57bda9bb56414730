#include "gl/lighting.h"

#include "base/error.h"
#include "base/maths.h"
#include "base/memory.h"

#include <string.h>

static const float largest = 1e9F;

mote_lighting mote_default_lighting(void) {
    const mote_color white = {1, 1, 1, 1};
    return (mote_lighting){.sun_direction = {0, -1, 0},
                           .sun_color = white,
                           .sun_intensity = 0.7F,
                           .ambient_color = white,
                           .ambient_intensity = 0.3F,
                           .wrap = 0.5F,
                           .fog_color = {0.5F, 0.5F, 0.5F, 1}};
}

static bool is_amount(float number) {
    return mote_within(number, 0, largest);
}

static bool is_color(mote_color color) {
    return is_amount(color.r) && is_amount(color.g) && is_amount(color.b);
}

static mote_color opaque(mote_color color) {
    return (mote_color){color.r, color.g, color.b, 1};
}

static mote_result check_lighting(const mote_lighting *in, mote_vec3 sun, mote_error *error) {
    int count = in->point_light_count;
    if (count < 0 || count > MOTE_MAX_POINT_LIGHTS) {
        return mote_fail(error, count < 0 ? MOTE_ERROR_INVALID : MOTE_ERROR_LIMIT,
                         "point_light_count is %d, but must be from 0 to %d", count,
                         MOTE_MAX_POINT_LIGHTS);
    }
    const struct {
        bool holds;
        const char *text;
    } rules[] = {
        {mote_bounded(in->sun_direction, largest) && mote_dot(sun, sun) > 0,
         "sun_direction must be finite, and not zero"},
        {is_color(in->sun_color) && is_amount(in->sun_intensity),
         "sun_color and sun_intensity must be from 0 to 1e9"},
        {is_color(in->ambient_color) && is_amount(in->ambient_intensity),
         "ambient_color and ambient_intensity must be from 0 to 1e9"},
        {mote_within(in->wrap, 0, 1), "wrap must be from 0 to 1"},
        {is_color(in->fog_color) && is_amount(in->fog_density) && is_amount(in->fog_start),
         "fog_color, fog_density and fog_start must be from 0 to 1e9"},
        {count == 0 || in->point_lights, "point_lights is NULL, but its count is not 0"},
    };
    for (int i = 0; i < MOTE_COUNT_OF(rules); i++) {
        if (!rules[i].holds) {
            return mote_fail(error, MOTE_ERROR_INVALID, "%s", rules[i].text);
        }
    }
    for (int i = 0; in->point_lights && i < count; i++) {
        const mote_point_light *light = &in->point_lights[i];
        if (!mote_bounded(light->position, largest) || !is_amount(light->range) ||
            light->range == 0 || !is_color(light->color) || !is_amount(light->intensity)) {
            return mote_fail(error, MOTE_ERROR_INVALID,
                             "point_lights[%d] needs a finite position, a range above 0, and a "
                             "color and intensity from 0 to 1e9",
                             i);
        }
    }
    return MOTE_OK;
}

mote_result mote_gl_convert_lighting(const mote_lighting *lighting, mote_gl_lighting_values *values,
                                     mote_error *error) {
    mote_vec3 sun = mote_normalize(lighting->sun_direction, (mote_vec3){0, 0, 0});
    mote_result result = check_lighting(lighting, sun, error);
    if (result != MOTE_OK) {
        return result;
    }
    mote_color fog = lighting->fog_color;
    *values = (mote_gl_lighting_values){
        .uniforms =
            {
                {.name = "light_colors",
                 .count = 4 * MOTE_GL_LIGHTS,
                 .type = MOTE_UNIFORM_COLOR,
                 .data = values->colors},
                {.name = "light_intensities", .count = MOTE_GL_LIGHTS, .data = values->intensities},
                {.name = "point_lights",
                 .count = 4 * MOTE_MAX_POINT_LIGHTS,
                 .data = values->points},
                {.name = "point_light_count",
                 .value = {(float)lighting->point_light_count},
                 .count = 1},
                {.name = "to_sun", .value = {-sun.x, -sun.y, -sun.z}, .count = 3},
                {.name = "wrap", .value = {lighting->wrap}, .count = 1},
                {.name = "fog_color",
                 .value = {fog.r, fog.g, fog.b},
                 .count = 3,
                 .type = MOTE_UNIFORM_COLOR},
                {.name = "fog", .value = {lighting->fog_density, lighting->fog_start}, .count = 2},
            },
        .colors = {opaque(lighting->ambient_color), opaque(lighting->sun_color)},
        .intensities = {lighting->ambient_intensity, lighting->sun_intensity},
    };
    for (int i = 0; i < lighting->point_light_count; i++) {
        const mote_point_light *light = &lighting->point_lights[i];
        const float point[] = {light->position.x, light->position.y, light->position.z,
                               light->range};
        memcpy(values->points[i], point, sizeof point);
        values->colors[i + 2] = opaque(light->color);
        values->intensities[i + 2] = light->intensity;
    }
    return MOTE_OK;
}
