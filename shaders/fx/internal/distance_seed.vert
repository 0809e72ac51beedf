// Sends each pixel of a layer to the cell that holds it. The nearest to the cell's centre wins.
#include "fx/internal/atlas.glsl"

uniform ivec4 u_grid;
uniform int u_instances;
uniform ivec3 u_axes;
uniform vec2 u_resolution;
uniform sampler2D u_layer, u_layer_color;
flat out vec4 v_first;
flat out vec4 v_second;
flat out vec4 v_third;

void main() {
    ivec2 size = textureSize(u_layer, 0);
    int index = gl_VertexID * u_instances + gl_InstanceID;
    ivec2 pixel = min(ivec2(index % size.x, index / size.x), size - 1);
    vec4 layer = texelFetch(u_layer, pixel, 0);
    ivec3 axis = ivec3(0, 1, 2);
    vec3 place = vec3(equal(axis, u_axes.xxx)) * (float(pixel.x) + 0.5) +
                 vec3(equal(axis, u_axes.yyy)) * (float(pixel.y) + 0.5) +
                 vec3(equal(axis, u_axes.zzz)) * layer.w;
    ivec3 cell = clamp(ivec3(place), ivec3(0), u_grid.xyz - 1);
    v_first = vec4(place, 1.0);
    v_second = vec4(layer.xyz, 0.0);
    v_third = texelFetch(u_layer_color, pixel, 0);
    gl_PointSize = 1.0;
    gl_Position = atlas_clip(vec2(atlas_texel(u_grid, cell)) + 0.5, u_resolution);
    gl_Position.z = 0.4 * distance(place, vec3(cell) + 0.5);
    if (layer.xyz == vec3(0.0) || gl_Position.z > 0.41) gl_Position = ATLAS_HIDDEN;
}
