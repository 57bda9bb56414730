#include "cli/tool.h"

#include "image/bytes.h"

const char *tool_path(void) {
    const char *path = getenv("MOTE_TOOL");
    cr_assert(path, "set MOTE_TOOL to the program's full path, as `meson test` does");
    return path;
}

outcome run_tool(const char *const *arguments) {
    unsetenv("DISPLAY");
    unsetenv("WAYLAND_DISPLAY");
    int status = finish_program(start_program(arguments, "stdout", "stderr"));
    return (outcome){status, text_of("stdout"), text_of("stderr")};
}

outcome must_succeed(outcome run) {
    cr_assert(run.status == 0, "exit %d: %s", run.status, run.err);
    return run;
}

void put_layer(const char *path, const char *members) {
    char text[2048];
    snprintf(text, sizeof text, "{'version': 1, 'layers': [{%s}]}", members);
    for (char *quote = strchr(text, '\''); quote; quote = strchr(quote, '\'')) {
        *quote = '"';
    }
    put_text(path, text);
}

mote_image picture_of(const char *path) {
    mote_image picture;
    mote_error error = {0};
    cr_assert(mote_image_load(path, &picture, NULL, &error) == MOTE_OK, "%s", error.message);
    return picture;
}

uint32_t pixel_at(const mote_image *picture, int x, int y) {
    return (uint32_t)mote_big_endian(picture->pixels + (size_t)(y * picture->width + x) * 4, 4);
}

uint32_t pixel_of(const char *path, int x, int y) {
    mote_image picture = picture_of(path);
    uint32_t pixel = pixel_at(&picture, x, y);
    mote_image_release(&picture, NULL);
    return pixel;
}

double share_drawn(const mote_image *picture) {
    int count = picture->width * picture->height;
    int drawn = 0;
    for (int i = 0; i < count; i++) {
        drawn += pixel_at(picture, i, 0) != pixel_at(picture, 0, 0);
    }
    return (double)drawn / count;
}
