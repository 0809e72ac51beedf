// Works out the colours for prelit.vert.
#include "fx/lighting.glsl"

in vec3 a_position;
in vec3 a_normal;
in vec4 a_color;
in vec4 a_data;
uniform float u_glow_gain;
uniform bool u_indoors;
out vec4 v_light;

void main() {
    vec3 glow =
        a_color.rgb * mix(vec3(1.0), vec3(0.4, 0.2, 0.07), a_data.w); // walls only catch lamplight
    vec3 albedo = u_indoors ? vec3(0.0) : a_color.rgb * (0.3 + 0.5 * a_color.a);
    vec3 light = albedo * lighting_ambient(a_position, a_normal) +
                 glow * a_data.z * u_glow_gain * u_exposure;
    float open = texture(u_baked_light,
                         ((a_position + a_normal * u_baked_cell - u_baked_min) * u_baked_scale).xzy)
                     .a;
    v_light = vec4(light, albedo.g * open);
    gl_Position = vec4(a_position, 1.0);
}
