#include "host/tone_map.h"

// The curve is applied to each channel, so that orange light brightens through yellow, as it does
// without HDR. Some of what is over 1 spills into the other channels, so any hue ends in white.
//
// On a transparent picture, light that its pixel's alpha can carry is encoded as straight colour,
// so a half-transparent red stays that red. Light with no alpha is encoded as seen over black.
//
// The dither breaks up the bands in a faint glow. It is under half a step, so flat colours are
// exact.
static const char fragment[] =
    "uniform highp sampler2D scene, glow;\n"
    "uniform float exposure, glow_strength, glow_margin, knee, opaque;\n"
    "in vec2 uv;\n"
    "out vec4 color;\n"
    "vec3 compress(vec3 light) {\n"
    "    light += 0.02 * max(max(max(light.r, light.g), light.b) - 1.0, 0.0);\n"
    "    vec3 over = max(light - knee, 0.0);\n"
    "    return min(light, knee) + (1.0 - knee) * over / (over + max(1.0 - knee, 1e-4));\n"
    "}\n"
    "vec3 encode(vec3 light) {\n"
    "    vec3 curve = 1.055 * pow(max(light, 1e-6), vec3(1.0 / 2.4)) - 0.055;\n"
    "    return mix(curve, 12.92 * light, lessThan(light, vec3(0.0031308)));\n"
    "}\n"
    "void main() {\n"
    "    vec4 drawn = texelFetch(scene, ivec2(gl_FragCoord.xy), 0);\n"
    "    drawn = clamp(mix(drawn, vec4(0.0), isnan(drawn)), 0.0, 6e4);\n"
    "    vec3 light = drawn.rgb * exposure;\n"
    "    if (glow_strength > 0.0) {\n"
    "        vec2 inside = smoothstep(0.0, max(glow_margin, 1e-6), min(uv, 1.0 - uv));\n"
    "        light += glow_strength * inside.x * inside.y * texture(glow, uv).rgb;\n"
    "    }\n"
    "    light = compress(light);\n"
    "    float alpha = clamp(drawn.a + opaque, 0.0, 1.0);\n"
    "    float cover = max(max(light.r, light.g), max(light.b, max(alpha, 1e-6)));\n"
    "    vec3 shown = mix(encode(light), cover * encode(light / cover), alpha / cover);\n"
    "    float noise = fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403))) - 0.5;\n"
    "    color = vec4(shown + opaque * noise * 0.6 / 255.0, alpha);\n"
    "}\n";

mote_result host_tone_map(const host_gl *gl, host_pass *pass, const host_tone_map_def *def,
                          mote_error *error) {
    const mote_result result =
        pass->program ? MOTE_OK : host_pass_create(gl, pass, NULL, fragment, error);
    if (result != MOTE_OK) {
        return result;
    }
    host_pass_begin(gl, pass);
    host_pass_set_texture(gl, pass, "scene", 0, def->scene);
    host_pass_set_texture(gl, pass, "glow", 1, def->glow);
    host_pass_set(gl, pass, "exposure", def->exposure);
    host_pass_set(gl, pass, "glow_strength", def->glow_strength);
    host_pass_set(gl, pass, "glow_margin", def->glow_margin);
    host_pass_set(gl, pass, "knee", def->knee);
    host_pass_set(gl, pass, "opaque", def->opaque ? 1.0F : 0.0F);
    host_pass_draw(gl);
    return MOTE_OK;
}
