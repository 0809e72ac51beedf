// Gives painted letters a depth of their own. Drawn with "add", it leaves their colour as it is.
#include "fx/text.glsl"

out vec4 color;

void main() {
    if (text_coverage() < 0.1) discard;
    color = vec4(0.0);
}
