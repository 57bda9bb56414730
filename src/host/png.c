#include "host/png.h"

#include "base/file.h"
#include "image/png.h"

void host_straighten_alpha(uint8_t *pixels, size_t count) {
    for (uint8_t *pixel = pixels; pixel < pixels + count * 4; pixel += 4) {
        unsigned alpha = pixel[3];
        for (int c = 0; c < 3; c++) {
            alpha = pixel[c] > alpha ? pixel[c] : alpha;
        }
        for (int c = 0; c < 3 && alpha > 0; c++) {
            pixel[c] = (uint8_t)((pixel[c] * 255U + alpha / 2) / alpha);
        }
        pixel[3] = (uint8_t)alpha;
    }
}

mote_result host_write_png(const char *path, const uint8_t *pixels, int width, int height,
                           mote_error *error) {
    const mote_image image = {width, height, pixels, path};
    const mote_allocator standard = {0};
    mote_bytes png;
    mote_result result = mote_png_encode(&image, &png, &standard, error);
    if (result == MOTE_OK) {
        result = mote_file_write(path, png.data, png.size, error);
        mote_bytes_release(&png, &standard);
    }
    return result;
}
