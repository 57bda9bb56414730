#include "host/gl.h"

// NOLINTNEXTLINE(bugprone-macro-parentheses): types and member names cannot stand in parentheses
#define LOAD(result, name, ...) gl->name = (result(HOST_GL_CALL *)(__VA_ARGS__))loader("gl" #name);

void host_gl_load(host_gl *gl, host_loader loader) {
    HOST_GL_FUNCTIONS(LOAD)
}
