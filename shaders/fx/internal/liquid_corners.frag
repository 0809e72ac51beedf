// The four corners of each quad, as a surface net (Gibson, 1998): each lies in a cube of eight
// cells, at the mean of the places where that cube's edges cross the surface.
#include "fx/internal/atlas.glsl"
#include "fx/internal/liquid_shape.glsl"

uniform ivec4 u_grid;
uniform sampler2D u_quads, u_shape, u_first, u_second;
layout(location = 0) out vec4 position; // metres; w is the thickness, or 0 for no corner
layout(location = 1) out vec4 normal;   // w is the heat
layout(location = 2) out vec4 tint;     // w is the wear

vec2 shape_at(vec3 place) { return atlas_sample(u_shape, u_grid, place).rg; }

vec3 net_point(ivec3 lowest) {
    float levels[8], level = shape_level();
    for (int i = 0; i < 8; i++) {
        ivec3 cell = lowest + ivec3(i & 1, (i >> 1) & 1, i >> 2);
        levels[i] = shape_height(atlas_fetch(u_shape, u_grid, cell).rg) - level;
    }
    vec4 sum = vec4(0.0);
    for (int i = 0; i < 8; i++) {
        vec3 from = vec3(i & 1, (i >> 1) & 1, i >> 2);
        for (int axis = 0; axis < 3; axis++) {
            float a = levels[i], b = levels[i | (1 << axis)];
            vec3 along = vec3(equal(ivec3(axis), ivec3(0, 1, 2)));
            if ((a > 0.0) != (b > 0.0)) sum += vec4(from + along * (a / (a - b)), 1.0);
        }
    }
    return vec3(lowest) + 0.5 + sum.xyz / max(sum.w, 1.0);
}

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    vec4 quad = texelFetch(u_quads, pixel / 2, 0);
    position = normal = tint = vec4(0.0);
    if (quad.w == 0.0) return;
    ivec3 axis = ivec3(equal(ivec3(abs(quad.w)), ivec3(1, 2, 3)));
    ivec2 back = 1 - (quad.w > 0.0 ? pixel & 1 : pixel.yx & 1);
    vec3 place = net_point(ivec3(quad.xyz) - back.x * axis.zxy - back.y * axis.yzx);

    vec2 by = vec2(1.0, 0.0);
    vec4 x = vec4(shape_at(place - by.xyy), shape_at(place + by.xyy));
    vec4 y = vec4(shape_at(place - by.yxy), shape_at(place + by.yxy));
    vec4 z = vec4(shape_at(place - by.yyx), shape_at(place + by.yyx));
    vec3 sharp = vec3(x.r - x.b, y.r - y.b, z.r - z.b),
         soft = vec3(x.g - x.a, y.g - y.a, z.g - z.a);
    vec3 outward = soft + sharp * mix(0.25, 0.03, smoothstep(0.1, 0.3, length(soft)));
    outward = normalize(outward + vec3(0.0, 1e-6, 0.0));

    // Means of crossings, and the flat quads between them, cut into a curve. This gives that back.
    float around = dot(x.ga + y.ga + z.ga, vec2(1.0));
    float across = shape_at(place + outward).g + shape_at(place - outward).g;
    float curvature = (4.0 * shape_at(place).g + across - around) / max(0.5 * length(soft), 0.1);
    vec3 bulged = place + outward * (0.17 * clamp(curvature, -0.6, 0.6));

    float thickness = 0.5, reach = 0.0, through = 1.0;
    for (float stride = 1.0; stride < 9.0; stride *= 1.5) {
        through = min(through, 1.6 * shape_at(place - outward * (reach + 0.5 * stride)).g);
        thickness += stride * through;
        reach += stride;
    }
    vec4 first = atlas_sample(u_first, u_grid, place);
    vec2 second = atlas_sample(u_second, u_grid, place).xy / max(first.w, 1e-4);
    position = vec4(u_corner + bulged * u_cell, thickness * u_cell);
    normal = vec4(outward, second.x);
    tint = vec4(first.rgb / max(first.w, 1e-4), second.y);
}
