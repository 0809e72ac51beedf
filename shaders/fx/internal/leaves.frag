// Cuts the leaves out of a card.
in vec2 v_uv;
in vec3 v_body, v_gloss, v_fog;
uniform sampler2D u_leaf_map;
out vec4 color;

void main() {
    vec4 leaf = texture(u_leaf_map, v_uv);
    // Small mipmaps tend to the card's mean cover, so the cut sinks with them or far crowns go
    // bald.
    vec2 change = fwidth(v_uv);
    float cut = 0.5 - 0.17 * min(4.0 * (change.x + change.y), 1.0);
#ifdef fx_has_u_leaf_specks // cards of a pixel or two, which have nothing but that mean
    cut -= 0.2 * smoothstep(0.25, 0.8, change.x + change.y);
#endif
    if (leaf.a < cut) discard;
    color = vec4(v_body * leaf.r + v_gloss * leaf.g + v_fog, 1.0);
}
