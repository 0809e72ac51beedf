// Moves a vertex of `fx.scenery` in gusts. A paint whose metal is below 0 swings as a wire of that
// sag does. Cloth is loose as its alpha falls from 1 to 0.8, and ripples run along it.
#include "fx/gusts.glsl"

void scenery_sway(inout vec3 position, inout vec3 normal, float metal, float alpha) {
    position = gust_swing(position, -metal);
#ifdef CLOTH
    float loose = clamp(5.0 - 5.0 * alpha, 0.0, 1.0);
    if (u_gust.z * loose <= 0.0) return;
    float blow = loose * (gust_at(position) + 0.12 * u_gust.z), along = position.x + position.z;
    vec2 phase = vec2(2.3, 5.9) * along - vec2(gust_phase(733.0), gust_phase(1621.0));
    position += normal * blow * (0.05 + dot(sin(phase), vec2(0.075, 0.035)));
    float tilt = blow * dot(cos(phase), vec2(0.17, 0.2));
    normal = normalize(normal - vec3(tilt, 0.0, tilt));
#endif
}
