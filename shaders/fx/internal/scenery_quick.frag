// Lays a wall's pattern over the light that the vertex stage worked out.
centroid in vec3 v_light;
#ifdef PATTERN
centroid in vec3 v_joint, v_haze;
in vec2 v_uv;
uniform sampler2D u_pattern;
#endif
out vec4 color;

void main() {
#ifdef PATTERN
    vec4 pattern = texture(u_pattern, v_uv, -0.7);
    float tone = max(2.0 * pattern.z, 0.1) * (1.4 - 0.8 * pattern.y); // lit from above
    color = vec4(mix(v_light * tone, v_joint, pattern.w) + v_haze, 1.0);
#else
    color = vec4(v_light, 1.0);
#endif
}
