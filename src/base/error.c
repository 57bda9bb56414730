#include "base/error.h"

#include <stdio.h>

mote_result mote_fail_list(mote_error *error, mote_result code, const char *format,
                           va_list arguments) {
    if (error) {
        // Through a copy, so that a message can quote the one that it replaces.
        mote_error made = {.code = code};
        (void)vsnprintf(made.message, sizeof made.message, format, arguments);
        *error = made;
    }
    return code;
}

mote_result mote_fail(mote_error *error, mote_result code, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    mote_fail_list(error, code, format, arguments);
    va_end(arguments);
    return code;
}

void mote_log_write(const mote_log *log, mote_log_level level, const char *format, ...) {
    if (!log || !log->write) {
        return;
    }
    char message[2048];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    log->write(log->user, level, message);
}
