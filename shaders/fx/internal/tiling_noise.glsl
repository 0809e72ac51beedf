// The name by which copies of version 1's street know this include.
#include "fx/tiling_noise.glsl"
