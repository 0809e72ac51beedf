// An environment as the background: sharp from its source, or blurred from its prefiltered map.
#include "fx/environment.glsl"
#include "fx/internal/environment_source.glsl"

in vec3 v_direction;
uniform float u_exposure;
uniform float u_blur;
out vec4 color;

void main() {
    vec3 direction = normalize(v_direction), light;
    if (u_blur > 0.0) {
        // Taps a texel apart hide the texels of a small mip.
        float apart = exp2(environment_level(u_blur)) / float(textureSize(u_environment, 0).x);
        vec2 k = vec2(0.6, -0.6) * apart;
        light = 0.25 * (environment_radiance(direction + k.xxx, u_blur) +
                        environment_radiance(direction + k.xyy, u_blur) +
                        environment_radiance(direction + k.yxy, u_blur) +
                        environment_radiance(direction + k.yyx, u_blur));
    } else {
        light = u_environment_scale * environment_source(environment_unturned(direction));
    }
    color = vec4(clamp(light * u_exposure, 0.0, 6e4), 1.0);
}
