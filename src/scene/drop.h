// What becomes of a file that is dropped on the window.
#pragma once

#include "scene/transport.h"

// Applies a preset or a model. For a scene, only finds its file and returns true.
bool drop_file(Transport *transport, const char *path, Path *scene);
// Starts a new run in the same window, with the same seed and quality.
void drop_open_scene(Transport *transport, const char *path);
