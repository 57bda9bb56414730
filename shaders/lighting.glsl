// The built-in scene function. Light 0 is the ambient light, 1 the sun, and the rest point lights.

uniform vec3 light_colors[MOTE_MAX_POINT_LIGHTS + 2];
uniform float light_intensities[MOTE_MAX_POINT_LIGHTS + 2];
uniform vec4 point_lights[MOTE_MAX_POINT_LIGHTS]; // position and range
uniform int point_light_count;
uniform vec3 to_sun;
uniform float wrap;
uniform vec3 fog_color;
uniform vec2 fog; // density and start

vec3 diffuse(int light, vec3 normal, vec3 to_light) {
    float facing = max((dot(normal, to_light) + wrap) / (1.0 + wrap), 0.0);
    return light_colors[light] * (light_intensities[light] * facing);
}

vec4 mote_scene(mote_surface s) {
    float clear = exp(-fog.x * max(s.distance - fog.y, 0.0));
    if (s.multiplies) {
        return vec4(s.color.rgb, s.color.a * clear);
    }
    vec3 light = light_colors[0] * light_intensities[0] + diffuse(1, s.normal, to_sun);
    for (int i = 0; i < point_light_count; i++) {
        vec3 offset = point_lights[i].xyz - s.position;
        float reach = max(1.0 - length(offset) / point_lights[i].w, 0.0);
        light += diffuse(i + 2, s.normal, mote_unit_or(offset, s.normal)) * (reach * reach);
    }
    vec3 lit = s.color.rgb * mix(light, vec3(1.0), s.emissive);
    return vec4(mix(fog_color * (1.0 - s.additive), lit, clear), s.color.a);
}
