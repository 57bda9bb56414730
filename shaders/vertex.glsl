// The vertex stage: one of planes.glsl and sprites.glsl fills in the particle, the hook changes it,
// and this passes it to the fragment stage.

uniform mat4 mote_view_projection;
uniform float mote_v_sign; // -1 flips images, for a y-down camera

// MOTE_WORD(n) is the 32-bit word that stream n holds for this quad or vertex. A stream that the
// batch lacks is the constant 0, so the compiler drops the work that depends on it.
#define MOTE_HAS(n) ((MOTE_STREAMS >> n & 1u) != 0u)
#if MOTE_FETCH || MOTE_OVERFLOW
uniform int mote_starts[MOTE_MAX_STREAMS]; // the first texel of each stream
#endif
#if MOTE_FETCH
// Instances of many quads cost far less than instances of one.
uniform highp usamplerBuffer mote_buffer;
uniform ivec2 mote_quads; // in each instance, and in all
#define MOTE_ITEM (gl_InstanceID * mote_quads.x + (gl_VertexID >> 2))
#define MOTE_READ(n) texelFetch(mote_buffer, mote_starts[n] + mote_item() * MOTE_STRIDE(n)).x
int mote_item() {
    return min(MOTE_ITEM, mote_quads.y - 1);
}
#elif MOTE_OVERFLOW
// The streams that there were no attributes for. Texels count along rows, then through layers.
uniform highp usampler2DArray mote_overflow;
#define MOTE_OVERFLOWS(n) ((MOTE_OVERFLOW_STREAMS >> n & 1u) != 0u)
#define MOTE_READ(n) (MOTE_OVERFLOWS(n) ? mote_overflow_word(mote_starts[n]) : MOTE_ATTRIBUTE(n))
uint mote_overflow_word(int start) {
    ivec3 size = textureSize(mote_overflow, 0);
    int texel = start + (MOTE_RIBBON == 1 ? gl_VertexID : gl_InstanceID);
    int row = texel / size.x;
    return texelFetch(mote_overflow, ivec3(texel % size.x, row % size.y, row / size.y), 0).x;
}
#else
#define MOTE_READ(n) MOTE_ATTRIBUTE(n)
#endif
#define MOTE_WORD(n) (MOTE_HAS(n) ? MOTE_READ(n) : 0u)
#define MOTE_FLOAT(n) uintBitsToFloat(MOTE_WORD(n))

#if MOTE_FRAMES
uniform highp sampler2D mote_frames;
vec4 mote_frame_rect(int frame) {
    return texelFetch(mote_frames, ivec2(frame % MOTE_FRAMES_IN_ROW, frame / MOTE_FRAMES_IN_ROW), 0);
}
#endif

vec4 mote_bytes(uint word) {
    return vec4(ivec4((uvec4(word) >> uvec4(0, 8, 16, 24)) & 255u)) * (1.0 / 255.0);
}

#if MOTE_SNAP
uniform vec2 mote_pixels; // the viewport's size, in cells of the grid that quads snap to
vec2 mote_snap_shift;     // in normalised device coordinates

// Puts the quad's edges between cells: its centre goes mid-cell along an odd side. A quad that is
// turned counts as turned to the nearest right angle, so that a spinning square does not wobble.
void mote_find_snap(vec3 center, vec3 width, vec3 height) {
    vec4 clip = mote_view_projection * vec4(center, 1.0);
    vec2 to_cells = 0.5 * mote_pixels / max(clip.w, 1e-20);
    vec2 a = (mote_view_projection * vec4(width, 0.0)).xy * to_cells;
    vec2 b = (mote_view_projection * vec4(height, 0.0)).xy * to_cells;
    vec2 sides = max(floor(vec2(length(a), length(b)) + 0.5), 1.0);
    vec2 corner = (clip.xy + clip.w) * to_cells - 0.5 * (abs(a.x) >= abs(a.y) ? sides : sides.yx);
    // Whole and half places are common, so the point at which it rounds up is kept clear of both.
    vec2 shift = floor(corner + (0.5 + 1.0 / 64.0)) - corner;
    mote_snap_shift = clip.w > 1e-6 ? 2.0 * shift / mote_pixels : vec2(0.0);
}
#endif

// Places this vertex at its corner of a quad whose centre and size are set. A `flip` of -1 mirrors
// the image along that axis.
void mote_place_corner(inout mote_particle p, vec3 x_axis, vec3 y_axis, vec2 flip) {
    p.uv = vec2(gl_VertexID & 1, gl_VertexID >> 1 & 1);
    p.along = p.uv.x;
    p.across = p.uv.y * 2.0 - 1.0;
    vec2 corner = (p.uv - 0.5) * p.size * flip;
    p.position = p.center + (x_axis * corner.x - y_axis * corner.y);
#if MOTE_SNAP
    mote_find_snap(p.center, x_axis * p.size.x, y_axis * p.size.y);
#endif
}

// `v` is 0 on the left of the direction of travel and 1 on the right.
void mote_place_across(inout mote_particle p, float u, float v, float flip) {
    p.across = (v * 2.0 - 1.0) * flip;
    p.uv = vec2(u, p.across * 0.5 + 0.5);
    p.center = p.position;
}

// Also writes the frame's rectangles, and returns whether the particle covers what is behind it.
float mote_load(inout mote_particle p);
void mote_vertex(inout mote_particle p);
#if MOTE_FORM
vec3 mote_flatten(mote_particle p);
#else
#define mote_flatten(p) p.position
#endif
float mote_intensity = 1.0; // mote_load() may change it

void main() {
    mote_particle p = mote_blank_particle();
    float cover = mote_load(p);
#if MOTE_LINEAR
    vec3 c = p.color.rgb;
    p.color.rgb = mix(c / 12.92, pow((c + 0.055) / 1.055, vec3(2.4)), step(0.04045, c));
#endif
    p.color.rgb *= mote_intensity;
#if MOTE_PREMULTIPLY_COLOR
    p.color.rgb *= p.color.a;
#endif
    vec2 frame_random = vec2(p.frame, p.random);
#if MOTE_VERTEX_HOOK
    // A hook must not make the empty quads of a batch visible.
    bool gap = MOTE_RIBBON == 0 && p.size == vec2(0.0);
#else
    bool gap = false;
#endif
#if MOTE_FETCH
    gap = gap || MOTE_ITEM >= mote_quads.y;
#endif
    mote_vertex(p);

    gl_Position = gap ? vec4(0.0, 0.0, 0.0, 1.0) : mote_view_projection * vec4(mote_flatten(p), 1.0);
#if MOTE_SNAP
    gl_Position.xy += mote_snap_shift * gl_Position.w;
#endif
    mote_v_uv = vec3(p.uv, cover);
    mote_v_color = p.color;
#if MOTE_NORMAL
    mote_v_from_eye = p.position - mote_eye.xyz * mote_eye.w;
    mote_v_disc = vec2(p.along * 2.0 - 1.0, -p.across);
#endif
#if MOTE_FRAGMENT_HOOK
    mote_v_position_along = vec4(p.position, p.along);
    mote_v_center_across = vec4(p.center, p.across);
    mote_v_velocity_age = vec4(p.velocity, p.age);
    mote_v_user = p.user;
    mote_v_custom = p.custom;
    mote_v_size = p.size;
    mote_v_frame_random = frame_random;
#elif MOTE_LOOK
    mote_v_life = vec2(p.age, frame_random.y);
#endif
#if MOTE_LOOK_DISTORTION
    mote_v_clip = gl_Position.xyw;
#endif
}
