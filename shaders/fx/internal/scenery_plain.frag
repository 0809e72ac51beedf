// Walls and the rest with no pattern, lit at their vertices.
#include "scenery.glsl"

void main() {
    vec3 glow =
        v_color.rgb * mix(vec3(1.0), vec3(0.4, 0.2, 0.07), v_data.w); // walls only catch light
    vec3 albedo = v_color.rgb * (0.3 + 0.5 * v_color.a);              // on average, with its dirt
    color = fogged(albedo * v_ambient + glow * v_data.z * glow_scale());
}
