// Shares each particle among the eight cells around it: one point covers four of the lower slice,
// and writes the upper slice's shares to further targets.
#include "fx/internal/atlas.glsl"
#include "fx/internal/liquid_particle.glsl"

uniform ivec4 u_grid;
uniform int u_instances;
uniform vec3 u_corner;
uniform float u_cell, u_step;
uniform float u_share; // of a cell's volume, that a particle is
uniform vec2 u_resolution;
flat out vec3 v_within; // texels along x and z; the upper slice's share
flat out vec4 v_first;
flat out vec4 v_second;

void main() {
    // Neighbours in a row would wait for each other to blend, so an instance takes from all over.
    ivec2 texel = particle_texel(gl_VertexID * u_instances + gl_InstanceID);
    vec4 particle = texelFetch(u_places, texel, 0), motion = texelFetch(u_motions, texel, 0);
    vec3 place = clamp((particle.xyz - u_corner) / u_cell, vec3(0.5), vec3(u_grid.xyz) - 0.501);
    vec3 lower = floor(place - 0.5);
    vec2 origin = vec2(atlas_origin(u_grid, int(lower.y)));
    v_within = vec3(origin + place.xz, place.y - 0.5 - lower.y);
#ifdef FOR_SURFACE
    v_first = u_share * vec4(texelFetch(u_tints, texel, 0).rgb, 1.0);
    v_second = u_share * vec4(particle.w, motion.w, 0.0, 0.0);
#else
    v_first = u_share * vec4(motion.xyz * (u_step / u_cell), 1.0);
    v_second = u_share * vec4(particle.w, 0.0, 0.0, 0.0);
#endif
    gl_PointSize = 2.0;
    gl_Position = atlas_clip(origin + lower.xz + 1.0, u_resolution);
    if (particle.w < 0.0) gl_Position = ATLAS_HIDDEN;
}
