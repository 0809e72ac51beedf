// Polished metal in a studio, in linear light.
centroid in vec3 v_position; // `centroid` keeps multisampled edges from reading past a triangle
centroid in vec3 v_normal;
uniform vec3 u_camera;
uniform vec3 u_tint;
out vec4 color;

// A glow around one direction; the higher `focus`, the smaller.
float glow(vec3 direction, vec3 towards, float focus) {
    return exp(focus * (dot(direction, normalize(towards)) - 1.0));
}

// The light that comes from each direction: a warm sky, two coloured lamps and strip lights.
vec3 studio(vec3 direction) {
    float height = direction.y + 0.2 * direction.x;
    float strips = smoothstep(0.3, 0.6, sin(11.0 * direction.x + 1.0));
    vec3 light = vec3(1.6, 1.2, 0.9) * smoothstep(-0.03, 0.03, height) * exp(-5.0 * abs(height));
    light += vec3(14.0) * strips * glow(direction, vec3(-0.5, 0.8, 0.5), 9.0);
    light += vec3(0.1, 2.0, 9.0) * glow(direction, vec3(1.0, 0.3, -0.3), 7.0);
    light += vec3(1.2, 0.05, 0.35) * glow(direction, vec3(-0.5, -1.0, -0.1), 5.0);
    return light + vec3(0.004, 0.006, 0.015);
}

void main() {
    vec3 normal = normalize(v_normal);
    vec3 view = normalize(v_position - u_camera);
    float grazing = pow(clamp(1.0 + dot(normal, view), 0.0, 1.0), 5.0);
    color = vec4(mix(u_tint, vec3(1.0), grazing) * studio(reflect(view, normal)), 1.0);
}
