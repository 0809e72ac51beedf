// The last pass of `fx.picture`, when it does not multisample.
#include "fx/fxaa.glsl"

in vec2 v_uv;
uniform sampler2D u_picture;
out vec4 color;

void main() {
    color = vec4(fxaa(u_picture, v_uv), 1.0);
}
