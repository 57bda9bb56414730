#include "host/alpha.h"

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
