#include "shaders.h"
#include "terrain.h"

#define GLAD_GL_IMPLEMENTATION
#include <glad/gl.h>
#include <math.h>
#include <stdio.h>

static void attach_shader(GLuint program, GLenum kind, const char *source) {
    const GLuint shader = glCreateShader(kind);
    glShaderSource(shader, 2, (const char *[]){common_shader, source}, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

static GLint place(const scenery *s, const char *uniform) {
    return glGetUniformLocation(s->program, uniform);
}

static void set_vector(const scenery *s, const char *name, mote_vec3 v) {
    glUniform3f(place(s, name), v.x, v.y, v.z);
}

static void set_color(const scenery *s, const char *name, mote_color c, float intensity) {
    glUniform3f(place(s, name), powf(c.r, 2.2F) * intensity, powf(c.g, 2.2F) * intensity,
                powf(c.b, 2.2F) * intensity);
}

bool create_scenery(scenery *s, const float *heights) {
    *s = (scenery){.program = glCreateProgram()};
    attach_shader(s->program, GL_VERTEX_SHADER, vertex_shader);
    attach_shader(s->program, GL_FRAGMENT_SHADER, fragment_shader);
    glLinkProgram(s->program);
    GLint is_linked = 0;
    glGetProgramiv(s->program, GL_LINK_STATUS, &is_linked);
    if (!is_linked) {
        fputs("the scenery's shaders did not compile\n", stderr);
        return false;
    }
    glUseProgram(s->program);
    glUniform1i(place(s, "heights"), 1);
    glUniform1f(place(s, "cell"), CELL);
    set_vector(s, "pane_centre", PANE_CENTRE);
    set_vector(s, "pane_size", PANE_SIZE);

    GLuint vertex_array = 0;
    glGenVertexArrays(1, &vertex_array);
    glBindVertexArray(vertex_array);
    glGenTextures(1, &s->heights);
    glActiveTexture(GL_TEXTURE1);
    glBindTexture(GL_TEXTURE_2D, s->heights);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_R32F, POINTS, POINTS, 0, GL_RED, GL_FLOAT, heights);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glActiveTexture(GL_TEXTURE0);
    glGenTextures(1, &s->color);
    glGenRenderbuffers(1, &s->depth);
    glGenFramebuffers(1, &s->framebuffer);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    return true;
}

static void bind_target(scenery *s, int width, int height) {
    glBindFramebuffer(GL_FRAMEBUFFER, s->framebuffer);
    glViewport(0, 0, width, height);
    if (width != s->width || height != s->height) {
        s->width = width;
        s->height = height;
        glBindTexture(GL_TEXTURE_2D, s->color);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA16F, width, height, 0, GL_RGBA, GL_FLOAT, NULL);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_NEAREST);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
        glBindRenderbuffer(GL_RENDERBUFFER, s->depth);
        glRenderbufferStorage(GL_RENDERBUFFER, GL_DEPTH_COMPONENT24, width, height);
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, s->color, 0);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, s->depth);
    }
    glBindTexture(GL_TEXTURE_2D, 0); // a target must not also be read
}

static void set_lighting(const scenery *s, const mote_lighting *lighting) {
    const mote_vec3 sun = lighting->sun_direction;
    set_vector(s, "to_sun", (mote_vec3){-sun.x, -sun.y, -sun.z});
    set_color(s, "sun", lighting->sun_color, lighting->sun_intensity);
    set_color(s, "ambient", lighting->ambient_color, lighting->ambient_intensity);
    set_color(s, "fog_color", lighting->fog_color, 1);
    glUniform2f(place(s, "fog"), lighting->fog_density, lighting->fog_start);
    for (int i = 0; i < 2; i++) {
        const mote_point_light *lamp = &lighting->point_lights[i];
        glUniform4f(place(s, i ? "lamps[1]" : "lamps[0]"), lamp->position.x, lamp->position.y,
                    lamp->position.z, lamp->range);
        set_color(s, i ? "lamp_colors[1]" : "lamp_colors[0]", lamp->color, lamp->intensity);
    }
}

static void draw_part(const scenery *s, int part, int vertices, int copies) {
    glUniform1i(place(s, "part"), part);
    glDrawArraysInstanced(part == TREES ? GL_TRIANGLES : GL_TRIANGLE_STRIP, 0, vertices, copies);
}

void draw_opaque(scenery *s, int width, int height, const mote_camera *camera,
                 const mote_lighting *lighting) {
    bind_target(s, width, height);
    set_lighting(s, lighting);
    glUniformMatrix4fv(place(s, "view"), 1, GL_FALSE, camera->view);
    glUniformMatrix4fv(place(s, "projection"), 1, GL_FALSE, camera->projection);
    glEnable(GL_DEPTH_TEST);
    glClear(GL_DEPTH_BUFFER_BIT);
    draw_part(s, TREES, 3 * 6 * 3, 260);
    draw_part(s, GROUND, 2 * POINTS, POINTS - 1);
    draw_part(s, SKY, 4, 1);
}

void draw_glass(const scenery *s) {
    glEnable(GL_BLEND);
    glDepthMask(GL_FALSE);
    draw_part(s, GLASS, 4, 1);
    glDepthMask(GL_TRUE);
    glDisable(GL_BLEND);
}

void draw_to_window(const scenery *s) {
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glBindTexture(GL_TEXTURE_2D, s->color);
    glGenerateMipmap(GL_TEXTURE_2D);
    glDisable(GL_DEPTH_TEST);
    draw_part(s, WINDOW, 4, 1);
}
