// A hanging or falling drop: a bulb with a tapering tail, which shows the world upside down.
in vec2 v_place;
flat in vec3 v_shape;
flat in vec3 v_glow;
flat in vec3 v_glint;
out vec4 color;

void main() {
    float streak = v_shape.x, pixel = v_shape.y, along = clamp(v_place.y, 0.0, streak);
    float width = mix(1.0, 0.45, along / (streak + 1.0));
    vec2 across = vec2(v_place.x, v_place.y - along) / width;
    float reach = length(across), cover = clamp((1.0 - reach) * width / pixel + 0.5, 0.0, 1.0);

    // The sky shows in its lower half, inside a dark rim. Too small for that, it is their mean.
    float spark = 1.0 - smoothstep(0.1, 0.4, distance(across, vec2(0.15, -0.4)));
    vec3 lens = v_glow * (0.55 - 0.5 * across.y) * (1.0 - 0.85 * smoothstep(0.6, 1.0, reach)) +
                1.5 * spark * v_glint;
    vec3 light = mix(lens, 0.6 * v_glow + 0.2 * v_glint, smoothstep(0.4, 1.0, pixel + 0.1 * along));
    color = vec4(light, 1.0) * (0.85 * cover * v_shape.z * (1.0 - 0.5 * along / (streak + 1.0)));
}
