// Where the images of imported files come from.
#include "file/import/imported.h"

#include <stdio.h>
#include <string.h>

// One PNG of 3 by 2 pixels: bare, in gzip and in zlib.
static const char *const encodings[] = {
    "iVBORw0KGgoAAAANSUhEUgAAAAMAAAACCAYAAACddGYaAAAAHElEQVR4nGP4z8DwHwwZ/gPJ//"
    "8bGICsEylGDgCg8gwV30Gj3wAAAABJRU5ErkJggg==",
    "H4sICAAAAAAC/3JnYmEucG5nAOsM8HPn5ZLiYmBg4PX0cAkC0sxAzMTBBiTnlqRJASkZTxfHkIo5yT/OH/ggzyP5j/nk//"
    "/SEg1rhDXd+BgWfOIRve+4+D5QHYOnq5/LOqeEJgDm9dMpVQAAAA==",
    "eJzrDPBz5+WS4mJgYOD19HAJAtLMQMzEwQYk55akSQEpGU8Xx5CKOck/zh/4IM8j+Y/55P//"
    "0hINa4Q13fgYFnziEb3vuPg+UB2Dp6ufyzqnhCYAQ5sX8A==",
};

TestSuite(images, .fini = imported_end);

static const char *with_data(const char *file, const char *data) {
    return replaced(file, "DATA", data);
}

static void expect_width(int width) {
    cr_assert(imported.material->image_count == 1, "%s", imported.warnings);
    EXPECT_EQUAL(imported.material->images[0].width, width);
}

Test(images, an_embedded_image_is_known_by_its_content) {
    for (int i = 0; i < MOTE_COUNT_OF(encodings); i++) {
        load(with_data(plist("textureFileName=gone.png textureImageData=DATA"), encodings[i]));
        expect_width(3);
        cr_expect_str_empty(imported.warnings);
    }
    static const char *const tiffs[] = {"ring.plist", "ring.binary.plist", "flame.pex"};
    for (int i = 0; i < MOTE_COUNT_OF(tiffs); i++) {
        size_t size = 0;
        const char *file = fixture(tiffs[i], &size);
        cr_assert(try_bytes(file, size));
        expect_width(3);
        cr_expect(memcmp(imported.material->images[0].pixels + 20, "\xC8\x64\x32\x40", 4) == 0);
    }
}

Test(images, a_plist_prefers_the_file_and_a_pex_the_data) {
    load(with_data(plist("textureImageData=DATA"), encodings[1]));
    expect_width(4);
    load(with_data(pex("<texture data='DATA'/>"), encodings[1]));
    expect_width(3);
    load(pex("<texture data='H4sIAAAA'/>"));
    expect_width(4);
}

Test(images, a_damaged_one_gives_the_dot_and_a_warning) {
    static const char *const damaged[] = {"H4sIAAAAAAAAA+19B3xU", "bm90IGFuIGltYWdl", "?!"};
    for (int i = 0; i < MOTE_COUNT_OF(damaged); i++) {
        load(with_data(plist("textureFileName=gone.png textureImageData=DATA"), damaged[i]));
        EXPECT_EQUAL(imported.material->image_count, 0);
        EXPECT_TEXT(imported.warnings, "textureImageData");
    }
}

Test(images, the_callers_texture_replaces_a_missing_image) {
    load(plist("textureFileName= textureImageData="));
    EXPECT_TEXT(imported.warnings, "names no image");
    static const uint8_t pixels[5 * 4] = {0};
    imported.texture = &(mote_image){5, 1, pixels, NULL};
    load("{\"lifetime\": {\"min\": 1, \"max\": 1}, \"scale\": {\"start\": 3, \"end\": 3}}");
    EXPECT_NEAR(oldest_after(0.1F).width, 15, 0.02);
    cr_expect_str_empty(imported.warnings);
    load(plist(""));
    expect_width(4);
}

Test(images, a_name_never_leads_out_of_the_files_folder) {
    static const char *const names[] = {"/home/ann/wide.png", "C:/art/wide.png",
                                        "../wide.png",        "//server/share/wide.png",
                                        "art/../../wide.png", "https://example.com/wide.png"};
    for (int i = 0; i < MOTE_COUNT_OF(names); i++) {
        load(with_data(plist("textureFileName=DATA"), names[i]));
        cr_expect_str_eq(imported.asked, "fx/wide.png;");
        load(with_data("{\"lifetime\": {\"min\": 1, \"max\": 1}, \"behaviors\": [{\"type\": "
                       "\"textureSingle\", \"config\": {\"texture\": \"DATA\"}}]}",
                       names[i]));
        cr_expect_str_eq(imported.asked, "fx/wide.png;");
    }
    load(fixture("embers.p", NULL)); // which names C:\art\wide.png
    cr_expect_str_eq(imported.asked, "fx/wide.png;");
    load(replaced(fixture("embers.p", NULL), "C:\\art", "\\\\server\\share"));
    cr_expect_str_eq(imported.asked, "fx/wide.png;");
}
