// From a depth buffer's value to metres along the view.
uniform mat4 u_projection;

float view_depth(float stored) {
    float z = 2.0 * stored - 1.0;
    return (u_projection[3][2] - z * u_projection[3][3]) /
           (u_projection[2][2] - z * u_projection[2][3]);
}
