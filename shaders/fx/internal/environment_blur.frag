// Blurs a cube map by the GGX lobe, as seen head on (Karis, 2013). Each sample reads the mip whose
// texels fill its share of the lobe (Colbert and Krivanek, 2007), so that a few are enough.
in vec2 v_uv;
uniform mat4 fx_inverse_view_projection;
uniform samplerCube u_sharp;
uniform float u_roughness;
uniform int u_samples;
out vec4 color;

const float PI = 3.14159265;

void main() {
    vec3 normal = normalize((fx_inverse_view_projection * vec4(2.0 * v_uv - 1.0, 0.0, 1.0)).xyz);
    vec3 across = normalize(cross(normal, abs(normal.y) < 0.999 ? vec3(0, 1, 0) : vec3(1, 0, 0)));
    mat3 frame = mat3(across, cross(normal, across), normal);
    float side = float(textureSize(u_sharp, 0).x), texel = 4.0 * PI / (6.0 * side * side);
    float a2 = max(u_roughness * u_roughness * u_roughness * u_roughness, 1e-12);
    vec4 sum = vec4(0.0);
    for (int i = 0; i < u_samples; i++) {
        // Only the facets that mirror above the horizon, which are 1 / (1 + a2) of all.
        float share = (float(i) + 0.5) / (float(u_samples) * (1.0 + a2));
        float tan2 = a2 * share / (1.0 - share), turn = 2.39996 * float(i);
        vec3 ray = vec3(2.0 * sqrt(tan2) * vec2(cos(turn), sin(turn)), 1.0 - tan2) / (1.0 + tan2);
        float spread = (a2 + tan2) / (1.0 + tan2);
        float solid_angle = 4.0 * PI * spread * spread / (a2 * float(u_samples));
        float level = max(0.5 * log2(solid_angle / texel) + 0.3, 0.0);
        sum += ray.z * vec4(textureLod(u_sharp, frame * ray, level).rgb, 1.0);
    }
    color = sum / sum.a;
}
