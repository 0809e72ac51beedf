// Polished metal in a studio, in linear light.
in vec3 v_position;
in vec3 v_normal;
uniform vec3 u_camera;
uniform vec3 u_tint;
out vec4 color;

// A round, soft-edged lamp; `size` is 1 - cos(its angular radius).
float lamp(vec3 direction, vec3 towards, float size) {
    return smoothstep(1.0 - size, 1.0 - 0.6 * size, dot(direction, normalize(towards)));
}

vec3 studio(vec3 direction) {
    float sky = smoothstep(-0.15, 0.05, direction.y);
    vec3 ground = vec3(0.02, 0.03, 0.06) + vec3(0.25, 0.08, 0.2) * direction.y * direction.y;
    vec3 light = mix(ground, mix(vec3(0.7, 0.55, 0.5), vec3(0.03, 0.08, 0.2), sqrt(abs(direction.y))), sky);
    light += vec3(6.0, 5.6, 5.0) * lamp(direction, vec3(-0.7, 0.8, 0.5), 0.08);
    light += vec3(0.3, 1.6, 3.5) * lamp(direction, vec3(1.0, 0.0, -0.5), 0.2);
    return light;
}

void main() {
    vec3 normal = normalize(v_normal);
    vec3 view = normalize(v_position - u_camera);
    float grazing = pow(clamp(1.0 + dot(normal, view), 0.0, 1.0), 5.0);
    color = vec4(mix(u_tint, vec3(1.0), grazing) * studio(reflect(view, normal)), 1.0);
}
