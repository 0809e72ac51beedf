// Telling apart the two kinds of picture that files call bump maps.
#pragma once

#include "media/image/image.h"

// A tangent-space normal map is near (0.5, 0.5, 1) on average. Heights are grey.
bool bump_holds_normals(const Image *image);
