// Tests find their lines by the comments at the ends.
#include "helpers.glsl"

#define TURNS (2 + 3)
#define TWICE(x) ((x) + (x))
#define DECLARE(type, name, value) type name##_made = value
#define EACH(i) for (int i = 0; i < TURNS; i++)
#define square(x) square(x)

struct Lamp {
    vec3 color;
    float weights[2];
};
struct Room {
    Lamp lamps[2];
    bool lit;
};

in vec2 v_uv;
in vec3 v_never_fed;
uniform float u_gain;
uniform float u_unread;
layout(location = 0) out vec4 color;

void leave_at(float x, float column) {
    float gap = x - column; // gap
    if (abs(gap) < 0.25) discard;
}

void main() {
    float x = gl_FragCoord.x, y = gl_FragCoord.y;
    float h = u_gain * x + y; // h
    leave_at(x, 7.5);
    int big = int(x) * 100000001 - 2000000000;
    uvec2 bits = uvec2(0xffffffffu - uint(x), 3u);
    bvec3 flags = bvec3(x > 2.0, y > 2.0, true);
    mat3x2 turn = mat3x2(x, 2.0, 3.0, 4.0, 5.0, y);
    const int COUNT = TURNS - 2;
    float powers[COUNT] = float[](x, x * x, x * x * x);
    Room room = Room(Lamp[2](Lamp(vec3(x), float[](1.0, y)), Lamp(vec3(y), float[](x, 2.0))), true);
    DECLARE(float, width, TWICE(TWICE(x))); // types
#if (2 + 3) * 2 == 10 && !defined(MISSING) && __VERSION__ >= 300
    if (x > 0.0) {
        h = -h; // taken
#elif 1
    if (x < 0.0) {
        h = 0.0; // skipped
#endif
    }
    float sum = 0.0;
    EACH(i) sum += float(i) * x; // braceless
    for (int j = 0; j < 9; j++) {
        float h = float(j * j); // shadow
        if (j == 1) continue;
        if (j == 3) break;
        sum -= h; // some turns
    } // after loop
    int side, n = 0;
    do n += 2; while (n < 5); // do
    if (x > 4.0)
        if (y > 2.0) n = 10;
        else n = 20;
    switch (int(x)) {
    case 1: n += 100;
    case 2: n += 1000; break;
    default: n -= 1;
    }
    float both = ramp(x - 2.0, side) +
                 square(y); // calls
    color = vec4(both, sum, float(n), h) / 64.0;
    if (x > 6.0) return;
    color.a = 1.0; // late
}
