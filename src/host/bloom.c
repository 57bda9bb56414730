#include "host/bloom.h"

#define SPREAD 0.72F // the share of each level's glow that comes from the wider ones

enum { SMALLEST_SIDE = 8 }; // pixels: the chain ends there, so the glow scales with the picture

// A tent of nine bilinear taps, one source pixel apart, serves going down and coming up.
// The threshold has a gradual onset, or a fading particle's glow would switch off.
static const char blur[] =
    "uniform highp sampler2D source;\n"
    "uniform float exposure, threshold, opacity;\n"
    "in vec2 uv;\n"
    "out vec4 color;\n"
    "vec3 tap(vec2 at) {\n"
    "    vec3 light = texture(source, at).rgb;\n"
    "    if (threshold < 0.0) return light;\n"
    "    light = clamp(mix(light, vec3(0.0), isnan(light)) * exposure, 0.0, 1e3);\n"
    "    float peak = max(max(light.r, light.g), max(light.b, 1e-4));\n"
    "    float over = max(peak - threshold, 0.0);\n"
    "    return light * (over * over / (over + 0.2) / peak);\n"
    "}\n"
    "void main() {\n"
    "    vec2 pixel = 1.0 / vec2(textureSize(source, 0));\n"
    "    vec3 sum = vec3(0.0);\n"
    "    for (int y = -1; y <= 1; y++) {\n"
    "        for (int x = -1; x <= 1; x++) {\n"
    "            float weight = float((2 - abs(x)) * (2 - abs(y)));\n"
    "            sum += weight * tap(uv + vec2(x, y) * pixel);\n"
    "        }\n"
    "    }\n"
    "    color = vec4(sum / 16.0, opacity);\n"
    "}\n";

// A negative `threshold` lets all light through as it is.
static void draw_blurred(const host_gl *gl, const host_pass *pass, const host_surface *from,
                         const host_surface *to, float exposure, float threshold) {
    host_surface_bind(gl, to);
    host_pass_begin(gl, pass);
    host_pass_set_texture(gl, pass, "source", 0, from->texture);
    host_pass_set(gl, pass, "exposure", exposure);
    host_pass_set(gl, pass, "threshold", threshold);
    host_pass_set(gl, pass, "opacity", SPREAD);
    host_pass_draw(gl);
}

mote_result host_bloom_run(const host_gl *gl, host_bloom *bloom, const host_surface *source,
                           float exposure, float threshold, mote_error *error) {
    mote_result result =
        bloom->pass.program ? MOTE_OK : host_pass_create(gl, &bloom->pass, NULL, blur, error);
    if (result != MOTE_OK) {
        return result;
    }
    const host_surface *from = source;
    int count = 0;
    do {
        host_surface *to = &bloom->levels[count];
        result = host_surface_fit(gl, to, HOST_RGBA16F, (from->width + 1) / 2,
                                  (from->height + 1) / 2, error);
        if (result != MOTE_OK) {
            return result;
        }
        draw_blurred(gl, &bloom->pass, from, to, exposure, count == 0 ? threshold : -1);
        from = to;
    } while (++count < HOST_BLOOM_LEVELS && from->width > SMALLEST_SIDE &&
             from->height > SMALLEST_SIDE);

    gl->Enable(GL_BLEND);
    gl->BlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    for (int i = count - 1; i > 0; i--) {
        draw_blurred(gl, &bloom->pass, &bloom->levels[i], &bloom->levels[i - 1], 1, -1);
    }
    gl->Disable(GL_BLEND);
    return MOTE_OK;
}

void host_bloom_release(const host_gl *gl, host_bloom *bloom) {
    host_pass_release(gl, &bloom->pass);
    for (int i = 0; i < HOST_BLOOM_LEVELS; i++) {
        host_surface_release(gl, &bloom->levels[i]);
    }
}
