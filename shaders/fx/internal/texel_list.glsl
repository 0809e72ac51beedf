// Reads a texture that holds a list, in rows of 4096.
vec4 texel_list_at(highp sampler2D list, uint at) {
    return texelFetch(list, ivec2(at & 4095u, at >> 12), 0);
}
