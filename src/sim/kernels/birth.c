// Giving newborns their place, launch, lifetime and other draws.
#include "sim/kernels/shapes.h"

#define LOAD_BIRTHS(rows, i)                                                                       \
    ((wide3){w_load((rows)[0] + (i)), w_load((rows)[1] + (i)), w_load((rows)[2] + (i))})

// Takes `local` from about +z to about the unit vector `axis`. The frame is Duff et al.'s, which
// has no branch and no direction that it fails for.
static wide3 about(wide3 axis, wide3 local) {
    wide sign = w_signed(w_set(1), axis.z);
    wide a = w_div(w_set(-1), w_add(sign, axis.z));
    wide b = w_mul(w_mul(axis.x, axis.y), a);
    wide3 first = {w_plus(w_mul(w_mul(sign, a), w_mul(axis.x, axis.x)), 1), w_mul(sign, b),
                   w_times(w_mul(sign, axis.x), -1)};
    wide3 second = {b, w_mul_add(w_mul(axis.y, axis.y), a, sign), w_times(axis.y, -1)};
    return w3_along(w3_along(w3_scale(axis, local.z), first, local.x), second, local.y);
}

WIDE_INLINE wide3 scatter(const mote_layer *layer, wint seed, wide3 heading) {
    const mote_launch *launch = &layer->def.launch;
    wide turn = draw_range(launch->turn, seed, MOTE_FOR_TURN);
    bool turns = launch->turn.min != 0 || launch->turn.max != 0;
    if (launch->spread > 0 && layer->axes == 3) {
        heading =
            about(heading, in_cap(layer->cone_depth, seed, MOTE_FOR_SPREAD, MOTE_FOR_SPREAD_ROUND));
    } else if (launch->spread > 0) {
        turn = w_mul_add(centred(seed, MOTE_FOR_SPREAD), w_set(launch->spread), turn);
        turns = true;
    }
    if (!turns) {
        return heading;
    }
    wide_angle angle = w_angle(turn);
    return (wide3){w_sub(w_mul(heading.x, angle.cosine), w_mul(heading.y, angle.sine)),
                   w_add(w_mul(heading.x, angle.sine), w_mul(heading.y, angle.cosine)), heading.z};
}

// From the emitter's axes to the world's as they stood `back` of the way to the step's start.
WIDE_INLINE wide3 to_world(const mote_step *step, const mote_basis *earlier, wide back, wide3 v) {
    wide3 now = w3_apply(&step->pose.basis, v);
    if (!earlier) {
        return now;
    }
    wide3 then = w3_apply(earlier, v);
    wide3 from = w3_normalize(now, w3_zero());
    wide3 to = w3_normalize(then, w3_zero());
    // Even steps along the chord would bunch at the ends of the arc. This series spreads them out.
    wide bend = w_sub(w_set(1), w3_dot(from, to));
    wide cubic = w_mul(w_mul(back, w_plus(back, -0.5F)), w_plus(back, -1));
    wide share = w_mul_add(w_mul(bend, w_plus(w_times(bend, 0.27F), 2.0F / 3)), cubic, back);
    wide3 direction = w3_normalize(w3_lerp(from, to, share), from);
    return w3_scale(direction, w_lerp(w3_length(now), w3_length(then), back));
}

static void store_options(const mote_step *step, const mote_span *span, int i, wint seed,
                          wide3 heading, wide3 tint) {
    const mote_layer_def *def = &step->layer->def;
    const mote_layout *layout = span->layout;
    heading = w3_normalize(heading, w3_set(step->layer->direction));
    if (mote_has(layout, MOTE_HEADING)) {
        store3(span, MOTE_HEADING, i, heading);
    }
    if (mote_has(layout, MOTE_AIM)) {
        store3(span, MOTE_AIM, i, heading);
    }
    if (mote_has(layout, MOTE_OWN_SIZE)) {
        store(span, MOTE_OWN_SIZE, i, w_set(def->space == MOTE_SPACE_WORLD ? step->pose.scale : 1));
    }
    if (mote_has(layout, MOTE_VARIANT)) {
        store(span, MOTE_VARIANT, i,
              w_whole(
                  w_times(draw_unit(seed, MOTE_FOR_VARIANT), (float)def->look.flipbook.variants)));
    }
    if (mote_has(layout, MOTE_TINT)) {
        store(span, MOTE_TINT, i, tint.x);
        store(span, MOTE_TINT + 1, i, tint.y);
        store(span, MOTE_TINT + 2, i, tint.z);
        store(span, MOTE_TINT + 3, i, w_set(1));
    }
    for (int user = 0; user < MOTE_USER_FLOATS; user++) {
        if (mote_has(layout, MOTE_USER + user)) {
            store(span, MOTE_USER + user, i,
                  draw_range(def->user[user], seed, MOTE_FOR_USER + user));
        }
    }
}

void mote_bear(const mote_step *step, const mote_basis *earlier, const mote_births *births,
               int first, const mote_span *span) {
    const mote_layer *layer = step->layer;
    const mote_launch *launch = &layer->def.launch;
    const uint64_t options =
        MOTE_STREAMS(MOTE_HEADING, 1) | MOTE_STREAMS(MOTE_AIM, 1) | MOTE_OWN_STREAMS;
    for (int i = 0; i < span->count; i += WIDE) {
        int b = first + i;
        wint seed = w_mix(wi_add(wi_load(births->family + b),
                                 wi_mul(wi_load(births->number + b), wi_set(MOTE_SEED_STRIDE))));
        wide3 scales = LOAD_BIRTHS(births->scales, b);
        wide life =
            w_clamp(w_mul(draw_range(layer->def.lifetime, seed, MOTE_FOR_LIFETIME), scales.x), 0,
                    MOTE_MAX_LIFETIME);
        wide back =
            earlier ? w_clamp(w_div(w_load(births->age + b), w_set(step->dt)), 0, 1) : w_zero();

        wide3 point = w3_set(layer->def.shape.offset);
        wide3 heading = w3_set(layer->direction);
        if (layer->def.shape.kind != MOTE_SHAPE_POINT) {
            spot drawn = draw_spot(layer, seed,
                                   w_from_int(wi_and(wi_load(births->number + b), wi_set(0xffff))));
            wide3 stretch = {scales.y, scales.z, w_set(1)};
            point =
                w3_add(point, w3_clamp(w3_apply(&layer->shape_basis, w3_mul(drawn.point, stretch)),
                                       FARTHEST));
            if (launch->heading == MOTE_HEADING_OUTWARD) {
                heading = w3_normalize(
                    w3_clamp(w3_apply(&layer->shape_basis, w3_mul(drawn.outward, stretch)),
                             FARTHEST),
                    heading);
            }
        }
        heading = scatter(layer, seed, heading);
        wide3 factors = {draw_range(launch->scale_x, seed, MOTE_FOR_SCALE_X),
                         draw_range(launch->scale_y, seed, MOTE_FOR_SCALE_Y),
                         draw_range(launch->scale_z, seed, MOTE_FOR_SCALE_Z)};
        wide3 velocity =
            w3_scale(w3_mul(heading, factors), draw_range(launch->speed, seed, MOTE_FOR_SPEED));
        velocity =
            w3_add(to_world(step, earlier, back, velocity), LOAD_BIRTHS(births->velocity, b));

        wide3 place = LOAD_BIRTHS(births->place, b);
        point = w3_add(place, to_world(step, earlier, back, point));
        if (layer->features & MOTE_USES_ORBIT) {
            point = w3_add(point, orbit_at(step, seed, w_zero(), life));
        }
        store3(span, MOTE_POSITION, i, w3_clamp(point, FARTHEST));
        store3(span, MOTE_VELOCITY, i, w3_clamp(velocity, FARTHEST));
        store(span, MOTE_AGE, i, w_zero());
        store(span, MOTE_LIFE, i, life);
        wi_store(mote_at(span, MOTE_SEED) + i, seed);
        if (mote_has(span->layout, MOTE_BIRTHPLACE)) {
            store3(span, MOTE_BIRTHPLACE, i, place);
        }
        if (span->layout->streams & options) {
            store_options(step, span, i, seed, to_world(step, earlier, back, heading),
                          LOAD_BIRTHS(births->tint, b));
        }
    }
}
