// Repeatable random numbers for particles that keep no state.

uint scatter_bits(uint x) {
    x = (x ^ (x >> 16)) * 0x7feb352du;
    x = (x ^ (x >> 15)) * 0x846ca68bu;
    return x ^ (x >> 16);
}

// Four independent numbers in [0, 1) for a particle and a draw of the dice.
vec4 scatter(int particle, int draw) {
    uint a = scatter_bits(uint(particle) * 0x9e3779b1u + scatter_bits(uint(draw) + 1u));
    uint b = scatter_bits(a + 0x68bc21ebu);
    return vec4(uvec4(a, a >> 16, b, b >> 16) & 0xffffu) / 65536.0;
}
