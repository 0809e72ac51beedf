// The overcast sky, with clouds that sink into the fog.
#define LIGHTING_SIMPLE 1
#include "fx/lighting.glsl"

in vec3 v_direction;
uniform sampler2D u_cloud_map;
uniform float u_cloud_contrast;
uniform vec2 u_cloud_drift;
out vec4 color;

void main() {
    vec3 direction = normalize(v_direction);
    float rise = max(direction.y, 0.0);
    float cloud = texture(u_cloud_map, direction.xz / (rise + 0.2) * 0.3 + u_cloud_drift).r;
    vec3 sky = sky_overcast(direction, u_sky_zenith) * exp2(u_cloud_contrast * (5.0 * cloud - 2.9));
    const float FOG_HEIGHT_M = 14.0;
    color = vec4(fog_apply(sky, u_fog_color, FOG_HEIGHT_M / (rise + 1e-3), u_fog_extinction), 1.0);
}
