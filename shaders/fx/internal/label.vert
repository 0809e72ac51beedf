// Places the quads of `fx.text` upright on the screen, around a point of the world.
in vec3 a_position;
in vec2 a_uv;
in vec2 a_corner;
in vec4 a_glyph;
in mat4 a_model;
uniform mat4 u_view_projection;
uniform vec2 u_resolution;
uniform float u_height; // of a capital, in pixels
out vec2 v_uv;
out vec2 v_glyph_point;
flat out vec4 v_glyph;

void main() {
    vec2 grown = a_corner * 0.75 / u_height; // to take in every pixel that the glyph touches
    v_uv = a_position.xy + grown;
    v_glyph_point = a_uv + grown;
    v_glyph = a_glyph;
    vec4 anchor = u_view_projection * a_model[3];
    gl_Position = vec4(anchor.xy + 2.0 * u_height * anchor.w * v_uv / u_resolution, 0.0, anchor.w);
}
