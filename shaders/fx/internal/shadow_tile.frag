// Copies a depth map.
in vec2 v_uv;
uniform sampler2D u_depth;

void main() {
    gl_FragDepth = texelFetch(u_depth, ivec2(v_uv * vec2(textureSize(u_depth, 0))), 0).r;
}
