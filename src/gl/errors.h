// Where the failures of a renderer and of its sprite batches go.
#ifndef MOTE_GL_ERRORS_H
#define MOTE_GL_ERRORS_H

#include "base/error.h"

typedef struct mote_gl_errors {
    const mote_log *log;
    mote_error latest;
} mote_gl_errors;

// Makes `failure` the latest error, logs it and returns its code.
static inline mote_result mote_gl_report(mote_gl_errors *errors, const mote_error *failure) {
    errors->latest = *failure;
    mote_log_write(errors->log, MOTE_LOG_ERROR, "%s", failure->message);
    return failure->code;
}

#endif
