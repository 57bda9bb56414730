// Windows gives main() its arguments in a legacy code page, which cannot spell every file's name.
#include "cli/main.h"
#include "cli/report.h"

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <stdio.h>
#include <stdlib.h>

#ifdef __MINGW32__
int _dowildcard = -1; // the shell leaves *.json to the program; MSVC links wsetargv.obj for this
#endif

static char *to_utf8(const wchar_t *text) {
    int size = WideCharToMultiByte(CP_UTF8, 0, text, -1, NULL, 0, NULL, NULL);
    char *utf8 = malloc((size_t)size);
    if (utf8) {
        WideCharToMultiByte(CP_UTF8, 0, text, -1, utf8, size, NULL, NULL);
    }
    return utf8;
}

int wmain(int argc, wchar_t **wide);

// The arguments last until the process ends.
int wmain(int argc, wchar_t **wide) {
    char **argv = calloc((size_t)argc + 1, sizeof *argv);
    for (int i = 0; i < argc; i++) {
        char *argument = argv ? to_utf8(wide[i]) : NULL;
        if (!argument) {
            fprintf(stderr, "mote: out of memory for the arguments\n");
            return CLI_EXIT_FAILED;
        }
        argv[i] = argument;
    }
    UINT code_page = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    int status = cli_main(argc, argv);
    SetConsoleOutputCP(code_page);
    return status;
}
