// Paints a face of a cube map with an environment.
#include "fx/internal/environment_source.glsl"

in vec2 v_uv;
uniform mat4 fx_inverse_view_projection;
out vec4 color;

void main() {
    vec3 direction = normalize((fx_inverse_view_projection * vec4(2.0 * v_uv - 1.0, 0.0, 1.0)).xyz);
    color = vec4(clamp(environment_source(direction), 0.0, 6e4), 1.0);
}
