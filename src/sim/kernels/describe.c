// Particles one by one, for reading and for events.
#include "sim/kernels/look.h"
#include "sim/kernels/look_extras.h"

typedef struct description {
    look now;
    frames frame;
    sizes size;
    colors color;
    wide rotation[CHUNK_VECTORS];
    wide user[MOTE_USER_FLOATS][CHUNK_VECTORS];
    wide3 aim[CHUNK_VECTORS], position[CHUNK_VECTORS], velocity[CHUNK_VECTORS];
    bool has_user; // if not, `user` is not filled in
} description;

static void evaluate(description *all) {
    const look *now = &all->now;
    const bool solid = now->layout->axes == 3;
    mote_look_frames(now, &all->frame);
    mote_look_sizes(now, all->frame.shown, &all->size);
    mote_look_colors(now, &all->color);
    mote_look_rotations(now, all->rotation);
    all->has_user =
        now->layer->bound || now->layout->streams & MOTE_STREAMS(MOTE_USER, MOTE_USER_FLOATS);
    for (int i = 0; all->has_user && i < MOTE_USER_FLOATS; i++) {
        mote_look_user(now, i, all->user[i]);
    }
    if (now->layer->def.look.align != MOTE_ALIGN_NONE) {
        mote_look_aims(now, all->aim);
    }
    for (int v = 0; v < now->vectors; v++) {
        all->position[v] = position_of(now->source, v, solid);
        all->velocity[v] = velocity_of(now->source, v, solid);
    }
}

static mote_vec3 get_lane3(const wide3 *values, int lane) {
    return (mote_vec3){get_lane(&values->x, lane), get_lane(&values->y, lane),
                       get_lane(&values->z, lane)};
}

static float channel_of(const description *all, int c, int v, int lane) {
    return mote_clamp(get_lane(&all->color.channels[c][v], lane), 0, 1);
}

static mote_particle particle_of(const description *all, int v, int lane) {
    const mote_layout *layout = all->now.layout;
    float *at = vector_at(all->now.chunk, v) + lane;
    const float lifetime = *mote_at(layout, at, MOTE_LIFE);
    mote_particle particle = {
        .position = get_lane3(&all->position[v], lane),
        .velocity = get_lane3(&all->velocity[v], lane),
        .rotation = get_lane(&all->rotation[v], lane),
        .width = mote_clamp(get_lane(&all->size.width[v], lane), 0, MOTE_MAX_MAGNITUDE),
        .height = mote_clamp(get_lane(&all->size.height[v], lane), 0, MOTE_MAX_MAGNITUDE),
        .color = {channel_of(all, 0, v, lane), channel_of(all, 1, v, lane),
                  channel_of(all, 2, v, lane), channel_of(all, 3, v, lane)},
        .frame = (int)get_lane(&all->frame.shown[v], lane),
        .age = mote_min(get_lane(&all->now.age[v], lane), lifetime),
        .lifetime = lifetime,
        .seed = mote_seed_of(layout, at),
    };
    if (all->now.layer->def.look.align != MOTE_ALIGN_NONE) {
        mote_vec3 aim = get_lane3(&all->aim[v], lane);
        particle.rotation +=
            aim.x != 0 || aim.y != 0 ? (float)atan2((double)aim.y, (double)aim.x) : 0;
    }
    for (int i = 0; all->has_user && i < MOTE_USER_FLOATS; i++) {
        particle.user[i] = get_lane(&all->user[i][v], lane);
    }
    return particle;
}

int mote_describe(const mote_view_chunk *seen, mote_particle *particles, int capacity) {
    description all;
    mote_look_begin(&all.now, seen, 0);
    if (capacity > 0) {
        evaluate(&all);
    }
    int count = 0;
    for (int v = 0; v < all.now.vectors; v++) {
        for (unsigned lanes = w_bits(all.now.shown[v]); lanes != 0; lanes &= lanes - 1, count++) {
            if (count < capacity) {
                particles[count] = particle_of(&all, v, mote_lowest_bit(lanes));
            }
        }
    }
    return count;
}

mote_particle mote_describe_lane(const mote_view_chunk *seen, int lane) {
    description all;
    mote_look_begin(&all.now, seen, 0);
    evaluate(&all);
    return particle_of(&all, lane / WIDE, lane % WIDE);
}
