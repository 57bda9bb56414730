// A folder of one test's own, and programs run in it. Any call here that fails ends the test.
#ifndef TESTS_FILE_SCRATCH_H
#define TESTS_FILE_SCRATCH_H

#include <mote/base.h>

#include <sys/types.h>

// For a suite's .init and .fini. In between, the folder is the working directory.
void scratch_enter(void);
void scratch_leave(void);

// These make the folders in `path` as well.
void put_bytes(const char *path, const void *bytes, size_t size);
void put_text(const char *path, const char *text);
// A PNG of one colour, 0xRRGGBBAA.
void put_png(const char *path, int width, int height, uint32_t color);

// The file's text, which lasts until the test ends.
const char *text_of(const char *path);

// How many files and folders are in `folder`.
int count_entries(const char *folder);

// `arguments` ends with NULL, and the first is looked for on the PATH. Returns -1 if it is not
// there.
pid_t start_program(const char *const *arguments, const char *out_path, const char *error_path);
// The exit status, or 128 plus the signal that ended it.
int finish_program(pid_t program);

#endif
