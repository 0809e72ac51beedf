// Food everywhere, and coral in a few patches.
#include "fx/noise.glsl"

uniform sampler2D u_places;
out vec4 chemicals;

void main() {
    ivec3 place = ivec3(texelFetch(u_places, ivec2(gl_FragCoord.xy), 0).xyz);
    bool seeded = noise_random(place / 4).x < 0.05;
    chemicals = seeded ? vec4(0.5, 0.3, 0.0, 1.0) : vec4(1.0, 0.0, 0.0, 1.0);
}
