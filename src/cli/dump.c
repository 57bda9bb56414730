#include "base/error.h"
#include "cli/commands.h"
#include "cli/player.h"

#include <stdio.h>
#include <stdlib.h>

static mote_result print_particles(const cli_player *player, mote_error *error) {
    int64_t live = cli_player_status(player).live;
    mote_particle *particles = calloc((size_t)live + 1, sizeof *particles);
    int64_t count = particles ? mote_emitter_read(player->world, player->emitter, MOTE_ALL_LAYERS,
                                                  particles, live)
                              : -1;
    if (count >= 0) {
        puts("x,y,z,rotation,width,height,r,g,b,a,frame,age");
    }
    for (int64_t i = 0; i < count && i < live; i++) {
        const mote_particle *p = &particles[i];
        // Nine digits give a float back exactly.
        printf("%.9g,%.9g,%.9g,%.9g,%.9g,%.9g,%.9g,%.9g,%.9g,%.9g,%d,%.9g\n", p->position.x,
               p->position.y, p->position.z, p->rotation, p->width, p->height, p->color.r,
               p->color.g, p->color.b, p->color.a, p->frame, p->age);
    }
    free(particles);
    return count >= 0 ? MOTE_OK
                      : mote_fail(error, MOTE_ERROR_MEMORY, "out of memory for %lld particles",
                                  (long long)live);
}

int cli_dump(const cli_options *options) {
    cli_load_hooks hooks = {.warnings = {cli_print_warning, NULL}};
    cli_player player = {.options = options};
    mote_error error = {0};
    bool done = cli_player_load(&player, options->files[0], hooks, &error) == MOTE_OK &&
                cli_player_play_to(&player, options->at, &error) == MOTE_OK &&
                print_particles(&player, &error) == MOTE_OK;
    cli_player_close(&player);
    return done ? CLI_EXIT_OK : cli_report(&error);
}
