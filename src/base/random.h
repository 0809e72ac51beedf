// The generator behind math.random. Its values are part of the public interface.
#pragma once

#include <stdint.h>

typedef struct {
    uint64_t state[4];
} Random;

Random random_seeded(uint64_t seed, uint64_t stream);
uint64_t random_next(Random *random);

// Scrambles a word. Unlike base/hash.h, it stays the same between releases.
uint64_t random_mix(uint64_t word);
