// Places particles that have a form: a mesh, a 3D rotation, a pivot or their emitter's axes. It
// follows planes.glsl. src/draw/unpack_meshes.c does the same for an export.

uniform vec3 mote_pivot;
uniform vec3 mote_form; // -1 in a y-down world or else 1; 1 for a 2D layer; and the shading

#if MOTE_ATTACHED
// From the layer's axes to the world's.
mat3 mote_emitter_axes() {
    uvec4 words = uvec4(uvec2(MOTE_WORD(MOTE_TURN_XY)), uvec2(MOTE_WORD(MOTE_TURN_ZW)));
    vec4 q = vec4(ivec4(words << uvec4(16, 0, 16, 0)) >> 16) / 32767.0;
    mat3 across = mat3(0.0, q.z, -q.y, -q.z, 0.0, q.x, q.y, -q.x, 0.0);
    mat3 axes = mat3(1.0) + 2.0 * (q.w * across + across * across);
    vec3 signs = 1.0 - 2.0 * vec3(uvec3(MOTE_WORD(MOTE_FLIP)) >> uvec3(0, 1, 3) & 1u);
    return mat3(axes[0] * signs.x, axes[1] * (signs.y * mote_form.x), axes[2] * signs.z);
}
#endif

mat3 mote_tilted_axes(vec3 sight, float pose) {
#if MOTE_ATTACHED
    mat3 space = mote_emitter_axes();
    mat3 axes = space * mote_axes(sight * space, mote_aim() * space, pose);
#else
    mat3 axes = mote_axes(sight, mote_aim(), pose);
    axes[0] *= mote_flip().x;
    axes[1] *= mote_flip().y;
#endif
    vec2 angles = mote_halves(MOTE_WORD(MOTE_TILT)) * (6.28318530718 / 65536.0);
    vec2 c = MOTE_HAS(MOTE_TILT) ? cos(angles) : vec2(1.0);
    vec2 s = MOTE_HAS(MOTE_TILT) ? sin(angles) : vec2(0.0);
    return axes * mat3(c.y, 0.0, -s.y, s.x * s.y, c.x, s.x * c.y, c.x * s.y, -s.x, c.x * c.y);
}

#if MOTE_MESH
layout(location = 0) in vec4 mote_mesh_position; // and u
layout(location = 1) in vec4 mote_mesh_normal;   // and v
layout(location = 2) in vec4 mote_mesh_color;

void mote_place_vertex(inout mote_particle p, mat3 axes, vec3 size, vec3 sight) {
    vec3 position = mote_mesh_position.xyz;
    vec3 normal = mote_mesh_normal.xyz;
    p.uv = vec2(mote_mesh_position.w, mote_mesh_normal.w);
    p.along = p.uv.x;
    p.across = p.uv.y * 2.0 - 1.0;
    if (MOTE_HAS(MOTE_RADII)) {
        vec2 radii = mote_short_floats(MOTE_WORD(MOTE_RADII));
        float radius = mix(radii.x, radii.y, p.uv.y);
        position *= vec3(radius, MOTE_RING == 1 ? radius : 1.0, radius);
        normal.y += MOTE_RING == 1 ? 0.0 : 0.5 * (radii.y - radii.x) * length(normal.xz);
    }
    p.position = p.center + axes * ((position - mote_pivot) * size);
    vec3 shape = max(size / max(max(size.x, size.y), max(size.z, 1e-30)), 1e-4);
    normal = normalize(axes * (normal / shape));
#if MOTE_NORMAL
    mote_v_normal = normal;
#endif
    vec3 light = 0.8 * mote_v_sign * mote_up + 0.6 * mote_back;
    float lit = 0.5 + 0.5 * dot(MOTE_ONE_SIDED == 0 && dot(normal, sight) < 0.0 ? -normal : normal, light);
    p.color *= mote_mesh_color;
    p.color.rgb *= mix(1.0, 0.15 + 0.85 * lit * lit, mote_form.z);
}
#endif

void mote_place(inout mote_particle p, float pose) {
    vec3 sight = mote_toward_eye(p.center);
    mat3 axes = mote_tilted_axes(sight, pose);
    p.size = mote_short_floats(MOTE_WORD(MOTE_SIZE));
    vec3 size = vec3(p.size, p.size.x * (1.0 + MOTE_FLOAT(MOTE_DEPTH)));
#if MOTE_MESH
    mote_place_vertex(p, axes, size, sight);
#else
    vec3 center = p.center;
    p.center -= axes * (mote_pivot * size);
    mote_place_corner(p, axes[0], axes[1], vec2(1.0));
    p.center = center;
#endif
}

// A 2D layer is shaded as a solid, and drawn flat so that no camera clips it.
vec3 mote_flatten(mote_particle p) {
    return p.position - mote_back * (mote_form.y * dot(p.position - p.center, mote_back));
}
