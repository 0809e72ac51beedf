// How far a point is from the meshes of an `fx.distance_field`, whose `uniforms` this takes.
//
//     vec4 solid = distance_field(position);
//     if (solid.w < 0.0) position -= solid.xyz * solid.w;

uniform sampler3D u_distance_field;
uniform vec3 u_distance_min, u_distance_max;

// xyz is the nearest surface's outward normal, or zero. w is the distance to it in metres, negative
// inside. Outside the field's box, the metres to that box are added.
vec4 distance_field(vec3 position) {
    vec3 inside = clamp(position, u_distance_min, u_distance_max);
    vec3 uv = (inside - u_distance_min) / (u_distance_max - u_distance_min);
    vec4 found = textureLod(u_distance_field, uv, 0.0);
    return vec4(found.xyz * inversesqrt(max(dot(found.xyz, found.xyz), 1e-12)),
                found.w + distance(position, inside));
}
