#include "cli/report.h"

#include <stdio.h>

int cli_report(const mote_error *error) {
    fprintf(stderr, "%s\n", error->message);
    return CLI_EXIT_FAILED;
}

void cli_print_warning(void *user, mote_log_level level, const char *message) {
    (void)user;
    (void)level;
    fprintf(stderr, "warning: %s\n", message);
}
