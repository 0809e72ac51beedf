// Draws the ground's two maps at load, so that a frame need only look them up.
#include "fx/cover.glsl"
#include "ground_map.glsl"
#include "paving.glsl"

in vec2 v_uv;
uniform sampler2D u_footprint;
uniform vec4 u_footprint_area;
uniform float u_footprint_level; // the mipmap whose pixels are 10 cm wide
layout(location = 0) out vec4 albedo_relief;
layout(location = 1) out vec4 slope_roughness_exposure;

void main() {
    vec2 xz = ground_xz(v_uv);
    Paving paving = paving_at(xz);
    vec2 under = (xz - u_footprint_area.xy) * u_footprint_area.zw;
    float shade = textureLod(u_footprint, under, u_footprint_level).r +
                  textureLod(u_footprint, under, u_footprint_level + 1.5).r +
                  textureLod(u_footprint, under, u_footprint_level + 3.0).r;
    float exposure = cover_exposure(vec3(xz, 0.15).xzy);
    // Dust stays where no rain falls, which makes dry ground paler still.
    paving.albedo *= exp(-1.7 * shade) * (abs(xz.x) > KERB_X ? 1.7 - 0.7 * exposure : 1.0);
    albedo_relief = vec4(sqrt(max(paving.albedo, 0.0)), 0.5 + paving.relief / RELIEF_M);
    slope_roughness_exposure =
        vec4(0.5 + 2.0 * paving.slope, min(paving.roughness + 0.5 * shade, 1.0), exposure);
}
