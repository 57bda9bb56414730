#include "cli/es_check.h"

#include "base/error.h"

#include <stdio.h>
#include <string.h>

static host_loader driver_loader; // a loader has no argument to pass it in

// A driver gives its newest ES, in which the renderer would use a later GLSL.
static const char *HOST_GL_CALL get_string_of_es_3_0(unsigned name) {
    enum { VERSION = 0x1F02 };
    typedef const char *(HOST_GL_CALL * get_string)(unsigned name);
    return name == VERSION ? "OpenGL ES 3.0" : ((get_string)driver_loader("glGetString"))(name);
}

static mote_gl_function load_es_3_0(const char *name) {
    return strcmp(name, "glGetString") == 0 ? (mote_gl_function)get_string_of_es_3_0
                                            : driver_loader(name);
}

static void open_context(cli_es_checker *checker) {
    host_def def = host_default_headless(1, 1);
    host_ask_for_es(&def);
    checker->host = host_create(&def, &checker->failure);
    if (checker->host) {
        driver_loader = host_get_loader(checker->host);
        mote_gl_def renderer = mote_default_gl(load_es_3_0);
        checker->renderer = mote_gl_create(&renderer, &checker->failure);
    }
    if (!checker->renderer) {
        fprintf(stderr, "note: shaders are not checked for OpenGL ES: %s\n",
                checker->failure.message);
    }
}

void cli_check_for_es(cli_es_checker *checker, const cli_player *player, const char *path,
                      const mote_log *warnings) {
    if (!checker->renderer && checker->failure.code == MOTE_OK) {
        open_context(checker);
    }
    if (checker->renderer && host_make_current(checker->host) &&
        mote_gl_load_effect(checker->renderer, player->world, player->effect) != MOTE_OK) {
        mote_log_write(
            warnings, MOTE_LOG_WARNING,
            "%s: it will not run on phones or in browsers, as OpenGL ES 3.0 refuses it:\n%s", path,
            mote_gl_error(checker->renderer)->message);
    }
}

void cli_es_checker_close(cli_es_checker *checker) {
    if (checker->renderer && host_make_current(checker->host)) {
        mote_gl_destroy(checker->renderer);
    } else {
        mote_gl_abandon(checker->renderer);
    }
    host_destroy(checker->host);
    *checker = (cli_es_checker){0};
}
