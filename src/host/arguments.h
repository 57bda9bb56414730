// The command-line parser of the tool and the samples. An option is `--name VALUE`, `--name=VALUE`
// or a switch; options and operands may be mixed, and all that follows `--` is an operand.
// getopt_long() would do, but MSVC lacks it.
#ifndef HOST_ARGUMENTS_H
#define HOST_ARGUMENTS_H

#include <mote/base.h>

typedef enum host_option_kind {
    HOST_SWITCH, // sets a bool
    HOST_STRING, // a const char *
    HOST_COUNT,  // an int from `min` to `max`
    HOST_NUMBER, // a double from `min` to `max`
    HOST_CHOICE, // an int: the value's place among `choices`
    HOST_CUSTOM  // whatever `set` makes of it
} host_option_kind;

typedef struct host_option {
    const char *name;
    const char *value_name; // such as FILE; NULL for a switch
    const char *help;       // lines after the first are indented to match
    host_option_kind kind;
    void *target; // where the value goes
    const char *short_name;
    double min, max;
    const char *const *choices; // ends with NULL
    bool (*set)(void *target, const char *value);
    const char *wanted; // what `set` accepts, for the message when it refuses
    unsigned commands;  // the subcommands that take it, as bits; 0 for all
} host_option;

typedef struct host_parser {
    const host_option *options;
    int option_count;
    unsigned command; // the bit of the subcommand being run, if the program has any
    // May be NULL. Gives the option that an unknown one was probably meant for, or NULL.
    const char *(*suggest)(const struct host_parser *parser, const char *unknown);
} host_parser;

// Stores each option's value, and moves the operands to the front of `arguments`. Returns how many
// operands there are, or -1 with a message that says what is wrong.
int host_parse_arguments(const host_parser *parser, int count, char **arguments, mote_error *error);

// Whether the subcommand being run takes `option`.
bool host_takes_option(const host_parser *parser, const host_option *option);

// Lists the options with their help, on standard output.
void host_print_options(const host_parser *parser);

// For `set`: reads `count` numbers from `min` to `max`, with one of `separators` between each two.
bool host_parse_numbers(const char *text, const char *separators, int count, double min, double max,
                        double *numbers);

#endif
