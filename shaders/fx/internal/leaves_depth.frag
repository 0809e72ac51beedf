// The outline of leaves, for shadows and shelter.
in vec2 v_uv;
uniform sampler2D u_leaf_map;

void main() {
    // One sharp level lets light through in specks, where a blurred one would pass all or nothing.
    if (textureLod(u_leaf_map, v_uv, 2.0).a < 0.5) discard;
}
