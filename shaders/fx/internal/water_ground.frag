// Asphalt with hollows, for `water:ground`. Vertex colours multiply its colour, and their alpha is
// its porosity.
#include "fx/water.glsl"

uniform sampler2D u_noise;
uniform vec3 u_albedo;
uniform float u_hollows; // metres
uniform float u_hollow_size;
uniform vec3 u_camera;

in vec3 v_position;
in vec3 v_normal;
in vec4 v_color;
out vec4 color;

void main() {
    float exposure = water_exposure(v_position);
    vec3 rings = water_rings(v_position, u_camera, exposure);

    vec4 broad = texture(u_noise, v_position.xz / (4.0 * u_hollow_size), -1.0) - 0.5;
    const mat2 TURN = mat2(0.8, 0.6, -0.6, 0.8); // so that the two lattices never line up
    vec4 grain = texture(u_noise, TURN * water_bed(v_position, u_camera, rings) * 2.3, -1.0) - 0.5;

    WetGround ground = wet_ground(v_position, normalize(v_normal), u_albedo * v_color.rgb);
    ground.albedo *= 1.0 + 0.5 * broad.g + 0.9 * grain.a + 0.4 * grain.b;
    ground.porosity = v_color.a;
    ground.height += u_hollows * (2.0 * broad.r + 0.3 * broad.b + 0.12 * broad.a);
    ground.height += 0.004 * (grain.a + grain.b + 0.5 * grain.r);
    ground.normal = normalize(ground.normal + 0.22 * vec3(grain.a, 0.0, grain.b));

    vec3 light = water_diffuse_light(v_position, ground.normal, 1.0);
    color = vec4(water_ground(ground, u_camera, light, exposure, rings), 1.0);
}
