// Warm ridges on a dark glaze.
#include "fx/lighting.glsl"
#include "growth.glsl"

uniform vec3 u_camera;
centroid in vec3 v_point, v_normal, v_position;
flat in mat3 v_turn;
out vec4 color;

// How steeply the coral rises along a direction, times that direction.
vec3 slope(vec3 along) {
    vec3 offset = along * 0.5 / float(u_cells);
    return along * RELIEF * (growth(v_point + offset) - growth(v_point - offset));
}

void main() {
    vec3 normal = normalize(v_normal);
    vec3 side =
        normalize(cross(normal, abs(normal.y) < 0.9 ? vec3(0.0, 1.0, 0.0) : vec3(1.0, 0.0, 0.0)));
    normal = normalize(v_turn * (normal - slope(side) - slope(cross(normal, side))));

    float grown = growth(v_point);
    vec3 albedo =
        mix(vec3(0.002, 0.035, 0.055), vec3(0.65, 0.045, 0.025), smoothstep(0.25, 0.55, grown));
    albedo = mix(albedo, vec3(0.95, 0.45, 0.2), smoothstep(0.6, 1.1, grown));
    Surface surface = lighting_surface(v_position, normal, albedo);
    surface.roughness = mix(0.2, 0.45, smoothstep(0.25, 0.55, grown));
    color = vec4(lighting_shade(surface, u_camera), 1.0);
}
