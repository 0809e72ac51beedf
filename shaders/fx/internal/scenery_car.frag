// A car's lacquer, with its glass, lights, trim and seams placed by where they are on the body.
#include "scenery.glsl"

uniform sampler2D u_grime;

// The distance into a box with rounded corners.
float into_box(vec2 place, vec2 middle, vec2 half_size, float radius) {
    vec2 out_of = abs(place - middle) - half_size + radius;
    return radius - length(max(out_of, 0.0)) - min(max(out_of.x, out_of.y), 0.0);
}

void main() {
    float x = v_color.a, y = v_uv.y, z = v_uv.x;
    float cabin = v_data.x, running = v_data.y;
    vec2 end_on = vec2(x, y), side_on = vec2(z, y);
    float front = step(1.6, z), rear = step(z, -1.7), side = step(0.6, x);

    float side_glass = min(min(y - 0.98, 1.37 - 0.035 * (z + 0.4) * (z + 0.4) - y),
                           min(0.79 + 0.56 * (1.18 - z) - y, 0.55 + 1.05 * (z + 2.02) - y));
    float screen = min(min(y - 0.97, 1.355 - y), 0.68 - 0.4 * (y - 0.86) - x);
    float pane = max(side_glass, screen);
    float glass = cabin * inside(pane) * (1.0 - side * inside(0.05 - abs(z + 0.3)));
    float arch = inside(0.39 - distance(vec2(abs(z), y), vec2(1.3, 0.31))) * step(0.5, x);
    float grille = front * inside(max(into_box(end_on, vec2(0.0, 0.63), vec2(0.4, 0.05), 0.04),
                                      into_box(end_on, vec2(0.0, 0.38), vec2(0.58, 0.07), 0.05)));
    float seam =
        side * inside(0.006 - abs(into_box(side_on, vec2(-0.1, 0.8), vec2(0.95, 0.5), 0.12)));
    seam += side * inside(0.006 - abs(z + 0.28)) + (front + rear) * inside(0.005 - abs(y - 0.54));
    seam +=
        side * inside(into_box(vec2(abs(z + 0.5), y), vec2(0.38, 0.83), vec2(0.09, 0.015), 0.015));
    float black =
        min(arch + grille + seam + inside(0.28 - y) + cabin * inside(pane + 0.02) - glass, 1.0);
    float headlight = front * inside(into_box(end_on, vec2(0.64, 0.66 + 0.12 * (x - 0.64)),
                                              vec2(0.18, 0.055), 0.045));
    float tail_light =
        rear * (1.0 - cabin) * inside(into_box(end_on, vec2(0.67, 0.8), vec2(0.2, 0.06), 0.04));
    float plate = (front + rear) *
                  inside(into_box(end_on, vec2(0.0, 0.47 + 0.2 * rear), vec2(0.25, 0.055), 0.01));
    float digits =
        inside(0.033 - abs(y - 0.47 - 0.2 * rear)) * inside(sin(105.0 * x) + 0.1) * step(x, 0.21);

    vec3 paint = mix(vec3(0.035, 0.03, 0.025), v_color.rgb, smoothstep(0.1, 0.75, y)); // road spray
    vec3 albedo = mix(paint, vec3(0.008), max(black, glass));
    albedo = mix(albedo, vec3(0.45), headlight);
    albedo = mix(albedo, vec3(0.3, 0.005, 0.005), tail_light);
    albedo = mix(albedo, vec3(0.6, 0.58, 0.5) * (1.0 - 0.85 * digits), plate);
    vec3 shine =
        running * (headlight * vec3(900.0, 820.0, 680.0) + tail_light * vec3(90.0, 2.0, 1.0));

    vec3 normal = normalize(v_normal), to_eye = normalize(u_camera - v_position);
#ifndef PLAIN
    // Beads of rain break up the reflections.
    normal =
        normalize(normal + 0.16 * (texture(u_grime, (side_on + x * vec2(0.6, 1.0)) * 0.5).b - 0.5));
#endif
    vec3 mirrored =
        brdf_fresnel(vec3(0.05 + 0.03 * glass), dot(normal, to_eye)) * (1.0 - 0.85 * black);
    vec3 light = mix(albedo * v_ambient, surroundings(reflect(-to_eye, normal), 0.1), mirrored);

#if defined(NIGHT) && !defined(PLAIN)
    vec3 flow, mean = mean_light(v_position + 0.5 * v_normal, flow);
    light += mean * mirrored * 9.0 * length(flow) *
             brdf_gloss(normal, to_eye, normalize(flow + 1e-5), 0.3, 0.1);
#endif
    light += live_light(normal, albedo, 0.0, mix(0.18, 0.6, black));
    color = fogged(light + shine * glow_scale());
}
