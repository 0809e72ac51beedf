#include "api/data/followers.h"

#include "base/memory.h"

#include <math.h>
#include <stdlib.h>

void followers_prune(Followers *followers) {
    for (size_t i = followers->count; i-- > 0;) {
        if (texture_is_shared(followers->items[i].texture)) continue;
        texture_release(followers->items[i].texture);
        followers->items[i] = followers->items[--followers->count];
    }
}

int followers_side(int screen_side, double scale) {
    return (int)fmin(fmax(round(screen_side * scale), 1), 1e9);
}

void followers_add(Followers *followers, Texture *texture, double scale) {
    followers->items = memory_grow(followers->items, followers->count, &followers->capacity,
                                   sizeof *followers->items);
    followers->items[followers->count++] = (Follower){texture_retain(texture), scale};
}

bool followers_include(const Followers *followers, const Texture *texture) {
    for (size_t i = 0; i < followers->count; i++) {
        const Texture *follower = followers->items[i].texture;
        if (follower == texture || texture_depth(follower) == texture) return true;
    }
    return false;
}

bool followers_resize(Followers *followers, int width, int height, Error *err) {
    followers_prune(followers);
    for (size_t i = 0; i < followers->count; i++) {
        const Follower *follower = &followers->items[i];
        if (!texture_resize(follower->texture, followers_side(width, follower->scale),
                            followers_side(height, follower->scale), err))
            return false;
    }
    return true;
}

void followers_free(Followers *followers) {
    for (size_t i = 0; i < followers->count; i++) texture_release(followers->items[i].texture);
    free(followers->items);
}
