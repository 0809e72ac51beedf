// A plane becomes a tile of one pixel column, further right for each instance.
in vec3 a_position;
in mat4 a_model;
in vec3 a_absent;
uniform vec2 u_resolution;
uniform int u_stride;
out float v_shade;

void main() {
    vec3 place = a_model[3].xyz;
    float column = place.x + float(gl_InstanceID * u_stride) + a_position.x + 0.5; // column
    v_shade = float(gl_InstanceID);
    gl_Position = vec4(2.0 * column / u_resolution.x - 1.0, 2.0 * a_position.z, place.z, 1.0);
}
