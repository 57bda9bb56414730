// Events and the user's own update, and what may be done from inside them.
#include "support/scene.h"

typedef struct host {
    scene *scene;
    int calls;
    double seconds; // summed over particles
} host;

typedef void event_callback(void *user, mote_world *world, const mote_event *event);
typedef void update_callback(void *user, mote_world *world, const mote_particles *particles);

static scene *play_with(host *h, mote_layer_def layer, event_callback *on_event,
                        update_callback *on_update) {
    mote_world_def def = mote_default_world();
    def.on_event = on_event;
    def.on_update = on_update;
    def.user = h;
    layer.custom_update = on_update != NULL;
    layer.report_deaths = on_event != NULL;
    h->scene = scene_open(&def);
    scene_start(h->scene, &layer, 1);
    return h->scene;
}

Test(callbacks, births_and_deaths_are_reported_as_they_happened) {
    mote_layer_def layers[] = {stream_layer(50, 0.1F, 0), shot_layer(0.33F, 100)};
    layers[1].emission.delay = exactly(0.02F);
    layers[1].shape.offset.y = 7;
    layers[1].look.size = mote_ramp(2, 6);
    layers[1].report_births = layers[1].report_deaths = true;
    scene *s = scene_play(layers, 2);
    MUST(mote_emitter_set_tag(s->world, s->emitter, 42));
    scene_run(s, 1, 20);
    cr_assert_eq(s->event_count, 2);
    for (int i = 0; i < 2; i++) {
        const mote_event *event = &s->events[i];
        EXPECT_EQUAL(event->kind, i == 0 ? MOTE_EVENT_BORN : MOTE_EVENT_DIED);
        EXPECT_EQUAL(event->layer, 1);
        EXPECT_EQUAL(event->tag, 42);
        EXPECT_VEC3(event->particle.position, 33 * i, 7, 0, 1e-3);
        EXPECT_NEAR(event->particle.age, 0.33 * i, 1e-5);
        EXPECT_NEAR(event->particle.width, 2 + 4 * i, 1e-3);
    }
    EXPECT_EQUAL(s->events[0].particle.seed, s->events[1].particle.seed);
    scene_close(s);
}

static void destroy_emitter(void *user, mote_world *world, const mote_event *event) {
    host *h = user;
    EXPECT_EQUAL(mote_emitter_destroy(world, event->emitter),
                 h->calls++ == 0 ? MOTE_OK : MOTE_ERROR_STALE);
}

Test(callbacks, an_event_may_destroy_its_emitter_with_more_events_waiting) {
    host h = {0};
    scene *s = play_with(&h, quiet_layer(0.1F, 0), destroy_emitter, NULL);
    mote_effect_destroy(s->world, s->effect);
    scene_burst(s, 100);
    scene_step(s, 1);
    cr_expect_gt(h.calls, 0);
    EXPECT_EQUAL(mote_world_get_stats(s->world).emitters, 0);
    scene_close(s);
}

static void multiply(void *user, mote_world *world, const mote_event *event) {
    host *h = user;
    if (event->kind == MOTE_EVENT_FINISHED && h->calls++ == 0) {
        for (int i = 0; i < 1000; i++) {
            mote_emitter child = mote_emitter_create(world, h->scene->effect, ORIGIN);
            MUST(mote_emitter_release(world, child));
        }
    }
}

Test(callbacks, an_event_may_create_many_emitters) {
    host h = {0};
    scene *s = play_with(&h, shot_layer(0.1F, 0), multiply, NULL);
    scene_run(s, 0.5F, 60);
    EXPECT_EQUAL(h.calls, 1001);
    EXPECT_EQUAL(mote_world_get_stats(s->world).born, 1001);
    EXPECT_EQUAL(mote_world_get_stats(s->world).emitters, 1);
    scene_close(s);
}

static void stop_emitter(void *user, mote_world *world, const mote_event *event) {
    (void)user;
    MUST(mote_emitter_stop(world, event->emitter));
}

Test(callbacks, an_event_may_stop_its_emitter_partway_through_an_update) {
    host h = {0};
    scene *s = play_with(&h, stream_layer(100, 0.52F, 0), stop_emitter, NULL);
    scene_step(s, 5);
    EXPECT_NEAR(scene_status(s).born, 55, 3);
    cr_expect(scene_status(s).finished);
    scene_close(s);
}

static void play_again(void *user, mote_world *world, const mote_event *event) {
    host *h = user;
    if (event->kind == MOTE_EVENT_FINISHED && ++h->calls < 3) {
        MUST(mote_emitter_play(world, event->emitter));
    }
}

Test(callbacks, playing_again_on_finishing_keeps_a_released_emitter) {
    host h = {0};
    scene *s = play_with(&h, shot_layer(0.1F, 0), play_again, NULL);
    MUST(mote_emitter_release(s->world, s->emitter));
    scene_run(s, 1, 60);
    EXPECT_EQUAL(mote_world_get_stats(s->world).born, 3);
    cr_expect_not(mote_emitter_exists(s->world, s->emitter));
    scene_close(s);
}

static void bear_another(void *user, mote_world *world, const mote_event *event) {
    host *h = user;
    cr_assert_lt(h->calls++, 1000, "the update never ends");
    MUST(mote_emitter_burst(world, event->emitter, 0, 1));
}

Test(callbacks, a_birth_for_each_birth_does_not_hang_the_update) {
    host h = {0};
    mote_layer_def layer = shot_layer(10, 0);
    layer.report_births = true;
    scene *s = play_with(&h, layer, bear_another, NULL);
    scene_run(s, 0.5F, 20);
    EXPECT_BETWEEN(h.calls, 10, 20);
    scene_close(s);
}

static void reenter(void *user, mote_world *world, const mote_event *event) {
    (void)event;
    host *h = user;
    static char buffer[1 << 16];
    h->calls++;
    EXPECT_EQUAL(mote_world_update(world, 0.1F), MOTE_ERROR_BUSY);
    EXPECT_EQUAL(mote_world_snapshot(world, buffer, sizeof buffer), MOTE_ERROR_BUSY);
    EXPECT_EQUAL(mote_world_restore(world, buffer, sizeof buffer), MOTE_ERROR_BUSY);
}

Test(callbacks, the_world_cannot_be_stepped_saved_or_restored_from_inside) {
    host h = {0};
    scene *s = play_with(&h, shot_layer(0.1F, 0), reenter, NULL);
    scene_step(s, 0.5F);
    EXPECT_EQUAL(h.calls, 2);
    EXPECT_NEAR(mote_world_get_stats(s->world).time, 0.5, 1e-6);
    scene_close(s);
}

static void seek_once(void *user, mote_world *world, const mote_event *event) {
    host *h = user;
    if (h->calls++ == 0) {
        MUST(mote_emitter_seek(world, event->emitter, 0.5F));
    }
}

Test(callbacks, a_seek_from_an_event_is_played_at_the_next_update) {
    host h = {0};
    scene *s = play_with(&h, shot_layer(1.01F, 10), seek_once, NULL);
    scene_run(s, 1.1F, 20);
    EXPECT_NEAR(scene_only(s).position.x, 5.5, 1e-3);
    scene_close(s);
}

static void sculpt(void *user, mote_world *world, const mote_particles *p) {
    (void)world;
    host *h = user;
    cr_expect(!p->z && !p->vz);
    EXPECT_EQUAL(p->tag, 5);
    for (int i = 0; i < p->count; i++) {
        EXPECT_NEAR(p->origin.x + p->x[i], 1000 + 10 * p->age[i], 1e-3);
        h->seconds += p->dt;
        p->user[2][i] += p->dt;
        p->y[i] += 1;
        p->rotation[i] = 0.5F;
        p->size[i] = 2;
        p->green[i] = 0.25F;
        p->alpha[i] = 0.5F;
    }
}

Test(callbacks, the_users_update_sees_each_particle_once_a_step_and_its_changes_last) {
    host h = {0};
    mote_layer_def layer = quiet_layer(10, 10);
    layer.user[2] = exactly(3);
    layer.look.rotation = mote_constant(0.25F);
    scene *s = play_with(&h, layer, NULL, sculpt);
    MUST(mote_emitter_set_tag(s->world, s->emitter, 5));
    MUST(mote_emitter_teleport(s->world, s->emitter, (mote_vec3){1000, 0, 0}));
    scene_burst(s, 10001);
    scene_run(s, 0.25F, 32);
    EXPECT_NEAR(h.seconds, 10001 * 0.25, 1e-3);
    for (int i = scene_read(s, 0) - 1; i >= 0; i--) {
        const mote_particle *p = &s->particles[i];
        EXPECT_VEC3(p->position, 1002.5, 8, 0, 1e-3);
        EXPECT_NEAR(p->user[2], 3.25, 1e-5);
        EXPECT_ANGLE(p->rotation, 0.75, 1e-4);
        EXPECT_EQUAL(p->width, 16);
        EXPECT_COLOR(p->color, 1, 0.25, 1, 0.5);
    }
    scene_close(s);
}

static void deflect_and_thin(void *user, mote_world *world, const mote_particles *p) {
    (void)user;
    (void)world;
    for (int i = 0; i < p->count; i++) {
        p->vx[i] = 0;
        p->vz[i] = 4;
        p->lifetime[i] = p->seed[i] % 2 ? 0 : p->lifetime[i];
    }
}

static void count_deaths(void *user, mote_world *world, const mote_event *event) {
    (void)world;
    host *h = user;
    h->calls += event->kind == MOTE_EVENT_DIED;
    EXPECT_VEC3(event->particle.position, 1, 0, 0, 0.01);
}

Test(callbacks, the_users_update_may_steer_and_end_particles) {
    host h = {0};
    mote_layer_def layer = quiet_layer(10, 32);
    layer.dimensions = MOTE_3D;
    scene *s = play_with(&h, layer, count_deaths, deflect_and_thin);
    scene_burst(s, 1000);
    scene_run(s, 1, 32);
    EXPECT_NEAR(scene_read(s, 0), 500, 70);
    EXPECT_EQUAL(h.calls, 1000 - s->count);
    for (int i = 0; i < s->count; i++) {
        EXPECT_EQUAL(s->particles[i].seed % 2, 0);
        EXPECT_VEC3(s->particles[i].position, 1, 0, 4 * 31 / 32.0, 1e-3);
    }
    scene_close(s);
}

Test(callbacks, particles_that_the_users_update_ends_are_gone_from_that_frame) {
    host h = {0};
    mote_layer_def layer = quiet_layer(10, 32);
    layer.dimensions = MOTE_3D;
    scene *s = play_with(&h, layer, NULL, deflect_and_thin);
    scene_burst(s, 1000);
    scene_step(s, 0.01F);
    mote_export picture;
    MUST(mote_world_export(s->world, NULL, &picture));
    EXPECT_NEAR(scene_read(s, 0), 500, 70);
    EXPECT_EQUAL(picture.runs[0].sprite_count, s->count);
    scene_close(s);
}

static void pull_the_rug(void *user, mote_world *world, const mote_particles *p) {
    host *h = user;
    mote_effect *effect = h->scene->effect;
    const mote_particle_def particle = mote_default_particle();
    EXPECT_EQUAL(mote_emitter_reset(world, p->emitter, 1), MOTE_ERROR_BUSY);
    EXPECT_EQUAL(mote_emitter_seek(world, p->emitter, 1), MOTE_ERROR_BUSY);
    EXPECT_EQUAL(mote_emitter_burst(world, p->emitter, 0, 1), MOTE_ERROR_BUSY);
    EXPECT_EQUAL(mote_emitter_add(world, p->emitter, 0, &particle), MOTE_ERROR_BUSY);
    EXPECT_EQUAL(mote_effect_update(world, effect, mote_effect_get(effect), NULL), MOTE_ERROR_BUSY);

    MUST((h->calls++ == 0 ? mote_emitter_clear : mote_emitter_destroy)(world, p->emitter));
    mote_world_trim(world);
    for (int i = 0; i < p->count; i++) {
        p->x[i] = 1; // the arrays must outlast all of that
    }
}

Test(callbacks, the_users_update_may_clear_or_destroy_its_emitter_but_not_refill_it) {
    host h = {0};
    scene *s = play_with(&h, stream_layer(400000, 1, 0), NULL, pull_the_rug);
    scene_step(s, 0.04F);
    EXPECT_EQUAL(h.calls, 1);
    EXPECT_EQUAL(scene_read(s, 0), 0);
    scene_step(s, 0.2F);
    EXPECT_EQUAL(h.calls, 2);
    cr_expect_not(mote_emitter_exists(s->world, s->emitter));
    EXPECT_EQUAL(mote_world_get_stats(s->world).live, 0);
    scene_close(s);
}
