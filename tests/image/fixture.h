// The files in fixtures/. All but the JPEGs hold the same 3 by 2 pixels.
#ifndef TESTS_IMAGE_FIXTURE_H
#define TESTS_IMAGE_FIXTURE_H

#include "base/file.h"
#include "support/expect.h"

#include <stdio.h>

static inline mote_bytes read_fixture(const char *name) {
    char path[1024];
    snprintf(path, sizeof path, "%s/%s", FIXTURES, name);
    mote_bytes bytes;
    MUST(mote_file_read(path, 1 << 20, &bytes, NULL, NULL));
    return bytes;
}

#endif
