// A shop window: only its reflection, over the room that is really there.
#include "street.glsl"

void main() {
    vec3 sight = normalize(v_position - u_camera);
    vec3 normal = normalize(v_normal + 0.004 * sin(2.0 * v_position.yzy + 1.3 * v_position.zyx));
    float mirrored = brdf_fresnel(vec3(0.07), -dot(sight, normal)).x;
    color = vec4(fogged(surroundings(reflect(sight, normal), 0.05)).rgb, mirrored);
}
