// Finding settings that have no effect. JSON is written here with ' for ".
#include "effect/unused.h"
#include "support/scene.h"

#include <mote/file.h>
#include <stdio.h>

typedef struct messages {
    char text[2048];
} messages;

static const mote_material_def *find_material(const void *world, mote_material id) {
    return mote_material_get(world, id);
}

static void add_message(void *user, const mote_unused *setting) {
    messages *all = user;
    size_t used = strlen(all->text);
    cr_expect(strstr(setting->message, setting->path) == setting->message);
    cr_expect_str_eq(strrchr(setting->path, '.') + 1, setting->field->name);
    snprintf(all->text + used, sizeof all->text - used, "%s%s", used > 0 ? "\n" : "",
             setting->message);
}

// Checks every message about a file, in order, one a line.
static void expect_unused(const char *file, const char *expected) {
    char json[1024];
    snprintf(json, sizeof json, "%s", file);
    for (char *quote = strchr(json, '\''); quote; quote = strchr(quote, '\'')) {
        *quote = '"';
    }
    scene *s = scene_open(NULL);
    mote_error error = {0};
    mote_effect *effect = mote_effect_load_memory(s->world, json, strlen(json), NULL, NULL, &error);
    cr_assert(effect, "%s", error.message);
    messages found = {{0}};
    mote_find_unused(mote_effect_get(effect), (mote_material_lookup){find_material, s->world},
                     (mote_unused_report){add_message, &found});
    cr_expect_str_eq(found.text, expected, "%s gave:\n%s", file, found.text);
    scene_close(s);
}

#define LAYER(members, expected) expect_unused("{'layers': [{" members "}]}", expected)
#define NO_PARTICLES "it needs particles, and a layer whose trail.kind is path spawns none"

Test(unused, a_radius_needs_a_round_shape) {
    LAYER("'emission': {'rate': 9}, 'shape': {'radius': 200}",
          "layers[0].shape.radius has no effect: it needs a shape.kind of circle, sphere, cone or "
          "cylinder");
    LAYER("'shape': {'kind': 'circle', 'radius': 200}", "");
    LAYER("'shape': {'radius': [0, 1]}", ""); // the default
}

Test(unused, a_loop_or_a_ramp_needs_a_cycle_that_ends) {
    LAYER(
        "'lifetime': 0.5, 'emission': {'loop': true, 'bursts': [{'count': 10}]}",
        "layers[0].emission.loop has no effect: it needs an emission.duration other than forever");
    LAYER("'emission': {'rate': {'from': 100, 'to': 0}}",
          "layers[0].emission.rate's change over time has no effect: it needs an "
          "emission.duration other than forever");
    LAYER("'emission': {'rate': {'from': 100, 'to': 0}, 'duration': 2, 'loop': true}", "");
}

Test(unused, a_path_trail_spawns_nothing_and_a_group_is_one_report) {
    LAYER("'lifetime': 0.3, 'emission': {'bursts': [{'count': 24}]}, 'look': {'size': 14},"
          "'shape': {'kind': 'path', 'points': [[0, 0], [200, 80]], 'offset': [5, 0]},"
          "'motion': {'drag': 1, 'thrust': 2}, 'trail': {'kind': 'path'}",
          "layers[0].lifetime has no effect: " NO_PARTICLES "\n"
          "layers[0].emission.bursts has no effect: " NO_PARTICLES "\n"
          "layers[0].shape.kind has no effect: " NO_PARTICLES "\n"
          "layers[0].shape.points has no effect: " NO_PARTICLES "\n"
          "layers[0].motion has no effect: " NO_PARTICLES);
}

Test(unused, an_item_of_a_list_has_its_own_kind_and_defaults) {
    LAYER("'motion': {'forces': [{'kind': 'vortex'}, {'kind': 'noise'},"
          "{'kind': 'wind', 'scroll': 2}]}",
          "layers[0].motion.forces[2].scroll has no effect: it needs a kind of noise");
}

Test(unused, a_part_is_reported_unless_it_is_zero_or_one_number_gave_it) {
    LAYER("'motion': {'gravity': [0, -1, -9]}",
          "layers[0].motion.gravity's z has no effect: it needs a layer whose dimensions are 3d");
    LAYER("'shape': {'kind': 'cone', 'radius': [5, 9], 'size': [0, 20]}",
          "layers[0].shape.radius's min has no effect: it needs a shape.kind of circle, sphere or "
          "cylinder");
    LAYER("'dimensions': '3d', 'motion': {'gravity': [0, -1, -9]}", "");
    LAYER("'shape': {'kind': 'cone', 'radius': 9, 'size': 20, 'scale': 2}", "");
}

Test(unused, a_material_is_reported_once_and_where_a_file_has_it) {
    expect_unused("{'materials': {'smoke': {'rows': 4}}, 'layers': ["
                  "{'look': {'material': 'smoke'}},"
                  "{'look': {'material': 'smoke', 'flipbook': {'length': 4}}},"
                  "{'trail': {'kind': 'ribbon', 'material': {'uniforms': {'heat': 1}}}}]}",
                  "materials.smoke.rows has no effect: it needs an image, and no list of frames\n"
                  "layers[1].look.flipbook has no effect: it needs a look.material with more than "
                  "one frame\n"
                  "layers[2].trail.material.uniforms has no effect: it needs a vertex or fragment "
                  "shader");
    LAYER("'look': {'material': {'blend': 'screen', 'custom_blend': {'source': 'one'},"
          "'filter': 'nearest'}}",
          "layers[0].look.material.filter has no effect: it needs an image or textures\n"
          "layers[0].look.material.custom_blend has no effect: it needs a blend of custom");
    LAYER("'look': {'material': {'custom_blend': {'source': 'one'}, 'uniforms': {'heat': 1},"
          "'vertex': {'source': 'text'}}}",
          "");
}
