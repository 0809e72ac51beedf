// The textures whose size follows the screen's.
#pragma once

#include "gfx/texture/texture.h"

typedef struct {
    Texture *texture;
    double scale;
} Follower;

typedef struct {
    Follower *items;
    size_t count, capacity;
} Followers;

int followers_side(int screen_side, double scale); // pixels
void followers_add(Followers *followers, Texture *texture, double scale);
bool followers_include(const Followers *followers, const Texture *texture); // or its depth buffer
bool followers_resize(Followers *followers, int width, int height, Error *err);
void followers_prune(Followers *followers); // lets go of textures that nothing else holds
void followers_free(Followers *followers);
