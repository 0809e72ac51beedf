// Puts the picture over a backdrop, and turns linear light into what the screen shows.
#include "fx/dither.glsl"

in vec2 v_uv;
uniform sampler2D u_picture;
uniform vec2 u_resolution;
out vec4 color;

void main() {
    vec2 place = (v_uv - 0.5) * vec2(u_resolution.x / u_resolution.y, 1.0);
    vec3 backdrop = vec3(0.001) + vec3(0.012, 0.02, 0.05) * exp(-2.5 * dot(place, place));

    vec4 picture = texture(u_picture, v_uv);
    vec3 light = max(picture.rgb + backdrop * (1.0 - picture.a), 0.0);
    vec3 shown = pow(1.0 - exp(-1.3 * light), vec3(1.0 / 2.2));
    color = vec4(dither(shown, gl_FragCoord.xy), 1.0);
}
