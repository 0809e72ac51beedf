// A bolt of lightning, which fades into the cloud at its top.
in vec3 v_position;
in vec4 v_color;
uniform float u_brightness, u_height;
out vec4 color;

void main() {
    float below_cloud = 1.0 - smoothstep(0.6, 1.0, v_position.y / u_height);
    color = vec4(vec3(40.0, 42.0, 60.0) * v_color.rgb * u_brightness * below_cloud, 1.0);
}
