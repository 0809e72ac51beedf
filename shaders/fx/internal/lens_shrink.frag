// A drop shows the whole scene in a few pixels, which would sparkle unless it is averaged first.

in vec2 v_uv;
uniform vec2 u_resolution;
uniform sampler2D u_source;
out vec4 color;

void main() {
    vec2 margin = 0.5 / vec2(textureSize(u_source, 0));
    color = vec4(0.0);
    for (int i = 0; i < 16; i++) {
        vec2 uv = v_uv + (vec2(i % 4, i / 4) - 1.5) * 0.45 / u_resolution;
        color += textureLod(u_source, clamp(uv, margin, 1.0 - margin), 0.0) / 16.0;
    }
}
