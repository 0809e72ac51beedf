// What has become of each place of a melting model: it follows the particle that was nearest.
#include "fx/internal/atlas_cell.glsl"
#include "fx/internal/liquid_particle.glsl"

uniform sampler2D u_nearest;
uniform vec3 u_lattice_min;
uniform float u_spacing;
layout(location = 0) out vec4 moved; // metres times w; what has run counts for little
layout(location = 1) out vec4 state; // heat and wear

void main() {
    vec4 nearest = near(u_nearest, O);
    ivec2 texel = particle_texel(max(int(nearest.w) - 1, 0));
    vec4 particle = texelFetch(u_places, texel, 0);
    float wear = texelFetch(u_motions, texel, 0).w;
    vec3 rest = u_lattice_min + particle_cast(ivec3(nearest.xyz)) * u_spacing;
    moved = vec4(nearest.w > 0.0 ? particle.xyz - rest : vec3(0.0), 1.0) *
            ((1.02 - wear) * (1.02 - wear));
    state = vec4(particle.w, wear, 0.0, 0.0);
}
