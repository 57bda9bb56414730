// What `mote check --strict` fails on: the warnings of release 1.0 and no later one, so that a file
// that passes it once passes it in every release.
#ifndef CLI_STRICT_H
#define CLI_STRICT_H

#include "cli/options.h"

// The kinds of warning that one file has had. It starts zeroed.
typedef struct cli_warning_tally {
    bool any;
    bool strict;
    bool letter_case; // a file was found under a name in another letter case
} cli_warning_tally;

// For a mote_log, with the tally for `user`.
void cli_tally_warning(void *user, mote_log_level level, const char *message);

// Whether the file at `path`, which loaded with these warnings, fails --strict.
bool cli_fails_strict(const cli_warning_tally *tally, const cli_options *options, const char *path);

#endif
