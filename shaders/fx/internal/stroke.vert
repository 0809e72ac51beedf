// A line as a quad of a fixed width in pixels, since drivers need not draw wide lines.
in vec3 a_position; // the line's start
in vec3 a_end;
in vec2 a_uv; // 0 or 1 along the line; -0.5 or 0.5 across it
in mat4 a_model;
uniform mat4 u_view, u_projection;
uniform vec2 u_resolution;
uniform float u_width;

vec4 to_clip(vec3 point) {
    vec4 world = a_model * vec4(point, 1.0);
#ifdef STROKE_ON_SCREEN
    return vec4(vec2(2.0, -2.0) * world.xy / u_resolution + vec2(-1.0, 1.0), 0.0, 1.0);
#else
    // A little way along the ray to the eye, so that it shows on the surface that it outlines.
    vec4 seen = u_view * world;
    seen.xyz *= vec3(vec2(u_projection[2].w == 0.0 ? 1.0 : 0.995), 0.995);
    return u_projection * seen;
#endif
}

// Moves a point that is nearer than the near plane to it, along the line.
vec4 cut_near(vec4 point, vec4 other) {
    float gap = point.z + point.w, other_gap = other.z + other.w;
    return gap < 0.0 && other_gap > 0.0 ? mix(point, other, gap / (gap - other_gap)) : point;
}

void main() {
    vec4 whole_start = to_clip(a_position), whole_end = to_clip(a_end);
    vec4 start = cut_near(whole_start, whole_end), end = cut_near(whole_end, whole_start);
    vec2 along = (end.xy * start.w - start.xy * end.w) * u_resolution;
    along *= inversesqrt(max(dot(along, along), 1e-30));
    gl_Position = a_uv.x > 0.5 ? end : start;
    gl_Position.xy += vec2(-along.y, along.x) * (2.0 * a_uv.y * u_width * gl_Position.w) / u_resolution;
}
