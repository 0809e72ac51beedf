// A pane with a room behind it. The room is only a box that the line of sight is traced into.
#include "scenery.glsl"

// The brightness of the room at the first wall that `ray` meets from `start`.
vec3 room(vec3 start, vec3 ray, vec2 pane, vec4 luck) {
    vec3 low = vec3(-0.7, -0.8, -3.2), high = vec3(pane.x + 0.7, pane.y + 0.35, 0.0);
    vec3 reach = (mix(low, high, step(0.0, ray)) - start) / (ray + 1e-6);
    vec3 hit = start + ray * min(reach.x, min(reach.y, abs(reach.z)));
    vec3 to_lamp = vec3(pane.x * luck.x, pane.y - 0.1 - 1.2 * step(0.6, luck.y), -1.0) - hit;
    vec3 paint = mix(vec3(1.0), luck.zxy, 0.25);
    float along = hit.z - hit.x + 7.0 * luck.z;
    float cupboard = inside(0.2 + luck.w * sin(2.2 * along) - hit.y);
    float picture = inside(0.22 - max(abs(fract(0.5 * along) - 0.5) * 1.6, abs(hit.y - 1.1) * 0.7));
    return paint * (1.0 - 0.75 * max(cupboard, picture)) *
           (0.1 + 1.8 / (0.8 + dot(to_lamp, to_lamp)));
}

void main() {
    vec4 luck = fract(v_data.x * vec4(17.0, 131.0, 977.0, 4099.0));
    vec2 pane = v_data.zw, share = v_uv / pane;
    vec3 normal = normalize(v_normal), across = vec3(normal.z, 0.0, -normal.x);
    vec3 sight = normalize(v_position - u_camera);

    float blind = inside(share.y - 1.0 + 1.7 * max(luck.x - 0.45, 0.0));
    float curtain = inside(abs(share.x - 0.5) - 0.75 * luck.y + 0.05 - 0.1 * (1.0 - share.y));
#ifdef PLAIN
    vec3 within = vec3(0.3 + 0.5 * share.y);
    float cloth = 0.7;
#else
    vec3 within =
        room(vec3(v_uv, 0.0), vec3(dot(sight, across), sight.y, dot(sight, normal)), pane, luck);
    vec2 crisp = 1.0 - smoothstep(0.02, 0.07, fwidth(v_uv));
    float folds = 0.6 + 0.4 * crisp.x * sin(42.0 * v_uv.x + 3.0 * sin(13.0 * v_uv.x + v_uv.y));
    float cloth = mix(folds, 0.7 + 0.3 * crisp.y * sin(75.0 * v_uv.y), blind);
#endif
    vec3 dye = mix(vec3(0.8, 0.76, 0.68), vec3(0.7, 0.25, 0.12), step(0.8, luck.z) * (1.0 - blind));
    float covered = max(blind, curtain);
    vec3 lamp = luck.w < 0.12 ? vec3(0.5, 0.75, 1.0)
                              : mix(vec3(1.0, 0.4, 0.1), vec3(1.0, 0.65, 0.3), luck.w);
    vec2 from_lamp = (share - vec2(luck.z, 0.4 + 0.4 * luck.y)) * vec2(1.0, 1.6);
    vec3 light = mix(within, dye * cloth * 0.9 / (1.0 + 7.0 * dot(from_lamp, from_lamp)), covered);
#ifndef NIGHT
    lamp *= 0.3;
#endif
    light *= lamp * v_data.y * 75.0 * glow_scale();
    light += v_ambient * mix(0.04 * within, 0.55 * dye * cloth, covered);

    // No two panes lie quite flat, so each mirrors a different part of its surroundings.
    normal += 0.03 * (across * (luck.y - 0.5 + 0.5 * share.x) +
                      vec3(0.0, luck.z - 0.7 + 0.5 * share.y, 0.0));
    normal = normalize(normal);
    vec3 mirrored = brdf_fresnel(vec3(0.09), -dot(sight, normal));
    light = mix(light, surroundings(reflect(sight, normal), 0.06), mirrored);
#if defined(PLAIN) || defined(MATT) // coarse houses have no frames
    vec2 from_bar = min(min(v_uv, pane - v_uv) - 0.03, abs(v_uv - 0.5 * pane));
    light = mix(0.5 * v_ambient, light, inside(min(from_bar.x, from_bar.y) - 0.025));
#endif
    color = fogged(light);
}
