// A white quad with a softness of 8 stands 32 from the eye. The scene's depth has four columns,
// at -2, 2, 4 and 30 behind it.
#include "fixture.h"

static GLuint scene_depth(const mote_camera *camera, bool from_zero) {
    const float gaps[] = {-2, 2, 4, 30};
    const float *m = camera->projection;
    float depths[4][4];
    for (int i = 0; i < 16; i++) {
        float z = -(32 + gaps[i % 4]);
        float clip = (m[10] * z + m[14]) / (m[11] * z + m[15]);
        depths[i / 4][i % 4] = from_zero ? clip : clip / 2 + 0.5F;
    }
    GLuint texture = 0;
    GL.GenTextures(1, &texture);
    GL.BindTexture(GL_TEXTURE_2D, texture);
    GL.TexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT32F, 4, 4, 0, GL_DEPTH_COMPONENT, GL_FLOAT,
                  depths);
    GL.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    return texture;
}

static void expect_fade(mote_camera camera, bool from_zero, mote_blend blend) {
    mote_material_def def = image_def(NULL);
    def.softness = 8;
    def.blend = blend;
    mote_layer_def layer = quad_layer(add_material(&def), SIDE);
    mote_emitter emitter = add_quad(&layer, ORIGIN, WHITE);
    mote_gl_view view = mote_default_gl_view(&camera);
    fixture_draw_view(BLACK, &view);
    EXPECT_RGB(8, 32, 255, 255, 255);
    view.depth_texture = scene_depth(&camera, from_zero);
    view.depth_texture_scale = 4.0F / SIDE;
    fixture_draw_view(BLACK, &view);
    EXPECT_RGB(8, 32, 0, 0, 0);
    EXPECT_RGB(24, 32, 64, 64, 64);
    EXPECT_RGB(40, 32, 128, 128, 128);
    EXPECT_RGB(56, 32, 255, 255, 255);
    MUST(mote_emitter_destroy(fixture.world, emitter));
}

static mote_camera perspective(void) {
    return mote_camera_3d((mote_vec3){0, 0, 32}, ORIGIN, PI / 2, 1, 1, 100);
}

TEST_BOTH_PATHS(soft, particles_fade_with_the_gap_to_the_scene) {
    expect_fade(perspective(), false, MOTE_BLEND_ALPHA);
    expect_fade(perspective(), false, MOTE_BLEND_ADDITIVE);
    expect_fade(perspective(), false, MOTE_BLEND_PREMULTIPLIED);
    mote_camera orthographic = mote_camera_2d(-32, 32, -32, 32);
    orthographic.view[14] = -32;
    expect_fade(orthographic, false, MOTE_BLEND_ALPHA);
}

TEST_GL(soft, particles_follow_a_reversed_infinite_depth_from_zero_to_one) {
    driver_require(fixture.api.clip_control, "clip control");
    GL.ClipControl(GL_LOWER_LEFT, GL_ZERO_TO_ONE);
    mote_camera camera = perspective();
    camera.projection[10] = 0;
    camera.projection[14] = 1;
    expect_fade(camera, true, MOTE_BLEND_ALPHA);
}
