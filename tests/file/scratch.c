#include "file/scratch.h"

#include "base/file.h"
#include "base/memory.h"
#include "image/png.h"

#include <criterion/criterion.h>
#include <dirent.h>
#include <fcntl.h>
#include <ftw.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ; // NOLINT(readability-redundant-declaration): POSIX leaves it to the program

static char scratch_folder[1024];
static mote_arena texts;

void scratch_enter(void) {
    const char *parent = getenv("TMPDIR");
    snprintf(scratch_folder, sizeof scratch_folder, "%s/mote-test-XXXXXX",
             parent ? parent : "/tmp");
    cr_assert(mkdtemp(scratch_folder) && chdir(scratch_folder) == 0);
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk) {
    (void)status;
    (void)type;
    (void)walk;
    return remove(path);
}

void scratch_leave(void) {
    nftw(scratch_folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
    mote_arena_release(&texts, NULL);
}

void put_bytes(const char *path, const void *bytes, size_t size) {
    for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
        char folder[1024];
        snprintf(folder, sizeof folder, "%.*s", (int)(slash - path), path);
        mkdir(folder, 0700);
    }
    // In place, as most editors save.
    FILE *file = fopen(path, "wb");
    cr_assert(file, "cannot write %s", path);
    size_t written = fwrite(bytes, 1, size, file);
    cr_assert(fclose(file) == 0 && written == size);
}

void put_text(const char *path, const char *text) {
    put_bytes(path, text, strlen(text));
}

void put_png(const char *path, int width, int height, uint32_t color) {
    size_t size = (size_t)width * (size_t)height * 4;
    uint8_t *pixels = mote_arena_allocate(&texts, NULL, size);
    for (size_t i = 0; i < size; i++) {
        pixels[i] = (uint8_t)(color >> (24 - i % 4 * 8));
    }
    mote_bytes png;
    cr_assert(mote_png_encode(&(mote_image){width, height, pixels, NULL}, &png, NULL, NULL) ==
              MOTE_OK);
    put_bytes(path, png.data, png.size);
    mote_bytes_release(&png, NULL);
}

// Not mote_file_read(), which refuses a log that is still growing.
const char *text_of(const char *path) {
    struct stat status = {0};
    cr_assert(stat(path, &status) == 0, "there is no %s", path);
    size_t size = (size_t)status.st_size;
    char *text = mote_arena_allocate(&texts, NULL, size + 1);
    FILE *file = fopen(path, "rb");
    cr_assert(file && fread(text, 1, size, file) == size && fclose(file) == 0, "cannot read %s",
              path);
    return text;
}

int count_entries(const char *folder) {
    DIR *entries = opendir(folder);
    if (!entries) {
        return -1;
    }
    int count = -2; // for . and ..
    while (readdir(entries)) {
        count++;
    }
    closedir(entries);
    return count;
}

pid_t start_program(const char *const *arguments, const char *out_path, const char *error_path) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    const int flags = O_WRONLY | O_CREAT | O_TRUNC;
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, out_path, flags, 0600);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, error_path, flags, 0600);
    pid_t program = -1;
    int failure =
        posix_spawnp(&program, arguments[0], &actions, NULL, (char *const *)arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    return failure ? -1 : program;
}

int finish_program(pid_t program) {
    int status = 0;
    cr_assert(program > 0 && waitpid(program, &status, 0) == program);
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}
