// The vertex side of scripts/fx/internal/quads.lua.

in vec3 a_position;

const vec4 QUAD_HIDDEN = vec4(2.0, 2.0, 2.0, 1.0); // for gl_Position: outside the view

int quad_index() { return gl_InstanceID * 64 + int(a_position.z); }

// Each of x and y is -1 or 1.
vec2 quad_corner() { return a_position.xy; }
