// Keeping blocks in order: finding and removing the dead, and rewriting streams wholesale.
#include "sim/kernels/common.h"

int mote_compact(const mote_span *span, float grace) {
    const float *age = mote_at(span, MOTE_AGE);
    const float *life = mote_at(span, MOTE_LIFE);
    const size_t stride = span->stride;
    const size_t size = (size_t)span->layout->row_count * stride;
    const int count = span->count;
    float *data = span->data;
    int kept = 0;
    for (int i = 0; i < count; i += WIDE) {
        unsigned alive = w_bits(w_less(w_load(age + i), w_plus(w_load(life + i), grace)));
        bool in_place = kept == i && (alive & (alive + 1)) == 0;
        if (!in_place && alive != 0) {
            wide_sieve sieve = w_sieve(alive);
            for (size_t row = 0; row < size; row += stride) {
                mote_prefetch(data + row + i + MOTE_ROW_SLACK); // trails have too many to follow
                wi_store(data + row + kept, wi_sift(wi_load(data + row + i), sieve));
            }
        }
        kept += w_count(alive);
    }
    return kept;
}

void mote_count_living(mote_block *block, const mote_layout *layout) {
    mote_span span = mote_block_span(block, layout);
    const float *ages = mote_at(&span, MOTE_AGE);
    const float *lives = mote_at(&span, MOTE_LIFE);
    const float coasted = (float)block->coast.time;
    const float early = 0.999999F; // lest rounding let a death come before it is looked for
    wide first_death = w_set(INFINITY);
    int living = 0;
    for (int i = 0; i < span.count; i += WIDE) {
        wide age = w_load(ages + i);
        wide life = w_load(lives + i);
        wmask alive = w_less(w_plus(age, coasted), life);
        living += w_count(w_bits(alive));
        first_death =
            w_min(w_select(alive, w_sub(w_times(life, early), age), w_set(INFINITY)), first_death);
    }
    block->living = living;
    block->first_death = w_lowest(first_death);
}

void mote_settle(const mote_span *span, mote_coast coast, mote_vec3 gravity) {
    const int count = span->count;
    for (int axis = 0; axis < span->layout->axes; axis++) {
        float *position = mote_at(span, MOTE_POSITION + axis);
        float *velocity = mote_at(span, MOTE_VELOCITY + axis);
        float fall = (float)(mote_part(gravity, axis) * coast.fall);
        float gained = (float)(mote_part(gravity, axis) * coast.reach);
        for (int i = 0; i < count; i += WIDE) {
            wide v = w_load(velocity + i);
            wide moved = w_plus(w_times(v, (float)coast.reach), fall);
            w_store(position + i, w_clamp(w_add(w_load(position + i), moved), -FARTHEST, FARTHEST));
            w_store(velocity + i, without_crumbs(w_plus(w_times(v, (float)coast.decay), gained)));
        }
    }
    float *age = mote_at(span, MOTE_AGE);
    for (int i = 0; i < count; i += WIDE) {
        w_store(age + i, w_plus(w_load(age + i), (float)coast.time));
    }
}

void mote_transform_row(const mote_span *span, int row, const mote_basis *basis, mote_vec3 offset) {
    for (int i = 0; i < span->count; i += WIDE) {
        wide3 mapped = w3_add(w3_apply(basis, load_row3(span, row, i)), w3_set(offset));
        store_row3(span, row, i, w3_clamp(mapped, FARTHEST));
    }
}

// Whether the child may be due. The scalar code that fires it has the last word.
WIDE_INLINE wmask passed_age(const mote_child *child, wide before, wide age, wide life) {
    if (child->trigger == MOTE_ON_FRACTION) {
        wide due = w_times(life, child->at);
        return w_both(w_at_most(before, due), w_at_most(due, age));
    }
    wide interval = w_set(child->at);
    return w_less(w_whole(w_div(before, interval)), w_whole(w_div(age, interval)));
}

int mote_find_events(const mote_layer *layer, const mote_span *span, int *found) {
    int count = 0;
    for (int i = 0; i < span->count; i += WIDE) {
        wide age = load(span, MOTE_AGE, i);
        wmask eventful = w_either(w_at_most(load(span, MOTE_LIFE, i), age),
                                  w_at_most(w_zero(), load_or(span, MOTE_IMPACT, i, -1)));
        for (int c = 0; layer->features & MOTE_WATCHES_AGES && c < layer->def.child_count; c++) {
            const mote_child *child = &layer->def.children[c];
            if (child->trigger == MOTE_ON_FRACTION || child->trigger == MOTE_ON_INTERVAL) {
                eventful = w_either(eventful, passed_age(child, load(span, MOTE_AGE_BEFORE, i), age,
                                                         full_life(span, i)));
            }
        }
        unsigned lanes = w_bits(eventful);
        for (int index = i; lanes != 0 && index < span->count; index++, lanes >>= 1) {
            found[count] = index;
            count += (int)(lanes & 1);
        }
    }
    return count;
}
