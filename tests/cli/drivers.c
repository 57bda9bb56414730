// `mote doctor`, and what `mote check` says of OpenGL ES.
#include "cli/tool.h"

TestSuite(drivers, .init = scratch_enter, .fini = scratch_leave);

Test(drivers, doctor_describes_each_context_and_finds_its_pictures_right) {
    outcome run = RUN_OK("doctor");
    EXPECT_TEXT(run.out, "GL_MAX_TEXTURE_SIZE");
    EXPECT_TEXT(run.out, "OpenGL ES 3.");
    EXPECT_TEXT(run.out, "copied");
    EXPECT_TEXT(run.out, "a ribbon                   right");
    EXPECT_TEXT(run.out, "Every picture is right.");
    EXPECT_EQUAL(RUN("doctor", "e.json").status, 2);
}

// Mesa can be told to refuse mote's shaders. Other drivers ignore that.
Test(drivers, doctor_fails_on_a_driver_that_cannot_draw) {
    setenv("MESA_GLSL_VERSION_OVERRIDE", "150", 1);
    setenv("MESA_GL_VERSION_OVERRIDE", "3.3", 1);
    outcome run = RUN("doctor");
    if (!strstr(run.out, "Mesa")) {
        cr_skip_test("the driver is not Mesa");
    }
    EXPECT_EQUAL(run.status, 1);
    EXPECT_TEXT(run.out, "WRONG: OpenGL refused");
}

Test(drivers, check_warns_of_a_shader_that_only_desktop_gl_accepts) {
    put_layer("e.json", "'emission': {'rate': 9}, 'look': {'material': {'fragment': 'a.frag'}}");
    put_text("a.frag", "vec4 mote_fragment(mote_particle p) {\n return p.color * 2;\n}");
    outcome run = RUN("check", "--pedantic", "e.json", "e.json");
    EXPECT_EQUAL(run.status, 1);
    EXPECT_TEXT(run.out, "e.json: failed\ne.json: failed");
    EXPECT_TEXT(run.err, "OpenGL ES 3.0 refuses it:\na.frag:2: error");
    RUN_OK("check", "--strict", "e.json");
    put_text("a.frag", "vec4 mote_fragment(mote_particle p) { float shared = 2.0; "
                       "return p.color * shared; }");
    RUN_OK("check", "--pedantic", "e.json");
}
