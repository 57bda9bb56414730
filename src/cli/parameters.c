#include "cli/parameters.h"

#include "base/error.h"
#include "file/native/format.h"
#include "host/arguments.h"

#include <stdio.h>
#include <string.h>

// MOTE_ERROR_FORMAT if the value is not of the parameter's kind.
static mote_result assign(mote_world *world, mote_emitter emitter, const mote_parameter *parameter,
                          const char *value) {
    const double big = MOTE_MAX_MAGNITUDE;
    double parts[3] = {0, 0, 0};
    mote_color color;
    char marked[16]; // a shell takes # for the start of a comment, so it may be left off
    (void)snprintf(marked, sizeof marked, "#%s", value);
    if (parameter->kind == MOTE_PARAMETER_NUMBER &&
        host_parse_numbers(value, "", 1, -big, big, parts)) {
        return mote_emitter_set_number(world, emitter, parameter->name, (float)parts[0]);
    }
    if (parameter->kind == MOTE_PARAMETER_COLOR &&
        (mote_parse_color(value, &color) || mote_parse_color(marked, &color))) {
        return mote_emitter_set_color(world, emitter, parameter->name, color);
    }
    if (parameter->kind == MOTE_PARAMETER_POINT &&
        (host_parse_numbers(value, ",", 2, -big, big, parts) ||
         host_parse_numbers(value, ",", 3, -big, big, parts))) {
        const mote_vec3 point = {(float)parts[0], (float)parts[1], (float)parts[2]};
        return mote_emitter_set_point(world, emitter, parameter->name, point);
    }
    return MOTE_ERROR_FORMAT;
}

mote_result cli_set_parameter(mote_world *world, mote_emitter emitter, const char *assignment,
                              mote_error *error) {
    static const char *const wanted[] = {"a number", "a colour such as ff8800", "X,Y or X,Y,Z"};
    const char *value = strrchr(assignment, '=') + 1;
    char name[256];
    (void)snprintf(name, sizeof name, "%.*s", (int)(value - 1 - assignment), assignment);
    mote_parameter parameter = {0};
    mote_result result = mote_emitter_get_parameter(world, emitter, name, &parameter);
    result = result == MOTE_OK ? assign(world, emitter, &parameter, value) : result;
    if (result == MOTE_ERROR_FORMAT) {
        return mote_fail(error, result, "--set %s needs %s", name, wanted[parameter.kind]);
    }
    return result == MOTE_OK
               ? MOTE_OK
               : mote_fail(error, result, "--set: %s", mote_world_error(world)->message);
}
