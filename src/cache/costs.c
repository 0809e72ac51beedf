#include "cache/costs.h"

#include "base/hash.h"
#include "base/memory.h"

enum { FEW_CALLS = 32 }; // in one load; these are always kept

void costs_begin_load(Costs *costs) {
    for (size_t i = 0; i < COUNT_OF(costs->items); i++) costs->items[i].calls = 0;
}

Cost *costs_count_call(Costs *costs, const char *file, int line) {
    uint64_t place = hash_text((uint64_t)line, file);
    Cost *cost = &costs->items[place % COUNT_OF(costs->items)];
    if (cost->place != place) *cost = (Cost){.place = place};
    cost->calls++;
    return cost;
}

void cost_add_build(Cost *cost, double seconds, bool made_textures) {
    cost->builds++;
    cost->builds_s += seconds;
    cost->makes_textures |= made_textures;
}

bool cost_favours_building(const Cost *cost) {
    return cost->calls > FEW_CALLS && !cost->makes_textures &&
           cost->builds_s < cost->builds * cost->latest_key_s;
}
