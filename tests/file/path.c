#include "file/path.h"

#include <criterion/criterion.h>
#include <stdio.h>

Test(path, simplifying) {
    static const char *const cases[][2] = {
        {"a/b/../c.png", "a/c.png"}, {"./a/./b", "a/b"},     {"a/../../b", "../b"},
        {"a/b/../../c", "c"},        {"/../a", "/../a"},     {"a\\b\\..\\c", "a/c"},
        {"res://a/../b", "res://b"}, {"C:/../a", "C:/../a"}, {"../../a/../b", "../../b"},
        {"a/..b/c..", "a/..b/c.."},  {"a/..", ""},           {"", ""}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char path[64];
        snprintf(path, sizeof path, "%s", cases[i][0]);
        mote_path_simplify(path);
        cr_expect_str_eq(path, cases[i][1]);
    }
}

Test(path, what_is_absolute) {
    cr_expect(mote_path_is_absolute("/a") && mote_path_is_absolute("\\\\server\\a"));
    cr_expect(mote_path_is_absolute("C:a") && mote_path_is_absolute("file:///a"));
    cr_expect(!mote_path_is_absolute("a/b:c") && !mote_path_is_absolute("../a"));
}
