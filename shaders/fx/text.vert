// Places the quads of `fx.text`, for a fragment stage that includes "fx/text.glsl". With
// TEXT_ON_SCREEN, `a_model` leads to pixels from the target's top left, and the camera is ignored.
in vec3 a_position;
in vec2 a_uv;     // within the glyph
in vec2 a_corner; // which way is out
in vec4 a_glyph;
in mat4 a_model;
uniform mat4 u_view, u_projection;
uniform vec2 u_resolution;
out vec3 v_position;
out vec3 v_normal;
out vec2 v_uv; // within the whole text, in heights of a capital
out vec2 v_glyph_point;
flat out vec4 v_glyph;

// How far a pixel reaches along the text's two axes, at a point with that place in clip space.
vec2 pixel_reach(mat4 to_clip, vec4 here) {
    vec2 to_pixels = 0.5 * u_resolution / max(here.w * here.w, 1e-12);
    vec2 along_x = (to_clip[0].xy * here.w - here.xy * to_clip[0].w) * to_pixels;
    vec2 along_y = (to_clip[1].xy * here.w - here.xy * to_clip[1].w) * to_pixels;
    float area = abs(along_x.x * along_y.y - along_x.y * along_y.x);
    return vec2(length(along_y), length(along_x)) / max(area, 1e-12);
}

void main() {
#ifdef TEXT_ON_SCREEN
    mat4 to_view = a_model, lens = mat4(1.0);
    lens[0].x = 2.0 / u_resolution.x;
    lens[1].y = -2.0 / u_resolution.y;
    lens[3].xy = vec2(-1.0, 1.0);
#else
    mat4 to_view = u_view * a_model, lens = u_projection;
#endif
    // The quad grows to take in every pixel that the glyph touches.
    mat4 to_clip = lens * to_view;
    vec2 grown = a_corner * min(0.75 * pixel_reach(to_clip, to_clip * vec4(a_position, 1.0)), 4.0);
    vec4 point = vec4(a_position.xy + grown, 0.0, 1.0);
    v_position = (a_model * point).xyz;
    vec3 facing = cross(a_model[0].xyz, a_model[1].xyz);
    v_normal = facing * inversesqrt(max(dot(facing, facing), 1e-36));
    v_uv = point.xy;
    v_glyph_point = a_uv + grown;
    v_glyph = a_glyph;
    // A little way along the ray to the eye, so that it wins over the surface that it lies on.
    vec4 seen = to_view * point;
#ifndef TEXT_ON_SCREEN
    seen.xyz *= vec3(vec2(lens[2].w == 0.0 ? 1.0 : 0.999), 0.999);
#endif
    gl_Position = lens * seen;
}
