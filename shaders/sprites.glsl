// Unpacks a sprite batch's arrays: stream n is the nth float of a sprite or of a trail vertex, and
// stream MOTE_COLOR is the colour.

#define MOTE_STRIDE(n) (n == MOTE_COLOR ? 1 : MOTE_SPRITE_FLOATS)

uniform mat4 mote_model;
uniform vec2 mote_sheet; // the last frame's number, and the first one's height over its width

float mote_load(inout mote_particle p) {
    p.center = (mote_model * vec4(MOTE_FLOAT(0), MOTE_FLOAT(1), 0.0, 1.0)).xyz;
    p.color = MOTE_HAS(MOTE_COLOR) ? mote_bytes(MOTE_WORD(MOTE_COLOR)) : vec4(1.0);
#if MOTE_RIBBON
    p.position = p.center;
    p.along = MOTE_FLOAT(2);
    mote_place_across(p, p.along, MOTE_FLOAT(3), mote_v_sign);
#else
    p.color = vec4(p.color.bgr, clamp(MOTE_FLOAT(5), 0.0, 1.0));
    float frame = MOTE_FLOAT(6);
    p.frame = frame > 0.0 ? min(floor(frame), mote_sheet.x) : 0.0;
#endif
    float aspect = mote_sheet.y;
#if MOTE_FRAMES
    mote_v_rect = mote_frame_rect(int(p.frame));
    aspect = mote_v_rect.w / mote_v_rect.z;
#endif
#if !MOTE_RIBBON
    float angle = MOTE_FLOAT(2);
    vec2 turn = vec2(cos(angle), sin(angle));
    mat2x3 plane = mat2x3(mote_model[0].xyz, mote_model[1].xyz);
    p.size = vec2(MOTE_FLOAT(3), MOTE_FLOAT(4) * aspect);
    mote_place_corner(p, plane * turn, plane * vec2(-turn.y, turn.x), vec2(1.0, mote_v_sign));
#endif
    return 1.0;
}
