// Polished metal in a studio, in linear light.
centroid in vec3 v_position; // `centroid` keeps multisampled edges from reading past a triangle
centroid in vec3 v_normal;
uniform vec3 u_camera;
uniform vec3 u_tint;
out vec4 color;

// A round lamp that fades towards its rim; `size` is 1 - cos(its angular radius).
float lamp(vec3 direction, vec3 towards, float size) {
    float inside = (dot(direction, normalize(towards)) - 1.0) / size + 1.0;
    return smoothstep(0.0, 0.1, inside) * (0.15 + inside * inside);
}

vec3 studio(vec3 direction) {
    vec3 light = mix(vec3(0.008, 0.012, 0.03), vec3(0.03, 0.05, 0.12), 0.5 + 0.5 * direction.y);
    light += vec3(4.0, 3.7, 3.3) * lamp(direction, vec3(-0.7, 0.8, 0.5), 0.22);
    light += vec3(0.1, 1.2, 3.6) * lamp(direction, vec3(1.0, 0.2, -0.2), 0.35);
    light += vec3(1.3, 0.1, 0.5) * lamp(direction, vec3(-0.4, -1.0, 0.0), 0.3);
    float horizon = 14.0 * (direction.y + 0.25 * direction.x);
    return light + vec3(0.5, 0.3, 0.2) * exp(-horizon * horizon);
}

void main() {
    vec3 normal = normalize(v_normal);
    vec3 view = normalize(v_position - u_camera);
    float grazing = pow(clamp(1.0 + dot(normal, view), 0.0, 1.0), 5.0);
    color = vec4(mix(u_tint, vec3(1.0), grazing) * studio(reflect(view, normal)), 1.0);
}
