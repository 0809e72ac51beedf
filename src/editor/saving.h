// The files that a window writes on request. Unless it is given a name, each takes a numbered one
// that is still free.
#pragma once

#include "player/player.h"

bool saving_is_bundled(const Player *player);
// Where presets and tests go: the scene's folder, or the working directory for a bundled scene.
Path saving_folder(const Player *player);
Path saving_stem(const Player *player); // "pond" for pond.lua and for pond/main.lua
Path saving_numbered(const char *folder, const Player *player, int number, const char *ending);

// Neither replaces a file. The first frees the bytes.
bool saving_write(const char *path, Buffer *bytes, Error *err);
bool saving_write_picture(Texture *picture, const char *path, Error *err);

bool saving_screenshot(const Player *player, Path *written, Error *err);
// NAME.preset, in place of any older one. An empty name takes a number.
bool saving_preset(const Player *player, const char *name, Path *written, Error *err);
