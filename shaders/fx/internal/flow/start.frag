// Lays the water on the terrain. What an obstacle takes up is left out.
uniform sampler2D u_terrain, u_depths;
in vec2 v_uv;
out vec4 color;

void main() {
    ivec2 at = ivec2(gl_FragCoord.xy);
    vec4 terrain = texelFetch(u_terrain, at, 0);
    float depth = textureSize(u_depths, 0) == textureSize(u_terrain, 0)
                      ? texelFetch(u_depths, at, 0).r
                      : textureLod(u_depths, v_uv, 0.0).r;
    color = vec4(max(depth - (terrain.r - terrain.b), 0.0), 0.0, 0.0, terrain.r);
}
