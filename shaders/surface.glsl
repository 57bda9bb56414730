// Finds a fragment's normal, and calls the scene function. It follows fragment.glsl in the programs
// that need either.

struct mote_surface {
    vec4 color;
    vec3 position;
    vec3 normal;
    vec3 to_eye;
    float distance;
    float depth;
    float additive;
    float emissive;
    bool multiplies;
};

uniform vec2 mote_shape; // the roundness, and 1 where the normal map is laid out like the sheet
// 1 or 0 for each of: adds light, multiplies the target, is premultiplied, and is unlit.
uniform vec4 mote_surface_kind;

vec3 mote_to_eye() {
    return mote_unit_or(mote_eye.w > 0.0 ? -mote_v_from_eye : mote_eye.xyz, mote_back);
}

// Derivatives may be of any size, so they are scaled before they are squared.
vec3 mote_direction(vec3 v) {
    return mote_unit_or(v / max(max(abs(v.x), abs(v.y)), max(abs(v.z), 1e-30)), vec3(0.0));
}

#if MOTE_NORMAL_MAP
uniform sampler2D mote_normal_map;

vec3 mote_mapped_normal(vec4 rect) {
    vec2 uv = mote_v_uv.xy;
#if MOTE_TILED || MOTE_RIBBON
    uv.x = fract(uv.x);
#endif
    vec2 texels = vec2(textureSize(mote_normal_map, 0));
    rect = mote_shape.y > 0.0 ? rect * texels.xyxy : vec4(0.0, 0.0, texels);
    vec2 texel = rect.xy + min(max(uv * rect.zw, 0.5), rect.zw - 0.5);
    return textureLod(mote_normal_map, texel / texels, 0.0).xyz * 2.0 - 1.0;
}
#endif

// x is toward the image's right, y toward its top and z out of it.
vec3 mote_tangent_normal() {
#if MOTE_NORMAL_MAP && MOTE_FRAMES
    vec4 sheet = vec2(textureSize(mote_texture, 0)).xyxy;
    vec3 normal = mote_mapped_normal(mote_v_rect / sheet);
#if MOTE_CROSS_FADE
    normal = mix(normal, mote_mapped_normal(mote_v_next_rect / sheet), mote_v_next_weight);
#endif
    return normal;
#elif MOTE_NORMAL_MAP
    return mote_mapped_normal(vec4(0.0, 0.0, 1.0, 1.0));
#elif MOTE_MESH
    return vec3(0.0, 0.0, 1.0);
#else
    vec2 disc = mote_v_disc * vec2(1 - MOTE_RIBBON, 1.0) * mote_shape.x;
    return vec3(disc, sqrt(max(1.0 - dot(disc, disc), 0.0)));
#endif
}

// The axes come from derivatives, so they follow any facing, mirroring or vertex hook.
vec3 mote_find_normal() {
    vec3 dx = dFdx(mote_v_from_eye);
    vec3 dy = dFdy(mote_v_from_eye);
    vec3 face = mote_direction(cross(dx, dy));
    mat2x3 gradient = mat2x3(cross(dy, face), cross(face, dx));
    vec3 right = mote_direction(gradient * vec2(dFdx(mote_v_disc.x), dFdy(mote_v_disc.x)));
    vec3 up = mote_direction(gradient * vec2(dFdx(mote_v_disc.y), dFdy(mote_v_disc.y)));
    vec3 to_eye = mote_to_eye();
    face = dot(face, to_eye) < 0.0 ? -face : face;
#if MOTE_MESH
    // gl_FrontFacing would depend on the host's state, and on each particle's mirroring.
    mote_is_back_face = dot(face, mote_v_normal) < 0.0;
    face = mote_unit_or(mote_is_back_face ? -mote_v_normal : mote_v_normal, face);
#endif
    return mote_unit_or(mat3(right, up, face) * mote_tangent_normal(), to_eye);
}

#if MOTE_SCENE
vec4 mote_scene(mote_surface s);

vec4 mote_apply_scene(vec4 color) {
    mote_surface s;
    s.color = color;
    s.position = mote_v_from_eye + mote_eye.xyz * mote_eye.w;
    s.to_eye = mote_to_eye();
    s.normal = mote_unit_or(mote_normal, s.to_eye);
    if (mote_eye.w > 0.0) {
        s.depth = abs(dot(mote_v_from_eye, mote_back));
        s.distance = length(mote_v_from_eye);
    } else {
        s.depth = s.distance = max(-(mote_view * vec4(s.position, 1.0)).z, 0.0);
    }
    s.additive = max(mote_surface_kind.x, 1.0 - mote_v_uv.z);
    s.multiplies = mote_surface_kind.y > 0.0;
    bool premultiplied = mote_surface_kind.z > 0.0;
    if (premultiplied) {
        // What a premultiplied colour has beyond its alpha is added light.
        float weight = max(max(color.a, 1e-6), min(max(color.r, max(color.g, color.b)), 1.0));
        s.color = vec4(color.rgb / weight, weight);
        s.additive = 1.0 - color.a / weight;
    }
    s.emissive = max(max(s.additive, mote_emission), mote_surface_kind.w);
    color = mote_scene(s);
    color.a = clamp(color.a, 0.0, 1.0);
    return premultiplied ? vec4(color.rgb, 1.0 - s.additive) * color.a : color;
}
#endif
