// Pushes a unit sphere in and out. rainbox fills in a_position, a_model, u_time and the camera.
in vec3 a_position;
in mat4 a_model;
uniform mat4 u_view_projection;
uniform float u_time;
uniform float u_wobble;
centroid out vec3 v_position;
centroid out vec3 v_normal;

vec3 surface(vec3 direction) {
    vec3 p = normalize(direction);
    vec3 swell = sin(3.0 * p + 1.5 * sin(2.0 * p.yzx + u_time) + 0.6 * u_time);
    float ring = sin(12.0 * dot(p, vec3(0.5, 0.8, 0.3)) + 10.0 * u_time);
    return p * (1.0 + 0.06 * (swell.x + swell.y + swell.z) + 0.05 * u_wobble * ring);
}

void main() {
    // The normal comes from two points close by.
    vec3 across = normalize(cross(a_position, vec3(0.13, 0.71, 0.69)));
    vec3 here = surface(a_position);
    vec3 first = surface(a_position + 0.01 * across) - here;
    vec3 second = surface(a_position + 0.01 * cross(a_position, across)) - here;

    v_normal = mat3(a_model) * normalize(cross(first, second));
    v_position = (a_model * vec4(here, 1.0)).xyz;
    gl_Position = u_view_projection * vec4(v_position, 1.0);
}
