// fx.cache: what builders returned, kept from one load of a scene to the next.
#pragma once

#include "api/core/context.h"

typedef struct Cache Cache;

Cache *cache_create(void);
void cache_destroy(Cache *cache); // takes NULL; needs GL to be still open
// Drops the entries that were not used since the sweep before. Call it after a load that succeeded.
void cache_sweep(Cache *cache);

// The bindings report what a script reads, so that a running builder comes to depend on it.
void cache_note_param(Context *context, const char *name);
void cache_note_size(Context *context);
// For what a hit could not repeat, such as fx.param, fx.state, fx.time or a kept texture: the
// running builders are not cached.
void cache_note_effect(Context *context);

void cache_open(lua_State *L);
