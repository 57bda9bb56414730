#include "cli/framing.h"

#include "base/maths.h"

#include <math.h>
#include <stdlib.h>

#define SECONDS_WATCHED 4.0 // from when something first shows
#define MAX_WAIT 60.0       // seconds for that to happen
#define FULL_COVERAGE 0.1   // the share of a picture below which its particles begin to look sparse
#define MAIN_PART_SCORE 0.5 // of the best score; what comes later and scores less is stragglers
#define BURIED_SHARE 0.8F   // of the height of the picture's centre

enum {
    STEPS_BETWEEN_SAMPLES = 2,
    SAMPLE_SIZE = 256,            // particles of a layer that stand for the rest
    MAX_PARTICLES_RUN = 20000000, // summed over the samples, so that a huge effect opens promptly
    MESH_VERTICES_FITTED = 64,
    MAX_PARTICLES_FITTED = 200000 // past this, a 3D effect is framed by its box, which is quicker
};

// ---- Measuring ----

host_extent cli_empty_extent(const cli_player *player, float aspect) {
    const cli_options *options = player->options;
    host_extent extent =
        host_empty_extent(options->perspective || cli_player_is_3d(player), aspect);
    if (extent.perspective && options->has_angle) {
        extent.yaw = options->yaw;
        extent.pitch = options->pitch;
    }
    return extent;
}

static void add_quad(host_extent *extent, mote_vec3 centre, float rotation, float width,
                     float height) {
    float along = fabsf(cosf(rotation));
    float across = fabsf(sinf(rotation));
    host_extent_add_billboard(extent, centre, fabsf(width) * along + fabsf(height) * across,
                              fabsf(width) * across + fabsf(height) * along);
}

// However it is turned in its plane.
static void add_flat_quad(host_extent *extent, const mote_particle *p, mote_vec3 normal) {
    const mote_basis plane = mote_basis_about(mote_normalize(normal, normal));
    const float half = fmaxf(p->width, p->height) / 2;
    for (int i = 0; i < 8; i++) {
        const float angle = MOTE_TURN * (float)i / 8;
        const mote_vec3 edge = {cosf(angle) * half, sinf(angle) * half, 0};
        host_extent_add_billboard(extent, mote_add(p->position, mote_apply(&plane, edge)), 0, 0);
    }
}

static void add_particle(host_extent *extent, const mote_look *look, const mote_particle *p) {
    if (look->facing == MOTE_FACE_CAMERA && look->align == MOTE_ALIGN_NONE) {
        add_quad(extent, p->position, p->rotation, p->width, p->height);
    } else if (look->facing == MOTE_FACE_ALONG_AXIS) {
        add_flat_quad(extent, p, look->facing_axis);
    } else { // its angle in the picture is not known here
        host_extent_add_sphere(extent, p->position, hypotf(p->width, p->height) / 2);
    }
}

// The export holds what cannot be read as particles: ribbons, meshes, and as sprites, stamps and
// quads with a pivot. A sprite says nothing of its facing, so it is measured only if need be.
static void add_run(host_extent *extent, const mote_run *run, bool with_sprites) {
    for (size_t i = 0; i < (size_t)run->vertex_count; i++) {
        const float *vertex = run->vertices + i * MOTE_TRAIL_VERTEX_FLOATS;
        mote_vec3 at = {vertex[0], vertex[1], run->vertex_z ? run->vertex_z[i] : 0};
        host_extent_add_billboard(extent, at, 0, 0);
    }
    for (int i = 0; i < run->mesh_particle_count; i++) {
        const int step = run->mesh->vertex_count / MESH_VERTICES_FITTED + 1;
        for (int vertex = 0; vertex < run->mesh->vertex_count; vertex += step) {
            host_extent_add_billboard(extent, mote_run_mesh_vertex(run, i, vertex), 0, 0);
        }
    }
    for (size_t i = 0; with_sprites && i < (size_t)run->sprite_count; i++) {
        const float *sprite = run->sprites + i * MOTE_SPRITE_FLOATS;
        mote_vec3 at = {sprite[0], sprite[1], run->sprite_z ? run->sprite_z[i] : 0};
        add_quad(extent, at, sprite[2], sprite[3], sprite[4]);
    }
}

// In perspective a box's near corners, which are mostly empty, would push the camera far back.
// False, with nothing added, if the particles are too many to go through.
static bool add_each_particle(const cli_player *player, host_extent *extent) {
    int64_t live = cli_player_status(player).live;
    mote_export exported;
    if (live > MAX_PARTICLES_FITTED ||
        mote_world_export(player->world, NULL, &exported) != MOTE_OK) {
        return false;
    }
    mote_particle *particles = calloc((size_t)live + 1, sizeof *particles);
    if (!particles) {
        return false;
    }
    const mote_effect_def *def = mote_effect_get(player->effect);
    bool with_sprites = false;
    for (int layer = 0; layer < def->layer_count; layer++) {
        const mote_look *look = &def->layers[layer].look;
        int64_t count = mote_emitter_read(player->world, player->emitter, layer, particles, live);
        const bool is_quad = !look->hidden && look->geometry.kind == MOTE_GEOMETRY_QUAD;
        with_sprites |= def->layers[layer].trail.kind == MOTE_TRAIL_STAMPS ||
                        (is_quad && !mote_is_zero(look->pivot));
        for (int64_t i = 0; is_quad && i < count && i < live; i++) {
            add_particle(extent, look, &particles[i]);
        }
    }
    free(particles);
    for (int i = 0; i < exported.run_count; i++) {
        add_run(extent, &exported.runs[i], with_sprites);
    }
    return true;
}

void cli_measure(const cli_player *player, host_extent *extent) {
    mote_box box;
    if (!(extent->perspective && add_each_particle(player, extent)) &&
        mote_emitter_get_bounds(player->world, player->emitter, &box) == MOTE_OK) {
        host_extent_add_box(extent, box);
    }
}

host_view cli_choose_view(const cli_options *options, const host_extent *extent) {
    host_view view = host_view_of(extent);
    if (options->seen_height > 0) {
        view.target = options->centre;
        view.height = options->seen_height;
    }
    return view;
}

float cli_choose_ground(const cli_options *options, const host_extent *extent) {
    if (!isnan(options->ground_y)) {
        return options->ground_y;
    }
    // An effect that stands on the ground has soft edges, and half-buried meshes, below it.
    const float allowed = BURIED_SHARE * fmaxf(host_view_of(extent).target.y, 0);
    return extent->lowest < -allowed ? extent->lowest : 0;
}

// ---- Choosing the moment ----

// Sums over particles, each weighted by its alpha.
typedef struct visible_amount {
    double size, area;
} visible_amount;

static void add_layer_amount(const cli_player *player, int layer, visible_amount *amount) {
    mote_particle sample[SAMPLE_SIZE];
    int64_t live = mote_emitter_read(player->world, player->emitter, layer, sample, SAMPLE_SIZE);
    int count = live < SAMPLE_SIZE ? (int)live : SAMPLE_SIZE;
    for (int i = 0; i < count; i++) {
        double weight = sample[i].color.a * (double)live / count;
        double area = fabs((double)sample[i].width * sample[i].height);
        amount->size += weight * sqrt(area);
        amount->area += weight * area;
    }
}

// How much there is to see in a picture of `extent`. Spreading out counts for it, or a burst would
// be best at the instant that it spawns, but only until the particles are too sparse to fill it.
static double score_moment(const cli_player *player, const host_extent *extent) {
    mote_box box;
    if (extent->empty || mote_emitter_get_bounds(player->world, player->emitter, &box) != MOTE_OK ||
        box.min.x > box.max.x) {
        return 0;
    }
    const mote_effect_def *def = mote_effect_get(player->effect);
    visible_amount amount = {0};
    for (int i = 0; i < def->layer_count; i++) {
        add_layer_amount(player, i, &amount);
    }
    double height = host_view_of(extent).height;
    double coverage = amount.area / (height * height * extent->aspect);
    double fullness = fmin(coverage / FULL_COVERAGE, 1);
    double spread = hypot((double)box.max.x - box.min.x, (double)box.max.y - box.min.y);
    return (amount.size * fullness + spread * 1e-6) * sqrt(spread); // a path has no particles
}

mote_result cli_run_dry(cli_player *player, float aspect, cli_dry_run *run, mote_error *error) {
    const host_extent empty = cli_empty_extent(player, aspect);
    const double interval = STEPS_BETWEEN_SAMPLES / player->options->hz;
    *run = (cli_dry_run){interval, empty, empty};
    host_extent so_far = empty;
    double end = MAX_WAIT;
    double best_score = 0;
    int64_t particles = 0;
    cli_player_restart(player);
    while (player->time < end && particles < MAX_PARTICLES_RUN) {
        mote_result result = cli_player_play_to(player, player->time + interval, error);
        if (result != MOTE_OK) {
            return result;
        }
        host_extent now = empty;
        cli_measure(player, &now);
        host_extent_merge(&so_far, &now);
        double score = score_moment(player, &now);
        if (score > best_score) {
            end = best_score > 0 ? end : player->time + SECONDS_WATCHED;
            best_score = score;
            run->best_time = player->time;
            run->best = now;
        }
        if (score >= best_score * MAIN_PART_SCORE) {
            run->main_part = so_far;
        }
        mote_emitter_status status = cli_player_status(player);
        particles += status.live;
        end = status.finished ? 0 : end;
    }
    return MOTE_OK;
}
