// A particle's clocks that do not simply follow its age: a sustained life, and its spin.
#include "sim/emission.h"
#include "sim/kernels/motion.h"

void mote_sustain(const motion *work, const float *times) {
    const mote_layout *layout = work->layout;
    const float share_left = 1 - work->layer->def.sustain_at;
    float since[MOTE_CHUNK];
    for (int owner = 0; owner < work->chunk->owner_count; owner++) {
        since[owner] = mote_time_since_playing(work->source->steps[owner].instance, work->layer);
    }
    for (int v = 0; v < work->vectors; v++) {
        float *at = vector_at(work->chunk, v);
        const float ended = since[owner_of(work->chunk, v)];
        const wide age = load(layout, at, MOTE_AGE);
        const wide life = load(layout, at, MOTE_LIFE);
        const wide given = load(layout, at, MOTE_GIVEN_LIFE);
        const wide elapsed =
            times ? w_load(times + (size_t)v * WIDE) : w_set(step_of(work->source, v)->dt);
        const wide held_until = w_add(age, w_max(w_plus(elapsed, -ended), w_zero()));
        // With no share left, it must still outlast the rounding of its age.
        const wide rest =
            w_max(w_times(given, share_left), w_plus(w_times(held_until, 1e-6F), 1e-6F));
        const wmask held = w_both(w_less(w_zero(), given), w_less(age, life));
        store(layout, at, MOTE_LIFE, w_select(held, w_max(life, w_add(held_until, rest)), life));
        if (ended > 0) {
            store(layout, at, MOTE_GIVEN_LIFE, w_times(w_abs(given), -1));
        }
    }
}

void mote_count_spin(const motion *work) {
    const mote_pieces *curve = &work->layer->extras.spin;
    const float stop_speed = work->layer->def.look.spin_stop_speed;
    const bool solid = work->layout->axes == 3;
    wide factors[CHUNK_VECTORS];
    if (curve->count > 0) {
        mote_curves_at(curve, work->t, work->vectors, factors);
    }
    for (int v = 0; v < work->vectors; v++) {
        float *rows = mote_at(work->layout, vector_at(work->chunk, v), MOTE_SPUN);
        wide rate = curve->count > 0 ? factors[v] : w_set(1);
        if (stop_speed > 0) {
            const wide moved = w_sqrt(square_of(get3(&work->move[v], solid), solid));
            const wide enough =
                w_times(work->moving[v], stop_speed * step_of(work->source, v)->pose.scale);
            rate = w_mul(rate, w_clamp(w_div(moved, enough), 0, 1));
        }
        w_store(rows, w_mul_add(rate, work->moving[v], w_load(rows)));
        w_store(rows + MOTE_LANES, rate);
    }
}
