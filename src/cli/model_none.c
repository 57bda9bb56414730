#include "cli/model.h"

#include "base/error.h"

mote_result cli_read_model(const char *path, mote_arena *arena, mote_mesh *mesh,
                           mote_error *error) {
    (void)arena;
    (void)mesh;
    return mote_fail(error, MOTE_ERROR_UNSUPPORTED,
                     "%s: this mote reads no models; install Assimp and build it again", path);
}
