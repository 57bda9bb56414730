// What both stages share, and all that hooks may use but mote_image(). docs/shaders.md describes
// it. A program is its variant's macros, this file, its stage's files, and last the hook.

struct mote_particle {
    vec2 uv;
    vec4 color;
    vec3 position;
    vec3 center;
    vec2 size;
    float frame;
    float age;
    float random;
    vec3 velocity;
    vec4 user;
    float along;
    float across;
    vec4 custom;
};

uniform mat4 mote_view;
uniform mat4 mote_projection;
uniform vec3 mote_right;
uniform vec3 mote_up;
uniform vec3 mote_back;
uniform vec4 mote_eye; // the camera's position, or with w = 0 the direction to it
uniform float mote_time;
uniform uint mote_whole_seconds;
uniform float mote_second_fraction;

// MOTE_WHOLE(x, n) reads a flat varying that holds whole nths. Where those are slow they are
// interpolated instead, and this takes the error out.
#if MOTE_SLOW_FLAT
#define MOTE_FLAT smooth
#define MOTE_WHOLE(x, n) (floor((x) * (n) + 0.5) / (n))
#else
#define MOTE_FLAT flat
#define MOTE_WHOLE(x, n) (x)
#endif

// z is 1 where the particle covers what is behind it, and 0 where it only adds light.
MOTE_VARYING vec3 mote_v_uv;
MOTE_VARYING vec4 mote_v_color;
#if MOTE_FRAMES
MOTE_FLAT MOTE_VARYING vec4 mote_v_rect; // x, y, width and height in texels
#endif
#if MOTE_CROSS_FADE
MOTE_FLAT MOTE_VARYING vec4 mote_v_next_rect;
MOTE_FLAT MOTE_VARYING float mote_v_next_weight;
#endif
#if MOTE_FRAGMENT_HOOK
MOTE_VARYING vec4 mote_v_position_along;
MOTE_VARYING vec4 mote_v_center_across;
MOTE_VARYING vec4 mote_v_velocity_age;
MOTE_VARYING vec4 mote_v_user;
MOTE_VARYING vec4 mote_v_custom;
MOTE_VARYING vec2 mote_v_size;
MOTE_FLAT MOTE_VARYING vec2 mote_v_frame_random;
#elif MOTE_LOOK
MOTE_VARYING vec2 mote_v_life; // age and random
#endif
#if MOTE_LOOK_DISTORTION
MOTE_VARYING vec3 mote_v_clip; // x, y and w
#endif
#if MOTE_NORMAL
// Measured from a perspective camera, so that its derivatives are precise far out in the world.
MOTE_VARYING vec3 mote_v_from_eye;
MOTE_VARYING vec2 mote_v_disc; // -1 to 1, toward the image's right and top
#endif
#if MOTE_NORMAL && MOTE_MESH
MOTE_VARYING vec3 mote_v_normal;
#endif

vec3 mote_unit_or(vec3 v, vec3 otherwise) {
    float squared = dot(v, v);
    return squared > 1e-12 ? v * inversesqrt(squared) : otherwise;
}

vec3 mote_toward_eye(vec3 from) {
    return mote_unit_or(mote_eye.xyz - from * mote_eye.w, mote_back);
}

mote_particle mote_blank_particle() {
    return mote_particle(vec2(0.0), vec4(0.0), vec3(0.0), vec3(0.0), vec2(0.0), 0.0, 0.0, 0.0,
                         vec3(0.0), vec4(0.0), 0.0, 0.0, vec4(0.0));
}

// The whole seconds are multiplied in 32-bit fixed point, where overflow drops the whole cycles.
float mote_cycle(float hertz) {
    float rate = abs(hertz);
    uint cycles = uint(fract(rate) * 4294967296.0) * mote_whole_seconds;
    return fract(sign(hertz) * (float(cycles) / 4294967296.0 + rate * mote_second_fraction));
}

// Random values for four corners of a cell, by Chris Wellons's "lowbias32" hash.
vec4 mote_corner_values(uvec4 x) {
    x = (x ^ (x >> 16)) * 0x7feb352du;
    x = (x ^ (x >> 15)) * 0x846ca68bu;
    return vec4(x >> 8) / 16777215.0;
}

float mote_noise(vec3 at) {
    vec3 cell = floor(at);
    vec3 t = smoothstep(0.0, 1.0, at - cell);
    uvec3 low = uvec3(ivec3(cell) & 255);
    uvec3 high = (low + 1u) & 255u;
    uvec4 face = uvec4(low.x, high.x, low.x, high.x) + 256u * uvec4(low.yy, high.yy) + 1u;
    vec4 square = mix(mote_corner_values(face + 65536u * low.z),
                      mote_corner_values(face + 65536u * high.z), t.z);
    vec2 line = mix(square.xy, square.zw, t.y);
    return mix(line.x, line.y, t.x);
}
