#include "level.glsl"

uniform sampler2D u_doubleBuffer0;
uniform int u_frame;
varying vec2 v_texcoord;

void main() {
    float count = texture2D(u_doubleBuffer0, v_texcoord).r;
#ifdef DOUBLE_BUFFER_0
    gl_FragColor = vec4(count + 1.0);
#else
    gl_FragColor = vec4(v_texcoord.x, LEVEL(count), LEVEL(u_frame), 1.0);
#endif
}
