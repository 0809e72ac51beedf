// A key covers all that a builder can reach, so a thousand small builds that share a large table
// would spend their time on keys. This tells when it is quicker just to build.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// Of the builders written at one place in a file.
typedef struct {
    uint64_t place;
    int calls; // in this load
    int builds;
    double builds_s, latest_key_s;
    // A texture that is made again counts as changed, and so would every builder that reaches it.
    bool makes_textures;
} Cost;

typedef struct {
    Cost items[256]; // by place; a newcomer takes over
} Costs;

void costs_begin_load(Costs *costs);
Cost *costs_count_call(Costs *costs, const char *file, int line);
void cost_add_build(Cost *cost, double seconds, bool made_textures);
bool cost_favours_building(const Cost *cost);
