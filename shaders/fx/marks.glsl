// What feet and wheels have left on the ground, in the fragment stage. Its uniforms come from
// `fx.marks`.

uniform sampler2D u_marks;
uniform vec3 u_marks_area; // the least x and z, and one over the side

// x: the share of the water's film that is wiped away. yz: the slope of waves along x and z.
// w: the share of the sky that something close above hides.
vec4 marks_at(vec2 xz) {
    vec2 uv = (xz - u_marks_area.xy) * u_marks_area.z;
    float within = clamp(12.0 * (0.5 - max(abs(uv.x - 0.5), abs(uv.y - 0.5))), 0.0, 1.0);
    vec4 marks = textureLod(u_marks, uv, 0.0) * within;
    return vec4(min(marks.x, 1.0), marks.yzw);
}
