// A whole mote program: sparks with glowing ribbons that follow the mouse.
//
//   cc hello.c -o hello $(pkg-config --cflags --libs mote glfw3 gl)
#include <GLFW/glfw3.h>
#include <mote/gl.h>
#include <mote/mote.h>
#include <stdio.h>

static mote_effect *create_sparks(mote_world *world, mote_error *error) {
    const mote_stop colors[] = {
        {0, {1, 1, 0.8F, 1}}, {0.3F, {1, 0.5F, 0.1F, 1}}, {1, {1, 0, 0, 0}}};
    mote_layer_def layer = mote_default_layer();
    layer.emission.rate = mote_constant(300);
    layer.lifetime = (mote_range){1, 2};
    layer.launch.spread = 1.2F;
    layer.launch.speed = (mote_range){100, 400};
    layer.motion.gravity.y = -400;
    layer.look.gradient = (mote_gradient){colors, 3};
    layer.look.material = layer.trail.material = MOTE_GLOW;
    layer.trail.kind = MOTE_TRAIL_RIBBON;
    const mote_effect_def def = mote_default_effect(&layer, 1);
    return mote_effect_create(world, &def, error);
}

int main(void) {
    glfwInit();
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    glfwWindowHint(GLFW_RESIZABLE, GLFW_FALSE);
    GLFWwindow *window = glfwCreateWindow(960, 600, "Hello, mote", NULL, NULL);
    glfwMakeContextCurrent(window);

    mote_error error = {MOTE_ERROR_UNSUPPORTED, "cannot open an OpenGL 3.3 window"};
    const mote_gl_def gl = mote_default_gl(glfwGetProcAddress);
    mote_gl *renderer = window ? mote_gl_create(&gl, &error) : NULL;
    mote_world *world = renderer ? mote_world_create(NULL, &error) : NULL;
    mote_effect *sparks = world ? create_sparks(world, &error) : NULL;
    if (!sparks) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    const mote_emitter emitter = mote_emitter_create(world, sparks, (mote_vec3){480, 300, 0});
    const mote_camera camera = mote_camera_2d(0, 960, 0, 600);

    double before = glfwGetTime();
    while (!glfwWindowShouldClose(window) && !glfwGetKey(window, GLFW_KEY_ESCAPE)) {
        double x = 0;
        double y = 0;
        glfwGetCursorPos(window, &x, &y);
        mote_emitter_move(world, emitter, (mote_vec3){(float)x, 600 - (float)y, 0});
        const double now = glfwGetTime();
        mote_world_update(world, (float)(now - before));
        before = now;
        glClear(GL_COLOR_BUFFER_BIT);
        mote_gl_draw(renderer, world, &camera);
        glfwSwapBuffers(window);
        glfwPollEvents();
    }
    mote_gl_destroy(renderer);
    mote_world_destroy(world);
    glfwTerminate();
}
