#include "host/ground.h"

#include "base/error.h"
#include "host/pass.h"

#include <math.h>
#include <stdlib.h>

#define RADIUS_IN_SCALES 4.0F
#define FEWEST_CELLS 4.0F // of the fine grid, across one `scale`; there are up to ten times as many

struct host_ground {
    host_gl gl;
    host_pass pass;
};

static const char vertex[] = "uniform mat4 view, projection;\n"
                             "uniform vec3 centre;\n"
                             "uniform float radius;\n"
                             "out vec2 place;\n"
                             "void main() {\n"
                             "    place = CORNER.yx * 2.0 - 1.0;\n"
                             "    vec3 at = centre + radius * vec3(place.x, 0.0, place.y);\n"
                             "    gl_Position = projection * view * vec4(at, 1.0);\n"
                             "}\n";

// Lines are about a pixel wide, and fade before they crowd enough to shimmer. The fine grid also
// fades as the scale grows, so zooming never makes it jump.
static const char fragment[] =
    "uniform vec3 grid_origin, ground_color, line_color;\n"
    "uniform float radius, cell, fine_strength;\n"
    "in vec2 place;\n"
    "out vec4 color;\n"
    "float lines(vec2 cells) {\n"
    "    vec2 pixel = max(fwidth(cells), 1e-6);\n"
    "    vec2 line = 1.0 - smoothstep(0.0, 1.3, abs(fract(cells + 0.5) - 0.5) / pixel);\n"
    "    line *= 1.0 - smoothstep(0.03, 0.3, pixel);\n"
    "    return max(line.x, line.y);\n"
    "}\n"
    "void main() {\n"
    "    vec2 cells = (place * radius - grid_origin.xz) / cell;\n"
    "    float line = max(fine_strength * lines(cells), lines(cells / 10.0));\n"
    "    float near = 1.0 - smoothstep(0.0, 1.0, length(place));\n"
    "    if (!gl_FrontFacing || near <= 0.0) discard;\n"
    "    color = vec4(mix(ground_color, line_color, line * near), 1.0) * (near * near * near);\n"
    "}\n";

host_ground *host_ground_create(host_context *host, mote_error *error) {
    host_ground *ground = calloc(1, sizeof *ground);
    if (!ground) {
        mote_fail(error, MOTE_ERROR_MEMORY, "out of memory for the ground");
        return NULL;
    }
    host_gl_load(&ground->gl, host_get_loader(host));
    if (host_pass_create(&ground->gl, &ground->pass, vertex, fragment, error) != MOTE_OK) {
        free(ground);
        return NULL;
    }
    return ground;
}

void host_ground_destroy(host_ground *ground) {
    if (ground) {
        host_pass_release(&ground->gl, &ground->pass);
        free(ground);
    }
}

static void set_vec3(const host_ground *ground, const char *name, float x, float y, float z) {
    ground->gl.Uniform3f(host_pass_uniform(&ground->gl, &ground->pass, name), x, y, z);
}

void host_ground_draw(const host_ground *ground, const host_ground_def *def,
                      const mote_camera *camera) {
    const host_gl *gl = &ground->gl;
    const host_pass *pass = &ground->pass;
    const float level = log10f(def->scale / FEWEST_CELLS);
    const float cell = powf(10, floorf(level));
    const mote_vec3 at = def->centre;
    host_pass_begin(gl, pass);
    gl->UniformMatrix4fv(host_pass_uniform(gl, pass, "view"), 1, false, camera->view);
    gl->UniformMatrix4fv(host_pass_uniform(gl, pass, "projection"), 1, false, camera->projection);
    host_pass_set(gl, pass, "radius", def->scale * RADIUS_IN_SCALES);
    host_pass_set(gl, pass, "cell", cell);
    host_pass_set(gl, pass, "fine_strength", 1 + floorf(level) - level);
    set_vec3(ground, "centre", at.x, at.y, at.z);
    // A crossing near the centre, relative to it, which keeps the lines sharp far from the origin.
    set_vec3(ground, "grid_origin", -fmodf(at.x, 10 * cell), 0, -fmodf(at.z, 10 * cell));
    set_vec3(ground, "ground_color", def->color.r, def->color.g, def->color.b);
    set_vec3(ground, "line_color", def->line_color.r, def->line_color.g, def->line_color.b);
    gl->Enable(GL_DEPTH_TEST);
    gl->Enable(GL_BLEND);
    gl->BlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    // Pushed back a little, so that marks that lie on it show without flicker.
    gl->Enable(GL_POLYGON_OFFSET_FILL);
    gl->PolygonOffset(1, 4);
    host_pass_draw(gl);
    gl->Disable(GL_POLYGON_OFFSET_FILL);
    gl->Disable(GL_BLEND);
    gl->Disable(GL_DEPTH_TEST);
}
