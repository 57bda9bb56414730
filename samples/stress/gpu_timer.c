#include "gpu_timer.h"

#include <stdio.h>
#include <string.h>

enum {
    GL_EXTENSIONS = 0x1F03,
    GL_QUERY_COUNTER_BITS = 0x8864,
    GL_QUERY_RESULT = 0x8866,
    GL_TIME_ELAPSED = 0x88BF,
    GL_GPU_DISJOINT_EXT = 0x8FBB
};

typedef const char *(HOST_GL_CALL *get_string_function)(unsigned name);
typedef void(HOST_GL_CALL *get_query_function)(unsigned target, unsigned name, int *value);
typedef void(HOST_GL_CALL *gen_queries_function)(int count, unsigned *queries);

static host_proc load(host_loader loader, const char *name, bool es) {
    char full[64];
    snprintf(full, sizeof full, "%s%s", name, es ? "EXT" : "");
    return loader(full);
}

void gpu_timer_create(gpu_timer *timer, host_loader loader, bool es) {
    *timer = (gpu_timer){.es = es};
    if (es && !strstr(((get_string_function)loader("glGetString"))(GL_EXTENSIONS),
                      "GL_EXT_disjoint_timer_query")) {
        return;
    }
    int bits = 0; // a driver with no clock may say 0
    ((get_query_function)load(loader, "glGetQueryiv", es))(GL_TIME_ELAPSED, GL_QUERY_COUNTER_BITS,
                                                           &bits);
    if (bits == 0) {
        return;
    }
    ((gen_queries_function)load(loader, "glGenQueries", es))(1, &timer->query);
    timer->begin = (void(HOST_GL_CALL *)(unsigned, unsigned))load(loader, "glBeginQuery", es);
    timer->end = (void(HOST_GL_CALL *)(unsigned))load(loader, "glEndQuery", es);
    timer->get_result = (void(HOST_GL_CALL *)(unsigned, unsigned, uint64_t *))load(
        loader, "glGetQueryObjectui64v", es);
    timer->get_integer = (void(HOST_GL_CALL *)(unsigned, int *))loader("glGetIntegerv");
}

void gpu_timer_begin(const gpu_timer *timer) {
    if (timer->query != 0) {
        timer->begin(GL_TIME_ELAPSED, timer->query);
    }
}

void gpu_timer_end(const gpu_timer *timer) {
    if (timer->query != 0) {
        timer->end(GL_TIME_ELAPSED);
    }
}

double gpu_timer_read(const gpu_timer *timer) {
    if (timer->query == 0) {
        return -1;
    }
    uint64_t nanoseconds = 0;
    timer->get_result(timer->query, GL_QUERY_RESULT, &nanoseconds);
    int disjoint = 0; // reading this clears it
    if (timer->es) {
        timer->get_integer(GL_GPU_DISJOINT_EXT, &disjoint);
    }
    return disjoint ? -1 : (double)nanoseconds / 1e6;
}
