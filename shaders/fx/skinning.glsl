// Poses a vertex of an animated model: first its morph targets, then its joints. Vertex stage only.
// `fx.model` sets the uniforms. A mesh that is drawn without a pose comes back as it went in.
//
//     Posed posed = skinning_pose(a_position, a_normal);
//     gl_Position = u_view_projection * a_model * vec4(posed.position, 1.0);
#include "fx/internal/texel_list.glsl"

// To compile out what a mesh lacks, define SKINNING_JOINTS as 0 or 4, or SKINNING_MORPHS as 0.
#ifndef SKINNING_JOINTS
#define SKINNING_JOINTS 8
#endif
#ifndef SKINNING_MORPHS
#define SKINNING_MORPHS 1
#endif

#if SKINNING_JOINTS > 0
in vec4 a_joints, a_weights;
#endif
#if SKINNING_JOINTS > 4
in vec4 a_joints2, a_weights2;
#endif

// Both textures are lists of texels, in rows of 4096.
uniform highp sampler2D u_pose;   // three rows of each joint's matrix; then lists of morph weights
uniform highp sampler2D u_morphs; // for each target and vertex: position, normal, tangent
// x: the texel of the part's first joint, or 0 for none; y: that of its morph list, or 0 for none;
// z: texels a vertex in u_morphs, 1 to 3; w: the mesh's number of vertices
uniform vec4 u_pose_part;

// In the space that `a_model` starts from. The directions are not of length 1.
struct Posed {
    vec3 position;
    vec3 normal;
    vec3 tangent;
};

// Turns a normal as `matrix` turns its surface. The length is not kept.
vec3 skinning_turn_normal(mat3 matrix, vec3 normal) {
    mat3 cofactor =
        mat3(cross(matrix[1], matrix[2]), cross(matrix[2], matrix[0]), cross(matrix[0], matrix[1]));
    return cofactor * normal * (dot(matrix[0], cofactor[0]) < 0.0 ? -1.0 : 1.0);
}

// The rows of this vertex's joint matrices, times their weights, for one set of four.
mat3x4 skinning_rows(vec4 joints, vec4 weights) {
    mat3x4 rows = mat3x4(0.0);
    for (int i = 0; i < 4; i++) {
        uint at = uint(u_pose_part.x + 3.0 * joints[i]);
        rows += weights[i] * mat3x4(texel_list_at(u_pose, at), texel_list_at(u_pose, at + 1u),
                                    texel_list_at(u_pose, at + 2u));
    }
    return rows;
}

// This vertex's joints as one matrix.
mat4 skinning_matrix() {
    mat3x4 rows = mat3x4(0.0);
    float weight = 0.0;
#if SKINNING_JOINTS > 0
    rows += skinning_rows(a_joints, a_weights);
    weight += dot(a_weights, vec4(1.0));
#endif
#if SKINNING_JOINTS > 4
    rows += skinning_rows(a_joints2, a_weights2);
    weight += dot(a_weights2, vec4(1.0));
#endif
    bool skinned = u_pose_part.x > 0.0 && weight > 0.0;
    return skinned ? transpose(mat4(rows * (1.0 / weight))) : mat4(1.0);
}

// Adds the morph targets whose weight is not zero.
Posed skinning_morph(Posed posed) {
#if SKINNING_MORPHS
    uint list = uint(u_pose_part.y), stride = uint(u_pose_part.z);
    uint count = list > 0u ? uint(texel_list_at(u_pose, list).x) : 0u;
    for (uint i = 1u; i <= count; i++) {
        vec4 target = texel_list_at(u_pose, list + i); // its index and weight
        uint at = (uint(target.x) * uint(u_pose_part.w) + uint(gl_VertexID)) * stride;
        posed.position += target.y * texel_list_at(u_morphs, at).xyz;
        if (stride > 1u) posed.normal += target.y * texel_list_at(u_morphs, at + 1u).xyz;
        if (stride > 2u) posed.tangent += target.y * texel_list_at(u_morphs, at + 2u).xyz;
    }
#endif
    return posed;
}

// The vertex in the pose that is being drawn.
Posed skinning_pose(vec3 position, vec3 normal, vec3 tangent) {
    Posed posed = skinning_morph(Posed(position, normal, tangent));
#if SKINNING_JOINTS > 0
    mat4 skin = skinning_matrix();
    posed.position = (skin * vec4(posed.position, 1.0)).xyz;
    posed.normal = skinning_turn_normal(mat3(skin), posed.normal);
    posed.tangent = mat3(skin) * posed.tangent;
#endif
    return posed;
}

// The same, for a shader that needs no tangent.
Posed skinning_pose(vec3 position, vec3 normal) {
    return skinning_pose(position, normal, vec3(0.0));
}
