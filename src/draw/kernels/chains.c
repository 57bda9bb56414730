// Packing and measuring chains. A particle's neighbours may lie any distance away in its list, so
// its look is found in vectors and the links are then made one at a time, from the oldest.
#include "draw/kernels/trail.h"

#include "sim/view.h"

enum { INPUTS = MOTE_PLANE_INTENSITY + 1 - MOTE_PLANE_LIFE };

typedef struct node {
    mote_vec3 centre;
    float width;
    uint32_t color, inputs[INPUTS];
    // Known once the next node is.
    mote_vec3 along; // toward the head, and as long as the mitred ribbon is wide
    float share;     // of the way from the head to the tail
    float distance;  // from the head
} node;

typedef struct chain {
    const mote_instance *instance;
    const mote_layer *layer;
    int layer_number;
    float fraction;
    const mote_target *target; // NULL when measuring
    mote_box box;

    int count; // of nodes, with their length, once they have been counted
    double length;
    int seen;
    double covered;
    node earlier, latest;
    mote_vec3 direction; // of the last step that had a length
} chain;

static uint32_t lane_of(const void *vectors, int lane) {
    uint32_t word = 0;
    memcpy(&word, (const uint32_t *)vectors + lane, sizeof word);
    return word;
}

static float float_lane(const wide *vectors, int lane) {
    float value = 0;
    memcpy(&value, (const char *)vectors + (size_t)lane * sizeof value, sizeof value);
    return value;
}

static uint32_t first_lane(wint words) {
    return lane_of(&words, 0);
}

static uint32_t bits_of(float value) {
    return lane_of(&value, 0);
}

static void walk_chunk(chain *all, const mote_view_chunk *seen,
                       void (*visit)(chain *, const node *)) {
    look now;
    frames frame;
    sizes size;
    wint words[CHUNK_VECTORS];
    wint inputs[INPUTS][CHUNK_VECTORS];
    const unsigned planes = all->target ? all->target->planes >> MOTE_PLANE_LIFE : 0;
    mote_begin_trails(&now, seen, words);
    mote_look_frames(&now, &frame);
    mote_look_sizes(&now, frame.shown, &size);
    for (int i = 0; i < INPUTS; i++) {
        if (planes >> i & 1) {
            mote_input_words(&now, MOTE_PLANE_LIFE + i, true, inputs[i]);
        }
    }
    for (int v = 0; v < now.vectors; v++) {
        const wide3 at = position_of(seen, v, now.layout->axes == 3);
        for (unsigned lanes = w_bits(now.shown[v]); lanes != 0; lanes &= lanes - 1) {
            const int lane = mote_lowest_bit(lanes);
            node next = {.centre = {float_lane(&at.x, lane), float_lane(&at.y, lane),
                                    float_lane(&at.z, lane)},
                         .width =
                             mote_clamp(float_lane(&size.height[v], lane), 0, MOTE_MAX_MAGNITUDE),
                         .color = lane_of(&words[v], lane)};
            for (int i = 0; i < INPUTS; i++) {
                next.inputs[i] = planes >> i & 1 ? lane_of(&inputs[i][v], lane) : 0;
            }
            visit(all, &next);
        }
    }
}

static void walk(chain *all, void (*visit)(chain *, const node *)) {
    mote_viewer viewer;
    mote_viewer_open(&viewer, all->instance, all->layer_number,
                     &all->instance->pools[all->layer_number].living, all->fraction);
    while (mote_viewer_next(&viewer)) {
        walk_chunk(all, &viewer.seen, visit);
    }
}

static void count_node(chain *all, const node *next) {
    all->length +=
        all->count++ > 0 ? mote_length(mote_subtract(next->centre, all->latest.centre)) : 0;
    all->latest = *next;
}

// ---- Writing ----

static uint32_t color_of(const chain *all, const node *at) {
    const mote_trail *trail = &all->layer->def.trail;
    wide factors[4];
    for (int c = 0; c < 4; c++) {
        const float level =
            mote_clamp(mote_curve_at(all->layer->trail_gradient[c], at->share), 0, 1);
        factors[c] = w_set(
            c < 3 ? level : level * mote_lerp(trail->head_alpha, trail->tail_alpha, at->share));
    }
    return first_lane(scaled_color(wi_set(at->color), factors));
}

static void put_words(const chain *all, int link, uint32_t point, uint32_t side,
                      const uint32_t words[MOTE_PLANE_COUNT]) {
    const mote_target *target = all->target;
    const size_t vertex =
        mote_ribbon_vertex((uint32_t)target->first + (uint32_t)link, 2, point, side);
    for (unsigned left = target->planes; left != 0; left &= left - 1) {
        const int plane = mote_lowest_bit(left);
        memcpy(target->memory + target->offsets[plane] + vertex * sizeof *words, &words[plane],
               sizeof *words);
    }
}

static mote_vec3 half_width(const chain *all, const node *at) {
    return all->layer->axes == 3 ? (mote_vec3){0, 0, 0}
                                 : (mote_vec3){at->along.y * -0.5F, at->along.x * 0.5F, 0};
}

static void put_point(const chain *all, int link, uint32_t point, const node *at) {
    const mote_trail *trail = &all->layer->def.trail;
    const float tile = trail->tile_length * all->instance->pools[all->layer_number].scale;
    // A tail with a pose of 0 is a gap.
    const float share = mote_max(rintf(at->share * 65535), (float)point);
    uint32_t words[MOTE_PLANE_COUNT] = {
        [MOTE_PLANE_COLOR] = color_of(all, at),
        [MOTE_PLANE_POSE] = blend_bit(all->layer->trail_material) | (uint32_t)share << 16,
        [MOTE_PLANE_SIZE] = first_lane(short_float(w_set(mote_length(at->along)))),
        [MOTE_PLANE_AIM] = first_lane(aim_word(unit_or_zero(w3_set(at->along), true))),
        [MOTE_PLANE_TILE] = bits_of(at->distance / mote_max(tile, 1e-9F))};
    memcpy(words + MOTE_PLANE_LIFE, at->inputs, sizeof at->inputs);
    for (uint32_t side = 0; side < 2; side++) {
        const mote_vec3 corner =
            mote_add(at->centre, mote_scale(half_width(all, at), side == 0 ? 1.0F : -1.0F));
        for (int axis = 0; axis < 3; axis++) {
            words[MOTE_PLANE_X + axis] = bits_of(mote_part(corner, axis));
        }
        put_words(all, link, point, side, words);
    }
}

static void measure_point(chain *all, const node *at) {
    const float radius = mote_length(at->along) * HALF_ROUNDED_UP;
    const mote_vec3 left = half_width(all, at);
    const mote_vec3 half = all->layer->axes == 3 ? (mote_vec3){radius, radius, radius}
                                                 : (mote_vec3){fabsf(left.x), fabsf(left.y), 0};
    wide_box box = widen(&all->box);
    enclose(&box, w_less(w_zero(), w_set(1)), w3_set(at->centre), w3_set(half));
    all->box = narrow(&box);
}

// ---- Linking ----

// Mitres the latest node, given the unit direction on from it, and links it to the one before.
static void finish_node(chain *all, mote_vec3 onward) {
    const mote_trail *trail = &all->layer->def.trail;
    node *at = &all->latest;
    at->share = (float)(all->count - all->seen) / (float)(all->count - 1);
    at->distance = (float)(all->length - all->covered);
    const float profile =
        trail->profile.count > 0 ? mote_curve_at(all->layer->trail_profile, at->share) : 1;
    const float width =
        at->width * mote_lerp(trail->head_width, trail->tail_width, at->share) * profile;
    // Two unit directions sum to 2 cos(half the bend), and the mitre is 1 over that cosine.
    const mote_vec3 sum = mote_add(all->direction, onward);
    const float terms = (float)(!mote_is_zero(all->direction) + !mote_is_zero(onward));
    const float size = mote_max(mote_length(sum), 1e-6F);
    at->along = mote_scale(sum, width * mote_min(terms / size, trail->mitre_limit) / size);
    if (!all->target) {
        measure_point(all, at);
    } else if (all->seen > 1) {
        put_point(all, all->seen - 2, 0, at);
        put_point(all, all->seen - 2, 1, &all->earlier);
    }
    all->earlier = *at;
    all->direction = onward;
}

static void link_node(chain *all, const node *next) {
    if (all->seen > 0) {
        const mote_vec3 step = mote_subtract(next->centre, all->latest.centre);
        // A step no longer than rounding keeps the direction before it.
        const bool moves = mote_dot(step, step) > 1e-11F * mote_dot(next->centre, next->centre);
        finish_node(all, moves ? mote_normalize(step, all->direction) : all->direction);
        all->covered += mote_length(step);
    }
    all->latest = *next;
    all->seen++;
}

// Returns the number of links.
static int link_all(chain *all) {
    all->layer = all->instance->effect->layers[all->layer_number].layer;
    walk(all, count_node);
    if (all->count < 2) {
        return 0;
    }
    walk(all, link_node);
    finish_node(all, all->direction);
    return all->count - 1;
}

void mote_pack_chain(const mote_instance *instance, int layer, float fraction,
                     const mote_target *target) {
    static const uint32_t gap[MOTE_PLANE_COUNT] = {0};
    chain all = {
        .instance = instance, .layer_number = layer, .fraction = fraction, .target = target};
    const int room = instance->pools[layer].living.group_count * MOTE_GROUP;
    for (int link = link_all(&all); link < room; link++) {
        for (uint32_t corner = 0; corner < 4; corner++) {
            put_words(&all, link, corner / 2, corner % 2, gap);
        }
    }
}

void mote_bound_chain(const mote_instance *instance, int layer, float fraction, mote_box *box) {
    chain all = {.instance = instance, .layer_number = layer, .fraction = fraction, .box = *box};
    link_all(&all);
    *box = all.box;
}
