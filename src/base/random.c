// Blackman and Vigna's xoshiro256**, seeded through SplitMix64.
#include "base/random.h"

static uint64_t rotate(uint64_t word, int bits) { return word << bits | word >> (64 - bits); }

uint64_t random_mix(uint64_t word) {
    word = (word ^ word >> 30) * 0xBF58476D1CE4E5B9U;
    word = (word ^ word >> 27) * 0x94D049BB133111EBU;
    return word ^ word >> 31;
}

Random random_seeded(uint64_t seed, uint64_t stream) {
    Random random;
    uint64_t counter = seed ^ random_mix(stream);
    for (int i = 0; i < 4; i++) {
        counter += 0x9E3779B97F4A7C15U;
        random.state[i] = random_mix(counter);
    }
    return random;
}

uint64_t random_next(Random *random) {
    uint64_t *state = random->state;
    uint64_t result = rotate(state[1] * 5, 7) * 9, shifted = state[1] << 17;
    state[2] ^= state[0];
    state[3] ^= state[1];
    state[1] ^= state[2];
    state[0] ^= state[3];
    state[2] ^= shifted;
    state[3] = rotate(state[3], 45);
    return result;
}
