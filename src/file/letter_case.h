// Finding a file on the disk as Windows and macOS do, whatever the case of its ASCII letters.
#ifndef MOTE_FILE_LETTER_CASE_H
#define MOTE_FILE_LETTER_CASE_H

#include <stddef.h>

// The folder entries that one load may read, so that a file of many missing names is still quick.
#define MOTE_MAX_FOLDER_ENTRIES 2000000

typedef enum mote_case_match {
    MOTE_CASE_NO_MATCH,
    MOTE_CASE_ONE_MATCH,
    MOTE_CASE_AMBIGUOUS // several entries of a folder differ from the name only in case
} mote_case_match;

// Respells `path`, from the offset `start` on, as it is on the disk. That part has forward slashes,
// and `path` is shorter than MOTE_PATH_BYTES. Adds the folder entries that it reads to `entries`.
mote_case_match mote_match_letter_case(char *path, size_t start, int *entries);

#endif
