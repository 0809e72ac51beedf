// From an equirectangular picture to the faces of a cube map.
#pragma once

#include "media/image/image.h"

// The picture's middle lies along -z and its top along +y. `face` counts from 0 in the order +x,
// -x, +y, -y, +z, -z, and comes out as OpenGL lays faces out, with the panorama's pixel type.
bool panorama_face(const Image *panorama, int face, int side, Image *image, Error *err);
