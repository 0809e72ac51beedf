// A rectangle over each slice of an atlas: all of it, or only the extent that holds anything.
#include "fx/internal/atlas.glsl"

in vec2 a_uv;
uniform ivec4 u_grid;
uniform vec2 u_resolution;
uniform sampler2D u_extents; // of each slice: the least x and z, and one past the greatest
flat out ivec3 v_slice;      // its origin and its number
flat out ivec4 v_beside;     // from it to the slices below and above, in texels

flat out ivec4 v_extent;

void main() {
    vec4 extent = vec4(0.0, 0.0, vec2(u_grid.xz));
#ifdef fx_has_u_extents
    extent = texelFetch(u_extents, ivec2(gl_InstanceID, 0), 0);
#endif
    ivec2 origin = atlas_origin(u_grid, gl_InstanceID);
    v_slice = ivec3(origin, gl_InstanceID);
    v_extent = ivec4(extent);
    v_beside = ivec4(atlas_origin(u_grid, gl_InstanceID - 1) - origin,
                     atlas_origin(u_grid, gl_InstanceID + 1) - origin);
    gl_Position = atlas_clip(vec2(origin) + mix(extent.xy, extent.zw, a_uv), u_resolution);
}
