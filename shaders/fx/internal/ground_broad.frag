// What changes slowly across the ground, drawn small: its light, and in alpha its hollows.
#include "fx/internal/ground_light.glsl"
#include "fx/internal/hollows.glsl"
#include "fx/internal/quick_light.glsl"

in vec3 v_position;
in vec3 v_normal;
out vec4 color;

void main() {
    vec3 normal = normalize(v_normal);
    color = vec4(min(ground_ambient(v_position, normal) + quick_matt(v_position, normal), 6e4),
                 hollows_height(v_position.xz, 0.5));
}
