// Puts each cell's coral on its own texel of the volume.
uniform sampler2D u_places, u_chemicals;
uniform int u_cells, u_across;
out float v_coral;

void main() {
    int width = textureSize(u_places, 0).x;
    ivec2 texel = ivec2(gl_VertexID % width, gl_VertexID / width);
    ivec3 place = ivec3(texelFetch(u_places, texel, 0).xyz);
    int slice = max(place.z, 0);
    vec2 pixel = vec2(place.xy + u_cells * ivec2(slice % u_across, slice / u_across)) + 0.5;
    v_coral = texelFetch(u_chemicals, texel, 0).g;
    gl_Position = vec4(2.0 * pixel / float(u_cells * u_across) - 1.0, 0.0, 1.0);
    gl_PointSize = 1.0;
}
