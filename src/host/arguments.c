#include "host/arguments.h"

#include "base/error.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { USAGE_COLUMNS = 21 }; // before each option's help

bool host_parse_numbers(const char *text, const char *separators, int count, double min, double max,
                        double *numbers) {
    for (int i = 0; i < count; i++) {
        // Cut out first, or strtod() would take the 0x of the size "0x10" for hexadecimal.
        char piece[64];
        size_t length = strcspn(text, separators);
        (void)snprintf(piece, sizeof piece, "%.*s", (int)length, text);
        char *end = NULL;
        numbers[i] = strtod(piece, &end);
        bool last = text[length] == '\0';
        if (length == 0 || (size_t)(end - piece) != length || last != (i == count - 1) ||
            !(numbers[i] >= min && numbers[i] <= max)) {
            return false;
        }
        text += length + !last;
    }
    return true;
}

static bool set_choice(const host_option *option, const char *value) {
    for (int i = 0; option->choices[i]; i++) {
        if (strcmp(value, option->choices[i]) == 0) {
            *(int *)option->target = i;
            return true;
        }
    }
    return false;
}

static bool set_value(const host_option *option, const char *value) {
    double number = 0;
    switch (option->kind) {
    case HOST_STRING:
        *(const char **)option->target = value;
        return true;
    case HOST_COUNT:
        if (!host_parse_numbers(value, "", 1, option->min, option->max, &number)) {
            return false;
        }
        *(int *)option->target = (int)number;
        return number == floor(number);
    case HOST_NUMBER:
        return host_parse_numbers(value, "", 1, option->min, option->max, option->target);
    case HOST_CHOICE:
        return set_choice(option, value);
    default:
        return option->set(option->target, value);
    }
}

static void refuse_value(const host_option *option, const char *value, mote_error *error) {
    char wanted[256] = "one of";
    if (option->kind == HOST_CHOICE) {
        for (int i = 0; option->choices[i]; i++) {
            size_t used = strlen(wanted);
            (void)snprintf(wanted + used, sizeof wanted - used, "%s %s", i > 0 ? "," : "",
                           option->choices[i]);
        }
    } else {
        (void)snprintf(wanted, sizeof wanted, "a %snumber from %.10g to %.10g",
                       option->kind == HOST_COUNT ? "whole " : "", option->min, option->max);
    }
    mote_fail(error, MOTE_ERROR_INVALID, "%s needs %s, not \"%s\"", option->name,
              option->kind == HOST_CUSTOM ? option->wanted : wanted, value);
}

bool host_takes_option(const host_parser *parser, const host_option *option) {
    return option->commands == 0 || (option->commands & parser->command) != 0;
}

static const host_option *find_option(const host_parser *parser, const char *name) {
    for (int i = 0; i < parser->option_count; i++) {
        const host_option *option = &parser->options[i];
        if (strcmp(name, option->name) == 0 ||
            (option->short_name && strcmp(name, option->short_name) == 0)) {
            return option;
        }
    }
    return NULL;
}

static void refuse_name(const host_parser *parser, const char *name, mote_error *error) {
    const char *meant = parser->suggest ? parser->suggest(parser, name) : NULL;
    if (meant) {
        mote_fail(error, MOTE_ERROR_INVALID, "unknown option '%s'; did you mean %s?", name, meant);
    } else {
        mote_fail(error, MOTE_ERROR_INVALID, "unknown option '%s'", name);
    }
}

// `next` is the argument after it, or NULL. Returns how many arguments it took, or 0 on failure.
static int parse_option(const host_parser *parser, const char *argument, const char *next,
                        mote_error *error) {
    char name[64];
    (void)snprintf(name, sizeof name, "%.*s", (int)strcspn(argument, "="), argument);
    const host_option *option = find_option(parser, name);
    const char *equals = strchr(argument, '=');
    const char *value = equals ? equals + 1 : next;
    if (!option) {
        refuse_name(parser, name, error);
    } else if (!host_takes_option(parser, option)) {
        mote_fail(error, MOTE_ERROR_INVALID, "%s is not an option of this command", name);
    } else if (option->kind == HOST_SWITCH && equals) {
        mote_fail(error, MOTE_ERROR_INVALID, "%s takes no value", name);
    } else if (option->kind == HOST_SWITCH) {
        *(bool *)option->target = true;
        return 1;
    } else if (!value || !value[0] || (!equals && find_option(parser, value))) {
        mote_fail(error, MOTE_ERROR_INVALID, "%s needs %s after it", name, option->value_name);
    } else if (!set_value(option, value)) {
        refuse_value(option, value, error);
    } else {
        return equals ? 1 : 2;
    }
    return 0;
}

int host_parse_arguments(const host_parser *parser, int count, char **arguments,
                         mote_error *error) {
    int operands = 0;
    bool operands_only = false;
    for (int i = 0, taken = 1; i < count; i += taken) {
        taken = 1;
        if (operands_only || arguments[i][0] != '-') {
            arguments[operands++] = arguments[i];
        } else if (strcmp(arguments[i], "--") == 0) {
            operands_only = true;
        } else {
            const char *next = i + 1 < count ? arguments[i + 1] : NULL;
            taken = parse_option(parser, arguments[i], next, error);
        }
        if (taken == 0) {
            return -1;
        }
    }
    return operands;
}

static void print_option(const host_option *option) {
    char usage[64];
    (void)snprintf(usage, sizeof usage, "%s%s%s %s", option->short_name ? option->short_name : "",
                   option->short_name ? ", " : "", option->name,
                   option->value_name ? option->value_name : "");
    for (const char *line = option->help; *line; usage[0] = '\0') {
        int length = (int)strcspn(line, "\n");
        printf("  %-*s %.*s\n", USAGE_COLUMNS, usage, length, line);
        line += length + (line[length] == '\n');
    }
}

void host_print_options(const host_parser *parser) {
    for (int i = 0; i < parser->option_count; i++) {
        if (host_takes_option(parser, &parser->options[i])) {
            print_option(&parser->options[i]);
        }
    }
}
