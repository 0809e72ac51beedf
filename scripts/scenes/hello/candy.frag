// Glossy stripes. Change a number and save.
in vec3 v_position;
in vec3 v_normal;
in vec2 v_uv;
uniform vec3 u_camera;
uniform float u_time;
uniform vec3 u_color;
out vec4 color;

void main() {
    float wave = sin(6.2832 * (7.0 * v_uv.x + 2.0 * v_uv.y) - u_time);
    vec3 paint = mix(u_color, vec3(0.9, 0.85, 0.78), clamp(wave / fwidth(wave) + 0.5, 0.0, 1.0));

    vec3 normal = normalize(v_normal), view = normalize(v_position - u_camera);
    vec3 lamp = normalize(vec3(-0.5, 0.8, 0.4));
    float lit = 0.5 + 0.5 * dot(normal, lamp);
    float shine = smoothstep(0.955, 0.98, dot(reflect(view, normal), lamp));
    float rim = 1.0 - abs(dot(normal, view));
    vec3 light = paint * (vec3(0.02, 0.03, 0.06) + 0.9 * lit * lit * lit) + 0.5 * shine +
                 vec3(0.1, 0.16, 0.3) * rim * rim * rim;
    color = vec4(pow(max(light, 0.0), vec3(1.0 / 2.2)), 1.0); // the screen adds no gamma of its own
}
