#include "host/arguments.h"

#include <criterion/criterion.h>

#include <string.h>

typedef struct parsed {
    int operands;
    bool quiet;
    const char *name;
    int count, fruit;
    double size;
    mote_error error;
} parsed;

// `arguments` ends with NULL.
static parsed parse(char **arguments) {
    static const char *const fruits[] = {"fig", "plum", NULL};
    parsed result = {0};
    const host_option options[] = {
        {"--quiet", NULL, "", HOST_SWITCH, &result.quiet, .short_name = "-q"},
        {"--name", "NAME", "", HOST_STRING, .target = (void *)&result.name},
        {"--count", "N", "", HOST_COUNT, &result.count, .min = 1, .max = 9},
        {"--size", "X", "", HOST_NUMBER, &result.size, .min = -1, .max = 1},
        {"--fruit", "F", "", HOST_CHOICE, &result.fruit, .choices = fruits, .commands = 1 | 2},
        {"--other", NULL, "", HOST_SWITCH, &result.quiet, .commands = 2}};
    const host_parser parser = {options, sizeof options / sizeof *options, .command = 1};
    int count = 0;
    while (arguments[count]) {
        count++;
    }
    result.operands = host_parse_arguments(&parser, count, arguments, &result.error);
    return result;
}

Test(arguments, options_and_operands_mix) {
    char *arguments[] = {"a",         "--size",  "-0.5", "-q", "--name=x=y", "b",
                         "--count=9", "--fruit", "plum", "--", "-q",         NULL};
    const parsed result = parse(arguments);
    cr_assert_eq(result.operands, 3, "%s", result.error.message);
    cr_expect(result.quiet && result.count == 9 && result.fruit == 1 && result.size == -0.5);
    cr_expect_str_eq(result.name, "x=y");
    cr_expect_str_eq(arguments[1], "b");
    cr_expect_str_eq(arguments[2], "-q");
}

Test(arguments, a_mistake_is_named) {
    char *calls[][4] = {{"unknown option '--nme'", "--nme=1"},
                        {"--name needs NAME after it", "--name"},
                        {"--name needs NAME after it", "--name", "--quiet"},
                        {"--quiet takes no value", "--quiet=1"},
                        {"a whole number from 1 to 9, not \"10\"", "--count", "10"},
                        {"a whole number from 1 to 9, not \"1.5\"", "--count", "1.5"},
                        {"a number from -1 to 1, not \"nan\"", "--size", "nan"},
                        {"one of fig, plum, not \"pear\"", "--fruit", "pear"},
                        {"not an option of this command", "--other"}};
    for (size_t i = 0; i < sizeof calls / sizeof *calls; i++) {
        const parsed result = parse(calls[i] + 1);
        cr_expect(result.operands == -1 && strstr(result.error.message, calls[i][0]), "%s: %s",
                  calls[i][0], result.error.message);
    }
}
