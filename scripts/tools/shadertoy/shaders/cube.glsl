// The unit vector through a point of a cube map's face (0 to 5), by OpenGL's layout.
vec3 rb_cube_direction(int face, vec2 uv) {
    vec2 p = 2.0 * uv - 1.0;
    float side = face % 2 == 0 ? 1.0 : -1.0;
    if (face < 2) return normalize(vec3(side, -p.y, -side * p.x));
    if (face < 4) return normalize(vec3(p.x, side, side * p.y));
    return normalize(vec3(side * p.x, -p.y, side));
}
