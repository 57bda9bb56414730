#include "cli/commands.h"
#include "cli/disk.h"
#include "cli/stage.h"

#include <stdio.h>

int cli_convert(const cli_options *options) {
    if (cli_same_file(options->files[0], options->output)) {
        // The original has what the result cannot: comments, or another engine's settings.
        fprintf(stderr, "mote convert: %s is the file being read; write to another\n",
                options->output);
        return CLI_EXIT_WRONG_CALL;
    }
    cli_listener listener = {.warnings = {cli_print_warning, NULL}};
    cli_stage stage = {.options = options};
    mote_error error = {0};
    bool done = cli_stage_load(&stage, options->files[0], listener, &error) == MOTE_OK &&
                mote_effect_save(stage.world, stage.effect, options->output, &error) == MOTE_OK;
    cli_stage_close(&stage);
    return done ? CLI_EXIT_OK : cli_report(&error);
}
