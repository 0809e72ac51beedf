// Text as flat colour, or with TEXT_LIT as paint under `fx.lighting`.
#include "fx/text.glsl"

uniform vec4 u_color;
out vec4 color;

#ifdef TEXT_LIT
#include "fx/lighting.glsl"

in vec3 v_position;
in vec3 v_normal;
uniform vec3 u_camera;
uniform float u_metallic, u_roughness;
uniform vec3 u_emissive; // cd/m2

vec3 paint() {
    vec3 normal = dot(v_normal, u_camera - v_position) < 0.0 ? -v_normal : v_normal;
    Surface surface = lighting_surface(v_position, normal, u_color.rgb);
    surface.metallic = u_metallic;
    surface.roughness = u_roughness;
    surface.emission = u_emissive;
    return lighting_fog(lighting_shade(surface, u_camera), v_position, u_camera);
}
#else
vec3 paint() { return u_color.rgb; }
#endif

void main() {
    float coverage = text_coverage();
    color = vec4(paint(), u_color.a * coverage);
}
