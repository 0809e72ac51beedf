// What the `hook` of an `fx.ground` may use, besides the functions of `fx/paving.glsl`.
#include "fx/paving.glsl"

// The ground's noise, as `paving_begin` takes it.
uniform sampler2D u_grime;
// How much of the ground holds puddles, from 0 to 1. A hook may change it.
float ground_puddles;
