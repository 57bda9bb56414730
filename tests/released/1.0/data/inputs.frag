// Each input of a fragment hook shows in the picture.
uniform float gain;
uniform vec2 centre;
uniform vec3 base;
uniform vec4 rim;
uniform sampler2D grain;

vec4 mote_fragment(mote_particle p) {
    float edge = length(p.uv - centre) * 2.0;
    if (edge > 1.1) {
        discard;
    }
    vec3 top = vec3(p.age, p.random, p.user.x) * p.color.rgb;
    vec3 middle = vec3(p.size.x / 40.0, p.frame / 2.0, length(p.velocity) / 90.0);
    vec3 bottom = vec3(mote_noise(p.position * 0.1), 0.5 + (p.position.x - p.center.x) / 30.0, p.custom.x);
    vec3 color = mix(mix(top, middle, smoothstep(-0.5, -0.2, p.across)), bottom, smoothstep(0.2, 0.5, p.across));
#if MOTE_RIBBON
    color = vec3(p.along, abs(p.across), mote_cycle(0.4)) * base;
#endif
    color = mix(color, texture(grain, p.uv).rgb * mote_image(p.uv).rgb, 0.25) * gain;
    return vec4(mix(color, rim.rgb, smoothstep(0.7, 1.0, edge)), 1.0 - smoothstep(0.9, 1.1, edge));
}
