#include "cli/program.h"

#include "cli/disk.h"

#include <stdio.h>

#if defined(_WIN32)
#define WIN32_LEAN_AND_MEAN
#include <windows.h>

static bool find_program(char path[MOTE_PATH_BYTES]) {
    wchar_t wide[MOTE_PATH_BYTES];
    const DWORD length = GetModuleFileNameW(NULL, wide, MOTE_PATH_BYTES);
    return length > 0 && length < MOTE_PATH_BYTES &&
           WideCharToMultiByte(CP_UTF8, 0, wide, -1, path, MOTE_PATH_BYTES, NULL, NULL) > 0;
}
#elif defined(__APPLE__)
#include <mach-o/dyld.h>
#include <stdlib.h>

static bool find_program(char path[MOTE_PATH_BYTES]) {
    char link[MOTE_PATH_BYTES];
    uint32_t size = sizeof link;
    return _NSGetExecutablePath(link, &size) == 0 && realpath(link, path) != NULL;
}
#else
#include <unistd.h>

static bool find_program(char path[MOTE_PATH_BYTES]) {
    const ssize_t length = readlink("/proc/self/exe", path, MOTE_PATH_BYTES - 1);
    path[length > 0 ? length : 0] = '\0';
    return length > 0;
}
#endif

bool cli_find_data(char folder[MOTE_PATH_BYTES]) {
    char program[MOTE_PATH_BYTES];
    return find_program(program) &&
           snprintf(folder, MOTE_PATH_BYTES, "%.*s../share/mote",
                    (int)mote_path_folder_length(program), program) < MOTE_PATH_BYTES &&
           cli_is_folder(folder);
}
