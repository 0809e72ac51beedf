// How far a point is from the meshes of an `fx.distance_field`, whose `uniforms` this takes.
//
//     vec4 solid = distance_field(position);
//     if (solid.w < 0.0) position -= solid.xyz * solid.w;

uniform sampler3D u_distance_field;
uniform vec3 u_distance_min, u_distance_max;

// The way out of the nearest surface in xyz, of length 1 or zero, and in w the metres to it, which
// are negative inside. Outside the field's box, the metres to that box are added.
vec4 distance_field(vec3 position) {
    vec3 inside = clamp(position, u_distance_min, u_distance_max);
    vec3 uv = (inside - u_distance_min) / (u_distance_max - u_distance_min);
    vec4 found = textureLod(u_distance_field, uv, 0.0);
    return vec4(found.xyz * inversesqrt(max(dot(found.xyz, found.xyz), 1e-12)),
                found.w + distance(position, inside));
}
