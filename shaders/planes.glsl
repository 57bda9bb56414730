// Unpacks the simulator's quads and ribbons. src/draw/planes.h defines the format, and each
// MOTE_PLANE_NAME there is the stream MOTE_NAME here.

#define MOTE_STRIDE(n) 1

uniform vec3 mote_axis; // of a billboard that is locked to an axis, or the normal of a flat quad

vec2 mote_halves(uint word) {
    return vec2(int(word & 65535u), int(word >> 16));
}

vec2 mote_short_floats(uint word) {
    uvec2 halves = uvec2(word & 65535u, word >> 16);
    vec2 values = uintBitsToFloat((halves << 13) + uint((127 - 32) << 23));
    return mix(values, vec2(0.0), equal(halves, uvec2(0u)));
}

vec3 mote_aim() {
    return vec3(ivec3(uvec3(MOTE_WORD(MOTE_AIM)) << uvec3(22, 12, 2)) >> 22) / 511.0;
}

vec2 mote_flip() {
    uint bits = MOTE_WORD(MOTE_FLIP);
    float v = (bits & 4u) != 0u ? 1.0 : mote_v_sign;
    return vec2((bits & 1u) != 0u ? -1.0 : 1.0, (bits & 2u) != 0u ? -v : v);
}

#if MOTE_RIBBON

void mote_place(inout mote_particle p, float pose) {
    float side = float(gl_VertexID / MOTE_GROUP & 1);
    p.position = p.center;
#if MOTE_RIBBON_3D
    vec3 left = mote_unit_or(cross(mote_toward_eye(p.center), mote_aim()), mote_up);
    p.position += left * ((0.5 - side) * mote_short_floats(MOTE_WORD(MOTE_SIZE)).x);
#endif
    p.along = pose / 65535.0;
    mote_place_across(p, MOTE_HAS(MOTE_TILE) ? MOTE_FLOAT(MOTE_TILE) : p.along, side,
                      mote_flip().y);
}

#else

// A quad's right, up and normal, given the directions to the eye and of its aim.
mat3 mote_axes(vec3 sight, vec3 aim, float pose) {
#if MOTE_AROUND_AXIS
    vec3 up = mote_axis;
    vec3 right = mote_unit_or(cross(up, sight), mote_right);
#elif MOTE_ALONG_AXIS
    vec3 right = mote_unit_or(cross(vec3(0.0, 1.0, 0.0), mote_axis), vec3(1.0, 0.0, 0.0));
    vec3 up = cross(mote_axis, right);
#elif MOTE_ATTACHED
    vec3 right = mote_unit_or(aim, vec3(1.0, 0.0, 0.0));
    vec3 up = cross(mote_unit_or(cross(right, vec3(0.0, 1.0, 0.0)), vec3(0.0, 0.0, 1.0)), right);
#else
    vec3 right = mote_right;
    vec3 up = mote_up;
    // Slide the aim along the line of sight into the quad's plane, so that it looks the same.
    aim = aim * dot(sight, mote_back) - sight * dot(aim, mote_back);
#endif
    float angle = pose * (6.28318530718 / 65536.0);
    vec2 turn = MOTE_HAS(MOTE_POSE) ? vec2(cos(angle), sin(angle)) : vec2(1.0, 0.0);
    if (MOTE_HAS(MOTE_AIM)) {
        vec3 heading = mote_unit_or(vec3(dot(aim, right), dot(aim, up), 0.0), vec3(1.0, 0.0, 0.0));
        turn = heading.xy * turn.x + vec2(-heading.y, heading.x) * turn.y;
    }
    return mat3(right * turn.x + up * turn.y, up * turn.x - right * turn.y, cross(right, up));
}

#if MOTE_FORM
void mote_place(inout mote_particle p, float pose);
#else
void mote_place(inout mote_particle p, float pose) {
    mat3 axes = mote_axes(mote_toward_eye(p.center), mote_aim(), pose);
    p.size = mote_short_floats(MOTE_WORD(MOTE_SIZE));
    mote_place_corner(p, axes[0], axes[1], mote_flip());
}
#endif

#endif

float mote_load(inout mote_particle p) {
    uint pose = MOTE_WORD(MOTE_POSE);
    vec2 life = mote_halves(MOTE_WORD(MOTE_LIFE)) / 65535.0;
    int frame = int(pose & 0x7fffu);
    p.center = vec3(MOTE_FLOAT(MOTE_X), MOTE_FLOAT(MOTE_Y), MOTE_FLOAT(MOTE_Z));
    p.color = mote_bytes(MOTE_WORD(MOTE_COLOR));
    p.frame = float(frame);
    mote_intensity = 1.0 + MOTE_FLOAT(MOTE_INTENSITY);
    p.age = life.x;
    p.random = life.y;
    p.velocity = vec3(MOTE_FLOAT(MOTE_VELOCITY_X), MOTE_FLOAT(MOTE_VELOCITY_Y),
                      MOTE_FLOAT(MOTE_VELOCITY_Z));
    p.user = vec4(MOTE_FLOAT(MOTE_USER_0), MOTE_FLOAT(MOTE_USER_1), MOTE_FLOAT(MOTE_USER_2),
                  MOTE_FLOAT(MOTE_USER_3));
    mote_place(p, mote_halves(pose).y);
#if MOTE_FRAMES
    mote_v_rect = mote_frame_rect(frame);
#endif
#if MOTE_CROSS_FADE
    vec2 fade = mote_halves(MOTE_WORD(MOTE_FADE));
    mote_v_next_rect = mote_frame_rect(int(fade.x));
    mote_v_next_weight = fade.y / 65535.0;
#endif
    return (pose & 0x8000u) != 0u ? 0.0 : 1.0;
}
