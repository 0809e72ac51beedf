// What becomes of a file that is dropped on the window.
#pragma once

#include "editor/transport.h"

// Applies a preset, or a model if the scene takes one. A scene, or any other model, gets a new run
// in `opened`, with the same seed, size and quality, and then the result is true. One that does not
// load leaves a running scene alone.
bool drop_file(Transport *transport, const char *path, Transport *opened);
