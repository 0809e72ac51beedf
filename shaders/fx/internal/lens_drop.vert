// A quad around one drop on the pane, or around each of many beads too small to keep track of.
#include "fx/lens.glsl"

in vec3 a_position; // a corner in x and y; a bead's number in z
in mat4 a_model;    // a drop's x and y on the pane, its stretch as z, and its radius as the scale
uniform vec2 u_resolution;
uniform float u_time;
uniform vec3 u_pane; // half its width and height, and its distance, in metres
uniform float u_blur;
uniform float u_wetness;
out vec2 v_point;     // in radii from the drop's centre
flat out vec4 v_drop; // stretch, a seed, the blur in radii, and the focal length in pixels
flat out float v_sag;

const float MIST_LIFE_S = 14.0;

void main() {
    vec2 centre = a_model[3].xy;
    float radius = a_model[0].x, stretch = a_model[3].z;
    if (a_position.z > 0.0) {
        vec3 fate = lens_hash(vec2(a_position.z, -1.0));
        float life = u_time / MIST_LIFE_S + fate.x;
        vec3 luck = lens_hash(vec2(a_position.z, mod(floor(life), 512.0)));
        centre = (2.0 * luck.xy - 1.0) * u_pane.xy;
        radius = (0.00018 + 0.00035 * luck.z * luck.z) * sqrt(1.0 - fract(life)) *
                 smoothstep(0.0, 0.05, u_wetness - 0.9 * fate.y - 0.02);
    }
    vec2 fit = 0.5 * u_resolution / u_pane.xy;
    float pixels = max(fit.x, fit.y); // a metre; the pane covers a target of any shape
    float blur = max(u_blur, 0.7 / pixels) / max(radius, 1e-6);
    v_point = a_position.xy * (1.4 + blur);
    if (v_point.y > 0.0) v_point.y *= 1.0 + stretch;
    v_drop = vec4(stretch, dot(centre, vec2(700.0, 170.0)), blur, u_pane.z * pixels);
    v_sag = min(radius / 0.002, 1.3); // weight tells against surface tension from about 2 mm
    gl_Position = vec4((centre + v_point * radius) * pixels * 2.0 / u_resolution, 0.0, 1.0);
}
