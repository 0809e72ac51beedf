// The ground as a reflection probe sees it: lit, with the sheen of the sky.
#include "fx/lighting.glsl"

in vec3 v_position;
in vec3 v_normal;
uniform vec3 u_camera;
uniform vec3 u_albedo;
out vec4 color;

void main() {
    Surface surface = lighting_surface(v_position, normalize(v_normal), 0.7 * u_albedo);
    surface.roughness = 0.35;
    color = vec4(lighting_fog(lighting_shade(surface, u_camera), v_position, u_camera), 1.0);
}
