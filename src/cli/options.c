#include "cli/options.h"

#include "file/native/format.h"
#include "file/text.h"
#include "host/host.h"

#include <math.h>
#include <mote/emitter.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    EVERY_COMMAND = CLI_VIEW | CLI_RENDER | CLI_CHECK | CLI_DUMP | CLI_CONVERT,
    DRAWING = CLI_VIEW | CLI_RENDER,
    MOST_FRAMES = 9999
};

// Reads `count` numbers from `min` to `max`, with one of `separators` between each two.
static bool parse_numbers(const char *text, const char *separators, int count, double min,
                          double max, double *numbers) {
    for (int i = 0; i < count; i++) {
        // Cut out first, or strtod() would take the 0x of "0x10" for hexadecimal.
        char piece[64];
        size_t length = strcspn(text, separators);
        (void)snprintf(piece, sizeof piece, "%.*s", (int)length, text);
        char *end = NULL;
        numbers[i] = strtod(piece, &end);
        bool last = text[length] == '\0';
        if (length == 0 || end != piece + length || last != (i == count - 1) ||
            !(numbers[i] >= min && numbers[i] <= max)) {
            return false;
        }
        text += length + !last;
    }
    return true;
}

static bool parse_count(const char *text, int max, int *count) {
    double number = 0;
    *count = parse_numbers(text, "", 1, 1, max, &number) ? (int)number : -1;
    return *count == number;
}

static bool set_output(cli_options *options, const char *value) {
    options->output = value;
    return true;
}

static bool set_at(cli_options *options, const char *value) {
    return parse_numbers(value, "", 1, 0, MOTE_MAX_SEEK, &options->at);
}

static bool set_hz(cli_options *options, const char *value) {
    return parse_numbers(value, "", 1, 1, 1000, &options->hz);
}

static bool set_seed(cli_options *options, const char *value) {
    double number = 0;
    if (!parse_numbers(value, "", 1, 0, UINT32_MAX, &number)) {
        return false;
    }
    options->seed = (uint32_t)number;
    return options->seed == number;
}

static bool set_size(cli_options *options, const char *value) {
    double sides[2];
    if (!parse_numbers(value, "xX", 2, 1, HOST_MAX_SIDE, sides)) {
        return false;
    }
    options->width = (int)sides[0];
    options->height = (int)sides[1];
    return options->width == sides[0] && options->height == sides[1];
}

static bool set_background(cli_options *options, const char *value) {
    // A shell takes # for the start of a comment, so it may be left off.
    char marked[16];
    (void)snprintf(marked, sizeof marked, "#%s", value);
    return mote_parse_color(mote_same_name(value, "transparent") ? "#0000" : value,
                            &options->background) ||
           mote_parse_color(marked, &options->background);
}

static bool set_camera(cli_options *options, const char *value) {
    double numbers[3];
    if (!parse_numbers(value, ",", 3, -MOTE_MAX_MAGNITUDE, MOTE_MAX_MAGNITUDE, numbers)) {
        return false;
    }
    options->centre = (mote_vec3){(float)numbers[0], (float)numbers[1], 0};
    options->seen_height = (float)numbers[2];
    return options->seen_height >= 0.001F;
}

static bool set_circle(cli_options *options, const char *value) {
    options->still = mote_same_name(value, "none");
    return options->still || parse_numbers(value, "", 1, 0, 1e8, &options->circle);
}

static bool set_frames(cli_options *options, const char *value) {
    return parse_count(value, MOST_FRAMES, &options->frames);
}

static bool set_fps(cli_options *options, const char *value) {
    return parse_numbers(value, "", 1, 0.01, 1000, &options->fps);
}

static bool set_sheet(cli_options *options, const char *value) {
    return parse_count(value, MOST_FRAMES, &options->sheet_columns);
}

static bool set_shader(cli_options *options, const char *value) {
    if (options->shader_count == CLI_MAX_SHADERS) {
        return false;
    }
    options->shaders[options->shader_count++] = value;
    return true;
}

static bool set_texture(cli_options *options, const char *value) {
    options->texture = value;
    return true;
}

typedef struct option {
    const char *name;
    const char *short_name;
    unsigned commands;
    const char *help;
    const char *value_name; // NULL for a switch
    const char *wanted;     // what a wrong value should have been
    bool (*set)(cli_options *options, const char *value);
    size_t switch_offset;
} option;

#define SWITCH(member) NULL, NULL, NULL, offsetof(cli_options, member)

static const option all_options[] = {
    {"--output", "-o", CLI_RENDER | CLI_CONVERT, "the file to write", "OUT", "", set_output, 0},
    {"--at", NULL, CLI_RENDER | CLI_DUMP, "how long the effect has played", "SECONDS",
     "seconds from 0 to 3600, such as 1.5", set_at, 0},
    {"--hz", NULL, CLI_RENDER | CLI_DUMP, "steps a second (60)", "N", "a number from 1 to 1000",
     set_hz, 0},
    {"--seed", NULL, DRAWING | CLI_DUMP, "the emitter's seed (0)", "N",
     "a whole number from 0 to 4294967295", set_seed, 0},
    {"--size", NULL, DRAWING, "pixels across and down", "WxH",
     "two sides from 1 to 16384, such as 640x480", set_size, 0},
    {"--background", NULL, DRAWING, "a colour, or transparent (101218)", "COLOUR",
     "a colour such as 202030 or white, or transparent", set_background, 0},
    {"--camera", NULL, DRAWING, "look at X, Y and see HEIGHT units, rather than frame the effect",
     "X,Y,HEIGHT", "three numbers such as 0,100,600, the last at least 0.001", set_camera, 0},
    {"--circle", NULL, DRAWING,
     "take the emitter round a circle once a second; none keeps it still", "RADIUS",
     "a radius from 0 to 1e8, or none", set_circle, 0},
    {"--frames", NULL, CLI_RENDER, "write N frames: OUT-0001.png and so on", "N",
     "a whole number from 1 to 9999", set_frames, 0},
    {"--fps", NULL, CLI_RENDER, "frames a second (30)", "N", "a number from 0.01 to 1000", set_fps,
     0},
    {"--sheet", NULL, CLI_RENDER, "put the frames in one sprite sheet", "COLUMNS",
     "a whole number from 1 to 9999", set_sheet, 0},
    {"--shader", NULL, EVERY_COMMAND, "a vertex or fragment shader for every material", "FILE",
     "at most two files, a vertex and a fragment shader", set_shader, 0},
    {"--texture", NULL, EVERY_COMMAND, "the image for particles that have none", "FILE", "",
     set_texture, 0},
    {"--flip-y", NULL, EVERY_COMMAND, "read a .pex file the other way up", SWITCH(flip_y)},
    {"--strict", NULL, CLI_CHECK, "fail on warnings too", SWITCH(strict)},
    {"--help", "-h", EVERY_COMMAND, "show this", SWITCH(help)},
};

void cli_print_options(cli_command command) {
    for (int i = 0; i < MOTE_COUNT_OF(all_options); i++) {
        const option *each = &all_options[i];
        char usage[64];
        (void)snprintf(usage, sizeof usage, "%s%s%s %s", each->short_name ? each->short_name : "",
                       each->short_name ? ", " : "", each->name,
                       each->value_name ? each->value_name : "");
        if (each->commands & command) {
            printf("  %-21s %s\n", usage, each->help);
        }
    }
}

static const option *find_option(cli_command command, const char *name, mote_error *error) {
    // Spelling alone would not lead from the one to the other.
    mote_nearest nearest = {.wanted = strcmp(name, "--time") == 0 ? "--at" : name};
    for (int i = 0; i < MOTE_COUNT_OF(all_options); i++) {
        const option *each = &all_options[i];
        bool named = strcmp(name, each->name) == 0 ||
                     (each->short_name && strcmp(name, each->short_name) == 0);
        if (named && !(each->commands & command)) {
            mote_fail(error, MOTE_ERROR_INVALID, "%s is not an option of this command", name);
            return NULL;
        }
        if (named) {
            return each;
        }
        if (each->commands & command) {
            mote_nearest_offer(&nearest, each->name);
        }
    }
    mote_fail(error, MOTE_ERROR_INVALID, "there is no option %s; did you mean %s?", name,
              nearest.name);
    return NULL;
}

// `next` is the argument after it, or NULL. Returns how many arguments it took, or 0 on failure.
static int parse_option(cli_command command, const char *argument, const char *next,
                        cli_options *options, mote_error *error) {
    char name[64];
    const char *equals = strchr(argument, '=');
    (void)snprintf(name, sizeof name, "%.*s", (int)strcspn(argument, "="), argument);
    const option *found = find_option(command, name, error);
    if (!found) {
        return 0;
    }
    const char *value = equals ? equals + 1 : next;
    if (!found->set && equals) {
        mote_fail(error, MOTE_ERROR_INVALID, "%s takes no value", name);
    } else if (!found->set) {
        *((bool *)options + found->switch_offset) = true;
        return 1;
    } else if (!value || !value[0]) {
        mote_fail(error, MOTE_ERROR_INVALID, "%s needs %s after it", name, found->value_name);
    } else if (!found->set(options, value)) {
        mote_fail(error, MOTE_ERROR_INVALID, "%s needs %s, not \"%s\"", name, found->wanted, value);
    } else {
        return equals ? 1 : 2;
    }
    return 0;
}

bool cli_ends_with(const char *name, const char *ending) {
    size_t length = strlen(name);
    return length >= strlen(ending) && mote_same_name(name + length - strlen(ending), ending);
}

// What is wrong with the options taken together, or NULL. The endings keep a slip of the hand from
// writing over a file of another kind.
static const char *find_fault(cli_command command, const cli_options *options) {
    if (options->file_count == 0) {
        return "name an effect file";
    }
    if (options->file_count > 1 && command != CLI_CHECK) {
        return "name one effect file, not several";
    }
    if (command == CLI_RENDER && !(options->output && cli_ends_with(options->output, ".png"))) {
        return options->output ? "only PNG is written; use -o OUT.png"
                               : "say where to write, with -o OUT.png";
    }
    if (command == CLI_CONVERT && !(options->output && cli_ends_with(options->output, ".json"))) {
        return "say where to write, with -o OUT.mote.json";
    }
    if (command == CLI_DUMP && options->at < 0) {
        return "say when to look, with --at SECONDS";
    }
    if (options->sheet_columns > 0 && options->frames == 0) {
        return "--sheet needs --frames";
    }
    if (fmax(options->at, 0) + (options->frames - 1) / options->fps > MOTE_MAX_SEEK) {
        return "the last frame would be more than 3600 seconds in";
    }
    return NULL;
}

bool cli_parse_options(cli_command command, int count, char **arguments, cli_options *options,
                       mote_error *error) {
    *options = (cli_options){.files = arguments, .at = -1, .hz = 60, .circle = -1, .fps = 30};
    set_size(options, command == CLI_VIEW ? "1280x720" : "512x512");
    set_background(options, "101218");
    bool files_only = false;
    for (int i = 0, taken = 1; i < count; i += taken) {
        taken = 1;
        if (files_only || arguments[i][0] != '-') {
            options->files[options->file_count++] = arguments[i];
        } else if (strcmp(arguments[i], "--") == 0) {
            files_only = true;
        } else {
            const char *next = i + 1 < count ? arguments[i + 1] : NULL;
            taken = parse_option(command, arguments[i], next, options, error);
        }
        if (taken == 0) {
            return false;
        }
    }
    const char *fault = options->help ? NULL : find_fault(command, options);
    if (fault) {
        mote_fail(error, MOTE_ERROR_INVALID, "%s", fault);
    }
    return !fault;
}
