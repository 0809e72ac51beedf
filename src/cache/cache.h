// fx.cache: what builders returned, kept from one load of a scene to the next.
#pragma once

#include <lua.h>

typedef struct Cache Cache;

Cache *cache_create(void);
void cache_destroy(Cache *cache); // takes NULL; needs GL to be still open
// Drops the entries that were not used since the sweep before. Call it after a load that succeeded.
void cache_sweep(Cache *cache);

void cache_open(lua_State *L, Cache *cache); // after fx_open; with NULL, it always builds
