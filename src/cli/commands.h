// Each command returns the program's exit status.
#ifndef CLI_COMMANDS_H
#define CLI_COMMANDS_H

#include "cli/options.h"
#include "cli/report.h"

int cli_view(const cli_options *options);
int cli_render(const cli_options *options);
int cli_check(const cli_options *options);
int cli_dump(const cli_options *options);
int cli_convert(const cli_options *options);
int cli_doctor(const cli_options *options);
int cli_edit(const cli_options *options); // in src/editor, if the build has it

#endif
