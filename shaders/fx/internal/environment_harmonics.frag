// Pixel i is the mean, over all directions, of a cube map times term i of `environment_ambient`.
uniform samplerCube u_sharp;
uniform int u_side; // of the mip that is read
uniform float u_level;
out vec4 mean;

void main() {
    int term = int(gl_FragCoord.x);
    vec4 sum = vec4(0.0);
    for (int i = 0; i < 6 * u_side * u_side; i++) {
        int face = i % 6, texel = i / 6;
        vec2 place = (2.0 * vec2(texel % u_side, texel / u_side) + 1.0) / float(u_side) - 1.0;
        vec3 n = vec3(place, face < 3 ? 1.0 : -1.0);
        n = face % 3 == 0 ? n : face % 3 == 1 ? n.yzx : n.zxy;
        float nearness = inversesqrt(dot(n, n)), solid_angle = nearness * nearness * nearness;
        n *= nearness;
        float terms[9] = float[](1.0, n.x, n.y, n.z, n.x * n.y, n.y * n.z, n.z * n.x,
                                 3.0 * n.y * n.y - 1.0, n.x * n.x - n.z * n.z);
        sum += solid_angle * vec4(terms[term] * textureLod(u_sharp, n, u_level).rgb, 1.0);
    }
    mean = sum / sum.a;
}
