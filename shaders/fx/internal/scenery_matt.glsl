// The light of `fx.scenery` without any gloss, in either stage.
#include "fx/lighting.glsl"

// What a white matt surface sends back of the sun and of the lamps that are not baked.
vec3 matt_light(vec3 position, vec3 normal) {
    float sun = max(dot(normal, u_sun_direction), 0.0) * lighting_key(position, normal).x;
    return u_sun_irradiance * (sun / BRDF_PI) + lighting_diffuse_lamps(position, normal);
}
