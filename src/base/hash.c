#include "base/hash.h"

#include <string.h>

uint64_t hash_number(uint64_t hash, uint64_t number) {
    // Two rounds of multiplying and folding spread each bit over the whole word.
    const uint64_t golden = 0x9E3779B97F4A7C15U; // 2^64 over the golden ratio
    hash = (hash * golden + 1) ^ number;
    hash = (hash ^ hash >> 32) * golden;
    hash = (hash ^ hash >> 29) * golden;
    return hash ^ hash >> 32;
}

uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t size) {
    const char *at = bytes;
    uint64_t word;
    hash = hash_number(hash, size);
    for (; size >= sizeof word; at += sizeof word, size -= sizeof word) {
        memcpy(&word, at, sizeof word);
        hash = hash_number(hash, word);
    }
    word = 0;
    if (size) memcpy(&word, at, size);
    return hash_number(hash, word);
}

uint64_t hash_text(uint64_t hash, const char *text) { return hash_bytes(hash, text, strlen(text)); }
