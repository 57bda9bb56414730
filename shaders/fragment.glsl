// The fragment stage: runs the hook and the scene function, then fades soft particles and
// premultiplies.

layout(location = 0) out vec4 mote_output;

#if !MOTE_DOT
uniform sampler2D mote_texture;
#endif

#if MOTE_LOOK
vec2 mote_move_uv(int map, vec2 uv);
vec2 mote_repeat(vec2 uv);
vec4 mote_mask_and_ramp(vec4 texel, vec2 uv);
vec4 mote_finish_look(mote_particle p, vec4 color);
#endif
float mote_emission = 0.0; // how much of the colour is a look's own light

#if MOTE_FRAMES
uniform float mote_last_level;

// Keeps the filter's footprint inside the rectangle, at the coarser of the two levels that it reads.
vec4 mote_sample_rect(vec4 rect, vec2 uv) {
    rect = MOTE_WHOLE(rect, 1.0);
    float level = 0.0;
#if MOTE_MIPMAPS
    vec2 dx = dFdx(uv) * rect.zw;
    vec2 dy = dFdy(uv) * rect.zw;
    level = min(0.5 * log2(max(max(dot(dx, dx), dot(dy, dy)), 1.0)), mote_last_level);
#endif
#if MOTE_LOOK_UV
    uv = mote_repeat(uv);
#elif MOTE_TILED
    uv.x = fract(uv.x);
#endif
    vec2 inset = vec2(0.5 * exp2(ceil(level)));
    vec2 texel = rect.xy + clamp(uv * rect.zw, inset, rect.zw - inset);
    return textureLod(mote_texture, texel / vec2(textureSize(mote_texture, 0)), level);
}
#endif

vec4 mote_image(vec2 at) {
#if MOTE_LOOK_UV && MOTE_DOT
    vec2 uv = mote_repeat(mote_move_uv(0, at));
#elif MOTE_LOOK_UV
    vec2 uv = mote_move_uv(0, at);
#else
    vec2 uv = at;
#endif
#if MOTE_DOT && MOTE_MESH
    vec4 texel = vec4(1.0);
#elif MOTE_DOT
    // Computing the dot is cheaper than sampling a texture. A ribbon takes its cross-section.
    vec2 from_center = (uv * 2.0 - 1.0) * vec2(1 - MOTE_RIBBON, 1.0);
    float inside = max(1.0 - dot(from_center, from_center), 0.0);
    vec4 texel = vec4(1.0, 1.0, 1.0, inside * inside);
#elif MOTE_FRAMES
    vec4 texel = mote_sample_rect(mote_v_rect, uv);
#else
    vec4 texel = texture(mote_texture, uv);
#endif
#if MOTE_CROSS_FADE
    texel = mix(texel, mote_sample_rect(mote_v_next_rect, uv), mote_v_next_weight);
#endif
#if MOTE_DIVIDE_TEXEL
    texel.rgb /= max(texel.a, 1e-6);
#elif MOTE_MULTIPLY_TEXEL
    texel.rgb *= texel.a;
#endif
#if MOTE_LOOK_MASK || MOTE_LOOK_RAMP
    texel = mote_mask_and_ramp(texel, at);
#endif
    return texel;
}

#if MOTE_SOFT
uniform highp sampler2D mote_depth;
// 1 over the softness or 0 for none, depth texels to a pixel, and the scale and offset that take a
// stored depth to clip space.
uniform vec4 mote_soft;

// Inverts the projection, be it orthographic, perspective, reversed or infinite.
float mote_distance(float depth) {
    float z = depth * mote_soft.z + mote_soft.w;
    float divisor = mote_projection[2][2] - z * mote_projection[2][3];
    float dividend = mote_projection[3][2] - z * mote_projection[3][3];
    return abs(divisor) > 1e-30 ? dividend / divisor : 1e30;
}

float mote_softness() {
    if (mote_soft.x == 0.0) {
        return 1.0;
    }
    ivec2 texel = min(ivec2(gl_FragCoord.xy * mote_soft.y), textureSize(mote_depth, 0) - 1);
    float gap = mote_distance(texelFetch(mote_depth, texel, 0).x) - mote_distance(gl_FragCoord.z);
    return clamp(gap * mote_soft.x, 0.0, 1.0);
}
#endif

vec4 mote_fragment(mote_particle p);
#if MOTE_NORMAL
vec3 mote_normal; // the hook may change it
bool mote_is_back_face = false; // of a mesh
vec3 mote_find_normal();
vec4 mote_apply_scene(vec4 color);
#endif

void main() {
    mote_particle p = mote_blank_particle();
    p.uv = mote_v_uv.xy;
    p.color = mote_v_color;
#if MOTE_FRAGMENT_HOOK
    p.position = mote_v_position_along.xyz;
    p.along = mote_v_position_along.w;
    p.center = mote_v_center_across.xyz;
    p.across = mote_v_center_across.w;
    p.velocity = mote_v_velocity_age.xyz;
    p.age = mote_v_velocity_age.w;
    p.user = mote_v_user;
    p.custom = mote_v_custom;
    p.size = mote_v_size;
    p.frame = MOTE_WHOLE(mote_v_frame_random.x, 1.0);
    p.random = MOTE_WHOLE(mote_v_frame_random.y, 65535.0);
#endif
#if MOTE_NORMAL
    mote_normal = mote_find_normal();
#endif
    vec4 color = mote_fragment(p);
#if MOTE_FRAGMENT_HOOK
    color.a = clamp(color.a, 0.0, 1.0);
#endif
#if MOTE_LOOK_DISSOLVE || MOTE_LOOK_RIM || MOTE_LOOK_DISTORTION
    color = mote_finish_look(p, color);
#endif
#if MOTE_SCENE
    color = mote_apply_scene(color);
#endif
#if MOTE_SOFT && MOTE_PREMULTIPLY_COLOR
    color *= mote_softness();
#elif MOTE_SOFT
    color.a *= mote_softness();
#endif
#if MOTE_PREMULTIPLY_OUTPUT
    color = vec4(color.rgb, mote_v_uv.z) * color.a;
#endif
#if MOTE_ONE_SIDED
    if (mote_is_back_face) {
        discard;
    }
#endif
    mote_output = color;
}
