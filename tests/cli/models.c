// OBJ and glTF models, brought in by `mote convert`.
#include "cli/tool.h"

#include <mote/file.h>
#include <mote/mote.h>

TestSuite(models, .init = scratch_enter, .fini = scratch_leave);

// A rectangle of 4 by 2 that faces +z, with the top of its image at the top.
#define RECTANGLE                                                                                  \
    "v 0 0 0\r\nv 4 0 0\r\nv 4 2 0\r\nv 0 2 0\r\nvt 0 0\r\nvt 1 0\r\nvt 1 1\r\nvt 0 1\r\n"         \
    "vn 0 0 1\r\nf 1/1/1 2/2/1 3/3/1 4/4/1\r\nl 1 3\r\n"

static const mote_mesh *load_mesh(mote_world *world, const char *path) {
    mote_error error;
    const mote_effect *effect = mote_effect_load(world, path, NULL, &error);
    cr_assert(effect, "%s", error.message);
    return &mote_effect_get(effect)->layers[0].look.geometry.mesh;
}

Test(models, an_obj_goes_into_a_layer_and_is_then_not_needed) {
    put_text("m.obj", RECTANGLE);
    put_layer("e.json", "'name': 'chips', " ONE_PARTICLE "'lifetime': 3");
    RUN_OK("convert", "e.json", "--mesh", "chips=m.obj", "-o", "out.mote.json");
    cr_assert_eq(remove("m.obj"), 0);
    mote_world *world = mote_world_create(NULL, NULL);
    const mote_mesh *mesh = load_mesh(world, "out.mote.json");
    cr_assert(mesh->vertex_count == 4 && mesh->triangle_count == 2);
    for (size_t i = 0; i < 4; i++) {
        EXPECT_VEC3(mesh->positions[i], mesh->uvs[2 * i], (1 - mesh->uvs[2 * i + 1]) / 2, 0, 0);
        EXPECT_VEC3(mesh->normals[i], 0, 0, 1, 1e-6);
    }
    mote_world_destroy(world);
}

Test(models, a_gltf_becomes_an_effect_with_its_nodes_in_place) {
    // The buffer is the floats 0 0 0, 1 0 0, 0 1 0.
    put_text("m.gltf",
             "{\"asset\": {\"version\": \"2.0\"}, \"scene\": 0, \"scenes\": [{\"nodes\": [0]}],"
             "\"nodes\": [{\"mesh\": 0, \"translation\": [0, 0, 2]}],"
             "\"meshes\": [{\"primitives\": [{\"attributes\": {\"POSITION\": 0}}]}],"
             "\"accessors\": [{\"bufferView\": 0, \"componentType\": 5126, \"count\": 3,"
             "\"type\": \"VEC3\"}], \"bufferViews\": [{\"buffer\": 0, \"byteLength\": 36}],"
             "\"buffers\": [{\"byteLength\": 36, \"uri\": \"data:application/octet-stream;base64,"
             "AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA\"}]}");
    RUN_OK("convert", "m.gltf", "-o", "out.mote.json");
    RUN_OK("check", "--pedantic", "out.mote.json");
    mote_world *world = mote_world_create(NULL, NULL);
    const mote_mesh *mesh = load_mesh(world, "out.mote.json");
    cr_assert(mesh->triangle_count == 1 && !mesh->normals);
    EXPECT_VEC3(mesh->positions[mesh->triangles[1]], 1, 0, 2, 1e-6);
    mote_world_destroy(world);
}

Test(models, a_bad_one_names_the_cause_and_writes_nothing) {
    const char *const cases[][2] = {{"v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 9\n", "out of range"},
                                    {"v 0 0 0\nv 1 0 0\nv 0 1 0\nl 1 2 3\n", "no triangles"},
                                    {"v 0 0 0\nv nan 0 0\nv 0 1 0\nf 1 2 3\n", "not a number"}};
    for (int i = 0; i < 3; i++) {
        put_text("m.obj", cases[i][0]);
        const outcome run = RUN("convert", "m.obj", "-o", "out.json");
        cr_expect_neq(run.status, 0);
        EXPECT_TEXT(run.err, cases[i][1]);
    }
    EXPECT_TEXT(RUN("convert", "gone.glb", "-o", "out.json").err, "gone.glb");
    put_layer("e.json", ONE_PARTICLE "'name': 'chips'");
    EXPECT_TEXT(RUN("convert", "e.json", "--mesh", "chip=m.obj", "-o", "out.json").err,
                "no layer named \"chip\"");
    cr_expect_neq(remove("out.json"), 0);
}

Test(models, a_mesh_that_is_written_wrongly_names_its_line) {
    put_text("e.json", "{\"layers\": [{\"look\": {\"geometry\": {\"kind\": \"mesh\", \"mesh\": {"
                       "\"positions\": [[0, 0], [1, 0], [0, 1]], \"triangles\": [[0, 1, 2]], "
                       "\"uvs\": [[0, 0]]}}}}]}");
    EXPECT_TEXT(RUN("check", "e.json").err,
                "e.json:1: layers[0].look.geometry.mesh.uvs: has 1 entries, but needs one for each "
                "of the 3 positions");
}
