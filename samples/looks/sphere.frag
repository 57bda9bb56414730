// A glossy ball on a flat quad. The light stays put in the world as the camera moves.

uniform vec3 light; // the direction to it; unset, it is over the viewer's left shoulder

vec4 mote_fragment(mote_particle p) {
    vec3 offset = (p.position - p.center) / (0.5 * p.size.x);
    float radius = length(offset);
    float height = sqrt(max(1.0 - radius * radius, 0.0));
    vec3 normal = offset + mote_back * height;
    vec3 to_light = normalize(light == vec3(0.0) ? mote_up + mote_back - mote_right : light);

    float diffuse = max(dot(normal, to_light), 0.0);
    float highlight = pow(max(dot(normal, normalize(to_light + mote_back)), 0.0), 70.0);
    float rim = pow(1.0 - height, 3.0);
    vec3 color = p.color.rgb * (0.2 + 0.85 * diffuse) + 0.9 * highlight + vec3(0.2, 0.3, 0.45) * rim;

    float cover = 1.0 - smoothstep(1.0 - 1.5 * max(fwidth(radius), 1e-5), 1.0, radius);
    return vec4(color, cover * p.color.a);
}
