#include "file/number.h"

#include "base/hash.h"

#include <criterion/criterion.h>
#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define DEGREE (3.14159265358979323846 / 180)

Test(number, text_is_short_and_plain) {
    static const char *const texts[] = {"0",
                                        "-0",
                                        "1",
                                        "-12.5",
                                        "100",
                                        "0.1",
                                        "0.0025",
                                        "0.000001",
                                        "1e-7",
                                        "1.5e10",
                                        "2147483647",
                                        "1e300",
                                        "-1.2345678901234568e-300"};
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) {
        mote_digits text = mote_number_text(strtod(texts[i], NULL));
        cr_expect_str_eq(text.chars, texts[i]);
    }
}

Test(number, typed_angles_come_back_as_typed) {
    for (int tenths = -7200; tenths <= 7200; tenths += 7) {
        double degrees = tenths / 10.0;
        cr_assert(mote_shortest_number(mote_scale_number(degrees, DEGREE), DEGREE) == degrees);
    }
}

Test(number, any_float_reads_back_to_its_bits) {
    for (uint32_t i = 0; i < 20000; i++) {
        uint32_t bits = mote_mix(i);
        float value = 0;
        memcpy(&value, &bits, sizeof value);
        value = isfinite(value) ? value : FLT_MAX;
        double scale = i % 2 ? DEGREE : 1;
        mote_digits text = mote_number_text(mote_shortest_number(value, scale));
        cr_assert(mote_scale_number(strtod(text.chars, NULL), scale) == value, "%s", text.chars);
    }
}
