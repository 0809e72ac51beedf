// A shape's kind is a character's cell in the font, or one of these, as in canvas.lua.
const int RIGHT = -2, LEFT = -3, DOWN = -4, HUES = -5, SHADES = -6;

uniform sampler2D u_font;
in vec2 v_at;
flat in vec4 v_tint;
flat in vec4 v_shape;
out vec4 color;

vec3 hue_color(float hue) {
    return clamp(abs(mod(6.0 * hue + vec3(0.0, 4.0, 2.0), 6.0) - 3.0) - 1.0, 0.0, 1.0);
}

// Pixels outside a triangle that fills `size` and points along +x.
float outside_triangle(vec2 at, vec2 size) {
    vec2 normal = normalize(vec2(0.5 * size.y, size.x));
    return dot(vec2(at.x - size.x, abs(at.y - 0.5 * size.y)), normal);
}

void main() {
    vec2 size = v_shape.xy;
    int kind = int(v_shape.z);
    color = v_tint;
    if (kind >= 0) {
        ivec2 texel = ivec2(kind & 31, kind >> 5) * ivec2(size) + ivec2(v_at);
        texel.y = textureSize(u_font, 0).y - 1 - texel.y;
        // Light text blended without gamma looks too thin.
        float coverage = texelFetch(u_font, texel, 0).r;
        color.a *= mix(coverage, sqrt(coverage), 0.6);
        return;
    }
    vec2 corner = abs(v_at - 0.5 * size) - 0.5 * size + v_shape.w;
    float outside = length(max(corner, 0.0)) + min(max(corner.x, corner.y), 0.0) - v_shape.w;
    if (kind == RIGHT) outside = outside_triangle(v_at, size);
    if (kind == LEFT) outside = outside_triangle(size - v_at, size);
    if (kind == DOWN) outside = outside_triangle(v_at.yx, size.yx);
    vec2 share = v_at / size;
    if (kind == HUES) color.rgb = hue_color(share.x);
    if (kind == SHADES) color.rgb = mix(vec3(1.0), hue_color(v_tint.r), share.x) * (1.0 - share.y);
    color.a *= clamp(0.5 - outside, 0.0, 1.0);
}
