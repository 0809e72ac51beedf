// Widens a wire into a ribbon that faces the camera and covers at least a pixel.
#include "fx/gusts.glsl"
#include "fx/lighting.glsl"

in vec3 a_position;
in vec3 a_normal; // along the wire
in vec2 a_uv;     // the side, -1 or 1, and the diameter in metres
in vec4 a_color;
in vec4 a_data; // x: how far it hangs below the line between its ends
in mat4 a_model;
uniform mat4 u_view_projection, u_projection;
uniform vec2 u_resolution;
uniform vec3 u_camera;
out vec3 v_color;
out vec3 v_across; // metres from the axis, the radius, and a pixel's width

void main() {
    vec3 position = gust_swing((a_model * vec4(a_position, 1.0)).xyz, a_data.x);
    vec3 along = normalize(mat3(a_model) * a_normal + 1e-9);
    vec3 to_eye = normalize(u_camera - position);
    vec3 side = normalize(cross(along, to_eye) + 1e-9);
    float depth = max(abs((u_view_projection * vec4(position, 1.0)).w), 0.01);
    float pixel = 2.0 * depth / (abs(u_projection[1][1]) * u_resolution.y);
    v_across = vec3(a_uv.x * (0.5 * a_uv.y + pixel), 0.5 * a_uv.y, pixel);
    gl_Position = u_view_projection * vec4(position + side * v_across.x, 1.0);

    // A cylinder mirrors a lamp into a cone about its axis.
    vec3 color = (a_color.rgb + 0.02) * lighting_ambient(position, cross(side, along));
    for (int i = 0; i < u_lamp_count; i++) {
        vec3 to_lamp;
        vec3 irradiance = lighting_lamp(i, position, to_lamp);
        float off_cone = dot(to_lamp + to_eye, along);
        color += irradiance * 0.03 / (1.0 + 20.0 * off_cone * off_cone);
    }
    color += 0.04 * lighting_local_irradiance(position, vec3(0.0));
    v_color = lighting_fog(color, position, u_camera);
}
