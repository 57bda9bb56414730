#include "file/import/expression.h"

#include "base/memory.h"

#include <math.h>

enum { LONGEST = 4096, DEEPEST = 64 };

typedef struct parser {
    mote_substring rest;
    double x;
    int depth;
    bool failed;
} parser;

static double sign(double number) {
    return (number > 0) - (number < 0);
}

static double round_half_up(double number) {
    return floor(number + 0.5);
}

static const struct {
    const char *name;
    double value;
} constants[] = {{"E", 2.718281828459045},        {"LN2", 0.6931471805599453},
                 {"LN10", 2.302585092994046},     {"LOG2E", 1.4426950408889634},
                 {"LOG10E", 0.4342944819032518},  {"PI", 3.141592653589793},
                 {"SQRT1_2", 0.7071067811865476}, {"SQRT2", 1.4142135623730951}};

static bool take(parser *state, const char *symbol) {
    state->rest = mote_substring_trim(state->rest);
    bool found = mote_substring_starts(state->rest, symbol);
    state->rest = mote_substring_after(state->rest, found ? 1 : 0);
    return found;
}

static mote_substring take_name(parser *state) {
    mote_substring name = {state->rest.chars, 0};
    for (; name.length < state->rest.length; name.length++) {
        char letter = name.chars[name.length];
        if (letter != '_' && !(letter >= '0' && letter <= '9') &&
            !((letter | 32) >= 'a' && (letter | 32) <= 'z')) {
            break;
        }
    }
    state->rest = mote_substring_after(state->rest, name.length);
    return name;
}

static double fail(parser *state) {
    state->failed = true;
    state->rest.length = 0;
    return 0;
}

static double parse_sum(parser *state);

// The tables are local because the address of a DLL's function is no constant to MSVC.
static double parse_arguments(parser *state, mote_substring name) {
    const struct {
        const char *name;
        double (*apply)(double);
    } unary[] = {{"abs", fabs},
                 {"acos", acos},
                 {"acosh", acosh},
                 {"asin", asin},
                 {"asinh", asinh},
                 {"atan", atan},
                 {"atanh", atanh},
                 {"cbrt", cbrt},
                 {"ceil", ceil},
                 {"cos", cos},
                 {"cosh", cosh},
                 {"exp", exp},
                 {"expm1", expm1},
                 {"floor", floor},
                 {"log", log},
                 {"log1p", log1p},
                 {"log10", log10},
                 {"log2", log2},
                 {"round", round_half_up},
                 {"sign", sign},
                 {"sin", sin},
                 {"sinh", sinh},
                 {"sqrt", sqrt},
                 {"tan", tan},
                 {"tanh", tanh},
                 {"trunc", trunc}};
    const struct {
        const char *name;
        double (*apply)(double, double);
    } binary[] = {{"atan2", atan2}, {"hypot", hypot}, {"max", fmax}, {"min", fmin}, {"pow", pow}};

    double value = parse_sum(state);
    for (int i = 0; i < MOTE_COUNT_OF(unary); i++) {
        if (mote_substring_is(name, unary[i].name)) {
            return unary[i].apply(value);
        }
    }
    for (int i = 0; i < MOTE_COUNT_OF(binary); i++) {
        if (mote_substring_is(name, binary[i].name)) {
            while (take(state, ",")) {
                value = binary[i].apply(value, parse_sum(state));
            }
            return value;
        }
    }
    return name.length == 0 ? value : fail(state);
}

static double parse_operand(parser *state) {
    double value = 0;
    state->rest = mote_substring_trim(state->rest);
    size_t length = mote_substring_digits(state->rest, ".", &value);
    if (length > 0) {
        state->rest = mote_substring_after(state->rest, length);
        return value;
    }
    mote_substring name = take_name(state);
    if (take(state, "(")) {
        value = parse_arguments(state, name);
        return take(state, ")") ? value : fail(state);
    }
    for (int i = 0; i < MOTE_COUNT_OF(constants); i++) {
        if (mote_substring_is(name, constants[i].name)) {
            return constants[i].value;
        }
    }
    return mote_substring_is(name, "x") ? state->x : fail(state);
}

static double parse_signed(parser *state) {
    double factor = 1;
    for (;;) {
        if (take(state, "-")) {
            factor = -factor;
        } else if (!take(state, "+")) {
            return factor * parse_operand(state);
        }
    }
}

static double parse_product(parser *state) {
    double value = parse_signed(state);
    for (;;) {
        if (take(state, "*")) {
            value *= parse_signed(state);
        } else if (take(state, "/")) {
            double divisor = parse_signed(state);
            value = divisor != 0 ? value / divisor : fail(state);
        } else {
            return value;
        }
    }
}

static double parse_sum(parser *state) {
    if (++state->depth > DEEPEST) {
        return fail(state);
    }
    double value = parse_product(state);
    for (;;) {
        if (take(state, "+")) {
            value += parse_product(state);
        } else if (take(state, "-")) {
            value -= parse_product(state);
        } else {
            state->depth--;
            return value;
        }
    }
}

bool mote_expression_evaluate(mote_substring text, double x, double *value) {
    if (text.length > LONGEST) {
        return false;
    }
    parser state = {.rest = text, .x = x};
    *value = parse_sum(&state);
    return !state.failed && state.rest.length == 0 && isfinite(*value);
}
