// Poses a vertex of `fx.internal.puppet`. A bone of 3.4 is 0.6 of bone 3 and 0.4 of bone 4.
in vec3 a_position;
in vec2 a_uv;
in vec4 a_data; // w: the bone, or below 0 if that is in a_uv.x
in mat4 a_model;
uniform mat4 u_view_projection;
uniform mat4 u_bones[16];

mat4 puppet_matrix() {
    float bone = a_data.w < 0.0 ? a_uv.x : a_data.w, share = fract(bone);
    int first = int(bone);
    mat4 posed = u_bones[first];
    if (share > 0.0) posed += (u_bones[first + 1] - posed) * share;
    return a_model * posed;
}
