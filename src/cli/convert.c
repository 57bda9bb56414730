#include "cli/commands.h"
#include "cli/disk.h"
#include "cli/player.h"

#include <stdio.h>

int cli_convert(const cli_options *options) {
    if (cli_same_file(options->files[0], options->output)) {
        // The original has what the result cannot: comments, or another engine's settings.
        fprintf(stderr, "mote convert: %s is the file being read; write to another\n",
                options->output);
        return CLI_EXIT_WRONG_CALL;
    }
    cli_load_hooks hooks = {.warnings = {cli_print_warning, NULL}};
    cli_player player = {.options = options};
    mote_error error = {0};
    bool done = cli_player_load(&player, options->files[0], hooks, &error) == MOTE_OK &&
                mote_effect_save(player.world, player.effect, options->output, &error) == MOTE_OK;
    cli_player_close(&player);
    return done ? CLI_EXIT_OK : cli_report(&error);
}
