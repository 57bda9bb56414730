#include "sim/pool.h"

// An origin this far from its emitter costs positions 12 of their 24 bits, and is moved up.
#define STRAY_DISTANCE 4096.0F

mote_pose mote_pose_of(const mote_transform *transform, int axes) {
    mote_vec3 scale = transform->scale;
    scale.z = axes == 3 ? scale.z : 1;
    mote_quat rotation = axes == 3 ? transform->rotation : mote_quat_flattened(transform->rotation);
    return (mote_pose){transform->position, mote_basis_of(rotation, scale),
                       mote_largest_scale(transform, axes)};
}

void mote_pool_init(mote_pool *pool, const mote_layer *layer, const mote_transform *transform) {
    mote_pose pose = mote_pose_of(transform, layer->axes);
    *pool = (mote_pool){
        .layer = layer,
        .layout = mote_layout_of(layer, 0),
        .state = {.origin = pose.position,
                  .previous_origin = pose.position,
                  .basis = pose.basis,
                  .scale = pose.scale,
                  .cycle = {.rate_credit = MOTE_FIRST_CREDIT,
                            .distance_credit = MOTE_FIRST_CREDIT}},
    };
}

void mote_pool_clear(mote_world *world, mote_pool *pool) {
    mote_chain_clear(&pool->living, &world->store, &pool->layout);
    mote_chain_clear(&pool->remains, &world->store, &pool->layout);
    world->live -= pool->live;
    pool->live = 0;
}

void mote_block_settle(const mote_world *world, const mote_pool *pool, mote_block *block) {
    if (block->coast.time == 0) {
        return;
    }
    mote_span span = mote_block_span(block, &pool->layout);
    world->kernels->settle(&span, block->coast, pool->state.gravity);
    block->coast = MOTE_NO_COAST;
    mote_block_set_count(block, &pool->layout,
                         block->living < block->count ? world->kernels->compact(&span, 0)
                                                      : block->count);
}

void mote_pool_settle(const mote_world *world, const mote_pool *pool) {
    for (mote_block *block = pool->living.first; block; block = block->next) {
        mote_block_settle(world, pool, block);
    }
}

// How each kind of vector changes when a pool's axes do.
typedef struct remap {
    mote_basis lengths, directions;
    mote_vec3 shift;
} remap;

static void remap_block(const mote_world *world, const mote_span *span, const remap *map,
                        bool with_previous) {
    const mote_layout *layout = span->layout;
    for (int stream = 0; stream < MOTE_CONTACT; stream += 3) {
        bool is_point =
            stream == MOTE_POSITION || stream == MOTE_BIRTHPLACE || stream == MOTE_PREVIOUS;
        bool is_direction = stream == MOTE_HEADING || stream == MOTE_AIM;
        if (mote_has(layout, stream) && (with_previous || stream != MOTE_PREVIOUS)) {
            world->kernels->transform(span, layout->rows[stream],
                                      is_direction ? &map->directions : &map->lengths,
                                      is_point ? map->shift : (mote_vec3){0, 0, 0});
        }
    }
    for (int place = 0; place < layout->samples; place++) {
        world->kernels->transform(span, mote_sample_row(layout, place), &map->lengths, map->shift);
    }
}

static void remap_pool(const mote_world *world, const mote_pool *pool, const remap *map,
                       bool with_previous) {
    mote_pool_settle(world, pool);
    const mote_chain *chains[] = {&pool->living, &pool->remains};
    for (int i = 0; i < MOTE_COUNT_OF(chains); i++) {
        for (mote_block *block = chains[i]->first; block; block = block->next) {
            mote_span span = mote_block_span(block, &pool->layout);
            remap_block(world, &span, map, with_previous);
        }
    }
}

static void carry_along(mote_world *world, mote_pool *pool, const mote_transform *transform) {
    mote_pool_state *state = &pool->state;
    mote_pose pose = mote_pose_of(transform, pool->layer->axes);
    state->origin = pose.position;
    if (mote_same(pose.basis.x, state->basis.x) && mote_same(pose.basis.y, state->basis.y) &&
        mote_same(pose.basis.z, state->basis.z)) {
        return;
    }
    mote_basis undo = mote_invert(&state->basis);
    remap map = {.lengths = mote_compose(&pose.basis, &undo)};
    float shrink = state->scale / pose.scale;
    map.directions =
        (mote_basis){mote_scale(map.lengths.x, shrink), mote_scale(map.lengths.y, shrink),
                     mote_scale(map.lengths.z, shrink)};
    remap_pool(world, pool, &map, false);
    state->basis = pose.basis;
    state->scale = pose.scale;
}

void mote_pool_move_origin(mote_world *world, mote_pool *pool, mote_vec3 origin) {
    if (!mote_pool_is_empty(pool)) {
        remap_pool(
            world, pool,
            &(remap){MOTE_IDENTITY, MOTE_IDENTITY, mote_subtract(pool->state.origin, origin)},
            true);
    }
    pool->state.origin = pool->state.previous_origin = origin;
}

void mote_pool_follow(mote_world *world, mote_pool *pool, const mote_transform *transform) {
    if (pool->layer->def.space == MOTE_SPACE_LOCAL) {
        carry_along(world, pool, transform);
        return;
    }
    mote_pool_state *state = &pool->state;
    if (pool->layer->axes == 2) {
        state->origin.z = transform->position.z;
    }
    if (mote_pool_is_empty(pool) ||
        !mote_bounded(mote_subtract(state->origin, transform->position), STRAY_DISTANCE)) {
        mote_pool_move_origin(world, pool, transform->position);
    }
}

static bool ends_clear(const mote_pool *pool) {
    const mote_track *alpha = &pool->layer->look[MOTE_ALPHA];
    bool runs_down = alpha->change == MOTE_CHANGE_TO && alpha->to.min == 0 && alpha->to.step == 0 &&
                     mote_curve_at(alpha->curve, 1) == 1 &&
                     !mote_has(&pool->layout, MOTE_DRAWN + 2 * MOTE_ALPHA);
    return !mote_pool_is_path(pool) && !mote_has(&pool->layout, MOTE_CUT) &&
           (runs_down || mote_curve_at(pool->layer->gradient[3], 1) == 0);
}

bool mote_remains_show(const mote_pool *pool) {
    const mote_layer *layer = pool->layer;
    const mote_material_def *paint =
        &(layer->def.trail.kind == MOTE_TRAIL_STAMPS ? layer->material : layer->trail_material)
             ->def;
    bool by_alpha = paint->blend <= MOTE_BLEND_PREMULTIPLIED && !mote_material_has_hooks(paint);
    return !(by_alpha && layer->def.trail.inherit_color && ends_clear(pool));
}

static void append_block(const mote_world *world, const mote_pool *pool, mote_block *to,
                         mote_block *from) {
    mote_block_settle(world, pool, to);
    mote_block_settle(world, pool, from);
    mote_span source = mote_block_span(from, &pool->layout);
    mote_span end = mote_block_span(to, &pool->layout);
    end.data += to->count;
    mote_span_copy(&end, &source);
    mote_block_set_count(to, &pool->layout, to->count + from->count);
}

static int tidy_chain(mote_world *world, mote_pool *pool, mote_chain *chain) {
    int live = 0;
    mote_block *before = NULL;
    for (mote_block *block = chain->first; block; block = before ? before->next : chain->first) {
        live += block->living;
        bool joins = before && before->living + block->living <= before->capacity;
        if (joins && block->living > 0) {
            append_block(world, pool, before, block);
        }
        if (joins || block->living == 0) {
            mote_chain_remove(chain, &world->store, &pool->layout, before);
        } else {
            before = block;
        }
    }
    return live;
}

void mote_pool_tidy(mote_world *world, mote_pool *pool) {
    int live = tidy_chain(world, pool, &pool->living);
    live = mote_pool_is_path(pool) ? 0 : live;
    world->live += live - pool->live;
    pool->live = live;
    tidy_chain(world, pool, &pool->remains);
}

mote_block *mote_pool_open_block(mote_world *world, mote_pool *pool, mote_chain *chain,
                                 int coming) {
    mote_block *block = chain->last;
    if (block && block->living < block->capacity) {
        mote_block_settle(world, pool, block);
        return block;
    }
    int population = mote_max_int(pool->layer->expected, pool->live + coming);
    block = mote_chain_grow(chain, &world->store, &pool->layout,
                            mote_block_capacity(&pool->layout, population));
    world->out_of_memory |= !block;
    return block;
}

static void convert(const mote_span *to, const mote_span *from, const mote_layer *layer) {
    const mote_layout *layout = to->layout;
    size_t bytes = (size_t)from->count * sizeof(float);
    uint64_t fresh = layout->streams & ~from->layout->streams;
    for (int stream = 0; stream < MOTE_STREAM_COUNT; stream++) {
        if (mote_has(layout, stream) && mote_has(from->layout, stream)) {
            memcpy(mote_at(to, stream), mote_at(from, stream), bytes);
        }
    }
    mote_span_derive(to, fresh, layer);
    if (layout->samples != from->layout->samples || layout->axes != from->layout->axes) {
        mote_span_start_trails(to);
        return;
    }
    for (int row = 0; row < layout->samples * layout->axes; row++) {
        memcpy(mote_row(to, layout->history_row + row),
               mote_row(from, from->layout->history_row + row), bytes);
    }
}

static bool copy_chain(mote_world *world, const mote_pool *pool, const mote_chain *chain,
                       const mote_layout *layout, mote_chain *copy) {
    int capacity = mote_block_capacity(layout, mote_max_int(pool->live, pool->layer->expected));
    for (const mote_block *block = chain->first; block; block = block->next) {
        mote_span whole = mote_block_span(block, &pool->layout);
        for (int first = 0; first < whole.count; first += capacity) {
            mote_span from = mote_slice(&whole, first, capacity);
            mote_block *made = mote_chain_grow(copy, &world->store, layout, capacity);
            if (!made) {
                return false;
            }
            mote_block_set_count(made, layout, from.count);
            mote_span to = mote_block_span(made, layout);
            convert(&to, &from, pool->layer);
        }
    }
    return true;
}

bool mote_pool_copy(mote_world *world, const mote_pool *pool, mote_pool *copy) {
    mote_pool_settle(world, pool);
    copy->living = copy->remains = (mote_chain){0};
    if (copy_chain(world, pool, &pool->living, &copy->layout, &copy->living) &&
        (copy->layout.samples == 0 ||
         copy_chain(world, pool, &pool->remains, &copy->layout, &copy->remains))) {
        return true;
    }
    mote_chain_clear(&copy->living, &world->store, &copy->layout);
    mote_chain_clear(&copy->remains, &world->store, &copy->layout);
    return false;
}

bool mote_pool_reshape(mote_world *world, mote_pool *pool, uint64_t extra) {
    mote_pool copy = *pool;
    copy.layout = mote_layout_of(pool->layer, extra);
    if (!mote_pool_copy(world, pool, &copy)) {
        world->out_of_memory = true;
        return false;
    }
    mote_chain_clear(&pool->living, &world->store, &pool->layout);
    mote_chain_clear(&pool->remains, &world->store, &pool->layout);
    *pool = copy;
    return true;
}
