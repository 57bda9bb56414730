// The demo's looks. It has no images: all is drawn by these fragment hooks.
#ifndef DEMO_SHADERS_H
#define DEMO_SHADERS_H

// A white-hot core in a halo of the particle's colour, for quads and ribbons alike.
static const char spark_shader[] =
    "vec4 mote_fragment(mote_particle p) {\n"
    "    float r = MOTE_RIBBON == 1 ? abs(p.across) : length(p.uv * 2.0 - 1.0);\n"
    "    float halo = pow(max(1.0 - r, 0.0), 3.0);\n"
    "    float core = exp(-40.0 * r * r);\n"
    "    float heat = MOTE_RIBBON == 1 ? 0.4 * (1.0 - p.along) * (1.0 - p.along) : 0.8;\n"
    "    return vec4(p.color.rgb + core * heat, min(0.6 * halo + core, 1.0) * p.color.a);\n"
    "}\n";

static const char sky_shader[] =
    "float ridge(float x, float seed) {\n"
    "    float broad = mote_noise(vec3(x, seed, 0.0));\n"
    "    return broad + 0.2 * mote_noise(vec3(x * 4.3, seed, 5.0));\n"
    "}\n"
    "float stars(vec2 at) {\n"
    "    vec2 cell = floor(at / 22.0);\n"
    "    vec3 dice = fract(sin(dot(cell, vec2(12.71, 31.17)) + vec3(0.0, 1.0, 2.0)) * 4375.85);\n"
    "    vec2 away = at - (cell + 0.1 + 0.8 * dice.xy) * 22.0;\n"
    "    return exp(-1.2 * dot(away, away)) * pow(dice.z, 9.0);\n"
    "}\n"
    "vec4 mote_fragment(mote_particle p) {\n"
    "    vec2 at = p.position.xy;\n"
    "    vec3 color = mix(vec3(0.01, 0.01, 0.04), vec3(0.10, 0.09, 0.27), exp(-at.y / 220.0));\n"
    "    color += vec3(0.30, 0.09, 0.06) * exp(-at.y / 60.0) + 0.7 * stars(at);\n"
    "    float far_hill = 20.0 + 70.0 * ridge(at.x / 170.0, 1.0) - at.y;\n"
    "    color = mix(color, vec3(0.06, 0.045, 0.14), clamp(far_hill, 0.0, 1.0));\n"
    "    float near_hill = 42.0 * ridge(at.x / 110.0, 7.0) - at.y;\n"
    "    return vec4(mix(color, vec3(0.015, 0.012, 0.05), clamp(near_hill, 0.0, 1.0)), 1.0);\n"
    "}\n";

// Dark ripples over the reflection, finer toward the shore.
static const char lake_shader[] =
    "vec4 mote_fragment(mote_particle p) {\n"
    "    float depth = 60.0 - p.position.y;\n"
    "    vec2 at = vec2(3.0 * p.position.x / depth, 44.0 * log(depth));\n"
    "    float ripple = mote_noise(vec3(at, 256.0 * mote_cycle(1.0 / 256.0)));\n"
    "    return vec4(0.01, 0.015, 0.06, 0.15 + 0.5 * ripple);\n"
    "}\n";

#endif
