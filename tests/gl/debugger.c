// What a graphics debugger is told, through KHR_debug.
#include "busy_scene.h"

#include <stdio.h>
#include <string.h>

static char groups[1024]; // each as "(name", with a ")" where it ends

static void GLAD_API_PTR note_group(GLenum source, GLenum type, GLuint id, GLenum severity,
                                    GLsizei length, const GLchar *message, const void *user) {
    (void)source, (void)id, (void)severity, (void)length, (void)user;
    size_t used = strlen(groups);
    if (type == GL_DEBUG_TYPE_PUSH_GROUP) {
        snprintf(groups + used, sizeof groups - used, "(%s", message);
    } else if (type == GL_DEBUG_TYPE_POP_GROUP) {
        snprintf(groups + used, sizeof groups - used, ")");
    }
}

static void draw_named(void) {
    fixture_renew();
    groups[0] = '\0';
    fixture_draw(BLACK);
}

static void start(void) {
    driver_require(fixture.api.labels && GL.DebugMessageCallback, "KHR_debug");
    GL.DebugMessageCallback(note_group, NULL);
    mote_material_def def = image_def(&compass);
    def.name = "needle";
    fill_with(&def, WHITE);
}

TEST_EACH_TIER(debugger, hears_of_groups_only_if_asked_or_under_renderdoc) {
    start();
    draw_named();
    cr_expect_str_eq(groups, "");
    fixture.def.debug_groups = true;
    draw_named();
    cr_expect_str_eq(groups, "(mote(needle))");
    fixture.def.debug_groups = false;
    driver_add_extension("GL_EXT_debug_tool");
    draw_named();
    cr_expect_str_eq(groups, "(mote(needle))");
}

static void expect_label(GLenum kind, GLenum binding, const char *expected) {
    char label[64] = "";
    GL.GetObjectLabel(kind, (GLuint)mote_gl_integer(&fixture.api, binding), sizeof label, NULL,
                      label);
    EXPECT_TEXT(label, expected);
}

TEST_GL(debugger, finds_labels_on_what_a_draw_uses) {
    start();
    fixture.def.restore_state = false;
    draw_named();
    GL.ActiveTexture(GL_TEXTURE0);
    expect_label(GL_TEXTURE, GL_TEXTURE_BINDING_2D, "mote: needle");
    expect_label(GL_PROGRAM, GL_CURRENT_PROGRAM, "mote: default.frag");
    expect_label(GL_BUFFER, GL_ELEMENT_ARRAY_BUFFER_BINDING, "mote: indices");
}
