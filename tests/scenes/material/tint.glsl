// A hook for fx.material.
#include "fx/material.glsl"

uniform vec3 u_tint;

void material_hook(inout Material m) { m.color.rgb *= u_tint; }
