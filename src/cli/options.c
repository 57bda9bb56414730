#include "cli/options.h"

#include "cli/disk.h"
#include "file/native/format.h"
#include "host/arguments.h"
#include "host/def.h"

#include <math.h>
#include <mote/emitter.h>
#include <stdio.h>
#include <string.h>

enum {
    DRAWING = CLI_VIEW | CLI_RENDER,
    LOADING = DRAWING | CLI_CHECK | CLI_DUMP | CLI_CONVERT,
    MAX_FRAMES = 9999,
    OPTION_COUNT = 27
};

static bool set_seed(void *target, const char *value) {
    cli_options *options = target;
    double number = 0;
    if (!host_parse_numbers(value, "", 1, 0, UINT32_MAX, &number)) {
        return false;
    }
    options->seed = (uint32_t)number;
    return options->seed == number;
}

static bool set_size(void *target, const char *value) {
    cli_options *options = target;
    double sides[2];
    if (!host_parse_numbers(value, "xX", 2, 1, HOST_MAX_SIDE, sides)) {
        return false;
    }
    options->width = (int)sides[0];
    options->height = (int)sides[1];
    return options->width == sides[0] && options->height == sides[1];
}

static bool set_background(void *target, const char *value) {
    cli_options *options = target;
    // A shell takes # for the start of a comment, so it may be left off.
    char marked[16];
    (void)snprintf(marked, sizeof marked, "#%s", value);
    return mote_parse_color(mote_same_name(value, "transparent") ? "#0000" : value,
                            &options->background) ||
           mote_parse_color(marked, &options->background);
}

static bool set_camera(void *target, const char *value) {
    cli_options *options = target;
    double numbers[3];
    if (!host_parse_numbers(value, ",", 3, -MOTE_MAX_MAGNITUDE, MOTE_MAX_MAGNITUDE, numbers)) {
        return false;
    }
    options->centre = (mote_vec3){(float)numbers[0], (float)numbers[1], 0};
    options->seen_height = (float)numbers[2];
    return options->seen_height >= 0.001F;
}

static bool set_angle(void *target, const char *value) {
    const double radians_in_degree = 0.017453292519943295;
    cli_options *options = target;
    double degrees[2];
    if (!host_parse_numbers(value, ",", 2, -360, 360, degrees)) {
        return false;
    }
    options->has_angle = options->perspective = true;
    options->yaw = (float)(degrees[0] * radians_in_degree);
    options->pitch = (float)(degrees[1] * radians_in_degree);
    return fabs(degrees[1]) <= 90;
}

// Giving a feature's number turns the feature on.
static bool set_number(const char *value, double min, double max, float *number, bool *feature) {
    double parsed = 0;
    *feature = host_parse_numbers(value, "", 1, min, max, &parsed);
    *number = *feature ? (float)parsed : 0;
    return *feature;
}

static bool set_bloom_strength(void *target, const char *value) {
    cli_options *options = target;
    return set_number(value, 0, 10, &options->bloom_strength, &options->bloom);
}

static bool set_exposure(void *target, const char *value) {
    cli_options *options = target;
    return set_number(value, -CLI_MAX_STOPS, CLI_MAX_STOPS, &options->exposure, &options->linear);
}

static bool set_ground_y(void *target, const char *value) {
    cli_options *options = target;
    return set_number(value, -MOTE_MAX_MAGNITUDE, MOTE_MAX_MAGNITUDE, &options->ground_y,
                      &options->ground);
}

static bool set_circle(void *target, const char *value) {
    cli_options *options = target;
    options->still = mote_same_name(value, "none");
    return options->still || host_parse_numbers(value, "", 1, 0, 1e8, &options->circle);
}

static bool set_shader(void *target, const char *value) {
    cli_options *options = target;
    if (options->shader_count == CLI_MAX_SHADERS) {
        return false;
    }
    options->shaders[options->shader_count++] = value;
    return true;
}

static bool add_assignment(void *target, const char *value) {
    cli_options *options = target;
    if (options->assignment_count == MOTE_MAX_PARAMETERS || !strchr(value, '=')) {
        return false;
    }
    options->assignments[options->assignment_count++] = value;
    return true;
}

const char *cli_suggestion(const mote_nearest *nearest) {
    const char *name = nearest->name;
    return name && 3 * nearest->distance <= strlen(name + strspn(name, "-")) ? name : NULL;
}

static const char *suggest_option(const host_parser *parser, const char *unknown) {
    // Spelling alone would not lead from --time to --at.
    mote_nearest nearest = {.wanted = strcmp(unknown, "--time") == 0 ? "--at" : unknown};
    for (int i = 0; i < parser->option_count; i++) {
        if (host_takes_option(parser, &parser->options[i])) {
            mote_nearest_offer(&nearest, parser->options[i].name);
        }
    }
    return cli_suggestion(&nearest);
}

// The parser stores into `options`, and refers to `table`.
static host_parser make_parser(cli_command command, cli_options *options,
                               host_option table[OPTION_COUNT]) {
    const host_option all[] = {
        {"--output", "OUT", "the file to write", HOST_STRING, (void *)&options->output,
         .short_name = "-o", .commands = CLI_RENDER | CLI_CONVERT},
        {"--at", "SECONDS", "how long the effect has played", HOST_NUMBER, &options->at,
         .max = MOTE_MAX_SEEK, .commands = CLI_RENDER | CLI_DUMP},
        {"--hz", "N", "steps a second (60)", HOST_NUMBER, &options->hz, .min = 1, .max = 1000,
         .commands = CLI_RENDER | CLI_DUMP},
        {"--seed", "N", "the emitter's seed (0)", HOST_CUSTOM, options, .set = set_seed,
         .wanted = "a whole number from 0 to 4294967295", .commands = DRAWING | CLI_DUMP},
        {"--set", "NAME=VALUE", "set one of the effect's parameters", HOST_CUSTOM, options,
         .set = add_assignment, .wanted = "a name and a value, such as power=2 or target=0,1,5",
         .commands = DRAWING | CLI_DUMP},
        {"--stop", "SECONDS", "stop the emitter then, to see how it ends", HOST_NUMBER,
         &options->stop, .min = 0.001, .max = MOTE_MAX_SEEK, .commands = CLI_RENDER | CLI_DUMP},
        {"--size", "WxH", "pixels across and down", HOST_CUSTOM, options, .set = set_size,
         .wanted = "two sides from 1 to 16384, such as 640x480", .commands = DRAWING | CLI_EDIT},
        {"--background", "COLOUR", "a colour, or transparent (101218)", HOST_CUSTOM, options,
         .set = set_background, .wanted = "a colour such as 202030 or white, or transparent",
         .commands = DRAWING},
        {"--camera", "X,Y,HEIGHT",
         "look at X, Y and see HEIGHT units, rather than frame the effect", HOST_CUSTOM, options,
         .set = set_camera, .wanted = "three numbers such as 0,100,600, the last at least 0.001",
         .commands = DRAWING},
        {"--angle", "YAW,PITCH", "see it in perspective from this angle, in degrees", HOST_CUSTOM,
         options, .set = set_angle,
         .wanted = "a yaw from -360 to 360 and a pitch from -90 to 90, such as 30,20",
         .commands = DRAWING},
        {"--ground", NULL, "draw a ground plane under the effect, in perspective", HOST_SWITCH,
         &options->ground, .commands = DRAWING},
        {"--ground-y", "Y", "the same, at this height", HOST_CUSTOM, options, .set = set_ground_y,
         .wanted = "a number from -1e9 to 1e9", .commands = DRAWING},
        {"--linear", NULL, "blend in linear colour, in HDR with tone mapping", HOST_SWITCH,
         &options->linear, .commands = DRAWING},
        {"--exposure", "STOPS", "the same, brighter or darker (0)", HOST_CUSTOM, options,
         .set = set_exposure, .wanted = "a number from -8 to 8", .commands = DRAWING},
        {"--bloom", NULL, "use linear colour, with a glow round bright light", HOST_SWITCH,
         &options->bloom, .commands = DRAWING},
        {"--bloom-strength", "N", "the same, with more or less glow (0.5)", HOST_CUSTOM, options,
         .set = set_bloom_strength, .wanted = "a number from 0 to 10", .commands = DRAWING},
        {"--circle", "RADIUS", "take the emitter round a circle once a second; none keeps it still",
         HOST_CUSTOM, options, .set = set_circle, .wanted = "a radius from 0 to 1e8, or none",
         .commands = DRAWING},
        {"--frames", "N", "write N frames: OUT-0001.png and so on", HOST_COUNT, &options->frames,
         .min = 1, .max = MAX_FRAMES, .commands = CLI_RENDER},
        {"--fps", "N", "frames a second (30)", HOST_NUMBER, &options->fps, .min = 0.01, .max = 1000,
         .commands = CLI_RENDER},
        {"--sheet", "COLUMNS", "put the frames in one sprite sheet; or a contact sheet's columns",
         HOST_COUNT, &options->sheet_columns, .min = 1, .max = MAX_FRAMES, .commands = CLI_RENDER},
        {"--shader", "FILE", "a vertex or fragment shader for every material", HOST_CUSTOM, options,
         .set = set_shader, .wanted = "at most two files, a vertex and a fragment shader",
         .commands = LOADING},
        {"--texture", "FILE", "the image for particles that have none", HOST_STRING,
         .target = (void *)&options->texture, .commands = LOADING},
        {"--mesh", "LAYER=FILE", "draw that layer as this OBJ or glTF model", HOST_STRING,
         (void *)&options->mesh, .commands = CLI_CONVERT},
        {"--flip-y", NULL, "read a .pex file the other way up", HOST_SWITCH,
         .target = &options->flip_y, .commands = LOADING},
        {"--strict", NULL, "fail on the warnings that release 1.0 has too", HOST_SWITCH,
         &options->strict, .commands = CLI_CHECK},
        {"--pedantic", NULL, "fail on every warning", HOST_SWITCH, &options->pedantic,
         .commands = CLI_CHECK},
        {"--help", NULL, "show this", HOST_SWITCH, &options->help, .short_name = "-h"},
    };
    _Static_assert(sizeof all == OPTION_COUNT * sizeof *all, "OPTION_COUNT is the table's length");
    memcpy(table, all, sizeof all);
    return (host_parser){table, OPTION_COUNT, command, suggest_option};
}

void cli_print_options(cli_command command) {
    cli_options unused;
    host_option table[OPTION_COUNT];
    const host_parser parser = make_parser(command, &unused, table);
    host_print_options(&parser);
}

// What is wrong with the options taken together, or NULL. The endings keep a typo from
// overwriting a file of another kind.
static const char *find_fault(cli_command command, const cli_options *options) {
    if (command == CLI_DOCTOR) {
        return options->file_count > 0 ? "it takes no file" : NULL;
    }
    if (options->file_count == 0 && command != CLI_EDIT) {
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
    if (options->folder && options->frames > 0) {
        return "--frames needs an effect file, not a folder";
    }
    if (options->sheet_columns > 0 && options->frames == 0 && !options->folder) {
        return "--sheet needs --frames";
    }
    if (fmax(options->at, 0) + (options->frames - 1) / options->fps > MOTE_MAX_SEEK) {
        return "the last frame would be more than 3600 seconds in";
    }
    return NULL;
}

bool cli_parse_options(cli_command command, int count, char **arguments, cli_options *options,
                       mote_error *error) {
    *options = (cli_options){.files = arguments,
                             .at = -1,
                             .hz = 60,
                             .circle = -1,
                             .fps = 30,
                             .bloom_strength = 0.5F,
                             .ground_y = NAN};
    set_background(options, "101218");
    host_option table[OPTION_COUNT];
    const host_parser parser = make_parser(command, options, table);
    options->file_count = host_parse_arguments(&parser, count, arguments, error);
    if (options->file_count < 0) {
        return false;
    }
    options->linear |= options->bloom;
    options->perspective |= options->ground;
    options->folder = options->file_count > 0 && cli_is_folder(options->files[0]);
    if (options->width == 0) {
        const char *picture_size = options->folder ? "320x320" : "512x512";
        set_size(options, command & (CLI_VIEW | CLI_EDIT) ? "1280x720" : picture_size);
    }
    const char *fault = options->help ? NULL : find_fault(command, options);
    if (fault) {
        mote_fail(error, MOTE_ERROR_INVALID, "%s", fault);
    }
    return !fault;
}
