// The command line.
#ifndef CLI_OPTIONS_H
#define CLI_OPTIONS_H

#include "file/text.h"

#include <mote/parameter.h>

enum { CLI_MAX_SHADERS = 2, CLI_MAX_STOPS = 8 };

// As bits, so that an option can say which commands take it.
typedef enum cli_command {
    CLI_VIEW = 1,
    CLI_RENDER = 2,
    CLI_CHECK = 4,
    CLI_DUMP = 8,
    CLI_CONVERT = 16,
    CLI_EDIT = 32,
    CLI_DOCTOR = 64
} cli_command;

typedef struct cli_options {
    char **files;
    int file_count;
    bool folder; // the first of them is one
    bool help;

    const char *output;
    const char *texture;
    const char *mesh; // LAYER=FILE
    const char *shaders[CLI_MAX_SHADERS];
    int shader_count;
    bool flip_y;
    bool strict, pedantic;

    uint32_t seed;
    double at;     // seconds; negative when not given
    double hz;     // steps a second
    double circle; // the radius that the emitter moves at; negative to choose one
    bool still;
    double stop;                                  // seconds; 0 for never
    const char *assignments[MOTE_MAX_PARAMETERS]; // NAME=VALUE
    int assignment_count;

    int width, height;
    mote_color background;
    mote_vec3 centre;
    float seen_height; // about `centre`; 0 to choose both

    bool perspective; // for a 2D effect too
    bool has_angle;
    float yaw, pitch; // radians
    bool linear, bloom;
    float bloom_strength;
    float exposure; // stops
    bool ground;
    float ground_y; // NaN to choose it

    int frames; // 0 for a single picture
    double fps;
    int sheet_columns; // 0 for a file a frame, or to choose for a contact sheet
} cli_options;

// Reads the arguments after the command's name, moving the files to the front of them. The message
// of a failure says what is wrong with the call.
bool cli_parse_options(cli_command command, int count, char **arguments, cli_options *options,
                       mote_error *error);

// The nearest command or option, or NULL if over a third of its letters differ.
const char *cli_suggestion(const mote_nearest *nearest);

// Lists the options that `command` takes, on standard output.
void cli_print_options(cli_command command);

#endif
