// A lit, foggy HDR scene on terrain. Sparks bounce down the hillside and off a pane of glass, which
// has smoke behind it and in front of it.
#include "terrain.h"

#include <glad/gl.h>
#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <math.h>
#include <stdio.h>

static float height_at(float x, float z) {
    const float distance = hypotf(x, z - 6);
    const float hills = 2 + sinf(x / 6 + 1) * cosf(z / 7) + 0.5F * sinf(x / 2.9F + z / 3.7F);
    return hills * distance * distance / (420 + 2 * distance) - 0.07F * z - 0.3F +
           0.09F * sinf(1.9F * x + z) * sinf(1.3F * z - 0.6F * x);
}

static mote_vec3 above_ground(float x, float z, float height) {
    return (mote_vec3){x, height_at(x, z) + height, z};
}

static bool build_level(mote_world *world, float *heights) {
    const float first = -CELL * (POINTS - 1) / 2;
    for (int row = 0; row < POINTS; row++) {
        for (int column = 0; column < POINTS; column++) {
            heights[row * POINTS + column] =
                height_at(first + CELL * (float)column, first + CELL * (float)row);
        }
    }
    mote_height_field_def field = mote_default_height_field(POINTS, POINTS);
    field.heights = heights;
    field.height_count = (size_t)POINTS * POINTS;
    field.position = (mote_vec3){first, 0, first};
    field.cell_width = field.cell_depth = CELL;
    field.surface.friction = 0.15F;
    mote_collider pane = mote_default_collider(MOTE_COLLIDER_BOX);
    pane.position = PANE_CENTRE;
    pane.size = PANE_SIZE;
    return mote_world_set_height_field(world, &field) == MOTE_OK &&
           mote_world_set_colliders(world, &pane, 1) == MOTE_OK;
}

static mote_lighting dusk(const mote_point_light lights[2]) {
    mote_lighting lighting = mote_default_lighting();
    lighting.sun_direction = (mote_vec3){-1, -0.45F, 0.35F};
    lighting.sun_color = (mote_color){1, 0.72F, 0.55F, 1};
    lighting.sun_intensity = 0.9F;
    lighting.ambient_color = (mote_color){0.5F, 0.58F, 0.85F, 1};
    lighting.ambient_intensity = 0.3F;
    lighting.point_lights = lights;
    lighting.point_light_count = 2;
    lighting.fog_color = (mote_color){0.27F, 0.3F, 0.44F, 1};
    lighting.fog_density = 0.04F;
    lighting.fog_start = 12;
    lighting.wrap = 0.3F;
    return lighting;
}

// How far a point is in front of the camera.
static float depth_of(mote_vec3 point, const mote_camera *camera) {
    const float *view = camera->view;
    return -(view[2] * point.x + view[6] * point.y + view[10] * point.z + view[14]);
}

static void draw(mote_gl *renderer, mote_world *world, const scenery *s,
                 const mote_camera *camera) {
    mote_gl_view behind = mote_default_gl_view(camera);
    behind.depth_test = behind.use_depth_range = true;
    mote_gl_view in_front = behind;
    behind.min_depth = in_front.max_depth = depth_of(PANE_CENTRE, camera);
    mote_gl_prepare(renderer, world, camera, 1);
    mote_gl_submit(renderer, &behind);
    draw_glass(s);
    mote_gl_submit(renderer, &in_front);
}

static void play(GLFWwindow *window, mote_gl *renderer, mote_world *world, scenery *s,
                 mote_effect *bonfire, mote_effect *flare) {
    mote_point_light lights[] = {{above_ground(-1.3F, -3, 1.4F), 7, {1, 0.6F, 0.3F, 1}, 0},
                                 {above_ground(1.9F, 2.6F, 0.8F), 3.5F, {1, 0.25F, 0.35F, 1}, 0}};
    mote_emitter_create(world, bonfire, above_ground(-1.3F, -3, 0.2F));
    mote_emitter_create(world, flare, above_ground(1.9F, 2.6F, 0.15F));
    float before = (float)glfwGetTime();
    while (!glfwWindowShouldClose(window) && glfwGetKey(window, GLFW_KEY_ESCAPE) != GLFW_PRESS) {
        const float now = (float)glfwGetTime();
        mote_world_update(world, now - before);
        before = now;

        lights[0].intensity = 9 + 2 * sinf(11 * now) * sinf(7 * now);
        lights[1].intensity = 5 + sinf(23 * now) * sinf(13 * now);
        const mote_lighting lighting = dusk(lights);
        mote_gl_set_lighting(renderer, &lighting);

        int width = 0;
        int height = 0;
        glfwGetFramebufferSize(window, &width, &height);
        if (width > 0 && height > 0) {
            const mote_camera camera =
                mote_camera_3d((mote_vec3){2.5F * sinf(now / 5), 1.9F, 10.5F}, (mote_vec3){0, 2, 0},
                               0.72F, (float)width / (float)height, 0.1F, 200);
            draw_opaque(s, width, height, &camera, &lighting);
            draw(renderer, world, s, &camera);
            draw_to_window(s);
        }
        glfwSwapBuffers(window);
        glfwPollEvents();
    }
}

static void print_message(void *user, mote_log_level level, const char *message) {
    (void)user;
    fprintf(stderr, "%s: %s\n", level == MOTE_LOG_ERROR ? "error" : "warning", message);
}

int main(void) {
    glfwInit();
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    GLFWwindow *window = glfwCreateWindow(960, 540, "mote on terrain", NULL, NULL);
    glfwMakeContextCurrent(window);
    if (!window || !gladLoadGL(glfwGetProcAddress)) {
        fputs("cannot open an OpenGL 3.3 window\n", stderr);
        return 1;
    }
    glfwSwapInterval(1);

    mote_gl_def gl = mote_default_gl(glfwGetProcAddress);
    mote_world_def def = mote_default_world();
    gl.log.write = def.log.write = print_message;
    gl.linear_color = true;
    def.sort_emitters = true; // so that layers with no depth order take their side of the glass too
    mote_gl *renderer = mote_gl_create(&gl, NULL);
    mote_world *world = mote_world_create(&def, NULL);
    mote_effect *bonfire = world ? create_bonfire(world) : NULL;
    mote_effect *flare = world ? create_flare(world) : NULL;
    static float heights[POINTS * POINTS];
    scenery s;
    const bool is_ready =
        renderer && bonfire && flare && build_level(world, heights) && create_scenery(&s, heights);
    if (is_ready) {
        play(window, renderer, world, &s, bonfire, flare);
    }
    mote_world_destroy(world);
    mote_gl_destroy(renderer);
    glfwTerminate();
    return is_ready ? 0 : 1;
}
