// Draws what is under the water where refraction shows it.
#define main place
#include "fx/mesh.vert"
#undef main
#include "fx/reflection.glsl"

uniform vec3 u_camera;

void main() {
    place();
    gl_Position = u_view_projection * vec4(refraction_apparent(v_position, u_camera, 0.0), 1.0);
}
