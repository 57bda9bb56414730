// A material's looks: moving UVs, mask, ramp, dissolve, rim and distortion. It follows
// fragment.glsl and surface.glsl in the programs that have any. src/gl/look.h lays out the numbers.

uniform vec4 mote_look[12];
#define MOTE_PREMULTIPLIED (mote_look[8].x > 0.0)

// `map` is a mote_map.
vec2 mote_move_uv(int map, vec2 uv) {
#if MOTE_FRAGMENT_HOOK
    vec2 life = vec2(mote_v_velocity_age.w, mote_v_frame_random.y);
#else
    vec2 life = mote_v_life;
#endif
    // The random number has 16 bits, which a multiplication scrambles into a second one.
    uvec2 bits = uint(life.y * 65535.0 + 0.5) * uvec2(1u, 40503u) & 65535u;
    vec4 place = mote_look[2 * map];
    vec4 change = mote_look[2 * map + 1];
    return uv * place.xy - (place.zw + change.xy * life.x + change.zw * vec2(bits) / 65535.0);
}

// For the dot and for frames, which no sampler can repeat.
vec2 mote_repeat(vec2 uv) {
    return mix(uv, fract(uv), mote_look[8].zw);
}

// Straight alpha, whatever the blend. What a premultiplied colour has beyond its alpha is added
// light, and `cover` is the part that is not.
vec4 mote_straighten(vec4 color, out float cover) {
    float weight = max(max(color.a, 1e-6), min(max(color.r, max(color.g, color.b)), 1.0));
    cover = color.a / weight;
    return MOTE_PREMULTIPLIED ? vec4(color.rgb / weight, weight) : color;
}

vec4 mote_unstraighten(vec4 color, float cover) {
    return MOTE_PREMULTIPLIED ? vec4(color.rgb, cover) * color.a : color;
}

#if MOTE_LOOK_RAMP || MOTE_LOOK_DISSOLVE || MOTE_LOOK_RIM
uniform sampler2D mote_look_rows;

// `row` is a mote_look_row.
vec4 mote_look_up(int row, float t) {
    vec2 size = vec2(textureSize(mote_look_rows, 0));
    return textureLod(mote_look_rows, (vec2(t * (size.x - 1.0), row) + 0.5) / size, 0.0);
}
#endif

#if MOTE_LOOK_MASK
uniform sampler2D mote_mask;
#endif

#if MOTE_LOOK_MASK || MOTE_LOOK_RAMP
vec4 mote_mask_and_ramp(vec4 texel, vec2 uv) {
    float cover;
    texel = mote_straighten(texel, cover);
#if MOTE_LOOK_MASK
    vec4 mask = texture(mote_mask, mote_move_uv(1, uv));
    texel.a *= mask.r * mask.a;
#endif
#if MOTE_LOOK_RAMP
    float brightness = max(texel.r, max(texel.g, texel.b));
#if MOTE_LINEAR
    // As it was painted, so that the ramp's stops fall in the same places.
    brightness = brightness > 0.0031308 ? 1.055 * pow(brightness, 1.0 / 2.4) - 0.055
                                        : 12.92 * brightness;
#endif
    vec4 ramp = mote_look_up(0, brightness * texel.a * mix(1.0, mote_v_color.a, mote_look[8].y));
    texel = vec4(ramp.rgb, texel.a * ramp.a);
#endif
    return mote_unstraighten(texel, cover);
}
#endif

#if MOTE_LOOK_DISSOLVE
uniform sampler2D mote_dissolve;

// Returns how much is left. `glow` is the edge's colour, with its weight for an alpha.
float mote_cut(mote_particle p, out vec4 glow) {
    vec4 settings = mote_look[9];
    vec4 pattern = texture(mote_dissolve, mote_move_uv(2, p.uv));
    float value = pattern.r * pattern.a;
    float amount = mote_look_up(3, mix(p.age, 1.0 - p.color.a, settings.w)).a;
    float fade = max(max(settings.x, fwidth(value)), 1e-4);
    // The cut starts far enough below 0 that neither its fade nor its edge shows.
    float above = value - mix(-max(fade, settings.y), 1.0, amount);
    float inward = settings.y > 0.0 ? above / settings.y : 1.0;
    glow = mote_look_up(1, inward);
    glow = vec4(glow.rgb * settings.z, glow.a * (1.0 - smoothstep(0.5, 1.0, inward)));
    return clamp(above / fade, 0.0, 1.0);
}
#endif

#if MOTE_LOOK_DISTORTION
uniform sampler2D mote_color_texture;
#if MOTE_LOOK_DISTORTION_MAP
uniform sampler2D mote_distortion_map;
#endif

// The scene behind this fragment, shifted by `weight` times the strength.
vec3 mote_refract(vec2 uv, float weight) {
    vec2 here = mote_v_clip.xy / mote_v_clip.z;
    vec2 pixel = vec2(dFdx(here.x), dFdy(here.y));
    // From world units along the camera's axes to pixels.
    mat2 to_pixels = mat2((mote_projection * (mote_view * vec4(mote_right, 0.0))).xy / pixel,
                          (mote_projection * (mote_view * vec4(mote_up, 0.0))).xy / pixel);
#if MOTE_LOOK_DISTORTION_MAP
    vec2 slope = (texture(mote_distortion_map, mote_move_uv(3, uv)).xy * 255.0 - 128.0) / 127.0;
    vec2 right = vec2(dFdx(uv.x), dFdy(uv.x));
    vec2 down = vec2(dFdx(uv.y), dFdy(uv.y));
    vec2 shift = length(to_pixels[1]) * (right * (slope.x / max(length(right), 1e-12)) -
                                         down * (slope.y / max(length(down), 1e-12)));
#else
    vec2 shift = to_pixels * vec2(dot(mote_normal, mote_right), dot(mote_normal, mote_up));
#endif
    // It stays inside the viewport, which may be one half of a split screen.
    vec2 last = 1.0 - 0.5 * abs(pixel);
    vec2 there = here - shift * pixel * (mote_look[11].x * weight / mote_v_clip.z);
    vec2 texel = (gl_FragCoord.xy + (clamp(there, -last, last) - here) / pixel) * mote_look[11].y;
    return textureLod(mote_color_texture, texel / vec2(textureSize(mote_color_texture, 0)), 0.0).rgb;
}
#endif

#if MOTE_LOOK_DISSOLVE || MOTE_LOOK_RIM || MOTE_LOOK_DISTORTION
vec4 mote_finish_look(mote_particle p, vec4 color) {
#if MOTE_LOOK_DISSOLVE
#if !MOTE_FRAGMENT_HOOK
    p.age = mote_v_life.x;
#endif
    vec4 glow;
    float left = mote_cut(p, glow);
    float unfade = 1.0 / mix(1.0, max(p.color.a, 1e-4), mote_look[9].w);
    color *= vec4(vec3(MOTE_PREMULTIPLIED ? unfade : 1.0), unfade);
#endif
    float cover;
    color = mote_straighten(color, cover);
#if MOTE_LOOK_DISSOLVE
    color.a = min(color.a, 1.0) * left;
#endif
#if MOTE_LOOK_RIM
    float facing = abs(dot(mote_unit_or(mote_normal, mote_back), mote_to_eye()));
    float rim = pow(max(1.0 - facing, 1e-6), mote_look[10].y);
    color.a *= 1.0 - mix(mote_look[10].z, mote_look[10].w, rim);
#endif
#if MOTE_LOOK_DISTORTION
    // Alpha scales the shift. Blending by it too would show the scene twice.
    color = vec4(mote_refract(p.uv, color.a) * mix(vec3(1.0), color.rgb, color.a),
                 min(4.0 * color.a, 1.0));
#endif
#if MOTE_LOOK_RIM
    vec4 light = mote_look_up(2, rim);
    light.rgb *= light.a * rim * mote_look[10].x;
    color.rgb += light.rgb;
    mote_emission = dot(light.rgb, vec3(1.0)) / max(dot(color.rgb, vec3(1.0)), 1e-6);
#endif
#if MOTE_LOOK_DISSOLVE
    color.rgb = mix(color.rgb, glow.rgb, glow.a);
    mote_emission = mix(mote_emission, 1.0, glow.a);
    if (left == 0.0) {
        discard; // so that an opaque particle has holes too
    }
#endif
    return mote_unstraighten(color, cover);
}
#endif
