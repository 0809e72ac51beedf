// A quick 64-bit hash for cache keys. Not for anything stored, nor against an adversary.
#pragma once

#include <stddef.h>
#include <stdint.h>

// Chain calls by passing one result as the next `hash`; start from 0.
uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t size);
uint64_t hash_text(uint64_t hash, const char *text);
uint64_t hash_number(uint64_t hash, uint64_t number);
