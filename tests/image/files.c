// base/file.h, through which images and effects reach the disk.
#define _XOPEN_SOURCE 700

#include "base/file.h"
#include "support/expect.h"

#include <dirent.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

static char folder[] = "/tmp/mote-files-XXXXXX";

static void enter_folder(void) {
    cr_assert(mkdtemp(folder) && chdir(folder) == 0);
}

static int remove_all(void) {
    int count = 0;
    DIR *listing = opendir(".");
    for (struct dirent *entry; listing && (entry = readdir(listing));) {
        count += unlink(entry->d_name) == 0;
    }
    if (listing) {
        closedir(listing);
    }
    return count;
}

static void leave_folder(void) {
    remove_all();
    rmdir(folder);
}

TestSuite(files, .init = enter_folder, .fini = leave_folder);

static void expect_content(const char *path, const char *content) {
    mote_bytes bytes;
    MUST(mote_file_read(path, 100, &bytes, NULL, NULL));
    cr_expect_str_eq((const char *)bytes.data, content);
    mote_bytes_release(&bytes, NULL);
}

static void expect_unreadable(const char *path, mote_result code, const char *message) {
    mote_bytes bytes;
    mote_error error = {0};
    EXPECT_EQUAL(mote_file_read(path, 4, &bytes, NULL, &error), code);
    EXPECT_TEXT(error.message, message);
    cr_expect(!bytes.data);
}

Test(files, what_is_written_is_read_back_and_nothing_else_is_left) {
    MUST(mote_file_write("\xC3\xA9t\xC3\xA9", "first", 5, NULL));
    MUST(mote_file_write("\xC3\xA9t\xC3\xA9", "2nd", 3, NULL));
    MUST(mote_file_write("empty", NULL, 0, NULL));
    expect_content("\xC3\xA9t\xC3\xA9", "2nd");
    expect_content("empty", "");
    cr_expect(mote_file_exists("empty") && mote_file_remove("empty") && !mote_file_exists("empty"));
    EXPECT_EQUAL(remove_all(), 1);
}

Test(files, what_is_no_file_or_too_large_is_refused_with_its_cause) {
    cr_assert(mkfifo("pipe", 0600) == 0);
    MUST(mote_file_write("large", "12345", 5, NULL));
    expect_unreadable("pipe", MOTE_ERROR_IO, "pipe: cannot read: it is a pipe");
    expect_unreadable(".", MOTE_ERROR_IO, "it is a folder");
    expect_unreadable("absent", MOTE_ERROR_IO, "no such file");
    expect_unreadable("large", MOTE_ERROR_LIMIT, "5 bytes; the limit is 4");
    EXPECT_EQUAL(mote_file_write("pipe", "x", 1, NULL), MOTE_ERROR_IO);
    EXPECT_EQUAL(mote_file_write("absent/file", "x", 1, NULL), MOTE_ERROR_IO);
}

Test(files, a_replaced_file_keeps_its_permissions_and_links) {
    MUST(mote_file_write("real", "old", 3, NULL));
    cr_assert(chmod("real", 0640) == 0 && symlink("real", "link") == 0);
    MUST(mote_file_write("link", "new", 3, NULL));
    expect_content("real", "new");
    struct stat status;
    cr_assert(stat("real", &status) == 0);
    EXPECT_EQUAL(status.st_mode & 0777, 0640);
}

Test(files, a_write_that_fails_halfway_changes_nothing) {
    static const char large[1 << 16];
    MUST(mote_file_write("kept", "old", 3, NULL));
    struct rlimit before;
    cr_assert(getrlimit(RLIMIT_FSIZE, &before) == 0 && signal(SIGXFSZ, SIG_IGN) != SIG_ERR);
    cr_assert(setrlimit(RLIMIT_FSIZE, &(struct rlimit){1000, before.rlim_max}) == 0);
    mote_error error = {0};
    mote_result result = mote_file_write("kept", large, sizeof large, &error);
    cr_assert(setrlimit(RLIMIT_FSIZE, &before) == 0);
    EXPECT_EQUAL(result, MOTE_ERROR_IO);
    EXPECT_TEXT(error.message, "too large");
    expect_content("kept", "old");
    EXPECT_EQUAL(remove_all(), 1);
}
