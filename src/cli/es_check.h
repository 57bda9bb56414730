// Compiles an effect's shaders as GLSL ES 3.00, which phones and browsers hold them to.
#ifndef CLI_ES_CHECK_H
#define CLI_ES_CHECK_H

#include "cli/graphics.h"

// Zeroed, it is closed. It opens a context for the first effect.
typedef struct cli_es_checker {
    host_context *host;
    mote_gl *renderer;
    mote_error failure; // from opening
} cli_es_checker;

// Warns of a shader that ES refuses. Both this and closing leave another context current, or none.
void cli_check_for_es(cli_es_checker *checker, const cli_player *player, const char *path,
                      const mote_log *warnings);
void cli_es_checker_close(cli_es_checker *checker);

#endif
