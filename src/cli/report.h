// Errors and warnings on standard error, and the exit status.
#ifndef CLI_REPORT_H
#define CLI_REPORT_H

#include <mote/base.h>

enum { CLI_EXIT_OK, CLI_EXIT_FAILED, CLI_EXIT_WRONG_CALL };

// Prints the message on standard error, and returns CLI_EXIT_FAILED.
int cli_report(const mote_error *error);

// For a mote_log: prints on standard error.
void cli_print_warning(void *user, mote_log_level level, const char *message);

#endif
