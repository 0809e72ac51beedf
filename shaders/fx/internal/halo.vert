// A quad around each lamp, facing the camera.
#define LIGHTING_SIMPLE
#include "fx/lighting.glsl"

uniform mat4 u_view;
uniform mat4 u_view_projection;
uniform float u_radius;

in vec2 a_uv;
flat out int v_lamp;
out vec3 v_position;
out vec2 v_corner;

void main() {
    v_lamp = gl_InstanceID;
    v_corner = a_uv * 2.0 - 1.0;
    // A hooded lamp lights only the air that it points at, so its quad is moved that way.
    vec4 axis = u_lamp_direction[v_lamp];
    v_position = u_lamp_position[v_lamp].xyz + axis.xyz * axis.w * 0.4 * u_radius;
    v_position += vec3(v_corner * u_radius, 0.0) * mat3(u_view);
    gl_Position = u_view_projection * vec4(v_position, 1.0);
    if (v_lamp >= u_lamp_count) gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
}
