// Each command returns the program's exit status.
#ifndef CLI_COMMANDS_H
#define CLI_COMMANDS_H

#include "cli/options.h"

int cli_view(const cli_options *options);
int cli_render(const cli_options *options);
int cli_check(const cli_options *options);
int cli_dump(const cli_options *options);
int cli_convert(const cli_options *options);

// Prints the message on standard error, and returns CLI_EXIT_FAILED.
int cli_report(const mote_error *error);

// For a mote_log: prints on standard error. `user` is NULL, or an int that counts the calls.
void cli_print_warning(void *user, mote_log_level level, const char *message);

#endif
