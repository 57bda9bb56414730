// Checks for Criterion tests that say what was seen and what was wanted, and measures to check.
#ifndef TESTS_SUPPORT_EXPECT_H
#define TESTS_SUPPORT_EXPECT_H

#include <mote/base.h>

#include <criterion/criterion.h>
#include <math.h>

#define PI 3.14159265F

// Each of these reports and lets the test go on. NaN is near nothing.
#define EXPECT_NEAR(actual, expected, tolerance)                                                   \
    expect_near((double)(actual), (double)(expected), (double)(tolerance), #actual, __FILE__,      \
                __LINE__)
#define EXPECT_EQUAL(actual, expected) EXPECT_NEAR(actual, expected, 0)
#define EXPECT_BETWEEN(actual, min, max)                                                           \
    EXPECT_NEAR(actual, ((double)(min) + (double)(max)) / 2, ((double)(max) - (double)(min)) / 2)
#define EXPECT_VEC3(actual, x, y, z, tolerance)                                                    \
    expect_vec3(actual, (const double[]){x, y, z}, tolerance, #actual, __FILE__, __LINE__)
#define EXPECT_COLOR(actual, r, g, b, a)                                                           \
    expect_color(actual, (const double[]){r, g, b, a}, #actual, __FILE__, __LINE__)
#define EXPECT_ANGLE(actual, expected, tolerance)                                                  \
    EXPECT_NEAR(remainder((double)(actual) - (double)(expected), 2 * (double)PI), 0, tolerance)
#define EXPECT_TEXT(text, part) expect_text(text, part, __FILE__, __LINE__)
// This one ends the test.
#define MUST(call) require_ok(call, #call, __FILE__, __LINE__)

void expect_near(double actual, double expected, double tolerance, const char *what,
                 const char *file, int line);
void expect_vec3(mote_vec3 actual, const double *expected, double tolerance, const char *what,
                 const char *file, int line);
void expect_color(mote_color actual, const double *expected, const char *what, const char *file,
                  int line);
void expect_text(const char *text, const char *part, const char *file, int line);
void require_ok(mote_result result, const char *what, const char *file, int line);

// Names the case that a loop has reached, in the reports of the checks above.
void describe_case(const char *what, double number);

static inline double vec3_length(mote_vec3 v) {
    return sqrt((double)v.x * v.x + (double)v.y * v.y + (double)v.z * v.z);
}

static inline double vec3_distance(mote_vec3 a, mote_vec3 b) {
    return vec3_length((mote_vec3){a.x - b.x, a.y - b.y, a.z - b.z});
}

// In the xy plane, from +x.
static inline double vec3_angle(mote_vec3 v) {
    return atan2((double)v.y, (double)v.x);
}

// The spread of some numbers, gathered one at a time. A zeroed one is empty.
typedef struct tally {
    int count;
    double min, max, mean, deviation;
    double sum, squares;
} tally;

void tally_add(tally *t, double value);

// Checks that the numbers fill min to max evenly: by their ends, mean and deviation.
#define EXPECT_UNIFORM(numbers, min, max) expect_uniform(numbers, min, max, __FILE__, __LINE__)
void expect_uniform(tally t, double min, double max, const char *file, int line);

#endif
