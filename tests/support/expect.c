#include "support/expect.h"

#include <stdio.h>
#include <string.h>

enum { MAX_REPORTS = 8 }; // a check in a loop over particles would otherwise bury the log

// Criterion gives each test a process of its own.
static char current_case[96];
static int reports;

void describe_case(const char *what, double number) {
    snprintf(current_case, sizeof current_case, " (%s %g)", what, number);
}

void expect_near(double actual, double expected, double tolerance, const char *what,
                 const char *file, int line) {
    bool near = fabs(actual - expected) <= tolerance;
    if (!near && reports++ < MAX_REPORTS) {
        cr_expect_fail("%s:%d: %s is %.9g, not %.9g +- %.3g%s", file, line, what, actual, expected,
                       tolerance, current_case);
    }
}

static void expect_parts(const float *actual, const double *expected, const char *parts,
                         double tolerance, const char *what, const char *file, int line) {
    for (int i = 0; parts[i]; i++) {
        char name[128];
        if (!(fabs(actual[i] - expected[i]) <= tolerance)) {
            snprintf(name, sizeof name, "%s.%c", what, parts[i]);
            expect_near(actual[i], expected[i], tolerance, name, file, line);
        }
    }
}

void expect_vec3(mote_vec3 actual, const double *expected, double tolerance, const char *what,
                 const char *file, int line) {
    const float parts[] = {actual.x, actual.y, actual.z};
    expect_parts(parts, expected, "xyz", tolerance, what, file, line);
}

void expect_color(mote_color actual, const double *expected, const char *what, const char *file,
                  int line) {
    const float parts[] = {actual.r, actual.g, actual.b, actual.a};
    expect_parts(parts, expected, "rgba", 1.0 / 255, what, file, line);
}

void expect_text(const char *text, const char *part, const char *file, int line) {
    cr_expect(strstr(text, part), "%s:%d: \"%s\" lacks \"%s\"%s", file, line, text, part,
              current_case);
}

void require_ok(mote_result result, const char *what, const char *file, int line) {
    if (result != MOTE_OK) {
        cr_assert_fail("%s:%d: %s failed with %d%s", file, line, what, result, current_case);
    }
}

void tally_add(tally *t, double value) {
    t->min = t->count == 0 ? value : fmin(t->min, value);
    t->max = t->count == 0 ? value : fmax(t->max, value);
    t->count++;
    t->sum += value;
    t->squares += value * value;
    t->mean = t->sum / t->count;
    t->deviation = sqrt(fmax(0, t->squares / t->count - t->mean * t->mean));
}

void expect_uniform(tally t, double min, double max, const char *file, int line) {
    cr_assert_geq(t.count, 500, "%s:%d: too few numbers to judge", file, line);
    double span = max - min;
    double deviation = span / sqrt(12);
    double rounding = 1e-5 * (fabs(min) + fabs(max));
    double gap = 6 * span / t.count; // twice this is left at an end once in e^12 runs
    double error = 4.5 * deviation / sqrt(t.count);
    expect_near(t.min, min + gap, gap + rounding, "the least", file, line);
    expect_near(t.max, max - gap, gap + rounding, "the greatest", file, line);
    expect_near(t.mean, (min + max) / 2, error, "the mean", file, line);
    expect_near(t.deviation, deviation, error / 2, "the deviation", file, line);
}
