// Filling in a mote_error and writing to a mote_log.
#ifndef MOTE_BASE_ERROR_H
#define MOTE_BASE_ERROR_H

#include <mote/base.h>

#include <stdarg.h>

#if defined(__GNUC__) && !defined(_WIN32)
#define MOTE_PRINTF(text, first) __attribute__((format(printf, text, first)))
#else
#define MOTE_PRINTF(text, first)
#endif

// Records a failure in `error`, which may be NULL, and returns `code`.
MOTE_PRINTF(3, 4)
mote_result mote_fail(mote_error *error, mote_result code, const char *format, ...);
MOTE_PRINTF(3, 0)
mote_result mote_fail_list(mote_error *error, mote_result code, const char *format,
                           va_list arguments);

// `log` may be NULL.
MOTE_PRINTF(3, 4)
void mote_log_write(const mote_log *log, mote_log_level level, const char *format, ...);

#endif
