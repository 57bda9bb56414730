// The mote command; docs/tool.md is its manual. It never leaves the C locale, so the numbers that
// it reads and prints have a decimal point everywhere.
#include "cli/main.h"

#include "cli/commands.h"
#include "cli/disk.h"
#include "file/path.h"
#include "file/text.h"

#include <stdio.h>
#include <string.h>

typedef struct command {
    const char *name;
    cli_command id;
    int (*run)(const cli_options *options);
    const char *usage;
    const char *summary;
} command;

#ifndef CLI_HAS_EDITOR
int cli_edit(const cli_options *options) {
    (void)options;
    fprintf(stderr, "mote edit: this mote was built without the editor, which needs Dear ImGui; "
                    "build it with -Deditor=enabled\n");
    return CLI_EXIT_FAILED;
}
#endif

static const command commands[] = {
    {"edit", CLI_EDIT, cli_edit, "[FILE]", "make or change an effect in the visual editor"},
    {"view", CLI_VIEW, cli_view, "FILE|FOLDER", "play it in a window, and reload it on each save"},
    {"render", CLI_RENDER, cli_render, "FILE|FOLDER -o OUT.png",
     "draw a picture, frames, a sprite sheet or a contact sheet"},
    {"check", CLI_CHECK, cli_check, "FILE...", "say what is wrong with each, if anything"},
    {"dump", CLI_DUMP, cli_dump, "FILE --at SECONDS", "print the living particles as CSV"},
    {"convert", CLI_CONVERT, cli_convert, "FILE -o OUT.mote.json", "write it in mote's own format"},
    {"doctor", CLI_DOCTOR, cli_doctor, "", "describe the GPU, and test that it draws rightly"},
};

static void print_usage(FILE *out) {
    fprintf(out, "usage: mote COMMAND [OPTION...]\n\n");
    for (int i = 0; i < MOTE_COUNT_OF(commands); i++) {
        fprintf(out, "  %-7s %-22s %s\n", commands[i].name, commands[i].usage, commands[i].summary);
    }
    fprintf(out, "\nFILE is a *.mote.json, Cocos2d .plist, Starling .pex, libGDX .p or PixiJS "
                 "effect.\n`mote COMMAND --help` lists a command's options, and `mote --version` "
                 "gives the version.\n");
}

// Checked before any work is done, so that the message names the folder and not a file in it.
static bool has_folder(const command *chosen, const char *output) {
    char folder[MOTE_PATH_BYTES];
    (void)snprintf(folder, sizeof folder, "%.*s", (int)mote_path_folder_length(output), output);
    if (!folder[0] || cli_is_folder(folder)) {
        return true;
    }
    fprintf(stderr, "mote %s: cannot write %s: the folder %s does not exist\n", chosen->name,
            output, folder);
    return false;
}

static int run_command(const command *chosen, int count, char **arguments) {
    cli_options options;
    mote_error error;
    if (!cli_parse_options(chosen->id, count, arguments, &options, &error)) {
        fprintf(stderr, "mote %s: %s\nusage: mote %s %s [OPTION...]; --help lists the options\n",
                chosen->name, error.message, chosen->name, chosen->usage);
        return CLI_EXIT_WRONG_CALL;
    }
    if (!options.help) {
        return !options.output || has_folder(chosen, options.output) ? chosen->run(&options)
                                                                     : CLI_EXIT_FAILED;
    }
    printf("usage: mote %s %s [OPTION...]\n%s\n\n", chosen->name, chosen->usage, chosen->summary);
    cli_print_options(chosen->id);
    return CLI_EXIT_OK;
}

static int run(int count, char **arguments) {
    if (count < 2) {
        print_usage(stderr);
        return CLI_EXIT_WRONG_CALL;
    }
    const char *word = arguments[1];
    if (strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0 || strcmp(word, "help") == 0) {
        print_usage(stdout);
        return CLI_EXIT_OK;
    }
    if (strcmp(word, "--version") == 0) {
        printf("mote %s\n", mote_version());
        return CLI_EXIT_OK;
    }
    mote_nearest nearest = {.wanted = word};
    for (int i = 0; i < MOTE_COUNT_OF(commands); i++) {
        if (strcmp(word, commands[i].name) == 0) {
            return run_command(&commands[i], count - 2, arguments + 2);
        }
        mote_nearest_offer(&nearest, commands[i].name);
    }
    fprintf(stderr, "mote: there is no command \"%s\"", word);
    if (cli_suggestion(&nearest)) {
        fprintf(stderr, "; did you mean \"%s\"?", nearest.name);
    }
    fprintf(stderr, "\n");
    print_usage(stderr);
    return CLI_EXIT_WRONG_CALL;
}

int cli_main(int argc, char **argv) {
    int status = run(argc, argv);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        perror("mote: cannot write to standard output");
        return CLI_EXIT_FAILED;
    }
    return status;
}
