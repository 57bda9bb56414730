// The typical effect of each system in docs/migrating.md, rebuilt as that page says and checked
// against the system's own formulas. Those systems are y-down, so each y here is negated.
#include "support/scene.h"

#define DEGREES (PI / 180)

// Brine2D's default emitter, with a sub-emitter at death.
Test(migrating, brine2d_default_emitter) {
    const mote_child puff = mote_default_child(MOTE_ON_DEATH, 1, 10);
    mote_layer_def layers[] = {mote_default_layer(), mote_default_layer()};
    mote_layer_def *layer = &layers[0];
    layer->emission.rate = mote_constant(10);
    layer->max_particles = 100;
    layer->lifetime = (mote_range){2 * (1 - 0.3F / 2), 2 * (1 + 0.3F / 2)};
    layer->launch.direction = (mote_vec3){0, 50, 0};
    layer->launch.spread = 45 * DEGREES;
    layer->launch.speed = (mote_range){50 * (1 - 0.5F / 2), 50 * (1 + 0.5F / 2)};
    layer->motion.gravity = (mote_vec3){0, -100, 0};
    layer->look.sizing = MOTE_SIZE_SQUARE;
    layer->look.size = mote_ramp(2 * 4, 0);
    layer->look.alpha = mote_ramp(1, 0);
    layer->children = &puff;
    layer->child_count = 1;
    layer->report_births = true;
    layers[1].lifetime = (mote_range){0.45F, 0.55F};
    layers[1].max_particles = 200;

    scene *s = scene_play(layers, 2);
    scene_run(s, 100, 20);
    tally lifetimes = {0};
    tally speeds = {0};
    tally headings = {0};
    for (int i = 0; i < s->event_count; i++) {
        tally_add(&lifetimes, s->events[i].particle.lifetime);
        tally_add(&speeds, vec3_length(s->events[i].particle.velocity));
        tally_add(&headings, vec3_angle(s->events[i].particle.velocity) / DEGREES);
    }
    EXPECT_NEAR(lifetimes.count, 1000, 1);
    EXPECT_UNIFORM(lifetimes, 1.7, 2.3);
    EXPECT_UNIFORM(speeds, 37.5, 62.5);
    EXPECT_UNIFORM(headings, 67.5, 112.5);
    EXPECT_NEAR(scene_read(s, 1), 50, 25);
    EXPECT_NEAR(scene_read(s, 0), 20, 3);
    for (const mote_particle *p = s->particles; p < s->particles + s->count; p++) {
        double left = 1 - p->age / p->lifetime;
        EXPECT_NEAR(p->width, 8 * left, 1e-3);
        EXPECT_COLOR(p->color, 1, 1, 1, left);
        EXPECT_NEAR(p->position.y, (p->velocity.y + 50 * p->age) * p->age, 0.01);
    }
    scene_close(s);
}

// Emitter(0, 0, {life: 2, velx: 60, vely: 30, accel: 20, variance: 0.005}, 1000), then a Pulse.
Test(migrating, enjin_emitter_and_pulse) {
    mote_layer_def layer = mote_default_layer();
    layer.max_particles = 1000;
    layer.lifetime = exactly(2);
    layer.emission.rate = mote_constant(1000 / 2.0F);
    layer.launch.direction = (mote_vec3){1, 0, 0};
    layer.launch.spread = PI;
    layer.launch.speed = exactly(1);
    layer.launch.scale_x = exactly(60);
    layer.launch.scale_y = exactly(30);
    layer.motion.thrust = mote_constant(20);
    layer.look.size = mote_constant(10);

    scene *s = scene_play(&layer, 1);
    scene_run(s, 5, 60);
    EXPECT_NEAR(scene_read(s, 0), 1000, 2);
    tally headings = {0};
    for (const mote_particle *p = s->particles; p < s->particles + s->count; p++) {
        double cosine = p->velocity.x / (60 + 20 * p->age);
        double sine = p->velocity.y / (30 + 20 * p->age);
        EXPECT_NEAR(hypot(cosine, sine), 1, 1e-3);
        tally_add(&headings, atan2(sine, cosine));
    }
    EXPECT_UNIFORM(headings, -PI / 2, PI / 2);
    MUST(mote_emitter_destroy(s->world, s->emitter));

    layer.launch.spread = 0;
    layer.motion.thrust = mote_constant(0);
    layer.motion.velocity_jitter = layer.motion.heading_jitter = 0.005F * sqrtf(20);
    scene_change(s, &layer, 1);
    MUST(mote_world_burst(s->world, s->effect, ORIGIN, 1000));
    scene_run(s, 1, 60);
    EXPECT_EQUAL(mote_world_list_emitters(s->world, &s->emitter, 1), 1);
    tally speeds = {0};
    for (int i = scene_read(s, 0) - 1; i >= 0; i--) {
        tally_add(&speeds, s->particles[i].velocity.x);
    }
    // Sixty frames, each a factor whose deviation is 0.005 over the root of 3.
    EXPECT_NEAR(speeds.deviation / 60, 0.005 / sqrt(3) * sqrt(60), 0.002);
    scene_close(s);
}

// Its defaults, started with angles 0 to 90 and following an object.
Test(migrating, really_basic_system) {
    const float decay = -60 * logf(0.99F);
    mote_layer_def layer = mote_default_layer();
    layer.lifetime = exactly(0.5F);
    layer.emission.rate = mote_constant(40 / 0.5F);
    layer.launch.direction = (mote_vec3){1, 0, 0};
    layer.launch.turn = (mote_range){0, 90 * DEGREES};
    layer.launch.speed = exactly(5 * 60);
    layer.launch.scale_x = layer.launch.scale_y = (mote_range){0.5F, 1.5F};
    layer.motion.drag = mote_constant(decay);
    layer.look.fade = decay;
    layer.look.sizing = MOTE_SIZE_ASPECT;
    layer.look.size = mote_random(20 * 0.5F, 20);
    layer.look.height = mote_constant(20 / 20.0F);

    scene *s = scene_play(&layer, 1);
    scene_travel(s, (mote_vec3){-150, 0, 0}, 1.5F, 60);
    EXPECT_NEAR(scene_read(s, 0), 40, 1);
    for (const mote_particle *p = s->particles; p < s->particles + s->count; p++) {
        double kept = pow(0.99, 60 * p->age);
        EXPECT_NEAR(p->color.a, kept, 1 / 255.0);
        EXPECT_BETWEEN(vec3_length(p->velocity) / kept, 150, 450);
        EXPECT_BETWEEN(vec3_angle(p->velocity), 0, PI / 2);
        EXPECT_BETWEEN(p->width, 10, 20);
        EXPECT_EQUAL(p->height, p->width);
        double travelled = p->velocity.x * (1 / kept - 1) / decay;
        EXPECT_NEAR(p->position.x - travelled, -150 + 100 * p->age, 0.02);
    }

    MUST(mote_emitter_stop(s->world, s->emitter));
    MUST(mote_emitter_clear(s->world, s->emitter));
    scene_run(s, 0.1F, 60);
    EXPECT_EQUAL(scene_read(s, 0), 0);
    MUST(mote_emitter_play(s->world, s->emitter));
    scene_run(s, 1, 60);
    EXPECT_NEAR(scene_read(s, 0), 40, 1);
    scene_close(s);
}

// Three separate images, and a particle that is given each of its numbers by the frame.
Test(migrating, xna_particle) {
    static const uint8_t pixels[16 * 16 * 4];
    const mote_image images[] = {
        {16, 16, pixels, "circle"}, {12, 6, pixels, "star"}, {4, 8, pixels, "diamond"}};
    mote_material_def material = mote_default_material();
    material.images = images;
    material.image_count = 3;
    scene *s = scene_open(NULL);
    mote_layer_def layer = mote_default_layer();
    layer.look.material = mote_material_create(s->world, &material, NULL);
    layer.look.sizing = MOTE_SIZE_PIXELS;
    layer.look.size = mote_constant(1);
    layer.look.flipbook.variants = 3;
    scene_start(s, &layer, 1);

    mote_particle_def particle = mote_default_particle();
    particle.variant = 1;
    particle.position = (mote_vec3){400, -240, 0};
    particle.velocity = (mote_vec3){2 * 60, -1 * 60, 0};
    particle.rotation = -0.5F;
    particle.spin = -0.1F * 60;
    particle.color = (mote_color){1, 0.5F, 0, 1};
    particle.size = 0.5F;
    particle.lifetime = 40 / 60.0F;
    MUST(mote_emitter_add(s->world, s->emitter, 0, &particle));
    scene_run(s, 39 / 60.0F, 60);
    mote_particle p = scene_only(s);
    EXPECT_VEC3(p.position, 400 + 2 * 39, -(240 + 39), 0, 0.01);
    EXPECT_ANGLE(p.rotation, -(0.5 + 0.1 * 39), 1e-3);
    EXPECT_COLOR(p.color, 1, 0.5, 0, 1);
    EXPECT_EQUAL(p.width, 6);
    EXPECT_EQUAL(p.height, 3);
    scene_run(s, 2 / 60.0F, 60);
    EXPECT_EQUAL(scene_read(s, 0), 0);

    particle.variant = -1;
    int picks[3] = {0};
    for (int i = 0; i < 900; i++) {
        MUST(mote_emitter_add(s->world, s->emitter, 0, &particle));
    }
    for (int i = scene_read(s, 0) - 1; i >= 0; i--) {
        picks[s->particles[i].frame % 3]++;
        EXPECT_EQUAL(s->particles[i].width, images[s->particles[i].frame % 3].width / 2.0);
    }
    for (int i = 0; i < 3; i++) {
        EXPECT_NEAR(picks[i], 300, 60);
    }
    scene_close(s);
}
