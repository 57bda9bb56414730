// mote inside a 3D scene that the program draws with its own glad, stb_image, shader and GL state.
// mote is linked statically and has private copies of both libraries, which do not clash with
// these.
//
//   scene3d [IMAGE]     the image, if given, covers the floor and the crate
#include <glad/gl.h>
#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <stb_image.h>

#include <math.h>
#include <mote/gl.h>
#include <mote/mote.h>
#include <stdio.h>

// ---- The program's own scene ----

typedef struct box {
    mote_vec3 center, size;
} box;

enum { BOXES = 2 };
static const box boxes[BOXES] = {{{0, -0.25F, 0}, {12, 0.5F, 12}}, {{0, 1, 0}, {2, 2, 2}}};

// The corners of a cube come from gl_VertexID, as one strip of 14.
static const char vertex_shader[] =
    "#version 330 core\n"
    "uniform mat4 view, projection;\n"
    "uniform vec3 center, size;\n"
    "out vec3 position;\n"
    "void main() {\n"
    "    ivec3 corner = (ivec3(0x287a, 0x02af, 0x31e3) >> gl_VertexID) & 1;\n"
    "    position = center + size * (vec3(corner) - 0.5);\n"
    "    gl_Position = projection * view * vec4(position, 1.0);\n"
    "}\n";

static const char fragment_shader[] =
    "#version 330 core\n"
    "uniform sampler2D image;\n"
    "uniform vec3 lamp;\n"
    "in vec3 position;\n"
    "out vec4 color;\n"
    "void main() {\n"
    "    vec3 normal = normalize(cross(dFdx(position), dFdy(position)));\n"
    "    vec2 uv = abs(normal.y) > 0.5 ? position.xz : abs(normal.x) > 0.5 ? position.zy : "
    "position.xy;\n"
    "    vec3 to_lamp = lamp - position;\n"
    "    float lit = 4.0 * max(dot(normal, normalize(to_lamp)), 0.0) / (1.0 + dot(to_lamp, "
    "to_lamp));\n"
    "    vec3 light = vec3(0.2, 0.24, 0.36) * (1.0 + 0.4 * normal.y) + vec3(1.6, 0.9, 0.4) * lit;\n"
    "    color = vec4(texture(image, uv / 2.0).rgb * light, 1.0);\n"
    "}\n";

static void attach_shader(GLuint program, GLenum kind, const char *source) {
    const GLuint shader = glCreateShader(kind);
    glShaderSource(shader, 1, &source, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

static bool bind_texture(const char *path) {
    static const stbi_uc checks[] = {200, 200, 200, 255, 130, 130, 130, 255,
                                     130, 130, 130, 255, 200, 200, 200, 255};
    int width = 2;
    int height = 2;
    stbi_set_flip_vertically_on_load(1); // mote's images are not affected
    stbi_uc *loaded = path ? stbi_load(path, &width, &height, NULL, 4) : NULL;
    if (path && !loaded) {
        fprintf(stderr, "%s: %s\n", path, stbi_failure_reason());
        return false;
    }
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 loaded ? loaded : checks);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    stbi_image_free(loaded);
    return true;
}

// All of this is set once and never again, since mote leaves it as it finds it.
static GLuint set_up_scene(void) {
    const GLuint program = glCreateProgram();
    attach_shader(program, GL_VERTEX_SHADER, vertex_shader);
    attach_shader(program, GL_FRAGMENT_SHADER, fragment_shader);
    glLinkProgram(program);
    glUseProgram(program);
    GLuint vertex_array = 0;
    glGenVertexArrays(1, &vertex_array);
    glBindVertexArray(vertex_array);
    glEnable(GL_DEPTH_TEST);
    glClearColor(0.02F, 0.025F, 0.05F, 1);
    return program;
}

static void set_vector(GLuint program, const char *name, mote_vec3 value) {
    glUniform3f(glGetUniformLocation(program, name), value.x, value.y, value.z);
}

static void draw_scene(GLuint program, const mote_camera *camera, mote_vec3 lamp) {
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glUniformMatrix4fv(glGetUniformLocation(program, "view"), 1, GL_FALSE, camera->view);
    glUniformMatrix4fv(glGetUniformLocation(program, "projection"), 1, GL_FALSE,
                       camera->projection);
    set_vector(program, "lamp", lamp);
    for (int i = 0; i < BOXES; i++) {
        set_vector(program, "center", boxes[i].center);
        set_vector(program, "size", boxes[i].size);
        glDrawArrays(GL_TRIANGLE_STRIP, 0, 14);
    }
}

// ---- The particles ----

// Sparks that bounce off the scene's boxes.
static mote_effect *create_sparks(mote_world *world, mote_error *error) {
    const mote_stop colors[] = {
        {0, {1, 0.9F, 0.6F, 1}}, {0.5F, {1, 0.45F, 0.1F, 1}}, {1, {1, 0.1F, 0, 0}}};
    mote_collider colliders[BOXES];
    for (int i = 0; i < BOXES; i++) {
        colliders[i] = mote_default_collider(MOTE_COLLIDER_BOX);
        colliders[i].position = boxes[i].center;
        colliders[i].size = boxes[i].size;
        colliders[i].friction = 0.1F;
        colliders[i].in_world = true;
    }
    mote_layer_def layer = mote_default_layer();
    layer.dimensions = MOTE_3D;
    layer.emission.rate = mote_constant(500);
    layer.lifetime = (mote_range){1.2F, 2.4F};
    layer.launch.spread = 1.3F;
    layer.launch.speed = (mote_range){2, 6};
    layer.motion.gravity.y = -9.8F;
    layer.motion.colliders = colliders;
    layer.motion.collider_count = BOXES;
    layer.motion.collision_radius = 0.04F;
    layer.look.size = mote_constant(0.08F);
    layer.look.gradient = (mote_gradient){colors, 3};
    layer.look.material = layer.trail.material = MOTE_GLOW;
    layer.trail.kind = MOTE_TRAIL_RIBBON;
    layer.trail.length = 0.1F;
    const mote_effect_def def = mote_default_effect(&layer, 1);
    return mote_effect_create(world, &def, error);
}

static mote_vec3 lamp_at(double time) {
    return (mote_vec3){2.3F * (float)cos(time), 1.6F, 2.3F * (float)sin(time)};
}

static void play(GLFWwindow *window, mote_gl *renderer, mote_world *world, mote_effect *sparks) {
    const GLuint program = set_up_scene();
    double before = glfwGetTime();
    const mote_emitter emitter = mote_emitter_create(world, sparks, lamp_at(before));
    while (!glfwWindowShouldClose(window) && glfwGetKey(window, GLFW_KEY_ESCAPE) != GLFW_PRESS) {
        const double now = glfwGetTime();
        mote_emitter_move(world, emitter, lamp_at(now));
        mote_world_update(world, (float)(now - before));
        before = now;

        int width = 0;
        int height = 0;
        glfwGetFramebufferSize(window, &width, &height);
        glViewport(0, 0, width, height);
        const float aspect = height > 0 ? (float)width / (float)height : 1;
        const mote_camera camera =
            mote_camera_3d((mote_vec3){5, 4.5F, 9}, (mote_vec3){0, 1, 0}, 0.7F, aspect, 0.1F, 100);
        draw_scene(program, &camera, lamp_at(now));

        // Particles come after solid things, and are hidden behind them by the depth buffer.
        mote_gl_view view = mote_default_gl_view(&camera);
        view.depth_test = true;
        mote_gl_prepare(renderer, world, &camera, 1);
        mote_gl_submit(renderer, &view);

        glfwSwapBuffers(window);
        glfwPollEvents();
    }
}

int main(int argc, char **argv) {
    glfwInit();
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    GLFWwindow *window = glfwCreateWindow(960, 600, "mote in a 3D scene", NULL, NULL);
    glfwMakeContextCurrent(window);
    if (!window || !gladLoadGL(glfwGetProcAddress)) {
        fputs("cannot open an OpenGL 3.3 window\n", stderr);
        return 1;
    }
    if (!bind_texture(argc > 1 ? argv[1] : NULL)) {
        return 1;
    }

    mote_error error;
    const mote_gl_def gl = mote_default_gl(glfwGetProcAddress);
    mote_gl *renderer = mote_gl_create(&gl, &error);
    mote_world *world = renderer ? mote_world_create(NULL, &error) : NULL;
    mote_effect *sparks = world ? create_sparks(world, &error) : NULL;
    if (sparks) {
        play(window, renderer, world, sparks);
    } else {
        fprintf(stderr, "%s\n", error.message);
    }
    mote_world_destroy(world);
    mote_gl_destroy(renderer);
    glfwTerminate();
    return sparks ? 0 : 1;
}
